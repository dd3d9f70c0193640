import pytest

from sekisho.errors import CommandError
from sekisho.learning.rules import markdown_file, yaml_edits
from sekisho.learning.rules.yaml_file import RulesFile

NEW = "- rule: new\n"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("", "a:\n  b:\n    - rule: new\n"),
        ("# only a comment", "# only a comment\na:\n  b:\n    - rule: new\n"),
        ("---\n", "---\na:\n  b:\n    - rule: new\n"),
        ("a:\n  b:\nz: 1\n", "a:\n  b:\n    - rule: new\nz: 1\n"),
        ("a:\n  b:  # none yet\n\n  c:\n", "a:\n  b:  # none yet\n    - rule: new\n\n  c:\n"),
        ("a:\n  b: []  # none yet\n", "a:\n  b:  # none yet\n    - rule: new\n"),
        ("a: {}\n", "a:\n  b:\n    - rule: new\n"),
        ("a: ~\n", "a:\n  b:\n    - rule: new\n"),
        ("A:\n    B:\n    - old\n    # next\n", "A:\n    B:\n    - old\n    - rule: new\n    # next\n"),
        (
            "a:\n  b:\n  - rule: >\n      old\n\nz: 1\n",
            "a:\n  b:\n  - rule: >\n      old\n  - rule: new\n\nz: 1\n",
        ),
        (
            "a:\n  b:\n  - rule: old\n    added:\nz: 1\n",
            "a:\n  b:\n  - rule: old\n    added:\n  - rule: new\nz: 1\n",
        ),
        ("a:\n    c:\n      - {rule: old}", "a:\n    c:\n      - {rule: old}\n    b:\n      - rule: new\n"),
        ("a:\n  - old\n", "a:\n  - old\n  - rule: new\n"),
        ("- old\n", "- old\n- rule: new\n"),
    ],
)
def test_an_entry_is_added_in_the_files_own_layout(before, after):
    assert yaml_edits.with_added(RulesFile("f", before), ["a", "b"], NEW) == after


def test_a_layout_that_cannot_be_edited_is_refused():
    file = RulesFile("f", "a:\n  b: [{rule: one}, {rule: two}]\n")

    assert [rule.text for rule in file.rules] == ["one", "two"]
    with pytest.raises(CommandError, match="cannot be edited safely"):
        yaml_edits.with_added(file, ["a", "b"], NEW)
    with pytest.raises(CommandError, match="cannot be edited safely"):
        yaml_edits.without(file, file.entries[0])


def test_values_are_read_as_they_were_typed():
    [rule] = RulesFile("f", "source: [team]\nCode:\n- ID: 007\n  Rule: no\n  category: security\n").rules

    assert (rule.id, rule.text, rule.category) == ("007", "no", "Code.security")


LESSONS = """\
---
paths: **/*.py
---
# Lessons
<!-- - not this
one -->
A paragraph that is
wrapped.
Another one.

1. Run this:
```sh
# not a heading

- make
```
* Outer
  - inner

---
## Don't
・触る
"""


def test_each_item_or_paragraph_is_an_instruction():
    padded = LESSONS.replace("\n", " \n")

    assert [instruction.text for instruction in markdown_file.instructions(padded)] == [
        "A paragraph that is\nwrapped.",
        "Another one.",
        "Run this:\n```sh\n# not a heading\n\n- make\n```",
        "Outer\n- inner",
        "[Don't] 触る",
    ]


def test_a_new_lesson_does_not_fall_under_the_last_heading():
    added = markdown_file.with_added(LESSONS.rstrip(), "Tag first")

    assert added.startswith(LESSONS)
    assert markdown_file.instructions(added)[-1].text == "Tag first"


def test_removing_an_instruction_leaves_the_rest():
    edited = markdown_file.with_wording(LESSONS, "Outer\n- inner", "")

    assert edited == LESSONS.replace("* Outer\n  - inner\n", "")
