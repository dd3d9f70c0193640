"""`sekisho pause`."""

from __future__ import annotations

import re
import time
import unicodedata
from pathlib import Path

import click

from runner import jsonio
from runner.call import paused_until
from runner.home import Home
from runner.notices import local_time
from runner.storage import write_atomically
from sekisho.cli.console import say, t
from sekisho.errors import CommandError

MAX_DAYS = 30

_UNITS = {
    1: "s sec secs second seconds 秒 秒間",
    60: "m min mins minute minutes 分 分間",
    3_600: "h hr hrs hour hours 時間",
    86_400: "d day days 日 日間",
    604_800: "w week weeks 週 週間",
}
_SECONDS = {name: seconds for seconds, names in _UNITS.items() for name in names.split()}
_PART = re.compile(r"([0-9]{1,9}(?:\.[0-9]+)?)([^0-9.]+)")


@click.command(
    help=t(
        "応答とプロンプトのゲートを DURATION（30m、2h、1d など。"
        "既定は 1h）の間止めます。off ですぐ再開します。",
        "Switch the reply and prompt gates off for DURATION (30m, 2h, 1d; by default 1h). `off` resumes now.",
    )
)
@click.argument("duration", nargs=-1, metavar="[DURATION]")
def command(duration: tuple[str, ...]) -> None:
    home = Home()
    typed = "".join(unicodedata.normalize("NFKC", "".join(duration)).lower().split()) if duration else "1h"
    if typed == "off":
        was_paused = paused_until(home)
        Path(home.pause).unlink(missing_ok=True)
        resumed = t("ゲートを再開しました。", "The gates are on again.")
        say(resumed if was_paused else t("ゲートは停止していません。", "The gates were not paused."))
        return
    until = time.time() + _seconds(typed)
    write_atomically(home.pause, jsonio.dump({"v": 1, "until": until}))
    say(
        t(
            f"ゲートを {local_time(until)} まで止めます（再開: sekisho pause off）。",
            f"The gates are paused until {local_time(until)} (to resume: sekisho pause off).",
        )
    )


def _seconds(typed: str) -> float:
    parts = _PART.findall(typed)
    if not parts or "".join(map("".join, parts)) != typed or any(unit not in _SECONDS for _, unit in parts):
        raise CommandError(
            f"「{typed}」は期間として読めません。"
            "30m、2h、1h30m、1d のように単位を付けるか、off と書いてください。",
            f'"{typed}" is not a duration. Give it a unit, as in 30m, 2h, 1h30m or 1d, or write off.',
        )
    seconds = sum(float(number) * _SECONDS[unit] for number, unit in parts)
    if not 0 < seconds <= MAX_DAYS * 86_400:
        raise CommandError(
            f"止められるのは 0 より長く {MAX_DAYS} 日までです。"
            "再開は pause off、登録の解除は uninstall です。",
            f"A pause is longer than 0 and at most {MAX_DAYS} days. "
            "`pause off` resumes; `uninstall` is for good.",
        )
    return seconds
