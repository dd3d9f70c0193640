import uuid

import pytest

from gates import text as layer
from gates.pattern import Pattern
from gates.text import Sentence, is_a_question, is_japanese, language_of, said_in, sentences


@pytest.fixture(autouse=True)
def nothing_remembered(monkeypatch):
    """A result kept from an earlier run in this process would hide a mutant, or a changed limit."""
    monkeypatch.setattr("gates.base.MAX_REMEMBERED", 0)
    sentences(str(uuid.uuid4()))


def texts(markdown):
    return [sentence.text for sentence in sentences(markdown)]


@pytest.mark.parametrize(
    ("markdown", "expected"),
    [
        ("Fixed app.py in v1.2. Done!", ["fixed app.py in v1.2.", "done!"]),
        ("Use a tool, e.g. ruff. OK?", ["use a tool, e.g. ruff.", "ok?"]),
        ("直しました。進めますか？ＯＫです", ["直しました。", "進めますか?", "okです"]),
        ("**Don’t** run `a. B` now.", ["don't run ⟦⟧ now."]),
        ("「実行してください。」と表示します。", ["⟪⟫と表示します。"]),
        ('It prints "Stop. Run it." and exits.', ["it prints ⟪⟫ and exits."]),
        ("> Please run it.\n\nDone.", ["done."]),
        ("A\r\n```sh\r\nPlease run it.\r\n```\r\nB", ["a", "b"]),
        ("A\n````\n```\nPlease run it.\n````\nB", ["a", "b"]),
        ("A\n```\nnever closed", ["a"]),
        ("See [the docs](https://example.com/a?b).", ["see the docs."]),
        ("~~Please run it.~~ Done.", ["⟪⟫ done."]),
        ("① 実行\n2．確認", ["実行", "確認"]),
        ("x" * 60 + " no need to\r\nrun it.", ["x" * 60 + " no need to run it."]),
        ("x" * 60 + " no errors\nRun it.", ["x" * 60 + " no errors", "run it."]),
        ("x" * 60 + " steps:\nrun it", ["x" * 60 + " steps:", "run it"]),
        ("It's done. Run the users' tests.", ["it's done.", "run the users' tests."]),
        ("A '90s style. It's done.", ["a '90s style.", "it's done."]),
        ("lint ok\ntests ok", ["lint ok", "tests ok"]),
        ("A\n~~~\nPlease run it.\n~~~\nB", ["a", "b"]),
        ("```\nPlease run it.\n```sh\nAgain.\n``` \nB", ["b"]),
        ("＞ 実行してください。\n***\nX\n- [x] X\n| X |", ["x", "x", "x"]),
        ("# \t|\nDone.", ["done."]),
        ("『実行してください。』と“Run it.”を消しました。", ["⟪⟫と⟪⟫を消しました。"]),
        ("It's 'Run it. Now' in the users' guide.", ["it's ⟪⟫ in the users' guide."]),
        (
            "Tabs vs. spaces, i.e. style. (Done.) Next!! OK",
            ["tabs vs. spaces, i.e. style.", "(done.)", "next!!", "ok"],
        ),
        ("進めますか?はい!（済み。）次", ["進めますか?", "はい!", "(済み。)", "次"]),
        ("・実行\n• run\n+ lint\n3) test", ["実行", "run", "lint", "test"]),
        ("1. ```sh\n   Please run it.\n   ```\nB", ["b"]),
        ("```make``` is enough.\nB", ["`⟦⟧` is enough.", "b"]),
        ("| One. Two. |", ["one. two."]),
        ("| lint | OK |\n|---|---|", ["lint | ok"]),
    ],
)
def test_prose_is_split_with_code_and_quotations_set_aside(markdown, expected):
    assert texts(markdown) == expected


def test_a_sentence_knows_its_source_and_surroundings():
    heading, lead, item, after = sentences("## Next\nDo this:\n1. Run `make` here\n```\nmake -j\n```\nDone.")

    assert [s.kind for s in (heading, lead, item, after)] == ["heading", "prose", "item", "prose"]
    assert (item.source, item.code, item.block) == ("Run `make` here", ("make",), "make -j")
    assert (item.heading, item.lead, after.lead) == ("next", "do this:", "")


def test_a_huge_text_is_judged_by_its_start_and_end():
    found = texts("First.\n" + "Filler line.\n" * 100_000 + "Last.")

    assert (found[0], found[-1]) == ("first.", "last.")
    assert len(found) < 5_000


@pytest.mark.parametrize(
    ("text", "lang"),
    [
        ("`pytest -q` を実行しました。", "ja"),
        ('I renamed the "ログイン" button on the page.', "en"),
        ("", "en"),
        ("あ abcde", "ja"),
        ("あ abcdef", "en"),
        ("あ\nab\ncd\nef", "ja"),
    ],
)
def test_language_is_that_of_the_prose(text, lang):
    assert language_of(sentences(text)) == lang


def test_a_lead_holds_for_its_list_or_table_until_the_next_heading():
    found = sentences("- a\nOne. Two:\n- b\n| c |\nThree.\n# Top. Head\n- d")

    assert [(s.text, s.kind, s.heading, s.lead) for s in found if s.kind in ("item", "row")] == [
        ("a", "item", "", ""),
        ("b", "item", "", "two:"),
        ("c", "row", "", "two:"),
        ("d", "item", "head", ""),
    ]


@pytest.mark.parametrize(
    ("markdown", "blocks"),
    [
        ("A. B.\n```\none\n```\n```\ntwo\n```\nC", ["", "one", ""]),
        ("```\none\n```\nA\n```sh\ntwo", ["two"]),
    ],
    ids=["two-in-a-row", "never-closed"],
)
def test_fenced_code_belongs_to_the_sentence_just_before_it(markdown, blocks):
    assert [sentence.block for sentence in sentences(markdown)] == blocks


def test_only_inline_code_counts_as_code():
    source = 'Say "no" to ``X`` and `Y`'

    assert sentences(source) == (Sentence("say ⟪⟫ to ⟦⟧ and ⟦⟧", source, code=("X", "Y")),)


def test_a_phrase_is_said_only_in_prose():
    replies = ["Done. Please RUN it.", "It prints `run it`.", ""]

    assert [said_in(Pattern("run it"), sentences(reply)) for reply in replies] == [True, False, False]


def test_a_huge_block_is_kept_by_its_start():
    assert sentences("Run:\n```\n" + "a" * 999 + "b" * 9_000)[0].block == "a" * 999


def test_a_huge_sentence_is_matched_by_its_end():
    assert texts("a" * 1_500 + "b" * 1_000) == ["b" * 1_000]


@pytest.mark.parametrize(
    ("markdown", "expected"),
    [
        ("abcdefg", [("abcdefg", "")]),
        ("abcdefgh", [("abc", ""), ("efgh", "")]),
        ("ab\n```\n1\n```\ncdefghij", [("ab", "1"), ("ghij", "")]),
        ("abcd\n```\n1\n```\nef\n```\n2\n```\nghi", [("abc", "1"), ("ghi", "")]),
        ("abcd\n```\n1\n```\nefg\n```\n2\n```\nh", [("abc", "1"), ("fg", "2"), ("h", "")]),
    ],
    ids=["fits", "one-over", "code-is-free", "middle-goes", "tail-spans-code"],
)
def test_the_skipped_middle_is_measured_in_prose(monkeypatch, markdown, expected):
    monkeypatch.setattr(layer, "HEAD_CHARS", 4)
    monkeypatch.setattr(layer, "TAIL_CHARS", 4)

    assert [(sentence.text, sentence.block) for sentence in sentences(markdown)] == expected


def test_japanese_and_questions_are_told_by_their_letters():
    assert list(map(is_japanese, ["直す", "café", "fix"])) == [True, False, False]
    assert list(map(is_a_question, ["ok?", "進めますか。", "進めますか", "進めます。"])) == [
        True,
        True,
        True,
        False,
    ]
