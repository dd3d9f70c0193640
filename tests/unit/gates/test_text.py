import pytest

from gates.text import language_of, sentences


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
        ("lint ok\ntests ok", ["lint ok", "tests ok"]),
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
    ],
)
def test_language_is_that_of_the_prose(text, lang):
    assert language_of(sentences(text)) == lang
