import os
import sys

import pytest

from runner.project import Project, find_project, is_inside


def test_without_git_the_nearest_marked_folder_is_the_project(sandbox):
    for name in (".claude/x", "shop/.claude/x", "shop/src/x"):
        sandbox.write(name, "")

    assert find_project(str(sandbox.project / "shop/src")) == Project(str(sandbox.project / "shop"))


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX modes")
def test_a_folder_that_all_users_share_is_no_project_and_lends_its_settings_to_none(sandbox):
    mine = sandbox.write("shared/mine/x", "").parent
    sandbox.write("shared/.claude/x", "")
    mine.parent.chmod(0o1777)

    assert [find_project(str(folder)) for folder in (mine.parent, mine)] == [Project(), Project(str(mine))]


@pytest.mark.parametrize(("common", "main"), [("shop/.git", "shop"), ("shop.git", "shop.git")])
def test_a_worktree_knows_its_repository_be_that_bare_or_not(sandbox, common, main):
    sandbox.write(f"{common}/worktrees/fix/commondir", "../..\n")
    sandbox.write("fix/.git", f"gitdir: ../{common}/worktrees/fix\n")

    assert find_project("fix") == Project(*(str(sandbox.project / name) for name in ("fix", main, common)))


def test_a_folder_is_not_inside_another_that_its_name_starts_with():
    shop = os.path.abspath("shop")

    assert [is_inside(os.path.abspath(path), shop) for path in ("shop", "shop/a", "shop2")] == [
        True,
        True,
        False,
    ]
