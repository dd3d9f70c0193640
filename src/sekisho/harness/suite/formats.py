"""A run of cases for machines and CI: JSON, Markdown and JUnit XML."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable
from typing import TYPE_CHECKING
from xml.etree.ElementTree import Element, SubElement, indent, tostring

import msgspec

from sekisho.cli.console import lang, printable
from sekisho.harness.suite import view
from sekisho.harness.suite.run import Note, Suite
from sekisho.harness.suite.scoring import ALL, Ratio, Tally

if TYPE_CHECKING:
    from runner.jsonio import Json

_MARKDOWN_SYNTAX = re.compile(r"[\\`*_\[\]<>|&~@#$!]")


def suite_json(suite: Suite) -> Json:
    return {
        "passed": suite.passed,
        "approved": suite.approved,
        "cases": len(suite.outcomes),
        "scored": sum(bool(outcome.scored) for outcome in suite.outcomes),
        "gates": {
            gate: _tally_json(by_lang[ALL])
            | {"languages": {name: _tally_json(counts) for name, counts in by_lang.items() if name != ALL}}
            for gate, by_lang in suite.tallies.items()
        },
        "notes": [msgspec.to_builtins(note, enc_hook=str) for note in suite.notes],
        "shortfalls": [
            {"gate": short.gate, "measure": short.measure, "value": short.ratio.value, "limit": short.limit}
            for short in suite.shortfalls
        ],
    }


def markdown(suite: Suite, limit: int | None) -> str:
    parts = [f"## sekisho test\n\n**{view.summary(suite)}**", *map(_escaped, view.advice(suite))]
    for title, lines in view.sections(suite, limit):
        body = "\n".join(lines)
        fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", body))])
        parts.append(f"### {title}\n\n{fence}diff\n{body}\n{fence}")
    headings, *rows = view.score_rows(suite)
    if rows:
        parts.append("\n".join(map(_table_row, (headings, ["---"] * len(headings), *rows))))
        parts.append(view.INTERVALS[lang()])
    return printable("\n\n".join(parts)) + "\n"


def junit(suite: Suite) -> str:
    """One test a case. GitLab tells tests apart by classname and name, and shows only a failure's body."""
    faults: dict[tuple[str, str], list[Note]] = defaultdict(list)
    for note in suite.notes:
        if note.fails:
            faults[note.file.as_posix(), note.case].append(note)
    scored = {(o.case.file.as_posix(), o.case.id): bool(o.scored) for o in suite.outcomes}
    tests = Element("testsuite", name="sekisho")
    for file, case in {**scored, **faults}:
        test = SubElement(tests, "testcase", classname=file, name=case, file=file, time="0")
        if notes := faults.get((file, case)):
            titles = [f"{view.title_of(note.kind)}: {note.gate or note.case}" for note in notes]
            tag = "error" if notes[0].kind == "error" else "failure"
            lines = (
                line
                for note in notes
                for line in (view.title_of(note.kind), *view.lines_of(note))
            )
            SubElement(test, tag, message="; ".join(titles), type=notes[0].kind).text = "\n".join(lines)
        elif not scored[file, case]:
            SubElement(test, "skipped")
    for shortfall in suite.shortfalls:
        test = SubElement(tests, "testcase", classname="limits", name=f"{shortfall.gate} {shortfall.measure}")
        words = view.shortfall_in_words(shortfall)
        SubElement(test, "failure", message=words, type="limit").text = words
    tests.set("tests", str(len(tests)))
    for attribute, tag in (("failures", "failure"), ("errors", "error"), ("skipped", "skipped")):
        tests.set(attribute, str(len(tests.findall(f"*/{tag}"))))
    root = Element("testsuites")
    root.append(tests)
    indent(root)
    return f'<?xml version="1.0" encoding="utf-8"?>\n{printable(tostring(root, "unicode"))}\n'


def _tally_json(counts: Tally) -> Json:
    def ratio(name: str, found: Ratio) -> Json:
        return {name: found.value, f"{name}_interval": [round(end, 4) for end in found.interval]}

    return (
        {"hits": counts.hits, "misses": counts.misses, "false_alarms": counts.false_alarms}
        | ratio("precision", counts.precision)
        | ratio("recall", counts.recall)
        | ratio("false_alarm_rate", counts.false_alarm_rate)
    )


def _table_row(cells: Iterable[str]) -> str:
    return f"| {' | '.join(map(_escaped, cells))} |"


def _escaped(text: str) -> str:
    return _MARKDOWN_SYNTAX.sub(r"\\\g<0>", text)
