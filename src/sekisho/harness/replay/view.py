"""A replay and its flips, for the terminal and as JSON."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from typing import TYPE_CHECKING

from runner.notices import local_time
from runner.storage import timestamp
from sekisho.cli.console import console, printable, say, t, table
from sekisho.harness.judge import PROMPT_LABELS, SIGNALS
from sekisho.harness.replay.flips import Flip, Flips
from sekisho.harness.replay.results import Found, GateFindings, Replay

if TYPE_CHECKING:
    from runner.jsonio import Json

SHOWN_SENTENCES = 5


def show_replay(result: Replay, limit: int | None) -> None:
    files, replies, prompts = f"{result.transcripts:,}", f"{result.turns:,}", f"{result.prompts:,}"
    say(
        t(
            f"会話記録 {files} 件、応答 {replies} 件、プロンプト {prompts} 件\n",
            f"Transcripts {files}, replies {replies}, prompts {prompts}\n",
        ),
        bold=True,
    )
    rows = table(
        t("ゲート", "Gate"),
        t("反応", "Findings"),
        t("割合", "Share"),
        t("記録のみ", "Shadow"),
        t("書き直し", "Rewrites"),
    )
    for gate, found in result.gates.items():
        is_prompt = gate in PROMPT_LABELS
        if found.findings or not is_prompt:
            share = found.findings / max(result.prompts if is_prompt else result.turns, 1)
            rewrites = "-" if is_prompt else f"{found.rewrites:,}"
            rows.add_row(
                printable(gate), f"{found.findings:,}", f"{share:.1%}", f"{_shadow(found):,}", rewrites
            )
    console().print(rows)
    for gate, found in result.gates.items():
        worth_reading = [each for each in found.found if each.mode != "hint"]
        if worth_reading and (gate not in SIGNALS or limit is None or len(result.gates) == 1):
            # What would have blocked comes first.
            worth_reading.sort(key=lambda each: each.mode != "block")
            _show_lines(gate, " ", list(map(_line, worth_reading)), limit)
    rewrites, capped = f"{result.verdicts['block']:,}", f"{result.verdicts['retry-cap']:,}"
    say(
        t(
            f"\nこの設定なら、書き直しは {rewrites} 回でした（ほかに、上限のため通したものが {capped} 回）。",
            f"\nRewrites that would have happened: {rewrites} (and {capped} more but for the budget).",
        ),
        bold=True,
    )


def show_flips(flips: Flips, limit: int | None) -> None:
    gained = sum(flip.gained for flip in flips.flips)
    lost, before, after = len(flips.flips) - gained, flips.rewrites_before, flips.rewrites_after
    say(
        t(
            f"応答 {flips.turns:,} 件: 新たな反応 {gained:,}、消えた反応 {lost:,}、"
            f"書き直し {before:,} → {after:,} 回",
            f"Replies {flips.turns:,}: gained {gained:,}, lost {lost:,}, rewrites {before:,} -> {after:,}",
        ),
        bold=True,
    )
    # Listed apart, so that many of one kind cannot hide the other.
    groups: dict[tuple[str, bool], list[str]] = defaultdict(list)
    for flip in flips.flips:
        groups[flip.found.gate, flip.gained].append(_line(flip.found, flip.before if flip.after else None))
    for (gate, is_gain), lines in sorted(groups.items()):
        title = t("新たに反応", "gained") if is_gain else t("反応しなくなった", "lost")
        _show_lines(f"{gate}: {title} ({len(lines):,})", "+" if is_gain else "-", lines, limit)


def show_trouble(result: Replay) -> None:
    if result.skipped_lines:
        count = f"{result.skipped_lines:,}"
        say(t(f"読めない行を {count} 件飛ばしました。", f"Unreadable lines skipped: {count}."), "yellow")
    for (gate, detail), times in result.errors.most_common():
        say(
            t(f"{gate} が {times:,} 回失敗しました: {detail}", f"{gate} failed ({times:,}x): {detail}"), "red"
        )


def replay_json(result: Replay, flips: Flips | None, limit: int | None) -> Json:
    gates = {
        gate: {
            "findings": found.findings,
            "shadow": _shadow(found),
            "rewrites": found.rewrites,
            "samples": list(map(_found_json, found.found[:limit])),
        }
        for gate, found in result.gates.items()
    }
    report: Json = {
        "transcripts": result.transcripts,
        "skipped_lines": result.skipped_lines,
        "turns": result.turns,
        "rewrites": result.verdicts["block"],
        "verdicts": dict(result.verdicts),
        "gates": {gate: counts for gate, counts in gates.items() if gate not in PROMPT_LABELS},
        "prompts": result.prompts,
        "prompt_gates": {gate: counts for gate, counts in gates.items() if gate in PROMPT_LABELS},
        "errors": [
            {"gate": gate, "detail": detail, "count": n} for (gate, detail), n in result.errors.items()
        ],
    }
    if flips:
        report |= {"rewrites_before": flips.rewrites_before, "flips": list(map(_flip_json, flips.flips))}
    return report


def _shadow(found: GateFindings) -> int:
    return sum(each.mode == "shadow" for each in found.found)


def _line(found: Found, before: Found | None = None) -> str:
    day = local_time(found.at) if found.at > 0 else "-"
    if before:
        return f"{day}  ({before.mode} -> {found.mode}) {found.sentence}"
    mode = "" if found.mode == "block" else f"({found.mode}) "
    return f"{day}  {mode}{found.sentence}"


def _show_lines(title: str, sign: str, lines: Sequence[str], limit: int | None) -> None:
    say(f"\n{title}", bold=True)
    for line in lines[:limit]:
        say(f"{sign} {line}", {"+": "green", "-": "red"}.get(sign))
    if more := len(lines) - len(lines[:limit]):
        say(t(f"  ほか {more:,} 件（全件: --all）", f"  and {more:,} more (--all)"))


def _found_json(found: Found) -> Json:
    return {
        "sentence": found.sentence,
        "mode": found.mode,
        "ts": timestamp(max(found.at, 0)),
        "file": found.file,
    }


def _flip_json(flip: Flip) -> Json:
    return _found_json(flip.found) | {
        "gate": flip.found.gate,
        "change": "gained" if flip.gained else "lost",
        "before": flip.before and flip.before.mode,
        "mode": flip.after and flip.after.mode,
    }
