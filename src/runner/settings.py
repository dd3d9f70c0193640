"""The owner's settings and their defaults. `settings_file` reads and checks them."""

from __future__ import annotations

import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence
    from typing import Literal

    from gates.base import Lang, Mode
    from runner.jsonio import Json


class Settings:
    language: Lang | Literal["auto"] = "auto"
    max_blocks_per_session: int | Literal["unlimited"] = 2
    gates: Mapping[str, Mode] = {}
    python_gates: Sequence[str] = ()
    stop_commands: Sequence[Json] = ()

    prompt_mode: Literal["reshape", "reject", "shadow", "off"] = "reshape"
    max_cycles: int = 3
    max_retries: int = 2
    max_sources: int = 5
    max_designs: int = 3
    max_review_points: int = 7

    learning: bool = True
    client: str = ""
    corrections_file: str = ".claude/corrections.jsonl"
    candidates_file: str = ".claude/learning-candidates.md"
    quality_rules: str = ".claude/quality-rules.yaml"
    max_global_rules: int = 50
    max_instructions: int = 150

    session_report: bool = True

    def __init__(self, *layers: Json) -> None:
        """Checked values over the defaults. A later layer wins, gate by gate."""
        for values in layers:
            gates = {**self.gates, **values.get("gates", {})}
            vars(self).update(values, gates=gates)

    def lang_for(self, text_lang: Lang) -> Lang:
        """The language for the model: that of the text it wrote or was given, unless one is set."""
        return text_lang if self.language == "auto" else self.language

    @property
    def lang(self) -> Lang:
        """The language for the user."""
        return _system_lang() if self.language == "auto" else self.language


def _system_lang() -> Lang:
    for variable in ("LC_ALL", "LC_MESSAGES", "LANG"):
        if locale := os.environ.get(variable):
            return "ja" if locale.lower().startswith("ja") else "en"
    if sys.platform == "win32":
        import ctypes

        primary_language, japanese = 0x3FF, 0x11
        if ctypes.windll.kernel32.GetUserDefaultUILanguage() & primary_language == japanese:
            return "ja"
    return "en"
