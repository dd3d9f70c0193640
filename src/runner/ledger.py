"""One row for each decision, and the turn behind each finding. Text is redacted on its way in."""

from __future__ import annotations

import os

from runner import jsonio
from runner.storage import timestamp, write_atomically

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from gates.turn import Turn
    from runner.decide import Failure, Hit
    from runner.home import Home
    from runner.jsonio import Json

MAX_CASE_CHARS = 40_000
MAX_CASE_TOOLS = 300


class Ledger:
    """The file at `path`, as one session writes to it.

    A row that cannot be written changes no decision, so nothing here raises for it.
    """

    def __init__(
        self, home: Home, path: str, host: str = "", session_id: str = "", project: str = ""
    ) -> None:
        self._home = home
        self._path = path
        self._host = host
        self._session_id = session_id
        self._project = project

    def skip(self, why: str) -> None:
        self.record("skipped", codes=[why])

    def fail(self, failure: Failure) -> None:
        self.record("skipped", failures=[failure])

    def record(
        self,
        verdict: str,
        *,
        codes: Sequence[str] = (),
        hits: Sequence[Hit] = (),
        failures: Sequence[Failure] = (),
        turn: Turn | None = None,
        turn_key: str = "",
    ) -> None:
        """Where there are `hits`, `turn` is kept as a case under the row's id."""
        row: Json = {
            "v": 1,
            "ts": timestamp(),
            "sessionId": self._session_id[:200],
            "verdict": verdict,
            "blockedBy": [hit.gate for hit in hits if hit.mode == "block"],
            "reasonCodes": [
                *codes,
                *(hit.gate if hit.mode == "block" else f"{hit.mode}:{hit.gate}" for hit in hits),
                *(f"error:{failure.gate}" for failure in failures),
            ],
            "excerpt": "",
            "host": self._host,
        }
        if failures:
            from runner.redact import excerpt

            row["errors"] = {failure.gate: excerpt(failure.detail, 300) for failure in failures}
        if hits:
            findings = list(map(finding_of, hits))
            row |= {
                "excerpt": findings[0]["excerpt"],
                "id": f"{row['ts'][:10]}-{os.urandom(4).hex()}",
                "turn": turn_key,
                "project": self._project,
                "findings": findings,
            }
        if hits and turn:
            try:
                write_atomically(case_path(self._home, row["id"]), _case(row["id"], turn))
            except OSError:
                row["reasonCodes"].append("error:case")
        try:
            self._home.append(self._path, row)
        except OSError:
            pass


def case_path(home: Home, row_id: str) -> str:
    return os.path.join(home.cases, f"{os.path.basename(row_id)}.json")


def finding_of(hit: Hit) -> Json:
    from runner.redact import excerpt

    form, evidence = excerpt(hit.finding.form), excerpt(hit.finding.evidence)
    finding: Json = {"gate": hit.gate, "mode": hit.mode, "form": form, "excerpt": evidence}
    return finding | {"weak": True} if hit.finding.weak else finding


def _case(row_id: str, turn: Turn) -> bytes:
    from runner.case import case_of
    from runner.redact import clip

    if len(turn.tools) > MAX_CASE_TOOLS:
        turn = turn.replace(tools=turn.tools[-MAX_CASE_TOOLS:], whole=False)
    case = case_of(turn, lambda text: clip(text, MAX_CASE_CHARS))
    # A case without a reply is a prompt case.
    return jsonio.dump({"v": 1, "id": row_id} | (case if turn.reply else {"prompt": case["prompt"]}))
