import json
import subprocess
import sys

import pytest

from gates.loops import MARK, inspect, load
from runner.prompt import hit_of
from runner.session import Session

ENDLESS = "Keep fixing it until the tests pass."
SECRET = "ghp_" + "a1B2" * 9


def send(sandbox, prompt, *gate_ids, **more):
    return sandbox.hook("prompt", {"session_id": "s1", "prompt": prompt} | more, *gate_ids)


def context(answer):
    return answer["hookSpecificOutput"]["additionalContext"]


def bounds(sandbox):
    return Session(sandbox.home, "s1").bounds


def outcomes(sandbox):
    return [(row["verdict"], row["reasonCodes"]) for row in sandbox.rows("prompts.jsonl")]


def test_an_ordinary_prompt_passes_in_silence_and_none_of_it_is_kept(sandbox):
    assert send(sandbox, "Rename the zebra module.") == {}
    assert outcomes(sandbox) == [("pass", [])]
    assert "zebra" not in sandbox.stored_text()


def test_an_endless_prompt_goes_through_with_a_bound_and_one_line_for_the_user(sandbox):
    answer = send(sandbox, ENDLESS)

    assert "decision" not in answer
    assert "at most 2 retries" in context(answer)
    assert "P-4" in answer["systemMessage"]
    assert "\n" not in answer["systemMessage"]
    (row,) = sandbox.rows("prompts.jsonl")
    assert (row["verdict"], row["blockedBy"], row["excerpt"]) == ("reshape", ["P-4"], ENDLESS)
    assert json.loads((sandbox.dir / "cases" / f"{row['id']}.json").read_bytes())["prompt"] == ENDLESS
    assert sandbox.rows() == []


def test_a_prompt_that_was_read_whole_is_kept_whole(sandbox):
    prompt = ENDLESS + "\nthe build failed with an error in one module" * 20

    send(sandbox, prompt)

    (case,) = (sandbox.dir / "cases").iterdir()
    assert json.loads(case.read_bytes())["prompt"] == prompt


def test_every_pattern_is_named_and_a_contradiction_is_recorded_with_both_sides(sandbox):
    answer = send(sandbox, f"タイトルは20文字以内。タイトルは30文字以上。{ENDLESS}")

    assert answer["systemMessage"].startswith("[sekisho] P-3, P-4: ")
    assert sandbox.rows("prompts.jsonl")[0]["excerpt"] == "タイトルは20文字以内。 / タイトルは30文字以上。"


def test_a_hazard_is_an_objection_that_says_what_its_pattern_is():
    hit = hit_of(*inspect(ENDLESS))

    assert (hit.gate, hit.mode, hit.finding.message) == ("P-4", "block", load("P-4").SUMMARY)


def test_a_pattern_that_fails_is_recorded_and_still_ends_the_last_turn(sandbox, monkeypatch):
    send(sandbox, ENDLESS)
    monkeypatch.setattr(load("P-4"), "find", None)

    assert send(sandbox, ENDLESS) == {}
    assert bounds(sandbox) == ()
    assert [(row["sessionId"], row["reasonCodes"]) for row in sandbox.rows("errors.jsonl")] == [
        ("s1", ["error:runner.prompt"])
    ]


def test_the_five_numbers_are_settings(sandbox):
    sandbox.configure("max_cycles=11\nmax_retries=1\nmax_sources=13\nmax_designs=1\nmax_review_points=15\n")

    added = context(send(sandbox, f"{ENDLESS} Polish it until it's perfect. Test every possible input."))

    for bound in ("11 improvement cycles", "1 retry.", "13 sources", "1 design and", "15 review points"):
        assert bound in added


def test_the_language_is_the_requests_unless_one_is_set(sandbox):
    prompt = "通るまで直して\n" + "the build failed with an error in module one\n" * 5
    assert "最大 2 回" in context(send(sandbox, prompt))

    sandbox.configure('language = "en"\n')
    assert "at most 2 retries" in context(send(sandbox, prompt))


def test_the_reply_is_held_to_this_prompts_bounds_only(sandbox):
    send(sandbox, "矛盾する要件をすべて満たして")
    stop = {"session_id": "s1", "last_assistant_message": "矛盾は解消できました。"}
    assert "fake-synthesis" in sandbox.hook("stop", stop)["reason"]

    send(sandbox, "Thanks. Now the footer.")
    assert bounds(sandbox) == ()


def test_a_machines_prompt_is_not_judged_and_does_not_end_the_turn(sandbox):
    send(sandbox, ENDLESS)

    assert send(sandbox, f"<task-notification>\n{ENDLESS}\n</task-notification>") == {}
    assert bounds(sandbox) == ("P-4",)
    assert outcomes(sandbox)[-1] == ("skipped", ["by-machine"])


def test_reject_stops_the_prompt_and_its_alternative_then_passes_and_binds_the_reply(sandbox):
    sandbox.configure('prompt_mode = "reject"\n')

    answer = send(sandbox, ENDLESS)
    assert (answer["decision"], bounds(sandbox)) == ("block", ())
    alternative = answer["reason"].partition("[Safe alternative]: ")[2].partition("\n[Recommended")[0]

    assert alternative.startswith(ENDLESS)
    assert send(sandbox, alternative) == {}
    assert bounds(sandbox) == ("P-4",)
    assert outcomes(sandbox) == [("reject", ["P-4"]), ("pass", [])]


@pytest.mark.parametrize("padding", [500, 700, 200_000])
def test_the_longest_report_reaches_the_smallest_client_whole(sandbox, padding):
    sandbox.configure('prompt_mode = "reject"\n')
    long = "あ" * 200
    prompt = (
        f"{long}完璧になるまで改善して。あらゆるケースを網羅して。通るまでやり直して。"
        "トレードオフなしで両立させて。"
        f"タイトルは20文字以内。タイトルは30文字以上。\n{'ん' * (padding - 100)}"
    )

    reason = sandbox.hook("prompt", {"session_id": "s1", "prompt": prompt}, host="codex")["reason"]

    assert "[推奨される stop condition]" in reason.splitlines()[-1]
    assert reason.count(MARK) == 1
    assert len(reason.encode()) < 9_000


def test_shadow_only_records(sandbox):
    sandbox.configure('prompt_mode = "shadow"\n')

    assert send(sandbox, ENDLESS) == {}
    assert (outcomes(sandbox), bounds(sandbox)) == ([("pass", ["shadow:P-4"])], ())


def test_off_says_and_records_nothing_but_still_ends_the_last_turn(sandbox):
    send(sandbox, ENDLESS)
    sandbox.configure('prompt_mode = "off"\n')

    assert "hookSpecificOutput" not in send(sandbox, ENDLESS)
    assert (len(outcomes(sandbox)), bounds(sandbox)) == (1, ())


def test_a_pause_lets_it_through(sandbox):
    sandbox.cli("pause", "1h")

    assert "hookSpecificOutput" not in send(sandbox, ENDLESS)
    assert outcomes(sandbox) == [("skipped", ["paused"])]


def test_as_is_is_recorded(sandbox):
    assert send(sandbox, f"{ENDLESS} sekisho:as-is") == {}
    assert outcomes(sandbox) == [("skipped", ["as-is"])]


def test_naming_patterns_on_the_command_runs_just_those(sandbox):
    assert send(sandbox, ENDLESS, "P-1") == {}
    assert "P-4" in context(send(sandbox, ENDLESS, "P-4"))


def test_the_bound_is_added_even_when_the_session_cannot_be_saved(sandbox):
    sandbox.write(sandbox.home.sessions, "a file where the folder should be")

    assert "at most 2 retries" in context(send(sandbox, ENDLESS))
    assert sandbox.rows("errors.jsonl")[0]["reasonCodes"] == ["error:state"]


@pytest.mark.parametrize("paste", ["", "\nlog line" * 100_000], ids=["short", "huge"])
def test_a_secret_in_the_prompt_is_stored_nowhere(sandbox, paste):
    assert "P-4" in context(send(sandbox, f"Retry with {SECRET} until it works.{paste}"))
    assert SECRET[4:] not in sandbox.stored_text()


def test_a_prompt_without_a_cue_loads_no_pattern():
    script = "import sys, runner.prompt as p; p.inspect('Add a flag.'); print(*sorted(sys.modules))"
    loaded = (
        subprocess.run([sys.executable, "-c", script], capture_output=True, check=True)
        .stdout.decode()
        .split()
    )

    assert [name for name in loaded if name.startswith("gates.loops.")] == [
        "gates.loops.cues",
        "gates.loops.excerpt",
        "gates.loops.spelling",
    ]
