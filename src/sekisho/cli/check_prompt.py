"""`sekisho check --prompt`: the report on one prompt, and the prompt reshaped."""

from __future__ import annotations

from typing import TYPE_CHECKING

from gates.loops import AS_IS, inspect, is_exempt
from gates.loops.checks import gates_failed
from gates.loops.report import report_on, what_next
from gates.loops.reshape import instruction, language, with_bounds
from runner.ledger import finding_of
from runner.prompt import hit_of, limits_of
from sekisho.cli.console import print_json, say, t

if TYPE_CHECKING:
    from runner.settings import Settings


def report(text: str, settings: Settings, as_json: bool) -> bool:
    """Prints the verdict, whatever `prompt_mode` is. True when the prompt is unsafe."""
    hazards = inspect(text)
    if not hazards:
        _print_pass(text, as_json)
        return False

    limits, lang = limits_of(settings), settings.lang_for(language(hazards))
    fields = report_on(text, hazards, limits, lang)
    patterns = [hazard.pattern for hazard in hazards]
    if as_json:
        print_json(
            {
                "verdict": "unsafe",
                "patterns": patterns,
                "findings": [
                    finding_of(hit_of(hazard)) | {"gates": gates_failed(hazard)} for hazard in hazards
                ],
                "report": fields.fields(),
                "reshaped": with_bounds(text, instruction(hazards, limits, lang)),
            }
        )
    else:
        named = ", ".join(patterns)
        say(
            t(f"unsafe: 終わらない恐れがあります（{named}）。", f"unsafe: this might never end ({named})."),
            "red",
            bold=True,
        )
        say(f"\n{fields.render(lang)}\n\n{what_next(text)[settings.lang]}")
    return True


def _print_pass(text: str, as_json: bool) -> None:
    if as_json:
        print_json({"verdict": "pass", "patterns": [], "findings": [], "report": None, "reshaped": text})
        return
    if is_exempt(text):
        reason = t(f"{AS_IS} があるため判定しません。", f"marked {AS_IS}, so it is not judged.")
    else:
        reason = t("終わらない指示は見つかりません。", "nothing endless was found.")
    say(f"pass: {reason}", "green", bold=True)
