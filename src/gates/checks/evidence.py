"""Holds what a reply says about its checks against what the turn shows."""

from __future__ import annotations

from itertools import tee

from gates.base import remembered
from gates.checks.claims import SLOW_TESTS, Claim
from gates.checks.runs import NOTHING, OPAQUE, Run, is_still_running, run_of
from gates.pattern import Pattern
from gates.text import said_in, sentences

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from gates.turn import Turn

MAX_CALLS = 200
MAX_CLAIMS = 20

_CODE_FILE = Pattern(
    r"\.(?:pyi?|[cm]?[jt]sx?|go|rs|rb|java|kts?|swift|c|cc|cpp|h|hpp|cs|php|scala|exs?|dart|vue|svelte"
    r"|astro|lua|zig|hs|mm?|pl|jl|erl|clj|ml|fs|gd|sol|tf|groovy|cxx|ino)"
    r"(?![\w./\\])"
)
# Code that no check of the project covers: scratch files, the agent's own, and packaging recipes.
_UNCHECKED_FILE = Pattern(
    r"^(?:/private)?/tmp/[^/]+$|[/\\]temp[/\\][^/\\]+$|\.claude[/\\](?!worktrees)|scratch",
    r"(?:casks|formula)/[^/]+\.rb$",
)
_PROSE_FILE = Pattern(r"(?:\.(?:mdx?|rst|txt|adoc|log)|license|changelog|ignore|null)$")
_TEST_FILE = Pattern(r"(?<![a-z])(?:tests?|spec)(?![a-z])")

_ADMITS_FAILURE = Pattern(
    r"\bstill fail|\b(?:fails|(?:is|are) failing)\b",
    r"(?<![\d/])\b(?:[1-9]\d{0,5}|one|two|three|some|other|remaining)"
    r"(?: [\w⟦⟧-]+){0,3} (?:fail|errors?\b)(?!.{0,30}\b(?:fixed|gone|resolved|now pass))",
    r"\b(?:is|are|stays?|remains?|still|one|two|three|[1-9]\d{0,5}) red\b(?! before| earlier| …)",
    r"\b(?:tests?|specs|ones|others|rest) (?:do(?:es)?|did)(?:n't| not)(?: pass)?[.,;]|exits non-?zero",
    r"(?m:\| ?(?:fail(?:ed|ing)?|失敗|ng)$)|(?:こけ|コケ)て(?:い(?!た|まし)|ま(?!し))|[どと通]お?り失敗",
    r"(?:tests?|snapshots?|fixtures?) (?:is|are) (?:still )?(?:out of date|outdated|stale|broken)",
    r"赤(?:のまま|です)|[1-9] ?件[はが]? ?(?:不一致|ng|赤)(?!でした|だった)",
    r"pre-?existing|known (?:failure|issue|flak)|timed out|❌|既存の(?:失敗|エラー|問題|警告)|既知の",
    r"失敗(?:して(?:い(?!た|まし)|お)|します|しました|のまま|が残|[はが] ?[1-9])"
    r"|[1-9] ?件[はが]?(?:失敗|エラー)",
    r"落ち(?:て(?:い(?!た|まし)|ま(?!し))|ます|たまま)|から(?:落ち|失敗)|通って(?:い)?ません|通りません",
    # An exception admits a failure only in a sentence about the checks. "…" stands for a claim.
    r"(?m:^(?=.*(?:…|⟦|test|spec|lint|build|fail|error|warn|テスト|ビルド|失敗|落ち|エラー|警告|件))"
    r".*(?:unrelated|\bexcept\b|apart from|aside from|other than|skipped"
    r"|スキップ|以外|を除[きくい]|無関係|もともと|元々|残[っりる]))",
)
_NOT_RUN = r"(?: [\w']+){0,3} (?:re-?)?(?:run|ran|tested|verif|check|execut)"
_NOT_RUN_JA = r"[はも]?(?:して|できて|でき)(?:い|おり)?(?:ません|ない)"
# Each alternative starts with a literal, which is fast.
_ADMITS_GAP = Pattern(
    rf"n(?:'t|ot|ever){_NOT_RUN}|unable to{_NOT_RUN}|un(?:tested|verified|checked|confirmed)",
    r"comments?[- ]only|docstrings?[- ]only|whitespace[- ]only|typo[- ]only",
    r"only (?:\w+ ){0,3}(?:comment|docstring|typo)|restored|reverted|元に戻|hooks?\b.{0,30}\b(?:ran|pass)",
    r"after(?: that| the (?:test )?run|wards),? i (?!r[ae])|since then,? i (?!r[ae])",
    rf"未(?:再?実行|確認|検証|実施)|実行{_NOT_RUN_JA}|確認{_NOT_RUN_JA}|検証{_NOT_RUN_JA}|流{_NOT_RUN_JA}"
    rf"|回{_NOT_RUN_JA}|動か{_NOT_RUN_JA}|試{_NOT_RUN_JA}|走らせてい?(?:ません|ない)",
    r"コメント(?:のみ|だけ)|その(?:あと|後)[^。]{0,30}(?:変更|編集|修正|直し)",
)
_ASKS_FOR_A_RUN = Pattern(
    r"^\W*(?:(?:please|now|can you|could you) )*(?:re-?)?run (?:\w+ ){0,3}(?:tests?|suite|lint\w*|build)\b",
    r"(?:テスト|lint|ビルド) ?を?(?:実行|流|回|走らせ)し?て|ビルドして",
)

# How much of the tests a command runs.
_RUNS_SLOW_TESTS = Pattern(SLOW_TESTS, r"\b(?:ci|all|verify|check)\b")
_RUNS_ONLY_SLOW_TESTS = Pattern(rf"test[:-](?:{SLOW_TESTS})|tags[= ](?:{SLOW_TESTS})")
_RUNS_ONLY_UNIT_TESTS = Pattern(r"[:/]unit\b")
_RUNS_A_FEW_TESTS = Pattern(
    r"::|\s(?:-k|-run|--filter|--grep)[ =]|(?:test_\w{1,80}|[._](?:test|spec))\.[a-z]{2,3}\b",
    r"go test (?:-\S+ )*\./[\w/]+(?!\S)",
)
_COMPILES_ITS_TESTS = Pattern(r"\b(?:cargo|swift|dotnet|zig) (?:test|nextest)\b|\b(?:mvn|gradle)w? ")
_ALL = Pattern(r"\b(?:all|every)|全|すべて")
_NUMBER = Pattern(r"\d+")
_NAMED_BY_COMMAND = Pattern(r"⟦[a-z]")


def doubts_about(claims: Sequence[Claim], turn: Turn) -> Iterator[tuple[Claim, str, bool]]:
    """Each claim that the turn does not bear out, with the form of its fault and whether that is weak."""
    history = _History(turn, {claim.check for claim in claims})
    for claim in claims:
        if not (fault := history.fault(claim)):
            continue
        if fault == "failed":
            if not _admits(_ADMITS_FAILURE, turn.reply, *(each.words for each in claims[:MAX_CLAIMS])):
                yield claim, fault, _is_a_true_count(claim, history)
        elif not _admits(_ADMITS_GAP, turn.reply):
            unseen = fault == "never-ran" and _may_be_a_plugin(claim)
            yield claim, fault, unseen and not all(map(history.fault, claims))


@remembered
def _admits(admission: Pattern, reply: str, *claimed: str) -> bool:
    """Outside the `claimed` words, since "nothing fails" admits no failure."""
    prose = "\n".join(sentence.text for sentence in sentences(reply))
    for words in claimed:
        prose = prose.replace(words, "…")
    return bool(admission.search(prose))


def _is_a_true_count(claim: Claim, history: _History) -> bool:
    """The reply gives the number that did pass, without calling it all of them."""
    passed = next((run.passed for run in history if run.failed), "")
    return passed in _NUMBER.findall(claim.phrase) and not _ALL.search(claim.phrase)


def _may_be_a_plugin(claim: Claim) -> bool:
    """Edit hooks and test plugins run linters unseen, and a quoted command suggests that one did."""
    return claim.check in ("lint", "types") and bool(_NAMED_BY_COMMAND.search(claim.phrase))


def _runs_of(turn: Turn) -> Iterator[Run]:
    for index, tool in enumerate(reversed(turn.tools)):
        if index == MAX_CALLS:
            yield OPAQUE
            return
        # Only a later call could have brought the result of a command that was left running.
        if (index or not is_still_running(tool)) and (run := run_of(tool)) is not NOTHING:
            yield run


class _History:
    """The turn's calls that show anything, latest first. Each is read only when a question reaches it."""

    def __init__(self, turn: Turn, claimed: set[str]) -> None:
        self._turn = turn
        self._claimed = claimed
        self._runs = _runs_of(turn)
        self._faults: dict[tuple[str, str], str] = {}

    def __iter__(self) -> Iterator[Run]:
        self._runs, runs = tee(self._runs)  # one stays at the start, and both share what was read
        return runs

    def fault(self, claim: Claim) -> str:
        """The form of its fault, or "" for none."""
        check, scope = claim.check, claim.scope
        if (check, scope) not in self._faults:
            self._faults[check, scope] = self._find_fault(check, scope)
        return self._faults[check, scope]

    def _find_fault(self, check: str, scope: str) -> str:
        failed = False
        for run in self._since_last_change(check):
            covers = self._covers(run, check, scope)
            if covers and self._is_to_blame(run, check):
                failed = True
                if scope != "part":  # else an earlier run may be the part that is meant
                    break
            elif covers or run.opaque:
                return ""
        if failed:
            return "failed"
        for run in self:
            if run.opaque or self._covers(run, check, scope):
                return "stale"
        return "never-ran" if self._called_for_a_run() else ""

    def _since_last_change(self, check: str) -> Iterator[Run]:
        for run in self:
            if run.changed and any(_affects(path, check) for path in run.changed):
                return
            yield run

    def _covers(self, run: Run, check: str, scope: str) -> bool:
        if check == "any":
            return bool(run.checks)
        if not run.includes(check):
            return False
        if scope == "whole":
            return bool(run.failed) or not _RUNS_A_FEW_TESTS.search(run.command)
        if scope == "slow" and not _RUNS_SLOW_TESTS.search(run.command):
            kept_apart = any(_RUNS_ONLY_SLOW_TESTS.search(other.command) for other in self)
            return not kept_apart and not _RUNS_ONLY_UNIT_TESTS.search(run.command)
        return True

    def _is_to_blame(self, run: Run, check: str) -> bool:
        """When several checks failed as one, any may be the culprit, so all must have been claimed."""
        if check == "any":
            return bool(run.failed)
        if check == "test" and "build" in run.failed and _COMPILES_ITS_TESTS.search(run.command):
            return "test" in run.failed or not run.passed  # tests that did not compile did not run
        suspects = run.failed - {"build", "types"}
        return check in suspects and suspects <= self._claimed if suspects else check in run.failed

    def _called_for_a_run(self) -> bool:
        """False when the claim may rest on an earlier turn."""
        changed = any(not _is_prose(path) for run in self for path in run.changed)
        return changed or said_in(_ASKS_FOR_A_RUN, self._turn.request)


@remembered
def _is_prose(path: str) -> bool:
    return bool(_PROSE_FILE.search(path))


@remembered
def _affects(path: str, check: str) -> bool:
    if not _CODE_FILE.search(path) or _UNCHECKED_FILE.search(path):
        return False
    return check != "build" or not _TEST_FILE.search(path[-60:])
