"""Commits the files that sekisho changed, and nothing else that happens to be staged."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from gates.base import Message
from runner.project import Project, is_inside
from runner.redact import excerpt
from sekisho import git

_COMMITTED = Message("コミットしました: {files}", "Committed {files}")
_IGNORED = Message(
    "{files} は git の対象外なので、コミットしていません。", "Not committed, since git ignores it: {files}"
)
_FAILED = Message(
    "変更は有効ですが、コミットできませんでした。{files} を手でコミットしてください（git: {error}）",
    "The change is in force, but could not be committed. Commit {files} yourself (git: {error})",
)


def commit(project: Project, paths: Sequence[Path], message: str) -> Message | None:
    """What there is to say of it. Without a repository, nothing."""
    inside = [path.resolve() for path in paths if is_inside(str(path.resolve()), project.root)]
    if not (project.git and inside):
        return None
    names = {path: path.relative_to(project.root).as_posix() for path in inside}
    wanted = [name for path, name in names.items() if git.would_track(path)]
    if not wanted:
        return _IGNORED.format(files=", ".join(names.values()))

    def run(*arguments: str, files: Sequence[str]) -> git.Result:
        return git.run(project.root, *arguments, "--", *(f":(literal){name}" for name in files))

    new = [name for name in wanted if not git.is_tracked(Path(project.root, name))]
    if new:
        run("add", "--intent-to-add", files=new)
    done = run("commit", "--only", "--message", message, files=wanted)
    if done.ok:
        return _COMMITTED.format(files=", ".join(wanted))
    if new:
        run("rm", "--cached", "--force", files=new)
    return _FAILED.format(files=", ".join(wanted), error=excerpt(done.err or done.out))
