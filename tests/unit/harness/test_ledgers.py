import json
import time
import tracemalloc
from datetime import datetime, timedelta, timezone

import pytest

from sekisho.errors import CommandError
from sekisho.harness.audit import ledgers
from sekisho.harness.audit.ledgers import last_block, older_ledgers, read_ledgers
from sekisho.harness.audit.marks import Marks
from sekisho.harness.audit.suspects import holds_imperative
from sekisho.harness.audit.unreviewed import unmarked_blocks
from tests.support.ledgers import NEGATION, OLD_GATE, ago, lines, older_row, own_row


def read(sandbox, *rows, **options):
    return read_ledgers([sandbox.write("some.jsonl", lines(*rows))], **options)


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ({"verdict": "block", "blockedBy": ["a", "b"]}, [("a", "block"), ("b", "block")]),
        ({"verdict": "retry-cap", "blockedBy": ["a"]}, [("a", "capped")]),
        ({"verdict": "pass_after_cap", "blockedBy": ["a"]}, [("a", "capped")]),
        ({"verdict": "pass", "blockedBy": []}, []),
        ({"verdict": "blocked", "quality": "thin", "routesMatched": []}, [(OLD_GATE, "block")]),
        ({"verdict": "blocked", "gate": "handoff-investigation"}, [("handoff-investigation", "block")]),
        ({"verdict": "bypassed", "gate": "handoff-investigation"}, []),
        ({"verdict": "warned", "rule": "negative-claim"}, [("negative-claim", "shadow")]),
        ({"verdict": "Blocked", "kind": "progress-question"}, [("stop-gate", "block")]),
        ({"verdict": "blocked", "lines": 40, "chars": 900}, [("report-length-gate", "block")]),
        ({"verdict": "passed", "lines": 4}, []),
    ],
)
def test_each_older_ledger_is_told_by_its_keys(sandbox, keys, expected):
    found = read(sandbox, {"ts": ago(1), "sessionId": ""} | keys)
    assert [(block.gate, block.effect) for block in found.blocks] == expected
    assert found.unreadable == 0


def test_an_own_row_gives_each_gate_its_sentence_and_leaves_out_hints(sandbox):
    findings = [
        {"gate": "handoff", "mode": "block", "excerpt": "one"},
        {"gate": "mine", "mode": "shadow", "excerpt": "two"},
        {"gate": "unfinished", "mode": "shadow", "excerpt": "three", "weak": True},
        {"gate": "long-reply", "mode": "hint"},
    ]
    found = read(sandbox, own_row(findings=findings, reasonCodes=["error:slow"]))
    assert [(b.gate, b.effect, b.excerpt, b.older) for b in found.blocks] == [
        ("handoff", "block", "one", False),
        ("mine", "shadow", "two", False),
        ("unfinished", "weak", "three", False),
    ]
    assert found.errors == {"slow": 1}


def test_the_window_holds_in_a_ledger_that_is_out_of_order(sandbox):
    rows = [older_row(str(days), days=days) for days in (1, 300, 6.9, 7.1, 0)]
    assert [block.excerpt for block in read(sandbox, *rows).blocks] == ["6.9", "1", "0"]
    assert len(read(sandbox, *rows, days=None).blocks) == 5


@pytest.fixture
def parsed(monkeypatch):
    """What has been parsed as a row."""
    seen, parse = [], ledgers.parse_row
    monkeypatch.setattr(ledgers, "parse_row", lambda written: seen.append(written) or parse(written))
    return seen


@pytest.mark.parametrize("start", [{}, {"v": 1}], ids=["older", "own"])
def test_old_rows_are_not_parsed(sandbox, parsed, start):
    found = read(sandbox, *(start | older_row(days=days) for days in range(365, 9, -1)), older_row())
    assert (len(parsed), found.earlier) == (1, 356)


def test_a_pass_costs_a_few_bytes_of_memory(sandbox):
    rows = ({"v": 1, "ts": ago(number / 100), "verdict": "pass"} for number in range(20_000))
    file = sandbox.write("ledger.jsonl", lines(*rows))
    tracemalloc.start()
    passes = read_ledgers([file], days=None).verdicts["pass"]
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (passes, peak / passes < 40) == (20_000, True)


def test_more_findings_than_the_limit_are_refused(sandbox, monkeypatch):
    monkeypatch.setattr(ledgers, "MAX_FINDINGS", 2)
    rows = [own_row(), own_row(), own_row(days=30)]
    assert len(read(sandbox, *rows).blocks) == 2
    with pytest.raises(CommandError, match="--days"):
        read(sandbox, *rows, days=None)


def test_an_overlong_line_is_one_unreadable_line(sandbox):
    found = read(sandbox, older_row("x" * (3 << 20)), older_row())
    assert (len(found.blocks), found.unreadable) == (1, 1)


def test_half_an_emoji_and_a_raw_control_code_do_not_cost_a_row(sandbox):
    text = lines(older_row("A"), older_row("B")).replace('"A"', '"\\ud83d"').replace('"B"', '"a\tb"')
    assert len(read_ledgers([sandbox.write("a.jsonl", text)]).blocks) == 2


@pytest.mark.parametrize("version", ["1", 1.0])
def test_a_version_that_another_tool_respelt_is_the_same(sandbox, version):
    assert [block.older for block in read(sandbox, own_row() | {"v": version}).blocks] == [False]


def test_an_older_rows_id_never_changes_as_marks_refer_to_it(sandbox):
    row = older_row("確認してください。", ts="2026-01-02T03:04:05.678Z", sessionId="s")
    assert [block.id for block in read(sandbox, row, row, days=None).blocks] == [
        "2026-01-02-362009cca63e",
        "2026-01-02-bfc1bc763ee8",
    ]


def test_other_spellings_of_a_time_are_the_same_time(sandbox):
    at = datetime.fromtimestamp(int(time.time()) - 3600, timezone(timedelta(hours=9)))
    spellings = [at.isoformat(), f"{at:%Y/%m/%d %H:%M:%S%z}", f"{at - timedelta(hours=9):%Y-%m-%d %H:%M:%S}"]
    assert [block.at for block in read(sandbox, *(older_row(ts=ts) for ts in spellings)).blocks] == [at] * 3


def test_a_bom_crlf_and_blank_lines_change_nothing_and_a_torn_line_is_counted(sandbox):
    text = "\ufeff" + lines(older_row(), older_row()).replace("\n", "\r\n\r\n") + '{"ts":"20'
    found = read_ledgers([sandbox.write("a.jsonl", text)])
    assert (len(found.blocks), found.unreadable) == (2, 1)


def test_a_verdict_of_unknown_meaning_is_counted_and_not_taken_for_a_pass(sandbox):
    found = read(sandbox, older_row(verdict="ｂｌｏｃｋ"), older_row(verdict="denied"))
    assert (found.verdicts, found.unreadable) == ({"block": 1}, 1)


def test_overlapping_copies_count_once_and_twin_rows_twice(sandbox):
    twin, mine = older_row(), own_row()
    files = [sandbox.write("a.jsonl", lines(twin, twin, mine)), sandbox.write("b.jsonl", lines(mine, twin))]
    assert len(read_ledgers([*files, files[0]]).blocks) == 3


def test_an_older_excerpt_is_redacted_and_known_to_be_cut(sandbox):
    token = "ghp_" + "a" * 36
    blocks = read(sandbox, older_row(f"key {token}"), older_row("🚧" * 100), own_row("x" * 200)).blocks
    assert token not in blocks[0].excerpt
    assert [block.cut for block in blocks] == [False, True, False]


@pytest.mark.parametrize("content", [b'{"id":"c1","reply":"x"}\n', lines(older_row()).encode("utf-16")])
def test_a_file_that_is_no_ledger_is_refused(sandbox, content):
    with pytest.raises(CommandError, match=r"x\.jsonl is not a ledger"):
        read_ledgers([sandbox.write("x.jsonl", content)])


def test_a_folder_stands_for_its_ledgers(sandbox, monkeypatch):
    file = sandbox.write("elsewhere/.claude/handoff-ledger.jsonl", lines(older_row()))
    assert older_ledgers() == []
    monkeypatch.setenv("ORGIAST_HOME", str(file.parent.parent))
    assert older_ledgers() == read_ledgers([file.parent]).files == [file]
    with pytest.raises(CommandError, match="no ledger"):
        read_ledgers([sandbox.user])


def test_the_last_block_is_the_newest_that_went_out(sandbox):
    shadow = own_row("watched", mode="shadow", days=0)
    sandbox.write(sandbox.home.ledger, lines(own_row("old", days=3), own_row("new", days=2), shadow))
    assert [block.excerpt for block in last_block(sandbox.home)] == ["new"]
    sandbox.write(sandbox.home.prompt_ledger, lines(own_row("prompt", "P-4", verdict="reshape")))
    assert [block.gate for block in last_block(sandbox.home)] == ["P-4"]
    assert [block.excerpt for block in last_block(sandbox.home, shadow["id"])] == ["watched"]


def test_the_newest_mark_holds_and_a_colleagues_yields_to_mine(sandbox):
    file = sandbox.write("theirs/ledger.jsonl", lines(own_row()))
    (block,) = read_ledgers([file]).blocks
    sandbox.write("theirs/marks.jsonl", lines({"id": block.id, "gate": "handoff", "mark": "right"}, {}))
    assert Marks(sandbox.home, [file]).of(block) == "right"
    for mark in ("right", "wrong", None):
        Marks(sandbox.home).set(block, mark)
        assert Marks(sandbox.home, [file]).of(block) == mark


def test_unmarked_blocks_are_counted_for_the_hook(sandbox):
    assert unmarked_blocks(sandbox.home) == 0
    rows = [own_row(days=9), own_row(), own_row(mode="shadow"), own_row()]
    sandbox.write(sandbox.home.ledger, lines(*rows) + '{"verdict":"block","blo')
    sandbox.write(sandbox.dir / "marks.jsonl", lines({"ts": ago(8), "id": rows[0]["id"], "mark": "right"}))
    assert unmarked_blocks(sandbox.home) == 2
    (block,) = last_block(sandbox.home)
    Marks(sandbox.home).set(block, "wrong")
    assert unmarked_blocks(sandbox.home) == 1
    Marks(sandbox.home).set(block, None)
    assert unmarked_blocks(sandbox.home) == 2


@pytest.mark.parametrize(
    "text",
    [
        "手作業はゼロです。最後に承認ボタンを押してください。",
        "管理画面にログインして、設定を保存",
        "1. 「保存」をクリック",
        "お手元でご確認ください。",
        "動作確認をお願いします。",
        "エラーが出ないか見てもらえますか？",
        "Please rerun the job.",
        "If it doesn't start, run `make clean` first.",
        "You'll need to restart the server.",
    ],
)
def test_an_imperative_is_found(text):
    assert holds_imperative(text)


@pytest.mark.parametrize(
    "text",
    [
        NEGATION,
        "キーの貼り付けは不要です。",
        "クリックする必要はありません。",
        "設定ファイルを開いて確認しました。",
        "「保存してください」という文言を直しました。",
        "```\nplease run this\n```",
        "No manual steps are needed, and you don't need to run anything.",
        "Build succeeded.",
    ],
)
def test_a_negation_a_report_or_a_quotation_is_no_imperative(text):
    assert not holds_imperative(text)


def test_the_older_log_of_skips_is_a_ledger_without_blocks(sandbox):
    found = read(sandbox, {"ts": ago(1), "reason": "invalid-json", "rawHead": "{"})
    assert (found.verdicts, found.blocks, found.unreadable) == ({"skipped": 1}, [], 0)


def test_rows_spread_over_lines_are_refused_also_when_some_are_old(sandbox):
    text = json.dumps([older_row(days=30), older_row()], indent=2)
    with pytest.raises(CommandError, match="is not a ledger"):
        read_ledgers([sandbox.write("x.jsonl", text)])


def test_passes_in_overlapping_copies_count_once_and_twins_twice(sandbox):
    twin = {"v": 1, "ts": ago(1), "sessionId": "s", "verdict": "pass", "reasonCodes": ["error:x"]}
    files = [sandbox.write("a.jsonl", lines(twin, twin)), sandbox.write("b.jsonl", lines(twin))]
    found = read_ledgers(files)
    assert (found.verdicts, found.errors) == ({"pass": 2}, {"x": 2})


def test_the_last_block_is_found_without_reading_what_came_before(sandbox, parsed):
    sandbox.write(sandbox.home.ledger, lines(*(own_row() for _ in range(50)), own_row("found")))
    assert ([block.excerpt for block in last_block(sandbox.home)], len(parsed)) == (["found"], 1)


def test_the_last_block_may_be_a_row_without_an_id(sandbox):
    file = sandbox.write(sandbox.home.ledger, lines(older_row(gate="handoff", v=1)))
    assert last_block(sandbox.home) == read_ledgers([file]).blocks != []
