"""A turn as a case: the JSON shape that is stored, labelled and replayed."""

from __future__ import annotations

from gates.turn import Tool, Turn
from runner.hosts import tool_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from runner.jsonio import Json

_CIRCUMSTANCES = {"whole": True, "plan_mode": False, "waiting": False}


def case_of(turn: Turn, clean: Callable[[str], str]) -> Json:
    """`turn` with every text passed through `clean`."""
    case: Json = {
        "lang": turn.lang,
        "prompt": clean(turn.prompt),
        "tools": [_call_of(tool, clean) for tool in turn.tools],
        "reply": clean(turn.reply),
    }
    case |= {key: not usual for key, usual in _CIRCUMSTANCES.items() if getattr(turn, key) != usual}
    return case | {"bounds": list(turn.bounds)} if turn.bounds else case


def turn_of(case: Json) -> Turn:
    return Turn(
        reply=case.get("reply") or "",
        prompt=case.get("prompt") or "",
        tools=tuple(map(_tool_of, case.get("tools") or ())),
        bounds=tuple(case.get("bounds") or ()),
        **{key: case.get(key, usual) for key, usual in _CIRCUMSTANCES.items()},
    )


def _call_of(tool: Tool, clean: Callable[[str], str]) -> Json:
    call = {
        "name": tool.name,
        "input": clean(tool.input),
        "is_error": tool.is_error,
        "output_tail": clean(tool.output_tail),
    }
    return call | {"denied": True} if tool.denied else call


def _tool_of(call: Json) -> Tool:
    tool = tool_of(
        call["name"], call.get("input") or "", call.get("output_tail") or "", bool(call.get("is_error"))
    )
    return tool.replace(denied=True) if call.get("denied") else tool
