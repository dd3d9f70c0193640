import pytest

from gates.base import Finding, Message
from runner.decide import Decision, Hit
from runner.message import MAX_BYTES, compose
from tests.support.sandbox import stop_payload


def hit(gate, words="Fix it.", evidence="", mode="block"):
    return Hit(gate, mode, Finding(Message("直して。", words), evidence))


def sections(*hits, hints=()):
    return compose(Decision("block", hits, hints), "en").split("\n\n")[1:-1]


def test_each_reason_has_a_section_and_hints_come_last():
    found = sections(hit("a", " Fix it.\n", "Run\nit."), hit("b"), hints=(hit("c", mode="hint"),))

    assert found == ["## a\n> Run it.\nFix it.", "## b\nFix it.", "## c (while you are at it)\nFix it."]


@pytest.mark.parametrize(("host", "asked"), [("claude", "only what is missing"), ("codex", "out whole")])
def test_a_whole_reply_is_asked_for_only_where_the_draft_is_hidden(sandbox, host, asked):
    assert asked in sandbox.hook("stop", stop_payload(), host=host)["reason"]


def test_the_draft_is_taken_to_be_shown_unless_the_client_hides_it():
    assert "only what is missing" in compose(Decision("block", (hit("a"),)), "en")


def test_a_long_quotation_is_cut_before_the_reason_is():
    ((_, quotation, reason),) = map(str.splitlines, sections(hit("a", "so " * 2_000, "no" * 999)))

    assert (len(quotation.removeprefix("> ")), reason) == (200, ("so " * 2_000).strip())


@pytest.mark.parametrize(
    "word", ["so ", "長", "<", "'", "\ud800"], ids=["plain", "wide", "markup", "quote", "surrogate"]
)
def test_a_wordy_gate_shrinks_to_fit_once_escaped_and_pushes_no_other_out(word):
    message = compose(Decision("block", (hit("a", word * 9_000), hit("c", word * 9_000), hit("b"))), "en")

    escaped = message.replace("<", "&quot;").replace("'", "&apos;").encode("utf-8", "backslashreplace")
    assert MAX_BYTES / 3 < len(escaped) <= MAX_BYTES
    assert "## b\nFix it." in message


def test_a_crowd_of_gates_is_only_named():
    crowd = [hit(f"gate-{n}", "so " * 99, "Run it.") for n in range(2_000)]
    wordy = crowd[0].finding.replace(evidence="so " * 99)

    shrunk = sections(*(each.replace(finding=wordy) for each in crowd[:50]))

    assert {(len(section) < 150, section.count("\n")) for section in shrunk} == {(True, 2)}
    assert sections(*crowd[:200]) == [f"## gate-{n}" for n in range(200)]
    (names,) = sections(*crowd)
    assert (names[:14], len(names)) == ("gate-0, gate-1", 1_000)


def test_a_reason_is_in_the_language_of_its_message():
    assert "## a\n直して。" in compose(Decision("block", (hit("a"),)), "ja")


def test_the_user_is_told_which_bound_a_prompt_was_given(sandbox):
    sandbox.configure("max_retries = 17")

    answer = sandbox.hook("prompt", {"session_id": "s1", "prompt": "Keep fixing it until the tests pass."})

    assert "17" in answer["systemMessage"]


def test_a_rejected_prompt_is_explained_in_its_language_throughout(sandbox):
    sandbox.configure('prompt_mode = "reject"')

    reason = sandbox.hook("prompt", {"session_id": "s1", "prompt": "通るまで直して"})["reason"]

    assert [line for line in reason.splitlines() if line.isascii() and len(line.split()) > 3] == []
