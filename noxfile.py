"""Every check of the project. `python3 run.py nox --list` names them; the default is the tests."""

import io
import os
import re
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

import nox
from python_discovery import get_interpreter

ROOT = Path(__file__).resolve().parent
PYPROJECT = nox.project.load_toml(ROOT / "pyproject.toml")
CLIENTS = ["@anthropic-ai/claude-code@2.1.358", "@google/gemini-cli@0.72.0", "@openai/codex@0.177.4"]
WINDOWS_PYTHON = "3.11"  # later ones call WMI and CopyFile2, which crash Wine 8
# The speed targets are stated for 3.13. pyenv hides a version that is not selected.
BENCHMARK_PYTHON = get_interpreter("3.13", env=os.environ | {"PYENV_VERSION": "3.13"})

nox.needs_version = ">=2026.12"
nox.options.sessions = ["tests"]
nox.options.reuse_venv = "yes"
nox.options.error_on_external_run = True


@nox.session
def tests(session):
    """Run the tests. Those that need a real client are skipped until `e2e` has fetched it."""
    _install_project(session)
    if session.posargs:
        session.run("pytest", *session.posargs)
    else:
        _measure_suite(session)


@nox.session
def coverage(session):
    """Demand 95% branch coverage, subprocesses included. Reuses a run of `tests` on the same files."""
    _install_project(session)
    data = ROOT / ".coverage"
    if not data.exists() or any(path.stat().st_mtime > data.stat().st_mtime for path in _project_files()):
        _measure_suite(session)
    session.run("coverage", "report")


@nox.session
def lint(session):
    """Check style, formatting and the direction of imports."""
    session.install(*_group("lint"))
    session.run("ruff", "check")
    session.run("ruff", "format", "--check")
    session.run("lint-imports", env={"PYTHONPATH": "src"})


@nox.session
def types(session):
    """Check the source with strict mypy, as each platform sees it."""
    session.install(*PYPROJECT["project"]["dependencies"], *_group("types"))
    for platform in ("linux", "win32"):
        session.run("mypy", "--platform", platform)


@nox.session
def e2e(session):
    """Drive the real clients against a scripted model. A missing client or tool fails."""
    _install_project(session)
    clients = _given_path(session, "SEKISHO_CLIENTS")
    if not clients:
        clients = ROOT / ".clients"
        options = ["--prefix", clients, "--no-audit", "--no-fund", "--ignore-scripts"]
        session.run_install("npm", "install", *options, *CLIENTS, external=True)
        # The one install script that is needed: it puts Claude Code's binary in place.
        script = clients / "node_modules/@anthropic-ai/claude-code/install.cjs"
        session.run_install("node", script, external=True)
    session.run("pytest", "tests/e2e", "-n", "auto", *session.posargs, env={"SEKISHO_CLIENTS": str(clients)})


@nox.session
def private(session):
    """Replay your own cases or ledger, named by SEKISHO_PRIVATE_FIXTURES. Prints no text of theirs."""
    fixtures = _given_path(session, "SEKISHO_PRIVATE_FIXTURES")
    if not fixtures:
        session.error("Set SEKISHO_PRIVATE_FIXTURES to a file or folder of cases, or to a ledger.")
    _install_project(session)
    session.run("pytest", "tests/private_fixtures", "-s", env={"SEKISHO_PRIVATE_FIXTURES": str(fixtures)})


@nox.session
def approve(session):
    """Accept a gate change: rewrite the baseline and the snapshots, for review with `git diff`."""
    _install_project(session)
    _test_cases(session, "--approve")
    session.run("pytest", "tests/snapshots", "--snapshot-update")


@nox.session
def review(session):
    """Print, as Markdown, how verdicts and messages differ from those of a commit (by default, main)."""
    base = session.posargs[0] if session.posargs else "main"
    _install_project(session)
    with tempfile.TemporaryDirectory() as folder:
        zipfile.ZipFile(io.BytesIO(_git("archive", "--format=zip", base, "tests/cases"))).extractall(folder)
        _test_cases(session, "--baseline", f"{folder}/tests/cases", "--markdown", "-", success_codes=[0, 1])
    diff = _git("diff", "--no-color", base, "--", "tests/snapshots/__snapshots__").decode()
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", diff))])
    print("\n## Snapshots", f"{fence}diff\n{diff}{fence}" if diff else "No change.", sep="\n\n")


@nox.session(python=BENCHMARK_PYTHON and BENCHMARK_PYTHON.system_executable)
def benchmarks(session):
    """Time the hook, `report` and `replay`. Name `hook` or `history`, with its options, to run just one."""
    session.install(".")
    session.run("python", "--version")
    for name, *options in [session.posargs] if session.posargs else [["hook"], ["history"]]:
        session.run("python", "-m", f"benchmarks.{name}", *options)


@nox.session
def workflows(session):
    """Check .github/workflows with actionlint and zizmor."""
    session.install(*_group("workflows"))
    if not shutil.which("actionlint"):
        tools = _conda_environment(session, "actionlint", "shellcheck")
        session.env["PATH"] = os.pathsep.join([str(tools / "bin"), os.environ["PATH"]])
    session.run("actionlint", external=True)
    session.run("zizmor", "--offline", "--persona=pedantic", ".github")


@nox.session
def package(session):
    """Install the wheel and a git URL with `uv tool` and pipx, and use them from install to uninstall."""
    _install_project(session, "package")
    session.run("pytest", "tests/packaging", *session.posargs)


@nox.session
def windows(session):
    """Run the README's first command and the tests on Windows CPython under Wine, as a Japanese user."""
    python = _conda_environment(session, f"python={WINDOWS_PYTHON}", "--platform=win-64") / "python.exe"
    scratch = Path(session.virtualenv.location, "wine").resolve()
    user = scratch / "prefix/drive_c/users/山田 太郎"
    session.env.update(
        WINEPREFIX=str(scratch / "prefix"),
        WINEDEBUG="-all",
        LC_ALL="ja_JP.UTF-8",  # makes Wine's code page 932
        PYTHONIOENCODING="utf-8",  # for this log; the tests do not pass it on
        PIP_NO_INDEX="1",
        PIP_FIND_LINKS=(scratch / "wheels").as_uri().replace("file:///", "file:///Z:/"),
    )
    session.run_install(
        *["pip", "download", "--quiet", "--dest", scratch / "wheels", "--only-binary=:all:"],
        *["--platform=win_amd64", f"--python-version={WINDOWS_PYTHON}"],
        *PYPROJECT["build-system"]["requires"],
        *PYPROJECT["project"]["dependencies"],
        *_group("test"),
        "colorama",  # pip reads markers for the platform that it runs on, so it would leave this out
        env={name: os.environ.get(name) for name in ("LC_ALL", "PIP_NO_INDEX", "PIP_FIND_LINKS")},
    )

    def wine(*command):
        # Windows Python cannot start on the file or the closed handle that CI may give it as a stream.
        pipeline = ': | wine "$@" 2>&1 | cat'
        session.run("bash", "-o", "pipefail", "-c", pipeline, "wine", *command, external=True)

    shutil.rmtree(user, ignore_errors=True)
    wine("winecfg", "-v", "win10")
    for path in _project_files():
        copy = user / "関所 clone" / path.relative_to(ROOT)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(path, copy)
    session.chdir(user / "関所 clone")
    wine(python, "run.py", "demo")
    wine(".venv/Scripts/python.exe", "-m", "pip", "install", "--quiet", *_group("test"))
    selection = session.posargs or ["-n", "auto", "--ignore=tests/e2e", "--ignore=tests/private_fixtures"]
    wine(".venv/Scripts/python.exe", "-m", "pytest", "--basetemp=../一時 files", *selection)


@nox.session
def mutation(session):
    """List the changes to the runner and the text layer that no test notices. Takes mutmut's arguments."""
    _install_project(session, "mutation")
    (ROOT / "mutants").mkdir(exist_ok=True)
    # A mutant may delete the wrong file or signal the wrong process, so it can reach none but its own.
    jail = [shutil.which("bwrap") or _conda_environment(session, "bubblewrap") / "bin/bwrap"]
    jail += ["--unshare-all", "--new-session", "--die-with-parent", "--cap-drop", "ALL"]
    jail += ["--ro-bind", "/", "/", "--dev", "/dev", "--proc", "/proc"]
    jail += ["--tmpfs", "/run", "--tmpfs", "/tmp", "--tmpfs", Path.home()]
    for folder in (sys.base_prefix, ROOT, Path(session.virtualenv.location).resolve()):
        jail += ["--ro-bind", folder, folder]
    jail += ["--bind", ROOT / "mutants", ROOT / "mutants", "--unsetenv", "TMPDIR"]
    for arguments in [session.posargs] if session.posargs else [["run"], ["results"]]:
        session.run(*jail, "mutmut", *arguments, external=True)


def _group(*names):
    return nox.project.dependency_groups(PYPROJECT, *names)


def _install_project(session, *groups):
    """Not editable, so that the tests see what a user gets."""
    session.install(".", *_group("test", *groups))


def _measure_suite(session):
    session.run("coverage", "erase")
    session.run("coverage", "run", "-m", "pytest", "-n", "auto")
    # A process that a test killed may leave a torn data file. That can only lower the figure.
    session.run("coverage", "combine", silent=True)
    for torn in ROOT.glob(".coverage.*"):
        torn.unlink()


def _test_cases(session, *options, success_codes=(0,)):
    """The public cases under the default settings, whatever the developer's own are."""
    with tempfile.TemporaryDirectory() as home:
        env = {"SEKISHO_HOME": home}
        session.run("sekisho", "test", "tests/cases", *options, env=env, success_codes=success_codes)


def _git(*arguments):
    return subprocess.check_output(["git", *arguments], cwd=ROOT)


def _project_files():
    listed = _git("ls-files", "-z", "--cached", "--others", "--exclude-standard")
    return [path for name in listed.split(b"\0") if (path := ROOT / os.fsdecode(name)).is_file()]


def _given_path(session, variable):
    value = os.environ.get(variable)
    return Path(session.invoked_from, Path(value).expanduser()) if value else None


def _conda_environment(session, *specification):
    # Two folders down, or a Python in it would take the session's pyvenv.cfg for its own.
    prefix = Path(session.virtualenv.location, "conda/env").resolve()
    if not (prefix / "conda-meta").exists():
        shutil.rmtree(prefix, ignore_errors=True)
        conda = next(filter(shutil.which, ["micromamba", "conda"]), None)
        if not conda:
            session.error(f"This needs micromamba or conda, to fetch {specification[0]} from conda-forge.")
        channel = ["--override-channels", "--channel=conda-forge"]
        session.run_install(conda, "create", "-qy", "-p", prefix, *channel, *specification, external=True)
    return prefix
