"""A run of cases in words: for the terminal, and the pieces that the formats for CI share."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import get_args

from gates.base import Message
from sekisho.cli.console import console, lang, printable, say, t, table
from sekisho.harness.suite.baseline import Said
from sekisho.harness.suite.notes import CHANGES, Kind, Note
from sekisho.harness.suite.run import Suite
from sekisho.harness.suite.tally import ALL, Ratio, Shortfall

SHOWN_NOTES = 20
INTERVALS = Message("かっこ内は 95% 区間です。", "In brackets: the 95% interval.")

_TITLES: dict[Kind, Message] = {
    "error": Message("ゲートのエラー", "Gate errors"),
    "false_alarm": Message("誤爆", "False alarms"),
    "miss": Message("見逃し", "Misses"),
    "gained": Message("新たに反応", "Gained"),
    "lost": Message("反応しなくなった", "Lost"),
    "reworded": Message("文面の変化", "Reworded"),
    "new": Message("ベースラインにないケース", "New cases"),
    "removed": Message("なくなったケース", "Removed cases"),
    "accepted_miss": Message("承認済みの見逃し", "Accepted misses"),
    "unscored": Message("ラベルがなく採点していない反応", "Fired, but not labelled for"),
}
_MEASURES = {
    "precision": Message("適合率", "precision"),
    "recall": Message("再現率", "recall"),
    "false_alarm_rate": Message("誤爆の割合", "false alarm rate"),
}
_COLORS = {"+": "green", "-": "red"}


def show_suite(suite: Suite, limit: int | None = SHOWN_NOTES) -> None:
    headings, *rows = score_rows(suite)
    if rows:
        scores = table(*headings)
        for row in rows:
            scores.add_row(*map(printable, row))
        console().print(scores)
        say(INTERVALS[lang()] + "\n")
    for title, lines in sections(suite, limit):
        say(title, bold=True)
        for line in lines:
            say(f"  {line}", _COLORS.get(line[0]))
        say()
    for line in advice(suite):
        say(line, "yellow")
    say(summary(suite), "green" if suite.passed else "red", bold=True)


def score_rows(suite: Suite) -> Iterator[tuple[str, ...]]:
    """The headings, and then the rows."""
    yield (
        t("ゲート", "Gate"),
        t("言語", "Lang"),
        t("検出", "Hits"),
        t("見逃し", "Misses"),
        t("誤爆", "False"),
        t("適合率", "Precision"),
        t("再現率", "Recall"),
    )
    for gate, by_lang in suite.tallies.items():
        for name, counts in by_lang.items():
            if name != ALL and not counts.is_idle:
                numbers = map(str, (counts.hits, counts.misses, counts.false_alarms))
                yield (gate, name, *numbers, _percent(counts.precision), _percent(counts.recall))


def sections(suite: Suite, limit: int | None) -> Iterator[tuple[str, Iterable[str]]]:
    """Each kind of note, as lines of a diff. `limit` bounds the kinds that need no reading one by one."""
    for kind in get_args(Kind):
        notes = [note for note in suite.notes if note.kind == kind]
        if not notes or (kind == "accepted_miss" and limit):
            continue
        is_bulk = kind in ("new", "removed", "error") or not (notes[0].fails or kind in CHANGES)
        shown = notes[:limit] if is_bulk else notes
        more = len(notes) - len(shown)
        rest = [t(f"ほか {more:,} 件（全件: --all）", f"and {more:,} more (--all)")] if more else []
        yield f"{title_of(kind)} ({len(notes):,})", chain(chain.from_iterable(map(lines_of, shown)), rest)


def title_of(kind: Kind) -> str:
    return _TITLES[kind][lang()]


def lines_of(note: Note) -> list[str]:
    place = f"{note.file.as_posix()}:{note.line}" if note.line else note.file.as_posix()
    agreement = {
        True: t("（ラベルどおり）", "(as labelled)"),
        False: t("（ラベルに反する）", "(against its label)"),
    }
    remark = "" if note.as_labelled is None else agreement[note.as_labelled]
    heading = "  ".join(filter(None, (f"[{note.case}]", note.gate, remark, place)))
    lines = [heading]
    for before, after in zip(_said(note.before), _said(note.after), strict=True):
        changed = note.kind in CHANGES and before != after
        signed = (("-", before), ("+", after)) if changed else ((" ", after),)
        lines += [f"{sign} {text}" for sign, text in signed if text]
    return lines


def shortfall_in_words(shortfall: Shortfall) -> str:
    return Message(
        "{gate} の{measure}は {found} で、基準の {limit} を満たしません。",
        "The {measure} of {gate} is {found}, which is outside the limit of {limit}.",
    ).format(
        gate=shortfall.gate,
        measure=_MEASURES[shortfall.measure],
        found=f"{shortfall.ratio.value:.1%} ({shortfall.ratio.count}/{shortfall.ratio.of})",
        limit=f"{shortfall.limit * 100:g}%",
    )[lang()]


def advice(suite: Suite) -> Iterator[str]:
    yield from map(shortfall_in_words, suite.shortfalls)
    idle = {
        label
        for outcome in suite.outcomes
        for label in (outcome.case.labels or frozenset()) - outcome.scored - outcome.case.maybe
    }
    if names := ", ".join(sorted(idle)):
        yield t(
            f"{names} は差し戻さない設定のため採点していません（試すには --mode ID=block）。",
            f"Not scored, because they do not block: {names} (to try one: --mode ID=block).",
        )
    failing = {note.kind for note in suite.notes if note.fails}
    if "false_alarm" in failing:
        yield t(
            "誤爆は承認では消えません。ゲートかラベルを直してください。",
            "Approval never clears a false alarm. Fix the gate, or the label.",
        )
    if "error" in failing:
        yield t("ゲートがエラーになる間は承認できません。", "Nothing can be approved while a gate raises.")
    elif failing - {"false_alarm"} and not suite.against_other:
        yield t(
            "意図した変化や、許容する見逃しは --approve で承認できます。",
            "To accept the changes and misses above, run again with --approve.",
        )
    if suite.approved:
        yield t("この結果をベースラインにしました。", "This run is now the baseline.")


def summary(suite: Suite) -> str:
    kinds = Counter(note.kind for note in suite.notes)
    changes, accepted = sum(kinds[kind] for kind in CHANGES), kinds["accepted_miss"]
    cases, scored = f"{len(suite.outcomes):,}", f"{suite.scored:,}"
    result = t("合格", "Passed") if suite.passed else t("不合格", "Failed")
    counts = [
        f"{t('誤爆', 'false alarms')} {kinds['false_alarm']:,}",
        f"{t('見逃し', 'misses')} {kinds['miss']:,}",
    ]
    if accepted:
        counts[-1] += t(f"（ほかに承認済み {accepted:,}）", f" (and {accepted:,} accepted)")
    if suite.against_other:
        result = t(
            f"ベースからの変化 {changes:,} 件", f"{changes:,} change{'s' * (changes != 1)} against the base"
        )
    elif suite.had_baseline:
        counts.append(f"{t('変化', 'changes')} {changes:,}")
    elif not suite.approved:
        counts.append(t("ベースラインは未作成", "no baseline yet"))
    return t(
        f"{result}: {cases} 件中 {scored} 件を採点。{'、'.join(counts)}",
        f"{result}: {scored} of {cases} cases scored; {', '.join(counts)}",
    )


def _said(said: Said | None) -> tuple[str, str, str]:
    said = said or Said()
    return (
        "" if said.mode == "block" else f"({said.mode})",
        said.sentence and f"> {said.sentence}",
        said.message,
    )


def _percent(ratio: Ratio) -> str:
    low, high = ratio.interval
    return "-" if ratio.value is None else f"{ratio.value:.0%} ({low * 100:.0f}-{high * 100:.0f})"
