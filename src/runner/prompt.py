"""The prompt event: a prompt that could never end is given a bound, or stopped."""

from __future__ import annotations

from gates.base import Finding, Message, gate_id
from gates.loops import MARK, inspect, is_exempt, split_bounds
from gates.loops.excerpt import WHOLE_CHARS, excerpt
from gates.turn import Turn
from runner.decide import Failure, Hit
from runner.event import SIGNATURE, Answer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from gates.loops.hazard import Hazard, Limits
    from runner.call import Call
    from runner.settings import Settings

_FOR_THE_MODEL = Message(
    "ユーザーが設定した自動チェックが、このプロンプトに条件を加えました（{patterns}）。"
    "何かを承認するものではありません。",
    "An automatic check that the user set up adds terms to this prompt ({patterns}). It approves nothing.",
)
_RESHAPED = Message(
    "{patterns}: このままでは終わらない恐れがあるため、条件を加えました（{bounds}）。不要なら "
    "sekisho:as-is と書いてください。",
    "{patterns}: this prompt might never end, so terms were added ({bounds}). Write sekisho:as-is to opt "
    "out.",
)
_REJECTED = Message(
    "このままでは終わらない恐れがあるため、プロンプトを送りませんでした。",
    "This prompt was not sent, because it might never end.",
)


def handle(call: Call) -> Answer:
    prompt, mode = call.event.prompt, call.settings.prompt_mode
    if call.event.by_machine:
        call.prompt_ledger.skip("by-machine")
        return Answer()
    if call.paused_until or mode == "off":
        _start_turn(call, ())
        if call.paused_until:
            call.prompt_ledger.skip("paused")
        return Answer()

    # Masking the secrets of a huge paste would take longer than all the rest, so only what is read is kept.
    prompt = excerpt(prompt) if len(prompt) > WHOLE_CHARS else prompt
    hazards: Sequence[Hazard] = ()
    try:
        only = list(map(gate_id, call.only))
        hazards = [hazard for hazard in inspect(prompt) if not only or gate_id(hazard.pattern) in only]
    finally:  # the last prompt's bounds end here, even if a pattern fails
        _start_turn(call, hazards if hazards and mode == "reshape" else bounded_by_hand(prompt))

    if is_exempt(prompt):
        call.prompt_ledger.skip("as-is")
        return Answer()
    if not hazards or mode == "shadow":
        verdict, answer = "pass", Answer()
    else:
        verdict, answer = mode, _reshape(call, hazards) if mode == "reshape" else _reject(call, hazards)
    hits = [hit_of(hazard, shadow=mode == "shadow") for hazard in hazards]
    call.prompt_ledger.record(verdict, hits=hits, turn=Turn("", prompt), turn_key=call.event.turn_id)
    return answer


def limits_of(settings: Settings) -> Limits:
    from gates.loops.hazard import Limits

    return Limits(
        settings.max_cycles,
        settings.max_retries,
        settings.max_sources,
        settings.max_designs,
        settings.max_review_points,
    )


def hit_of(hazard: Hazard, *, shadow: bool = False) -> Hit:
    from gates.loops import load
    from gates.loops.checks import gates_failed

    evidence = " / ".join(filter(None, (hazard.evidence, hazard.against)))
    finding = Finding(load(hazard.pattern).SUMMARY, evidence, form=f"gate-{gates_failed(hazard)[0]}")
    return Hit(hazard.pattern, "shadow" if shadow else "block", finding)


def bounded_by_hand(prompt: str) -> Sequence[Hazard]:
    """A safe alternative that was pasted back binds the reply just as reshaping does."""
    return inspect(split_bounds(prompt)[0]) if MARK in prompt else ()


def _start_turn(call: Call, bounded: Sequence[Hazard]) -> None:
    try:
        call.session.start_turn([hazard.pattern for hazard in bounded])
    except OSError as error:  # the bound matters more than the memory of it
        call.error_log.fail(Failure.of("state", error))


def _reshape(call: Call, hazards: Sequence[Hazard]) -> Answer:
    from gates.loops.reshape import bounds_in_brief, instruction, language

    limits, lang = limits_of(call.settings), call.settings.lang_for(language(hazards))
    patterns = ", ".join(hazard.pattern for hazard in hazards)
    opening = _FOR_THE_MODEL.format(patterns=patterns)[lang]
    notice = _RESHAPED.format(patterns=patterns, bounds=bounds_in_brief(hazards, limits))[lang]
    return Answer(
        context=f"{SIGNATURE} {opening}\n{instruction(hazards, limits, lang)}", notice=f"{SIGNATURE} {notice}"
    )


def _reject(call: Call, hazards: Sequence[Hazard]) -> Answer:
    from gates.loops.report import report_on, what_next
    from gates.loops.reshape import language

    prompt, lang = call.event.prompt, call.settings.lang_for(language(hazards))
    report = report_on(prompt, hazards, limits_of(call.settings), lang).render(lang)
    return Answer(block=f"{SIGNATURE} {_REJECTED[lang]}\n{what_next(prompt)[lang]}\n\n{report}")
