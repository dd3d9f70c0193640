"""`report --html`, as a file and in a real browser."""

import html
import json
import re
import shutil
import subprocess
import sys

import pytest

from gates.base import Finding, Message
from runner.decide import Hit
from runner.ledger import Ledger
from sekisho.harness.audit.ledgers import own_ledgers, read_ledgers
from sekisho.harness.audit.marks import Marks
from tests.support.installed import install_days_ago, session

BROWSER = next(filter(None, map(shutil.which, ("chromium", "google-chrome", "chromium-browser"))), None)
MARKUP = '<img src=x onerror="document.title=1"><script>document.title=2</script> {{ 7*7 }} を開いてください'

# The page runs no script, so a second page looks at it through a frame.
PROBE = """<body><iframe src="page.html" width="{width}" height="900" style="border:0"></iframe>
<pre></pre><script>
onload = () => {{
  const frame = frames[0], page = frame.document, all = selector => [...page.querySelectorAll(selector)];
  document.querySelector("pre").textContent = JSON.stringify({{
    title: page.title,
    sentence: all("blockquote")[0].textContent,
    injected: all("img, script").length,
    requests: frame.performance.getEntriesByType("resource").length,
    overflows: page.documentElement.scrollWidth > frame.innerWidth,
    background: frame.getComputedStyle(page.body).backgroundColor.match(/\\d+/g).map(Number),
    bars: all("#kick_turns .day i").map(bar => bar.offsetHeight).filter(Boolean),
    marks: all(".install").filter(mark => mark.offsetHeight).length,
  }});
}};
</script>"""


@pytest.fixture
def history(sandbox):
    install_days_ago(sandbox, 40)
    session(sandbox, 42, 40, kicks=8)
    session(sandbox, 2, 20, kicks=4)
    for sentence in ["Run it."] * 10 + [MARKUP]:
        hit = Hit("handoff", "block", Finding(Message("", ""), sentence))
        Ledger(sandbox.home, sandbox.home.ledger, "claude", "s").record("block", hits=[hit])
    marks = Marks(sandbox.home)
    for number, block in enumerate(read_ledgers(own_ledgers(sandbox.home)).blocks[:10]):
        marks.set(block, "wrong" if number < 4 else "right")


def test_the_page_is_private_and_has_each_gates_record(sandbox, history):
    result = json.loads(sandbox.cli("report", "--html", "--json").stdout)
    path = sandbox.dir / "report.html"
    gates = re.search(r'(?s)<table id="gates">.*?</table>', path.read_text("utf-8"))[0]

    assert path.samefile(result["html"])
    assert re.findall(r"<td[^>]*>(?:<code>)?([^<]+)", gates) == ["handoff", "11", "0", "6", "4", "40%"]
    assert sys.platform == "win32" or path.stat().st_mode & 0o777 == 0o600


def test_a_new_user_gets_a_page_too(sandbox):
    assert "Wrote" in sandbox.cli("report", "--html", "new/page.html").stdout
    page = (sandbox.project / "new/page.html").read_text("utf-8")
    assert "No gate has objected." in page
    assert 'class="install' not in page


def test_a_transcript_after_the_option_is_read_and_not_overwritten(sandbox):
    path = session(sandbox, 1, 3)
    content = path.read_bytes()
    assert "3 prompts" in sandbox.cli("report", "--html", path).stdout
    assert path.read_bytes() == content


@pytest.mark.skipif(not BROWSER, reason="needs Chromium")
@pytest.mark.parametrize(
    ("language", "dark", "width", "title"),
    [("en", False, 1200, "sekisho report"), ("ja", True, 360, "sekisho レポート")],
)
def test_in_a_browser(sandbox, history, language, dark, width, title):
    sandbox.configure(f'language = "{language}"')
    assert sandbox.cli("report", "--html", "page.html").exit_code == 0
    probe = sandbox.write("probe.html", PROBE.format(width=width))
    options = (
        "--headless --no-sandbox --allow-file-access-from-files --disable-background-networking --dump-dom"
    )
    command = [
        BROWSER,
        *options.split(),
        "--host-resolver-rules=MAP * ~NOTFOUND",
        f"--user-data-dir={sandbox.root}/b",
    ]
    command += [f"--blink-settings=preferredColorScheme={int(not dark)}", probe.as_uri()]

    dom = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=120, check=True).stdout
    seen = json.loads(html.unescape(re.search(r"<pre>(.*?)</pre>", dom)[1]))

    assert (seen["title"], seen["sentence"]) == (title, MARKUP)
    assert (seen["injected"], seen["requests"], seen["overflows"], seen["marks"]) == (0, 0, False, 6)
    assert (max(seen["background"]) < 128) == dark
    assert seen["bars"][0] == pytest.approx(2 * seen["bars"][-1], abs=2)
