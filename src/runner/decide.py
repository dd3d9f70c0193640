"""From findings to a verdict. `decide` is the only source of a block."""

from __future__ import annotations

from gates.base import Finding, Record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Literal

    from gates.base import Mode

    Verdict = Literal["pass", "block", "retry-cap", "skipped"]


class Hit(Record):
    """A finding, the gate that made it, and how much it may do."""

    __slots__ = ("gate", "mode", "finding")

    def __init__(self, gate: str, mode: Mode, finding: Finding) -> None:
        self.gate = gate
        self.mode: Mode = "shadow" if finding.weak else mode
        self.finding = finding


class Failure(Record):
    """A gate or a part of the runner that could not do its job. `detail` holds none of the conversation."""

    __slots__ = ("gate", "detail")

    def __init__(self, gate: str, detail: str) -> None:
        self.gate = gate
        self.detail = detail

    @classmethod
    def of(cls, gate: str, error: BaseException) -> Failure:
        """The kind of error and where it arose. Most errors' own words may quote the text being judged."""
        detail, trace = type(error).__name__, error.__traceback__
        while trace and trace.tb_next:
            trace = trace.tb_next
        if isinstance(error, OSError | ImportError | SyntaxError | NameError | AttributeError):
            detail += f" ({error})"
        if trace:
            file = trace.tb_frame.f_code.co_filename.replace("\\", "/").rpartition("/")[2]
            detail += f" at {file}:{trace.tb_lineno}"
        return cls(gate, detail)


class Judgement(Record):
    """What the gates made of a turn. Judgements add up."""

    __slots__ = ("hits", "failures")

    def __init__(self, hits: tuple[Hit, ...] = (), failures: tuple[Failure, ...] = ()) -> None:
        self.hits = hits
        self.failures = failures

    def __add__(self, other: Judgement) -> Judgement:
        return Judgement(self.hits + other.hits, self.failures + other.failures)

    def in_mode(self, mode: Mode) -> tuple[Hit, ...]:
        return tuple([hit for hit in self.hits if hit.mode == mode])


class Decision(Record):
    """`blocking` holds the objections, also when the budget kept them from going out."""

    __slots__ = ("verdict", "blocking", "hints", "shadows", "failures")

    def __init__(
        self,
        verdict: Verdict,
        blocking: tuple[Hit, ...] = (),
        hints: tuple[Hit, ...] = (),
        shadows: tuple[Hit, ...] = (),
        failures: tuple[Failure, ...] = (),
    ) -> None:
        self.verdict = verdict
        self.blocking = blocking
        self.hints = hints
        self.shadows = shadows
        self.failures = failures

    @property
    def hits(self) -> tuple[Hit, ...]:
        return self.blocking + self.shadows + self.hints

    @property
    def blocked_by(self) -> tuple[str, ...]:
        return tuple(hit.gate for hit in self.blocking)


def decide(judgement: Judgement, *, budget_left: bool = True) -> Decision:
    blocking = judgement.in_mode("block")
    verdict: Verdict = "pass" if not blocking else "block" if budget_left else "retry-cap"
    hints = judgement.in_mode("hint") if verdict == "block" else ()
    return Decision(verdict, blocking, hints, judgement.in_mode("shadow"), judgement.failures)
