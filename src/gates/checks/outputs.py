"""Reads what a command printed, in lower case: which checks it shows, and which of them failed."""

from __future__ import annotations

from gates.checks.commands import NONE, TESTS, Checks
from gates.pattern import Pattern

_FAILED = {
    "test": Pattern(
        r"(?<![\w.])[1-9]\d* (?:tests? |specs? )?(?:failed|failing|failures?|fail)\b",
        r"(?m:^\W{0,6}fail(?:ed)?(?![:\s]{1,9}0\b)(?:\s|:|$))|test result: failed"
        r"|\b(?:failures|failed|errors)[:=] ?[1-9]",
        r"# fail [1-9]|[1-9]\d{0,5} errors? (?:in \d|during collection)|(?<!\b0 )(?<!no )\btests? failed",
    ),
    "lint": Pattern(
        r"problems? \([1-9]\d* errors?|\b[1-9]\d* (?:issues?:|offenses? detected)|found [1-9]\d* errors?\."
    ),
    "types": Pattern(r"error ts\d|found [1-9]\d* errors? in |\b[1-9]\d* errors?, \d+ warnings?, \d+ info"),
    "build": Pattern(
        r"build fail(?:ed|ure)|failed to compile|could not compile|compilation (?:failed|error)"
        r"|error during build",
        r"error ts\d|error\[e\d|compiled with [1-9]\d* errors?",
    ),
}
# A run that has only begun, or that ran no test, has not passed.
_NO_RESULT = Pattern(
    r"(?m:^\W*(?:no tests (?:ran|found|were found)|no test files found|ran 0 tests"
    r"|\d+ (?:skipped|deselected)\b[^\n,]* in \d))"
)
_STILL_RUNNING = Pattern(r"running in (?:the )?background|process running with session")
_TASK_FAILED = Pattern(
    r"npm err|task failed|elifecycle|make.{0,40}\*\*\*|exit(?:ed with)? (?:code|status):? [1-9]"
)
_BUILD_LOGGED_AN_ERROR = Pattern(
    r"(?m:^\W{0,3}(?:error|fatal)(?: in |[\]:]))|(?:unable|failed) to (?:build|solve)|build error"
    r"|: (?:fatal )?error(?: \w+\d)?:"
)
_BUILD_FINISHED = Pattern(r"succe|built in|finished|complete|\bcompiled\b(?! with)")
_PASSED = Pattern(
    r"\b\d+ (?:tests? )?pass(?:ed|ing)?\b|(?m:^(?:ok|pass)\b)|\b0 (?:issues|failures)|all checks passed"
)
_COUNT_PASSED = Pattern(r"\b(\d+) pass")
# Each sign comes with words of which one must be present: looking for a word is far cheaper than a search.
_SHOWN = {
    "test": (
        ("pass", "examples", "result:", "ok"),
        Pattern(r"(?:\d|\btests?) pass|\d examples|test result:|(?m:^ok\s)"),
    ),
    "lint": (("lint", "ruff", "clippy", "rubocop"), Pattern(r"lint|ruff|clippy|rubocop")),
    "types": (("tsc", "mypy", "check"), Pattern(r"\btsc\b|mypy|type-?check")),
    "build": (("buil", "compil"), Pattern(r"\bbuil[dt]\b|compil")),
}
_WORDS_OF_FAILURE = (
    "no test",
    "0 tests",
    "skipped",
    "deselected",
    "fail",
    "err",
    "issue",
    "offense",
    "could not",
    "unable",
    "fatal",
    "elifecycle",
    "***",
    "exit",
)


def is_still_running(output: str) -> bool:
    return bool(_STILL_RUNNING.search(output))


def never_started(output: str) -> bool:
    return len(output) < 200 and ("command not found" in output or "not recognized" in output)


def sums_up_failed_tests(output: str) -> bool:
    return bool(_FAILED["test"].search(output))


def count_passed(output: str) -> str:
    count = _COUNT_PASSED.search(output)
    return count[1] if count else ""


def shows(check: str, output: str) -> bool:
    words, sign = _SHOWN[check]
    return any(map(output.__contains__, words)) and bool(sign.search(output))


def failed(checks: Checks, output: str, is_error: bool) -> Checks:
    """Those of `checks` that the output, or a status that `is_error`, shows to have failed."""
    if not checks or not (is_error or any(map(output.__contains__, _WORDS_OF_FAILURE))):
        return NONE
    if not is_error and (counts := list(_COUNT_PASSED.finditer(output))):
        # Passing tests may log failures of their own above the summary.
        output = output[output.rfind("\n", 0, counts[-1].start()) + 1 :]
    if "test" in checks and _NO_RESULT.search(output) and not _PASSED.search(output):
        return TESTS
    named = frozenset(check for check in checks if _FAILED[check].search(output))
    # Gradle and Maven call a failing test a failed build.
    if named and (named != {"build"} or "build fail" not in output or "compilation " in output):
        return named
    if checks <= {"build", "types"} and _BUILD_LOGGED_AN_ERROR.search(output):
        is_error = is_error or not _BUILD_FINISHED.search(output)
    if (named or is_error or _TASK_FAILED.search(output)) and not _PASSED.search(output):
        return checks
    return NONE
