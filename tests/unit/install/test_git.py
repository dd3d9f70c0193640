import shutil

import pytest

from sekisho import git

needs_git = pytest.mark.skipif(not shutil.which("git"), reason="git is not installed")


@pytest.fixture
def repository(sandbox):
    assert git.run(sandbox.project, "init").ok
    sandbox.write(".gitignore", "private/\n*.log\n")
    return sandbox.project


@needs_git
def test_only_an_added_file_is_tracked(sandbox, repository):
    added, other = sandbox.write("規則 [a].md", ""), sandbox.write("規則 a.md", "")
    git.run(repository, "--literal-pathspecs", "add", "--", added.name)

    assert git.is_tracked(added)
    assert not git.is_tracked(other)
    assert not git.is_tracked(repository / "規則*")


@needs_git
@pytest.mark.parametrize(
    ("path", "expected"),
    [
        ("new/deep/case.yaml", True),
        ("-x", True),
        ("private/case.yaml", False),
        ("a.log", False),
        (".git/x", False),
    ],
)
def test_would_track_a_path_that_does_not_exist(repository, path, expected):
    assert git.would_track(repository / path) is expected


@needs_git
def test_a_tracked_file_stays_tracked_when_ignored(sandbox, repository):
    git.run(repository, "add", "--force", sandbox.write("a.log", "").name)

    assert git.would_track("a.log")


@needs_git
def test_the_folder_decides_the_repository(sandbox, repository, monkeypatch):
    monkeypatch.setenv("GIT_DIR", str(sandbox.root / "elsewhere"))

    assert git.would_track(repository / "not" / "yet")


def test_outside_a_repository_nothing_is_tracked(sandbox):
    file = sandbox.write("a.txt", "")

    assert (git.is_tracked(file), git.would_track(file)) == (False, False)


def test_without_git_nothing_is_tracked(sandbox, monkeypatch):
    monkeypatch.setenv("PATH", str(sandbox.user))

    assert not git.run(sandbox.project, "status").ok
    assert not git.would_track("a.txt")
