import os

import pytest

from runner.approved import Approved, approval_record, changed_files, load_approved
from runner.project import Project


@pytest.fixture
def project(sandbox):
    return Project(str(sandbox.project))


def test_a_stored_rule_needs_only_its_id_and_text():
    (rule,) = Approved(rows=[{"id": "R-1", "text": "Be brief."}]).rules

    assert {key: value for key, value in rule.fields().items() if value} == {
        "id": "R-1", "text": "Be brief.", "scope": "global"
    }  # fmt: skip


def test_a_record_that_cannot_be_opened_is_named_and_puts_nothing_in_force(sandbox, project):
    record = approval_record(sandbox.home, project, project.root)
    os.makedirs(record)

    approved = load_approved(sandbox.home, project)

    assert record in approved.problem.en
    assert approved.replace(problem=None) == Approved()


def test_only_visible_markdown_files_are_lessons(sandbox, project):
    for name in ("a.MD", ".#a.md", "notes.txt"):
        sandbox.write(f".claude/skills/deploy/lessons/{name}", "- Be brief.")

    assert changed_files(project, Approved(), "rules.yaml") == [".claude/skills/deploy/lessons/a.MD"]
