"""Install, then uninstall, gives any settings file back."""

import json
import os
import tempfile
from contextlib import contextmanager
from unittest import mock

from hypothesis import given
from hypothesis import strategies as st

from sekisho.install.clients import CLIENTS
from sekisho.install.files.jsontext import Document
from tests.support.installing import HOSTS, Settings, hook

SCRIPTS = ["a.sh", "b.mjs", "c.py"]
TEXT = st.text(st.sampled_from('a日"\\/*,:{}[] \n\u2028😀'), max_size=6)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False, allow_infinity=False) | TEXT,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(TEXT, inner, max_size=3),
    max_leaves=6,
)
ENTRIES = st.builds(hook, st.sampled_from([f"run /x/{name}" for name in SCRIPTS]), timeout=st.integers(1, 3))
GROUPS = st.fixed_dictionaries({"hooks": st.lists(ENTRIES, max_size=3)}, optional={"matcher": TEXT})


@contextmanager
def fresh_user():
    with tempfile.TemporaryDirectory() as user, mock.patch.dict(os.environ, HOME=user, USERPROFILE=user):
        yield


@st.composite
def settings_of(draw, host):
    events = st.sampled_from(
        [*CLIENTS[host].HOST.EVENTS.values(), *[CLIENTS[host].HOST.EVENTS["stop"]] * 4, "X"]
    )
    members = list(draw(st.dictionaries(TEXT, VALUES, max_size=3)).items())
    if draw(st.integers(0, 4)):
        members.append(("hooks", draw(st.dictionaries(events, st.lists(GROUPS, max_size=3)))))
    return dict(draw(st.permutations(members)))


@st.composite
def tidy_text(draw, value):
    """As a program or an editor writes it."""
    indent = draw(st.sampled_from([2, 4, "\t", None]))
    separators = (",", ":") if indent is None and draw(st.booleans()) else None
    text = json.dumps(value, indent=indent, separators=separators, ensure_ascii=draw(st.booleans()))
    return (text + draw(st.sampled_from(["", "\n"]))).replace("\n", draw(st.sampled_from(["\n", "\r\n"])))


@st.composite
def wild_text(draw, value, comments):
    """With any space, and any comment, wherever one may stand."""
    gaps = st.sampled_from(
        ["", " ", "\n", "\r", "\r\n\t"] + ['// "a", ]\n', " /* , } */ ", "/*\n//*/"] * comments
    )

    def written(value):
        if isinstance(value, dict):
            inner = [f"{written(key)}:{written(item)}" for key, item in value.items()]
            text = "{" + (",".join(inner) or draw(gaps)) + "}"
        elif isinstance(value, list):
            text = "[" + (",".join(map(written, value)) or draw(gaps)) + "]"
        else:
            text = json.dumps(value)
        return draw(gaps) + text + draw(gaps)

    return written(value)


def draw_moves(data, host, value):
    groups = value.get("hooks", {}).get(CLIENTS[host].HOST.EVENTS["stop"], [])
    present = [name for name in SCRIPTS if name in json.dumps([group["hooks"] for group in groups])]
    ways = {name: data.draw(st.sampled_from(["adopt", "retire", "leave"])) for name in present}
    return {way: [name for name in present if ways[name] == way] for way in ("adopt", "retire")}


def meaning(settings):
    return Document(settings.data.decode("utf-8-sig"), comments=True).value


@given(st.sampled_from(HOSTS), st.data())
def test_a_tidy_file_comes_back_byte_for_byte(host, data):
    value = data.draw(settings_of(host))
    bom = "\ufeff" * (host == "claude" and data.draw(st.booleans()))
    original = (bom + data.draw(tidy_text(value))).encode()
    moves = draw_moves(data, host, value)
    with fresh_user():
        settings = Settings(host, original)
        settings.install(**moves)
        installed = settings.data
        settings.install(**moves)

        assert settings.data == installed
        assert installed.count(b"sekisho.hook") == 4
        stop = json.dumps(meaning(settings)["hooks"][settings.stop])
        assert not any(name in stop for name in moves["adopt"] + moves["retire"])

        settings.uninstall()

        assert settings.data == original


@given(st.sampled_from(HOSTS), st.data())
def test_any_layout_keeps_its_bytes_through_a_plain_install(host, data):
    original = data.draw(wild_text(data.draw(settings_of(host)), CLIENTS[host].READS_COMMENTS)).encode()
    with fresh_user():
        settings = Settings(host, original)
        settings.install()
        assert len(meaning(settings)["hooks"].keys() & settings.client.HOST.EVENTS.values()) == 4
        settings.uninstall()

        assert settings.data == original


@given(st.sampled_from(HOSTS), st.data())
def test_any_layout_keeps_its_meaning_order_and_comments_through_moves(host, data):
    value = data.draw(settings_of(host))
    original = data.draw(wild_text(value, CLIENTS[host].READS_COMMENTS))
    with fresh_user():
        settings = Settings(host, original)
        settings.install(**draw_moves(data, host, value))
        settings.install(**draw_moves(data, host, value))
        settings.uninstall()

        assert json.dumps(meaning(settings)) == json.dumps(value)
        assert settings.data.count(b"/") == original.count("/")


@given(st.sampled_from(HOSTS), st.data())
def test_what_was_added_since_stays(host, data):
    value = data.draw(settings_of(host))
    late, theme = {"hooks": [hook("late")]}, data.draw(VALUES)

    def add(to):
        to.setdefault("hooks", {}).setdefault(settings.stop, []).append(late)
        to["theme"] = theme

    with fresh_user():
        settings = Settings(host, value)
        settings.install(**draw_moves(data, host, value))
        settings.edit(add)
        settings.uninstall()

        add(value)
        assert json.dumps(settings.json) == json.dumps(value)
