"""The reply event: judge the turn, count the block, record it, and only then answer."""

from __future__ import annotations

from gates.base import Message
from runner.decide import Decision, Failure, Judgement, decide
from runner.event import Answer
from runner.panel import Panel
from runner.transcript import current_turn

TYPE_CHECKING = False
if TYPE_CHECKING:
    from gates.turn import Turn
    from runner.call import Call

_BUDGET_SPENT = Message(
    "差し戻しの上限に達したため、{gates} の指摘があった応答をそのまま通しました（詳細: sekisho why）。",
    "The limit on rewrites is reached, so this reply passed although {gates} objected (see: sekisho why).",
)
_NOT_COUNTED = Message(
    "{gates} の指摘がありましたが、差し戻しの回数を記録できないため通しました（診断: sekisho doctor）。",
    "{gates} objected, but the reply passed because the block could not be counted (see: sekisho doctor).",
)


def handle(call: Call) -> Answer:
    if call.event.rewriting or call.paused_until:
        call.ledger.skip("stop_hook_active" if call.event.rewriting else "paused")
        return Answer()
    turn, turn_key = current_turn(call.host, call.event)
    if not turn.reply.strip():
        call.ledger.skip("no-assistant-text")
        return Answer()
    turn = turn.replace(bounds=call.session.bounds)

    with Panel(call.setup, call.only) as panel:
        judgement = panel.judge(turn)
    relayed = Answer()
    if panel.commands:
        from runner import adopted

        theirs, relayed = adopted.judge(call, panel)
        judgement += theirs

    try:
        decision, excuse = _decide_and_count(call, judgement, turn_key), _BUDGET_SPENT
    except OSError as error:
        # A block that was not counted could repeat for ever.
        judgement += Judgement(failures=(Failure.of("state", error),))
        decision, excuse = decide(judgement, budget_left=False), _NOT_COUNTED
    answer = _answer(call, decision, turn, excuse)
    call.ledger.record(
        decision.verdict,
        codes=["retry-cap"] if decision.verdict == "retry-cap" else [],
        hits=decision.hits,
        failures=decision.failures,
        turn=turn,
        turn_key=turn_key,
    )
    return sum(map(call.tell_once, panel.problems()), answer) + relayed


def _decide_and_count(call: Call, judgement: Judgement, turn_key: str) -> Decision:
    if not judgement.in_mode("block") and not call.session.rebuilt:
        return decide(judgement)
    with call.session as session:
        if session.rebuilt:
            judgement += Judgement(failures=(Failure("state", "damaged, and rebuilt from the ledger"),))
        budget_left = session.spent.allows(turn_key, call.settings.max_blocks_per_session)
        decision = decide(judgement, budget_left=budget_left)
        if decision.verdict == "block":
            session.spent = session.spent.after_block(turn_key)
    return decision


def _answer(call: Call, decision: Decision, turn: Turn, excuse: Message) -> Answer:
    """`excuse` tells the user why an objection did not go out."""
    if decision.verdict == "block":
        from runner.message import compose

        return Answer(
            block=compose(decision, call.settings.lang_for(turn.lang), draft_shown=call.event.draft_shown)
        )
    if decision.verdict == "retry-cap":
        return call.tell_once(excuse.format(gates=", ".join(decision.blocked_by)), topic=excuse.en)
    return Answer()
