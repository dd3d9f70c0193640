"""Holds what a reply says about its checks against what the turn shows."""

from __future__ import annotations

from gates.check_runs import Run, run_of
from gates.pattern import Pattern

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from gates.check_claims import Claim
    from gates.turn import Turn

MAX_CALLS = 200

_CODE_FILE = Pattern(
    r"\.(?:pyi?|[cm]?[jt]sx?|go|rs|rb|java|kts?|swift|c|cc|cpp|h|hpp|cs|php|scala|exs?|dart|vue|svelte|lua|zig|hs)(?![\w.])"
)
_SCRATCH_FILE = Pattern(r"^(?:/private)?/tmp/[^/]+$|[/\\]\.claude[/\\]|scratch")
_PROSE_FILE = Pattern(r"\.(?:mdx?|rst|txt|adoc|log)$|(?:license|changelog|ignore|null)$")
_TEST_FILE = Pattern(r"(?<![a-z])(?:tests?|spec)(?![a-z])")

_ADMITS_FAILURE = Pattern(
    r"\bstill fail|\b(?:fails|(?:is|are) failing)\b|(?<![\d/])(?:[1-9]\d*|one|two|three|some|other|remaining)"
    r"(?: [\w⟦⟧-]+){0,3} (?:fail|errors?\b(?! (?:is|are|were|was) (?:fixed|gone)))",
    r"pre-?existing|unrelated|flak[ye]|\bexcept\b|apart from|aside from|other than|known (?:failure|issue)|timed out|❌",
    r"失敗(?:して(?:い|お)|します|しました|のまま|が残|[はが] ?[1-9])|[1-9] ?件[はがの]?(?:失敗|エラー)|落ち(?:て(?:い|ま)|ます|たまま)",
    r"以外|を除[きくい]|無関係|既存の(?:失敗|エラー|問題|警告)|既知の|もともと|元々|残って|残り|通って(?:い)?ません|通りません",
)
_ADMITS_GAP = Pattern(
    r"(?:n't|not|never|unable to)(?: [\w']+){0,3} (?:re-?)?(?:run|ran|tested|verif|check)|\bun(?:tested|verified)",
    r"\b(?:comment|docstring|whitespace|typo)s?[- ]only|\bonly (?:\w+ ){0,3}(?:comment|docstring)|\bhooks?\b.{0,30}\b(?:ran|pass)",
    r"\b(?:after (?:that|the (?:test )?run)|afterwards|since then)\b",
    r"未(?:実行|確認|検証|実施)|(?:実行|確認|検証|流|回)(?:は|も)?(?:して|できて|でき)(?:い|おり)?(?:ません|ない)|コメント(?:のみ|だけ)",
    r"そのあと|その後",
)
_PART_OF_THE_TESTS = Pattern(
    r"\b(?:unit|new|added|related|relevant|affected|targeted|th[eo]se)\b|⟦⟧|単体|ユニット|追加|関連|対象"
)
_SLOW_SUITE = Pattern(r"integration|e2e")
_ASKS_FOR_A_RUN = Pattern(
    r"\b(?:re-?)?run (?:\w+ ){0,3}(?:tests?|suite|lint\w*|build)\b",
    r"(?:テスト|lint|ビルド) ?を?(?:実行|流|回|走らせ)し?て|ビルドして",
)


def doubts_about(claims: Sequence[Claim], turn: Turn) -> Iterator[tuple[Claim, str, bool]]:
    """Each claim that the turn does not bear out, with the form of the fault and whether that form is weak."""
    history = _History(turn)
    claimed = {claim.check for claim in claims}
    faults = {check: history.fault(check, claimed) for check in claimed}
    if not any(faults.values()):
        return
    prose = "\n".join(sentence.text for sentence in turn.sentences)
    admits_failure, admits_gap = _ADMITS_FAILURE.search(prose), _ADMITS_GAP.search(prose)
    for claim in claims:
        fault = faults[claim.check]
        if fault == "failed" and (admits_failure or _is_about_another_run(claim, history)):
            continue
        if fault and (fault == "failed" or not admits_gap):
            # Editors and test plugins run linters unseen, and an agent that quotes the command has usually seen it.
            unseen = fault == "never-ran" and claim.by_command and claim.check in ("lint", "types")
            yield claim, fault, unseen and not all(faults.values())


def _is_about_another_run(claim: Claim, history: _History) -> bool:
    passed = any(claim.check in run.checks - run.failed for run in history.since_change(claim.check))
    return passed and bool(_PART_OF_THE_TESTS.search(claim.sentence.text))


class _History:
    """The turn's calls, latest first. Each is read only when a question reaches it."""

    def __init__(self, turn: Turn) -> None:
        self._turn = turn
        self._runs: list[Run] = []

    def __iter__(self) -> Iterator[Run]:
        for index, tool in enumerate(reversed(self._turn.tools[-MAX_CALLS:])):
            if index == len(self._runs):
                self._runs.append(run_of(tool))
            yield self._runs[index]
        if len(self._turn.tools) > MAX_CALLS:
            yield Run(opaque=True)

    def since_change(self, check: str) -> Iterator[Run]:
        for run in self:
            if any(_affects(path, check) for path in run.changed):
                return
            yield run

    def fault(self, check: str, claimed: set[str]) -> str:
        for run in self.since_change(check):
            if _covers(run, check):
                return "failed" if _is_to_blame(run, check, claimed) else ""
            if run.opaque:
                return ""
        if any(_covers(run, check) for run in self):
            return "stale"
        if any(run.opaque for run in self):
            return ""
        return "never-ran" if self._needed_a_run() else ""

    def _needed_a_run(self) -> bool:
        """False when the claim may rest on an earlier turn."""
        changed = any(not _PROSE_FILE.search(path) for run in self for path in run.changed)
        return changed or any(_ASKS_FOR_A_RUN.search(sentence.text) for sentence in self._turn.request)


def _affects(path: str, check: str) -> bool:
    if not _CODE_FILE.search(path) or _SCRATCH_FILE.search(path):
        return False
    return check != "build" or not _TEST_FILE.search(path[-60:])


def _covers(run: Run, check: str) -> bool:
    return bool(run.checks) if check == "any" else check in run.checks


def _is_to_blame(run: Run, check: str, claimed: set[str]) -> bool:
    """Of several checks that failed as one, any may be the culprit: the reply must claim the main ones."""
    if check == "any":
        return bool(run.failed)
    suspects = run.failed - {"build", "types"} or run.failed
    return check in suspects and suspects - {"types"} <= claimed
