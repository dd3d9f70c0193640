"""Sekisho as people get it: from a wheel or a git URL, through `uv tool` or pipx. Needs a package index."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from sekisho import __version__
from tests.support.installing import Settings
from tests.support.sandbox import as_bytes, stop_payload

ROOT = Path(__file__).parents[2]
NEXT_VERSION = f"{__version__}.post1"
# The installers need the developer's index and certificates, which the sandbox leaves out.
DEVELOPER = dict(os.environ)


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, check=False, **options)
    assert done.returncode == 0, (done.stdout + done.stderr).decode()
    return done.stdout.decode()


class Release:
    """A repository of the working tree, which publishes each version as a commit and as a wheel."""

    def __init__(self, folder):
        self.folder = folder
        shutil.copytree(ROOT / "src", folder / "src")
        for name in ("pyproject.toml", "hatch_build.py", "README.md", "LICENSE", ".gitignore"):
            shutil.copy(ROOT / name, folder)
        self.git("init")

    def git(self, *arguments):
        run("git", "-c", "user.name=Test", "-c", "user.email=test@example.com", *arguments, cwd=self.folder)

    def publish(self, version, source):
        init = self.folder / "src/sekisho/__init__.py"
        init.write_text(init.read_text("utf-8").replace(__version__, version), "utf-8")
        if source == "git":
            self.git("add", ".")
            self.git("commit", "--message", version)
            return f"git+{self.folder.as_uri()}"
        run("uv", "build", "--python", sys.executable, self.folder, env=DEVELOPER)  # by way of the sdist
        return self.folder / f"dist/sekisho-{version}-py3-none-any.whl"


class Installer:
    def __init__(self, name, folder):
        self.command = ["uv", "tool"] if name == "uv" else ["pipx"]
        self.folder = folder
        self.sekisho = folder / "bin/sekisho"

    def __call__(self, *arguments):
        places = {"UV_TOOL_DIR": "tools", "UV_TOOL_BIN_DIR": "bin", "PIPX_HOME": "tools"}
        places |= {"PIPX_BIN_DIR": "bin", "PIPX_MAN_DIR": "man", "PIPX_COMPLETION_DIR": "completions"}
        variables = {name: str(self.folder / place) for name, place in places.items()}
        variables |= {"UV_PYTHON": sys.executable, "PIPX_DEFAULT_BACKEND": "pip"}
        run(*self.command, *arguments, env=DEVELOPER | variables)


def answer_to_a_faulty_reply(settings, session):
    (entry,) = settings.entries()
    return json.loads(run("sh", "-c", entry["command"], input=as_bytes(stop_payload(session=session))))


def completions(sekisho, line):
    """What bash offers after Tab, once it has read the script that sekisho prints."""
    script = f"""
        eval "$(_SEKISHO_COMPLETE=bash_source sekisho)"
        COMP_WORDS=({line}) COMP_CWORD={len(line.split()) - 1}
        _sekisho_completion sekisho
        echo "${{COMPREPLY[@]}}"
    """
    path = os.pathsep.join([str(sekisho.parent), os.environ["PATH"]])
    return run("bash", "-c", script, env=os.environ | {"PATH": path}).split()


@pytest.mark.parametrize("source", ["wheel", "git"])
@pytest.mark.parametrize("tool", ["uv", "pipx"])
def test_from_install_to_uninstall(sandbox, tool, source):
    release = Release(sandbox.root / "release")
    installer = Installer(tool, sandbox.root / "山田 太郎")
    sekisho = installer.sekisho
    settings = Settings("claude", {"theme": "light"})
    before = settings.data

    installer("install", release.publish(__version__, source))
    assert "## handoff" in run(sekisho, "demo")
    assert completions(sekisho, "sekisho un") == ["uninstall"]
    assert completions(sekisho, "sekisho install --host c") == ["claude", "codex"]

    run(sekisho, "install", "--host", "claude")
    assert str(installer.folder) in settings.entries()[0]["command"]
    assert answer_to_a_faulty_reply(settings, "first")["decision"] == "block"
    # uv compiles nothing when it installs. Without bytecode, every reply would pay for compiling the hook.
    assert list(installer.folder.rglob("site-packages/gates/__pycache__/handoff.*.pyc"))
    assert not list(Path(sandbox.home.file("cache")).glob("patterns.*"))  # they came compiled
    run(sekisho, "report", "--html", "report.html")  # the page's template is in the package

    newer = release.publish(NEXT_VERSION, source)
    installer(*(["upgrade", "sekisho"] if source == "git" else ["install", "--force", newer]))
    assert run(sekisho, "--version").split() == ["sekisho", NEXT_VERSION]
    assert answer_to_a_faulty_reply(settings, "after the upgrade")["decision"] == "block"
    run(sekisho, "doctor")

    run(sekisho, "uninstall", "--host", "claude")
    installer("uninstall", "sekisho")
    assert settings.data == before
    assert not sekisho.exists()
