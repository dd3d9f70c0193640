import json
import os
import sys

import pytest

from runner.project import Project, find_project
from tests.support.learning import CANDIDATES, CORRECTIONS, TABS, context, needs_git, notice
from tests.support.transcripts import CLIENTS

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs mode bits or links")
TOKEN = "ghp_" + "aBcD" * 9


def rows(owner):
    return [json.loads(line) for line in owner.read(CORRECTIONS).splitlines()]


@pytest.mark.parametrize("client", CLIENTS)
def test_a_correction_is_recorded_with_the_reply_it_corrects(owner, sandbox, client):
    log = client(folder=sandbox.project).prompt("Tidy app.py").reply("I indented it with four spaces.")
    payload = log.prompt_payload(log.write(sandbox.root / "log.jsonl"), TABS)

    answer = sandbox.hook_process("prompt", payload, host=log.HOST)

    assert TABS in context(answer)
    [row] = rows(owner)
    assert (row["v"], row["correction"], row["reply"]) == (1, TABS, "I indented it with four spaces.")


@pytest.mark.parametrize("client", CLIENTS)
def test_the_instruction_that_opens_a_session_is_no_correction(owner, sandbox, client):
    def says(log):
        payload = log.prompt_payload(log.write(sandbox.root / "log.jsonl"), "Don't touch the schema.")
        sandbox.hook("prompt", payload, host=log.HOST)

    says(client(folder=sandbox.project))
    assert rows(owner) == []

    says(client(folder=sandbox.project).prompt("Speed it up").reply("I added a column."))
    assert len(rows(owner)) == 1


def test_only_corrections_get_a_row_and_repeats_do_too(owner):
    correction = "そうじゃなくて、日付は西暦で書いて"
    for prompt in (correction, "No worries, 続きをお願い", "AとBは何が違う？", correction):
        owner.says(prompt)
    owner.says("Sorry, my mistake: the port is 8081, not 8080.")
    owner.says(TABS, agent_id="sub")

    assert [row["correction"] for row in rows(owner)] == [correction, correction]


def test_learning_can_be_switched_off(owner, sandbox):
    sandbox.configure("learning = false")

    assert (owner.says(TABS), owner.ends(), context(owner.starts("s1", "compact"))) == ({}, {}, "")
    assert not list(sandbox.project.iterdir())


def test_a_correction_stays_before_the_model_in_its_own_session_only(owner):
    owner.says(TABS)
    owner.says(TABS)

    assert context(owner.says("Now the footer")).count(TABS) == 1
    assert TABS in context(owner.starts("s1", "compact"))
    assert TABS in context(owner.starts("s1", "resume"))
    assert context(owner.says("Now the footer", "s2")) == context(owner.starts("s2", "compact")) == ""
    assert context(owner.starts("s1", "clear")) == ""


def test_sessions_without_an_id_share_nothing(owner):
    assert TABS in context(owner.says(TABS, ""))
    assert context(owner.says("Now the footer", "")) == ""


def test_reminders_are_bounded_and_keep_the_latest(owner):
    for number in range(30):
        answer = owner.says(f"No, that's wrong. Name it column{number} and {'so on and ' * 20}")

    assert "column29" in context(answer)
    assert "column0 " not in context(answer)
    assert len(context(answer)) < 2_000


@pytest.mark.parametrize("padding", [0, 170, 185, 560, 590, 5_000])
def test_a_token_is_stored_nowhere(owner, sandbox, padding):
    answer = owner.says(f"No, that's the wrong token. {'x ' * (padding // 2)}Use {TOKEN} {'y ' * 190}")
    owner.ends()
    sandbox.cli("learn", "reject", owner.candidates()[0]["id"])

    stored = sandbox.stored_text() + owner.read(CORRECTIONS) + owner.read(CANDIDATES) + context(answer)
    assert "wrong token" in stored
    assert "abcdabcd" not in stored.lower()
    assert len(rows(owner)[0]["correction"]) <= 600


def test_a_token_in_another_tools_row_goes_no_further(owner, sandbox):
    sandbox.write(CORRECTIONS, json.dumps({"message": f"use {TOKEN}", "context": TOKEN}) + "\n")
    owner.ends()

    assert (
        "abcdabcd" not in (sandbox.stored_text() + owner.read(CANDIDATES) + str(owner.candidates())).lower()
    )
    assert "use" in owner.read(CANDIDATES)


def test_a_failed_write_warns_and_the_model_still_hears(owner, sandbox):
    (sandbox.project / CORRECTIONS).mkdir(parents=True)

    answer = owner.says(TABS)

    assert "could not be recorded" in notice(answer)
    assert TABS in context(answer)
    assert TABS in context(owner.starts("s1", "compact"))


def test_the_model_hears_even_when_the_session_cannot_be_kept(owner, sandbox):
    sandbox.write(sandbox.dir / "sessions", "in the way")

    assert TABS in context(owner.says(TABS))
    assert len(rows(owner)) == 1


@posix
def test_private_files_are_owner_only(owner, sandbox):
    sandbox.write(CORRECTIONS, "").chmod(0o644)
    owner.says(TABS)
    owner.ends()

    assert [(sandbox.project / name).stat().st_mode & 0o777 for name in (CORRECTIONS, CANDIDATES)] == [
        0o600
    ] * 2


@needs_git
@pytest.mark.parametrize("git_comes_later", [False, True])
def test_git_never_takes_the_private_files(owner, git_comes_later):
    if not git_comes_later:
        owner.starts_a_repository()
    owner.says(TABS)
    owner.says(TABS)
    owner.ends()
    owner.starts_a_repository()
    owner.git("add", "-A")

    assert "tabs" in owner.read(CANDIDATES)
    assert owner.git("ls-files") == ".claude/.gitignore" * git_comes_later
    assert owner.read(".git/info/exclude").count("corrections") == (not git_comes_later)


@needs_git
@pytest.mark.parametrize("index_version", ["2", "4"])
def test_a_tracked_file_is_read_but_not_written(owner, sandbox, index_version):
    owner.starts_a_repository()
    sandbox.write(".claude/corrections.jsonc", "")
    owner.has_said("Use pnpm")
    owner.git("add", "-A")
    owner.git("update-index", "--index-version", index_version)
    owner.says(TABS)
    owner.says(TABS)

    assert len(rows(owner)) == 1
    assert [(c["text"], c["count"]) for c in owner.candidates()] == [
        ("indent with tabs here", 2),
        ("Use pnpm", 1),
    ]


@needs_git
def test_a_gitignore_that_takes_the_files_back_keeps_them_out_of_the_project(owner, sandbox):
    owner.starts_a_repository()
    sandbox.write(".gitignore", "!*.md\n")
    owner.says(TABS)
    owner.ends()

    assert owner.git("status", "--porcelain", "-uall") == "?? .gitignore"
    assert (len(rows(owner)), len(owner.candidates())) == (1, 1)


@posix
@pytest.mark.parametrize("name", [CORRECTIONS, CANDIDATES, ".claude/.gitignore"])
def test_a_link_does_not_lead_a_write_out_of_the_project(owner, sandbox, name):
    outside = sandbox.write(sandbox.root / "notes.txt", "mine\n")
    (sandbox.project / ".claude").mkdir()
    (sandbox.project / name).symlink_to(outside)
    owner.says(TABS)

    assert len(owner.candidates()) == 1
    assert outside.read_bytes() == b"mine\n"


@pytest.mark.parametrize("marker", [".git", ".claude"])
def test_a_subfolder_has_the_records_of_the_root(owner, sandbox, marker):
    (sandbox.project / marker).mkdir()
    owner.folder = sandbox.project / "packages" / "api"
    owner.folder.mkdir(parents=True)
    owner.says(TABS)

    assert len(rows(owner)) == 1
    assert not list(owner.folder.iterdir())


@needs_git
def test_a_worktree_shares_records_and_approvals_until_it_has_its_own(owner, sandbox, monkeypatch):
    owner.starts_a_repository()
    owner.approves("Use pnpm")
    owner.folder = sandbox.root / "feature"
    owner.git("worktree", "add", "-q", str(owner.folder))
    owner.says(TABS)

    assert rows(owner)[-1]["correction"] == TABS
    assert "Use pnpm" in context(answer := owner.starts())
    assert "trust" not in notice(answer)

    monkeypatch.chdir(owner.folder)
    owner.approves("Stop adding emojis")
    assert len(owner.rules()) == 2
    owner.folder = sandbox.project
    assert (len(owner.rules()), owner.setup().unapproved()) == (1, None)


def test_a_submodule_is_a_project_and_a_dead_pointer_is_not(sandbox):
    (sandbox.project / ".git/modules/lib").mkdir(parents=True)
    sandbox.write("lib/.git", "gitdir: ../.git/modules/lib\n")
    sandbox.write("gone/.git", b"gitdir: \xff\n")
    root = sandbox.project.resolve()

    assert find_project(str(root / "lib")) == Project(str(root / "lib"), git=str(root / ".git/modules/lib"))
    assert find_project(str(root / "gone")).root == str(root)


def test_the_home_folder_is_no_project(owner, sandbox, monkeypatch):
    (sandbox.user / ".claude").mkdir()
    (sandbox.user / ".git").mkdir()
    (sandbox.user / "notes").mkdir()
    owner.folder = sandbox.user
    monkeypatch.chdir(sandbox.user)
    owner.says(TABS)

    [candidate] = owner.candidates()
    refused = owner.runs("learn", "approve", candidate["id"], "--to", "global", "--yes")
    assert (refused.exit_code, os.listdir(sandbox.user / ".claude")) == (2, [])
    assert "not a project" in refused.stderr
    assert find_project(str(sandbox.user / "notes")).root == str((sandbox.user / "notes").resolve())
    assert find_project(str(sandbox.root / "missing")) == find_project("") == Project()


@pytest.mark.parametrize("one_file_for_all", [False, True])
def test_another_project_neither_lists_nor_applies_a_correction(
    owner, sandbox, monkeypatch, one_file_for_all
):
    if one_file_for_all:
        sandbox.configure('corrections_file = "~/corrections.jsonl"')
    owner.says(TABS)
    assert len(owner.candidates()) == 1

    owner.folder = sandbox.root / "other"
    owner.folder.mkdir()
    monkeypatch.chdir(owner.folder)
    assert (owner.candidates(), context(owner.starts())) == ([], "")


def test_the_files_are_where_the_approved_settings_say(owner):
    owner.trusts(
        {".claude/sekisho.toml": "corrections_file = 'notes\\said [1].jsonl'\ncandidates_file = 'todo.md'"}
    )
    owner.says(TABS)
    owner.ends()

    assert TABS in owner.read("notes/said [1].jsonl")
    assert TABS in owner.read("todo.md")
    assert owner.read("notes/.gitignore") == "/said\\ \\[1].jsonl\n"


@needs_git
@pytest.mark.parametrize("git_comes_later", [False, True])
def test_a_draft_of_the_candidates_that_a_kill_leaves_is_hidden_from_git(owner, monkeypatch, git_comes_later):
    if not git_comes_later:
        owner.starts_a_repository()
    owner.says(TABS)
    monkeypatch.setattr("os.replace", lambda *_: None)
    owner.ends()
    if git_comes_later:
        owner.starts_a_repository()

    assert len(list(owner.folder.glob(".claude/*.tmp"))) == 1
    assert ".tmp" not in owner.git("status", "--porcelain", "-uall")
