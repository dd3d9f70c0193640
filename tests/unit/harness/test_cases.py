from pathlib import Path

import pytest

from sekisho.errors import CommandError
from sekisho.harness.suite import files
from sekisho.harness.suite.cases import read_cases
from tests.support.ledgers import lines
from tests.support.own_gates import case

GOOD = lines(case("a", "Done.", "ok"))


def load(sandbox, text, name="c.jsonl"):
    sandbox.write(name, text)
    return list(read_cases([Path(name)], ["handoff", "needless-question"]))


def essence(cases):
    return [(c.id, c.labels, c.lang, scene) for c, scene in cases]


PLAIN = lines(
    case("1", "直しました。\n続けますか？", "needless-question", tools=[{"name": "Bash", "input": "ls"}]),
    {"id": "p", "prompt": "Keep at it", "labels": ["P-4", "kick"]},
)
TYPED = """\
# A comment
- ID: 1
  Reply: |-
    直しました。
    続けますか？
  tools:
    - {Name: Bash, input: ls, is-error: false}
  labels: Needless_Question
  lang: ja-JP
  note: unknown keys are ignored

- id: p
  prompt: Keep at it
  labels: ｐ－４, kick
"""


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("c.jsonl", "\ufeff" + PLAIN.replace("\n", "\r\n \r\n")),
        ("c.yaml", TYPED),
        ("c.YML", "\ufeff" + TYPED.replace("\n", "\r\n")),
        ("c.yaml", "---\n" + PLAIN.replace("\n", "\n---\n")),
    ],
)
def test_a_file_as_people_type_it_reads_like_a_clean_one(sandbox, name, text):
    clean = essence(load(sandbox, PLAIN))
    assert [row[:3] for row in clean] == [("1", {"needless-question"}, "ja"), ("p", {"P-4", "kick"}, "en")]
    assert essence(load(sandbox, text, name)) == clean


@pytest.mark.parametrize("typed", ["1", "010", "1.10", "2026-01-02"])
def test_what_looks_like_a_number_or_a_date_in_yaml_stays_as_typed(sandbox, typed):
    ((read, scene),) = load(sandbox, f"- id: {typed}\n  prompt: {typed}\n  labels: ok\n", "c.yaml")
    assert (read.id, scene.turn.prompt) == (typed, typed)


def test_ambiguous_and_unlabelled_cases_are_not_scored(sandbox):
    rows = [case("b", "x", "handoff", "ambiguous"), case("c", "x"), case("d", "x", "ok", ambiguous=True)]
    assert [c.labels for c, _ in load(sandbox, GOOD + lines(*rows))] == [set(), None, None, None]


def test_a_line_separator_and_half_an_emoji_stay_inside_their_case(sandbox):
    ((_, scene),) = load(sandbox, '{"id":"a","labels":["ok"],"reply":"a\u2028b \\ud83d"}')
    assert scene.turn.reply == "a\u2028b \ud83d"


@pytest.mark.parametrize(
    ("second_line", "words"),
    [
        ('{"id": "b", ', "not valid JSON at column 12"),
        ("[" * 100_000, "not valid JSON"),
        ('[{"id": "b"}]', "not a list"),
        ('{"reply": "x"}', "the case has no id. Give it a name"),
        ('{"id": "b\\n1", "reply": "x"}', "one line"),
        ('{"id": "b", "labels": ["ok"]}', "no reply or prompt"),
        ('{"id": "b", "reply": 7}', "$.reply"),
        ('{"id": "b", "reply": "x", "tools": ["ls"]}', "$.tools[0]"),
        ('{"id": "b", "reply": "x", "labels": ["hand-of"]}', "The nearest is handoff"),
        ('{"id": "b", "reply": "x", "labels": ["ok"], "maybe": ["P-9"]}', "no label P-9"),
        ('{"id": "b", "reply": "x", "label": "handoff"}', "Did you mean labels?"),
        ('{"id": "b", "prompt": "x", "replay": "y", "labels": ["ok"]}', "Did you mean reply?"),
        ('{"id": "b", "prompt": "x", "labels": ["handoff"]}', "does not fit"),
        ('{"id": "b", "reply": "x", "labels": ["ok", "handoff"]}', "ok cannot stand"),
        ('{"id": "a", "reply": "x"}', "also at c.jsonl:1"),
    ],
    ids=range(15),
)
def test_a_mistake_is_named_with_its_line(sandbox, second_line, words):
    with pytest.raises(CommandError, match=r"^c\.jsonl:2: ") as error:
        load(sandbox, GOOD + second_line)
    assert words in str(error.value)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("- id: a\n  reply: Note: SECRET\n", "c.yaml:2: not valid YAML"),
        ("- id: a\n  reply: SECRET\n  reply: SECRET\n", "c.yaml:3: a key appears twice"),
        ("- id: a\n  reply: SECRET\x1b\n", "c.yaml:2: not valid YAML"),
        ("- id: a\n  reply: !!python/name:os.getcwd SECRET\n", "c.yaml:2: not valid YAML"),
        ("[" * 2_000, "c.yaml:1: not valid YAML"),
        ("- id: a\n  reply: SECRET\n\n- id: b\n  reply: [SECRET]\n", "c.yaml:4: malformed case"),
        ("- id: a\n  reply: 日本語SECRET".encode("cp932"), "c.yaml:2: not UTF-8"),
    ],
    ids=range(7),
)
def test_a_mistake_in_yaml_quotes_none_of_the_text(sandbox, text, words):
    with pytest.raises(CommandError) as error:
        load(sandbox, text, "c.yaml")
    assert words in str(error.value)
    assert "SECRET" not in str(error.value)


@pytest.mark.parametrize("text", ["", "\n\n", lines(case("a", "Done."))])
def test_a_set_with_nothing_to_score_is_an_error(sandbox, text):
    with pytest.raises(CommandError, match="no labelled case"):
        load(sandbox, text)


def test_a_folder_is_read_with_its_subfolders_but_not_its_hidden_ones(sandbox):
    for name in ("b.jsonl", "a/c.yaml", ".github/ci.yml", "notes.md"):
        sandbox.write(name, lines(case(name, "Done.", "ok")))
    assert [c.id for c, _ in read_cases([Path(), Path("b.jsonl")], [])] == ["a/c.yaml", "b.jsonl"]
    with pytest.raises(CommandError, match="no such file"):
        list(read_cases([Path("missing")], []))


@pytest.mark.parametrize(
    ("name", "at_the_limit", "more", "words"),
    [
        ("c.jsonl", GOOD + "\n{}\n" * 99_999, "{}", "more than 100,000 cases"),
        ("c.jsonl", GOOD + "{}".ljust(16 << 20), " ", "c.jsonl:2: this line is over 16 MiB"),
        ("c.yaml", GOOD.ljust(2 << 20), " ", "over 2 MiB"),
    ],
    ids=["cases", "line", "yaml"],
)
def test_what_is_over_a_limit_is_refused_before_the_first_case(sandbox, name, at_the_limit, more, words):
    assert next(files.rows_of([sandbox.write(name, at_the_limit)]))
    with pytest.raises(CommandError, match=words):
        next(files.rows_of([sandbox.write(name, at_the_limit + more)]))


def test_yaml_cases_may_stand_under_the_key_cases(sandbox):
    text = "cases:\n  - id: a\n    reply: Done.\n    labels: ok\n  - {id: b, reply: Done., labels: ok}\n"
    assert [(c.id, c.line) for c, _ in load(sandbox, text, "c.yaml")] == [("a", 2), ("b", 5)]
