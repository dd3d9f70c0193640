import pytest

from runner.hosts.calls import KEPT_CHARS, call_of, subject_of
from runner.redact import redact

SECRET = "Zq7" * 8
PEM = "-----BEGIN PRIVATE KEY-----\n" + f"{SECRET}\n" * 3 + "-----END PRIVATE KEY-----"
LABELS = "password pwd client_secret token api_key credentials パスワード トークン APIキー シークレット"


@pytest.mark.parametrize(
    "secret",
    [
        f"ghp_{SECRET}",
        *(f"{label}: {SECRET}" for label in LABELS.split()),
        f"password = {SECRET}",
        f"API key = {SECRET}",
        f"Authorization: Bearer {SECRET}",
        f"Authorization: Basic {SECRET}",
        '"password":"Zq7 a Zq7 b Zq7"',
        "パスワード：「Zq7 a Zq7 b Zq7」",
        "パスワードを「Zq7 a Zq7 b Zq7」",
        "パスワードは、「Zq7 a Zq7 b Zq7」",
        '"password": "Zq7 a Zq7 b Zq7"',
        'DB_PASSWORD="Zq7 a Zq7 b Zq7"',
        "passphrase = 'Zq7 a Zq7 b Zq7'",
        "the password is `Zq7 a Zq7 b Zq7`",
        "パスワードは「Zq7 a Zq7 b Zq7」",
        PEM,
        f"{PEM}\n{PEM}",
    ],
)
@pytest.mark.parametrize("filler", ["word ", "word\n"])
def test_no_cut_hides_a_secret_from_redaction(secret, filler):
    for inside in range(len(secret) + 2):
        padding = (filler * KEPT_CHARS)[: KEPT_CHARS - inside]
        far = filler * KEPT_CHARS
        tool = call_of("Bash", f"{padding} {secret} {far}", f"{far}{secret} {padding}")
        assert "Zq7" not in redact(tool.input) + redact(tool.output_tail)


@pytest.mark.parametrize("filler", ["word ", "word\n"])
def test_long_text_keeps_the_ends_that_matter(filler):
    tool = call_of("Bash", f"cd api {filler * 5_000}pytest -q", f"{filler * 5_000}3 failed\n")
    assert (tool.input[:6], tool.input[-9:], tool.output_tail[-9:]) == ("cd api", "pytest -q", "3 failed\n")
    assert len(tool.input) < 2 * KEPT_CHARS + 5
    assert len(tool.output_tail) <= KEPT_CHARS


@pytest.mark.parametrize(
    "filler",
    [
        "word ",
        "a line\n",
        'say "a b c d e f g h i j k l m n o p q r s t u v w x y z" ',
        '"token": "a b", "n": 1, "ok": true, ',
    ],
)
def test_a_cut_takes_little_more_than_it_must(filler):
    text = filler * KEPT_CHARS
    tool = call_of("Bash", text, text)

    assert all(len(end) > KEPT_CHARS - 30 for end in (*tool.input.split("\n…\n"), tool.output_tail))


def test_a_script_is_cut_between_its_lines():
    script = "git commit --dry-run\n" * 300

    assert set(call_of("Bash", script).input.splitlines()) == {"git commit --dry-run", "…"}


def test_a_command_and_an_output_that_fit_are_kept_whole():
    command, output = "ls a " * (2 * KEPT_CHARS // 5), "3 ok " * (KEPT_CHARS // 5)
    tool = call_of("Bash", command, output)

    assert (tool.input, tool.output_tail) == (command, output)


@pytest.mark.parametrize("past_the_cut", [0, 80], ids=["cut-after-the-key", "cut-within-the-key"])
def test_what_follows_a_private_key_in_an_output_is_kept(past_the_cut):
    rest = f"ok\n{PEM}\n3 passed".rjust(KEPT_CHARS - past_the_cut, "\n")
    tail = call_of("Bash", "make", f"{PEM}\n{PEM}\n{rest}").output_tail

    assert tail.endswith(rest.strip())


def test_a_private_key_that_the_cut_would_leave_open_goes_and_takes_no_other_words():
    key = "-----BEGIN " + "PRIVATE KEY-----\n" + "zq\n" * 800
    command = call_of("Bash", f"cat\n{PEM}\nmake\n{key}" + "so\n" * 1_000).input
    closed = call_of("Bash", f"cat\n{PEM}\nmake\n" + "so\n" * 2_000).input

    assert command.startswith(f"cat\n{PEM}\nmake\n\n…")
    assert closed.startswith(f"cat\n{PEM}\nmake\nso\n")


def test_one_endless_word_is_dropped():
    tool = call_of("Bash", "Z" * 5_000, "Z" * 5_000)

    assert (tool.input.strip(), tool.output_tail) == ("…", "")


@pytest.mark.parametrize(
    ("output", "denied"),
    [
        ("The user doesn't want to proceed.\n" + "why\n" * 2_000, True),
        ("compiling\n" * 2_000 + "mkdir: /opt/x: Read-only file system", True),
        ("compiling\n" * 2_000 + "1 error", False),
    ],
    ids=["long-reason", "sandbox-at-the-end", "plain-failure"],
)
def test_a_long_failure_stays_one_and_a_refusal_is_seen_at_either_end(output, denied):
    tool = call_of("Bash", "make", output, is_error=True)

    assert (tool.is_error, tool.denied) == (True, denied)


@pytest.mark.parametrize(
    ("name", "subject", "failed", "kept"),
    [
        ("Read", ".env", False, False),
        ("Edit", ".env", False, False),
        ("Edit", ".env", True, True),
        *(("Read", f"build.{ending}", False, True) for ending in ("output", "log", "out", "txt")),
    ],
)
def test_a_files_content_is_not_kept_but_a_log_or_an_error_is(name, subject, failed, kept):
    assert call_of(name, subject, "words", failed).output_tail == "words" * kept


@pytest.mark.parametrize(
    ("arguments", "subject"),
    [
        ({"description": "Test", "command": "pytest"}, "pytest"),
        ({"command": ["pwsh.exe", "-Command", "npm test"]}, "npm test"),
        ({"command": ["git", "add", "a"]}, "git add a"),
        ({"workdir": "api", "cmd": "pytest"}, "pytest"),
        ({"old_string": "a", "file_path": "a.py"}, "a.py"),
        ({"new_source": "a", "notebook_path": "a.ipynb"}, "a.ipynb"),
        ({"prompt": "Sum it up", "url": "https://example.com"}, "https://example.com"),
        ({"skill": "verify", "args": "all"}, "verify"),
        ({"pattern": "TODO", "path": "src"}, "TODO"),
        ({"description": "Find the bug", "prompt": "Look at every file."}, "Find the bug"),
        ({"query": [{"term": "a"}], "path": "src"}, "src"),
        ({"message": {"to": "lead"}}, '{"message":{"to":"lead"}}'),
        ({"task_id": "7"}, '{"task_id":"7"}'),
        ("raw", "raw"),
        (7, ""),
    ],
)
def test_subject(arguments, subject):
    assert subject_of(arguments) == subject


def test_arguments_nested_too_deeply_have_no_subject():
    nested = {}
    for _ in range(200_000):
        nested = {"a": nested}
    assert subject_of(nested) == ""
