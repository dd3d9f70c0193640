import re

from gates.base import MAX_REMEMBERED, Finding, Message, gate_id, remembered
from gates.pattern import Pattern
from gates.turn import Tool, Turn


def test_a_record_is_the_value_of_its_public_fields():
    turn = Turn("Done.", "Fix it")
    assert [sentence.text for sentence in turn.sentences + turn.request] == ["done.", "fix it"]

    assert {turn, Turn("Done.", "Fix it"), turn.replace(prompt="")} == {turn, Turn("Done.")}
    assert turn not in (Turn("Done."), "Done.")
    assert repr(Message("否", "No.")) == "Message(ja='否', en='No.')"


def test_a_turn_is_in_the_language_of_its_reply():
    assert (Turn("直しました。", "Fix it").lang, Turn("Fixed.", "直して").lang) == ("ja", "en")


def test_what_is_left_out_claims_nothing():
    assert list(Turn("Done.").fields().values()) == ["Done.", "", (), True, False, False, ()]
    assert list(Tool("shell").fields().values()) == ["shell", "", "", False, False, ""]
    assert list(Finding(Message("否", "No.")).fields().values()) == [Message("否", "No."), "", "", False]


def test_a_message_inside_a_message_follows_its_language():
    filled = Message("{n} {what}", "{what} {n}").format(n=2, what=Message("件", "items"))

    assert (filled["ja"], filled["en"]) == (filled.ja, filled.en) == ("2 件", "items 2")


def test_a_gates_id_is_the_same_however_it_is_typed():
    assert gate_id(" Needless_Question ") == "needless-question"


def test_a_pattern_is_any_of_its_alternatives_from_where_it_is_asked():
    pattern = Pattern("a", "b")

    assert (pattern.search("ab").start(), pattern.search("a-b", 1).start()) == (0, 2)
    assert (pattern.match("ab")[0], pattern.match("ab", 1)[0], pattern.match("-a")) == ("a", "b", None)
    assert (pattern.fullmatch("b")[0], pattern.fullmatch("ab")) == ("b", None)
    assert (pattern.findall("a-b"), pattern.split("1a2"), pattern.sub("", "a-b")) == (
        ["a", "b"],
        ["1", "2"],
        "-",
    )


def test_a_pattern_is_compiled_once_and_only_when_it_is_used(monkeypatch):
    sources = []
    monkeypatch.setattr(Pattern, "compiler", lambda source: sources.append(source) or re.compile(source))
    used, _ = Pattern("a"), Pattern("b")

    assert (used.findall("a"), used.findall("b"), sources) == (["a"], [], ["a"])


def test_a_remembered_function_runs_once_for_the_same_arguments():
    runs = []

    @remembered
    def repeated(text, times=1):
        runs.append((text, times))
        return text * times

    assert [repeated("a"), repeated("a", times=2), repeated("a"), repeated("b")] == ["a", "aa", "a", "b"]
    assert runs == [("a", 1), ("a", 2), ("b", 1)]


def test_what_is_remembered_is_bounded():
    runs = []
    note = remembered(runs.append)
    for number in [*range(MAX_REMEMBERED + 1), 0]:
        note(number)
    assert runs.count(0) == 2


def test_long_texts_are_remembered_only_a_few_at_a_time():
    runs = []
    note = remembered(runs.append)
    for letter in "aabcda":
        note(letter * 1_000_000)
    assert [text[0] for text in runs] == ["a", "b", "c", "d", "a"]
