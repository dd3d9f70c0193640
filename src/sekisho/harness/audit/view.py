"""An audit, for the terminal and as JSON."""

from __future__ import annotations

from typing import TYPE_CHECKING

from gates.base import Message
from runner.redact import excerpt
from sekisho.cli.console import console, lang, printable, say, t, table
from sekisho.harness.audit.rates import ENOUGH_MARKS, MAX_FALSE_RATE, Audit, GateRecord

if TYPE_CHECKING:
    from runner.jsonio import Json

SHOWN_SUSPECTS = 10

_FIX_FIRST = Message(
    "まずこのゲートを直してください。誤爆率 {rate} が上限の {limit} を超えています。",
    "fix this first. Its false rate of {rate} is over the limit of {limit}.",
)
_EARNS_BLOCK = Message(
    "{marks} 件中 {right} 件が正しく、差し戻しを任せられる成績です（設定: {setting}）。",
    "right in {right} of {marks}, which would justify block (the setting: {setting}).",
)
_TOO_FEW = Message(
    "誤爆率は、そのゲートの {enough} 件に印を付けると出ます。",
    "A gate gets a false rate once {enough} of its blocks are marked.",
)
_GUESS = Message(
    "~ は推定です。誤爆候補を誤り、それ以外の未確認を正しいものとして数えています。",
    "~ is a guess: suspects count as wrong, other unreviewed blocks as right.",
)
_PROVES_LITTLE = Message(
    "うち {count} 件は抜粋が 200 字で切れていて、依頼がその先にあったかもしれません。証拠としては弱めです。",
    "Cut at 200 characters: {count}. Such an excerpt proves little, as the request may have come later.",
)


def show_audit(result: Audit, limit: int | None = SHOWN_SUSPECTS) -> None:
    """`limit` bounds the suspects listed for each gate."""
    _show_totals(result)
    if not result.gates:
        return
    say()
    rows = table(
        t("ゲート", "Gate"),
        t("差し戻し", "Blocks"),
        t("記録のみ", "Logged"),
        t("誤り", "Wrong"),
        t("未確認", "Unreviewed"),
        t("誤爆候補", "Suspects"),
        t("誤爆率", "False"),
    )
    for record in result.gates.values():
        logged, wrong = len(record.marked) - record.blocks, f"{record.wrong}/{record.reviewed}"
        cells = (record.blocks, logged, wrong, len(record.unreviewed), len(record.suspects), _rate(record))
        rows.add_row(printable(record.gate), *map(str, cells))
    console().print(rows)
    if any(record.guessed for record in result.gates.values()):
        say(_GUESS[lang()])
    for record in result.gates.values():
        _show_suspects(record, limit)
    say()
    for record in result.gates.values():
        _show_advice(record)
    if any(record.false_rate is None for record in result.gates.values()):
        say(_TOO_FEW.format(enough=ENOUGH_MARKS)[lang()])


def audit_json(result: Audit) -> Json:
    return {
        "days": result.days,
        "ledgers": list(map(str, result.ledgers.files)),
        "verdicts": dict(result.ledgers.verdicts),
        "errors": dict(result.ledgers.errors),
        "unreadable": result.ledgers.unreadable,
        "fix_first": result.fix_first,
        "gates": {
            gate: {
                "blocks": record.blocks,
                "capped": record.count("capped"),
                "shadow": record.count("shadow"),
                "right": record.right,
                "wrong": record.wrong,
                "unreviewed": len(record.unreviewed),
                "suspects": len(record.suspects),
                "false_rate": record.false_rate,
                "guessed": record.guessed,
                "fix_first": record.fix_first,
                "earns_block": record.earns_block,
                "suspect_blocks": [
                    {"id": block.id, "excerpt": block.excerpt, "cut": block.cut} for block in record.suspects
                ],
            }
            for gate, record in result.gates.items()
        },
    }


def _show_totals(result: Audit) -> None:
    ledgers = result.ledgers
    rows = ledgers.verdicts.total()
    blocks = len({block.id for block in ledgers.blocks if block.effect == "block"})
    span = (
        t(f"直近 {result.days:g} 日", f"Last {result.days:g} days")
        if result.days
        else t("全期間", "All time")
    )
    say(
        t(
            f"{span}: 判定 {rows:,} 件、うち差し戻し {blocks:,} 件",
            f"{span}: {rows:,} judged, {blocks:,} blocked",
        ),
        bold=True,
    )
    if ledgers.earlier and not result.gates:
        say(
            t(
                f"それより前の行が {ledgers.earlier:,} 件あります（期間の指定: --days N）。",
                f"Earlier rows: {ledgers.earlier:,} (to reach them: --days N).",
            )
        )
    if ledgers.unreadable:
        say(
            t(
                f"読めない行を {ledgers.unreadable:,} 件飛ばしました。",
                f"Unreadable lines skipped: {ledgers.unreadable:,}.",
            ),
            "yellow",
        )
    for gate, count in ledgers.errors.most_common():
        name = excerpt(gate)
        say(t(f"{name} でエラーが {count:,} 回起きています。", f"Errors in {name}: {count:,}."), "yellow")


def _rate(record: GateRecord) -> str:
    if record.false_rate is None:
        return "-"
    return f"{'~' if record.guessed else ''}{record.false_rate:.0%}"


def _show_suspects(record: GateRecord, limit: int | None) -> None:
    if not record.suspects:
        return
    say()
    say(
        t(
            f"{record.gate} の誤爆候補（抜粋に命令形がないもの）",
            f"Suspects of {record.gate} (no imperative in the excerpt)",
        ),
        bold=True,
    )
    for block in record.suspects[::-1][:limit]:
        say(f"  {block.when}  {excerpt(block.excerpt)}{t('［途中まで］', ' [cut]') if block.cut else ''}")
    if limit is not None and (more := len(record.suspects) - limit) > 0:
        say(t(f"  ほか {more} 件（全件: sekisho audit --all）", f"  and {more} more (sekisho audit --all)"))
    if cut := sum(block.cut for block in record.suspects):
        say(f"  {_PROVES_LITTLE.format(count=cut)[lang()]}", "yellow")


def _show_advice(record: GateRecord) -> None:
    gate = record.gate
    if record.fix_first:
        words = _FIX_FIRST.format(rate=_rate(record), limit=f"{MAX_FALSE_RATE:.0%}")
        say(f"{gate}: {words[lang()]}", "red")
    elif record.earns_block:
        setting = 'prompt_mode = "reshape"' if gate.startswith("P-") else f'gates."{gate}" = "block"'
        words = _EARNS_BLOCK.format(right=record.right, marks=record.reviewed, setting=setting)
        say(f"{gate}: {words[lang()]}", "green")
