import pytest

from gates.checks.runs import run_of
from gates.turn import Tool

EVERY = "test lint types build"


def shell(command, output="", is_error=False):
    return run_of(Tool("shell", command, output, is_error))


@pytest.mark.parametrize(
    ("command", "checks"),
    [
        ("cd api && CI=1 timeout 60 uv run pytest -q 2>&1 | tail -5", "test"),
        (r".venv\Scripts\python.exe -m pytest", "test"),
        ("bash -lc 'npx vitest run'", "test"),
        ("./node_modules/.bin/tsc -p .", "types build"),
        ("mise run lint && mise run test:unit", "lint test"),
        ("pnpm --filter web typecheck", "types"),
        ("cargo test", "test types build"),
        ("make check", EVERY),
        ("python -m py_compile app.py", "build"),
        ("git commit -m x --no-verify", ""),
        ("./gradlew build", EVERY),
        ("ruff format .", ""),
        ("npm install jest", ""),
        ("dotnet restore && terraform fmt && docker compose ps", ""),
        ("git rev-parse HEAD; node -v; gh pr create --fill", ""),
        ("grep -rn 'pytest; make test' docs", ""),
        ("cat > notes.md <<'EOF'\npytest -q\nEOF", ""),
    ],
)
def test_a_known_command_runs_just_its_checks(command, checks):
    run = shell(command)

    assert (run.checks, run.opaque) == (set(checks.split()), False)


@pytest.mark.parametrize(
    "tool",
    [
        Tool("shell", "./run.sh"),
        Tool("shell", "make"),
        Tool("shell", "npm run everything"),
        Tool("shell", "git push"),
        Tool("shell", "git push", "pre-push: running checks\nTo example.com:app.git"),
        Tool("shell", "git rebase --exec ./ci.sh main"),
        Tool("shell", "gh pr checks", "lint fail 9s\nunit pass 1m"),
        Tool("shell", "make install"),
        Tool("shell", "./dev sync"),
        Tool("shell", "git commit -m x", "husky: running tasks\n[main 1a2b3c4] x"),
        Tool("shell", "echo a very long command that was cu…"),
        Tool("agent", "Review the change"),
        Tool("poll", "bash_1"),
        Tool("read", "build/test.log"),
        Tool("other", name="mcp__ide__getDiagnostics"),
    ],
)
def test_work_out_of_sight_is_opaque(tool):
    assert run_of(tool).opaque


@pytest.mark.parametrize(
    "tool",
    [
        Tool("shell", "git commit -m x", "[main 1a2b3c4] x\n 1 file changed"),
        Tool("shell", "git push", "To example.com:app.git\n   1a2b3c4..5d6e7f8  main -> main"),
        Tool("shell", "gh pr checks", "unit pending 0s"),
        Tool("shell", "pytest", is_error=True, denied=True),
        Tool("edit", "app.py", is_error=True),
        Tool("read", "app.py"),
        Tool("ask"),
        Tool("other", name="TodoWrite"),
    ],
)
def test_other_calls_show_nothing(tool):
    run = run_of(tool)

    assert (run.checks, run.failed, run.opaque, run.changed) == (set(), set(), False, ())


@pytest.mark.parametrize(
    ("command", "output", "is_error", "failed"),
    [
        ("pytest | tail", "1 failed, 3 passed", False, "test"),
        ("pytest", "command not found", True, "test"),
        ("mise run lint | tail", "[lint] ERROR task failed", False, "lint"),
        ("npm run lint && npm test", "Tests: 2 failed", True, "test"),
        ("npm run lint && npm test", "", True, "lint test"),
        ("pytest && git push", "rejected", True, ""),
        ("pytest | grep FAILED", "", True, ""),
        ("pytest --cov", "12 passed\nCoverage is below 90%", True, ""),
        ("ctest", "0 tests failed out of 8", False, ""),
        ("ruff check --fix", "Found 2 errors (2 fixed, 0 remaining).", False, ""),
    ],
)
def test_how_a_run_ended(command, output, is_error, failed):
    assert shell(command, output, is_error).failed == set(failed.split())


@pytest.mark.parametrize(
    ("tool", "changed"),
    [
        (Tool("edit", "a.py\nB.py"), ("a.py", "b.py")),
        (Tool("shell", "sed -i 's/a/b/' src/x.go"), ("src/x.go",)),
        (Tool("shell", "cat > x.ts <<EOF\nlet a\nEOF"), ("x.ts",)),
        (Tool("shell", "sed -i 's/a/b/' x.go && go test ./..."), ()),
    ],
)
def test_a_change_counts_unless_the_same_call_checked_it(tool, changed):
    assert run_of(tool).changed == changed
