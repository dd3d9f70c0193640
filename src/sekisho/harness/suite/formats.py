"""A run of cases for machines and CI: JSON, Markdown and JUnit XML."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING
from xml.etree.ElementTree import Element, SubElement, tostring

from sekisho.cli.console import lang
from sekisho.harness.suite import view
from sekisho.harness.suite.notes import Note
from sekisho.harness.suite.run import Suite
from sekisho.harness.suite.tally import ALL, MEASURES, Tally

if TYPE_CHECKING:
    from runner.jsonio import Json

_MARKDOWN_SYNTAX = re.compile(r"[\\`*_\[\]<>|&~@#$!]")


def suite_json(suite: Suite) -> Json:
    return {
        "passed": suite.passed,
        "approved": suite.approved,
        "cases": len(suite.outcomes),
        "scored": suite.scored,
        "gates": {
            gate: _tally_json(by_lang[ALL])
            | {"languages": {name: _tally_json(counts) for name, counts in by_lang.items() if name != ALL}}
            for gate, by_lang in suite.tallies.items()
        },
        "notes": suite.notes,
        "shortfalls": [
            {"gate": short.gate, "measure": short.measure, "value": short.ratio.value, "limit": short.limit}
            for short in suite.shortfalls
        ],
    }


def markdown(suite: Suite, limit: int | None) -> Iterator[str]:
    """Line by line, as is `junit`: a whole report can be larger than all that the run holds."""
    yield f"## sekisho test\n\n**{view.summary(suite)}**"
    for line in view.advice(suite):
        yield f"\n{_escaped(line)}"
    texts = (line for _, lines in view.sections(suite, limit) for line in lines)
    fence = "`" * max([3, *{len(run) + 1 for line in texts for run in re.findall("`+", line)}])
    for title, lines in view.sections(suite, limit):
        yield f"\n### {title}\n\n{fence}diff"
        yield from lines
        yield fence
    headings, *rows = view.score_rows(suite)
    if rows:
        yield from ("", *map(_table_row, (headings, ["---"] * len(headings), *rows)))
        yield f"\n{view.INTERVALS[lang()]}"


def junit(suite: Suite) -> Iterator[str]:
    """One test a case, and one for each limit that is not met."""
    results = Counter(test[0].tag if len(test) else "passed" for test in _tests(suite))
    yield '<?xml version="1.0" encoding="utf-8"?>\n<testsuites>'
    yield (
        f'  <testsuite name="sekisho" tests="{results.total()}" failures="{results["failure"]}"'
        f' errors="{results["error"]}" skipped="{results["skipped"]}">'
    )
    for test in _tests(suite):
        yield f"    {tostring(test, 'unicode')}"
    yield "  </testsuite>\n</testsuites>"


def _tests(suite: Suite) -> Iterator[Element]:
    faults: dict[tuple[Path, str], list[Note]] = defaultdict(list)
    for note in suite.notes:
        if note.fails:
            faults[note.file, note.case].append(note)
    for outcome in suite.outcomes:
        place = (outcome.case.file, outcome.case.id)
        test = _test(*place, faults.pop(place, ()))
        if not len(test) and not outcome.scored:
            SubElement(test, "skipped")
        yield test
    for place, removed in faults.items():
        yield _test(*place, removed)
    for shortfall in suite.shortfalls:
        test = Element("testcase", classname="limits", name=f"{shortfall.gate} {shortfall.measure}")
        words = view.shortfall_in_words(shortfall)
        SubElement(test, "failure", message=words, type="limit").text = words
        yield test


def _test(file: Path, case: str, faults: Sequence[Note]) -> Element:
    """GitLab tells tests apart by classname and name, and shows only a failure's body."""
    test = Element("testcase", classname=file.as_posix(), name=case, file=file.as_posix(), time="0")
    if faults:
        kind = faults[0].kind
        titles = "; ".join(f"{view.title_of(note.kind)}: {note.gate or note.case}" for note in faults)
        lines = (line for note in faults for line in (view.title_of(note.kind), *view.lines_of(note)))
        SubElement(
            test, "error" if kind == "error" else "failure", message=titles, type=kind
        ).text = "\n".join(lines)
    return test


def _tally_json(counts: Tally) -> Json:
    fields: Json = {"hits": counts.hits, "misses": counts.misses, "false_alarms": counts.false_alarms}
    for measure in MEASURES:
        ratio = getattr(counts, measure)
        fields |= {measure: ratio.value, f"{measure}_interval": [round(end, 4) for end in ratio.interval]}
    return fields


def _table_row(cells: Iterable[str]) -> str:
    return f"| {' | '.join(map(_escaped, cells))} |"


def _escaped(text: str) -> str:
    return _MARKDOWN_SYNTAX.sub(r"\\\g<0>", text)
