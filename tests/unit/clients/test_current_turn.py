import json
import os
import pickle
import tracemalloc
from functools import partial

import pytest
from hypothesis import given
from hypothesis import strategies as st

from runner.clipped import closed
from runner.event import Event
from runner.hosts import load
from runner.transcript import MAX_LINE_BYTES, MAX_SCANNED_BYTES, current_turn, previous_reply
from tests.support.transcripts import CLIENTS, Claude, Codex, Gemini

every_client = pytest.mark.parametrize(
    "client", [*CLIENTS, partial(Codex, legacy=True)], ids=["claude", "codex", "gemini", "codex-legacy"]
)
HUGE = "x " * MAX_LINE_BYTES


def stop(log, reply="Done.", spaced=False, **more):
    host = load(log.HOST)
    payload = log.stop_payload(log.write("t.jsonl", spaced), reply, **more)
    return current_turn(host, host.read_event("stop", payload, {}))


def before(log, prompt="No, not that.", **more):
    host = load(log.HOST)
    payload = log.prompt_payload(log.write("t.jsonl"), prompt, **more)
    return previous_reply(host, host.read_event("prompt", payload, {}))


def calls(log):
    return [(tool.kind, tool.input, tool.is_error, tool.denied) for tool in stop(log)[0].tools]


@every_client
@pytest.mark.parametrize("spaced", [False, True])
def test_the_turn_holds_its_own_prompt_and_calls(client, spaced):
    log = client().prompt("Earlier").shell("ls").reply("Listed.").prompt("直して")
    log.reply("Looking.").edit("app.py").shell("pytest", "1 failed", failed=True).denied("rm -r out")
    log.reply("Linting.").shell("ruff check", "All checks passed!").reply("Done.")

    turn, _ = stop(log, spaced=spaced)

    assert (turn.prompt, turn.reply, turn.whole) == ("直して", "Done.", True)
    assert [(tool.kind, tool.input, tool.is_error, tool.denied) for tool in turn.tools] == [
        ("edit", "app.py", False, False),
        ("shell", "pytest", True, False),
        ("shell", "rm -r out", True, True),
        ("shell", "ruff check", False, False),
    ]
    assert "1 failed" in turn.tools[1].output_tail
    assert "All checks passed!" in turn.tools[3].output_tail


@every_client
@pytest.mark.parametrize(
    ("written", "sent"), [("Please run it.", "All done."), ("All done.", "Please run it.")]
)
def test_the_payload_decides_the_reply(client, written, sent):
    assert stop(client().exchange("Fix it", written), sent)[0].reply == sent


@every_client
def test_a_payload_without_a_reply_is_not_judged_by_the_transcript(client):
    assert stop(client().exchange("Fix it", "Please run it."), None)[0].reply == ""


@every_client
def test_the_key_lasts_for_one_turn_even_where_the_payload_has_none(client):
    def key():
        return stop(log, prompt_id=None, turn_id=None)[1]

    log = client().exchange("Fix it", "Draft.")
    first = key()
    log.feedback().shell("pytest").reply("Rewrite.")
    assert key() == first != ""
    log.exchange("Fix it", "Draft.")
    assert key() != first


@pytest.mark.parametrize("client", [Claude, Codex])
def test_a_prompt_typed_mid_turn_joins_the_turn(client):
    turn, _ = stop(client().prompt("Fix it").shell("pytest").interject("I will deploy it").edit("a.py"))
    assert (turn.prompt, len(turn.tools), turn.whole) == ("Fix it\n\nI will deploy it", 2, True)


@pytest.mark.parametrize("client", [Claude, Codex])
def test_plan_mode(client):
    assert stop(client().prompt("Plan it", plan=True))[0].plan_mode
    assert not stop(client().prompt("Plan it", plan=True).reply("Plan.").prompt("Do it"))[0].plan_mode


def test_plan_mode_ends_only_when_the_plan_is_approved():
    assert stop(Claude().prompt("Go", plan=True).tool("ExitPlanMode", {}, "No.", failed=True))[0].plan_mode
    assert not stop(Claude().prompt("Go", plan=True).tool("ExitPlanMode", {}, "Approved."))[0].plan_mode
    assert stop(Gemini().prompt("Go").tool("enter_plan_mode", {}))[0].plan_mode


def test_a_turn_that_a_notification_began_is_not_whole():
    turn, _ = stop(Claude().prompt("Test it").shell("pytest").reply("Started.").notification())
    assert (turn.prompt, turn.tools, turn.whole) == ("", (), False)


def test_a_subagents_news_leaves_a_codex_turn_whole():
    turn, _ = stop(Codex().prompt("Go").shell("pytest").interject("<subagent_notification>done"))
    assert (turn.prompt, len(turn.tools), turn.whole) == ("Go", 1, True)


def test_a_slash_command_reads_as_typed_followed_by_its_body():
    markup = "<command-message>ship</command-message>\n<command-name>/ship</command-name>"
    markup += "<command-args>v2</command-args>"
    log = (
        Claude()
        .prompt(markup)
        .user("Ask before pushing.", isMeta=True)
        .shell("ls")
        .user("Skill", isMeta=True)
    )
    assert stop(log)[0].prompt == "/ship v2\n\nAsk before pushing."


def test_compaction_subagents_and_reminders_do_not_start_a_turn():
    log = Claude().prompt("<ide_selection>x</ide_selection>\nFix it").shell("pytest")
    log.user("Summary of the talk", isCompactSummary=True).user("Subtask", isSidechain=True)
    log.assistant({"type": "tool_use", "id": "1", "name": "Bash", "input": {}}, isSidechain=True)
    log.user("<system-reminder>Be brief.</system-reminder>")
    log.row(
        "attachment", attachment={"type": "queued_command", "prompt": "x", "commandMode": "task-notification"}
    )

    turn, _ = stop(log)

    assert (turn.prompt, len(turn.tools), turn.whole) == ("Fix it", 1, True)


def test_parallel_calls_get_their_own_results():
    log = Claude().prompt("Go").shell("a", "from a").shell("b", "from b")
    log.rows[2], log.rows[3] = log.rows[3], log.rows[2]
    assert [tool.output_tail for tool in stop(log)[0].tools] == ["from a", "from b"]


def test_a_failed_edit_is_seen_whichever_key_its_result_begins_with():
    log = Claude().prompt("Go").edit("a.py")
    log.rows[-1]["message"]["content"][0] |= {"content": "The tool use was rejected.", "is_error": True}
    assert calls(log) == [("edit", "a.py", True, True)]


def test_a_result_that_holds_a_models_message_is_still_a_result():
    log = Claude().prompt("Go").tool("mcp__llm__ask", {}, "Hello")
    log.rows[-1]["toolUseResult"] = {"role": "assistant", "content": "Hello"}
    assert [tool.output_tail for tool in stop(log)[0].tools] == ["Hello"]


@pytest.mark.parametrize("client", [Claude, Codex])
def test_an_output_in_blocks_reads_as_lines(client):
    log = client().prompt("Go").tool("mcp__ci__run", {}, [{"text": "lint ok"}, {"text": "1 failed"}])
    assert stop(log)[0].tools[0].output_tail == "lint ok\n1 failed"


def test_only_logs_are_kept_of_the_files_that_were_read():
    log = Claude().prompt("Go").tool("Read", {"file_path": ".env"}, "KEY=1")
    log.tool("Read", {"file_path": "task.output"}, "3 passed")
    assert [tool.output_tail for tool in stop(log)[0].tools] == ["", "3 passed"]


@pytest.mark.parametrize(
    ("output", "failed"),
    [
        ("Exit code: 2\nWall time: 1 s\nOutput:\nfine", True),
        ("Process running with session ID 7\nOutput:\nerror: Exit code: 1", False),
        (json.dumps({"output": "x", "metadata": {"exit_code": 1}}), True),
        (json.dumps({"output": "error", "metadata": {"exit_code": 0}}), False),
        (json.dumps({"output": "Exit code: 1", "metadata": {"exit_code": 0}}), False),
        (json.dumps({"output": "Exit code: 0", "metadata": {"exit_code": 1}}), True),
        (json.dumps({"exit_code": None, "session_id": 7}), False),
        (json.dumps({"error": None}), False),
        (json.dumps([{"failed": 0}]), False),
        ("failed to parse function arguments", True),
        ("execution error: no such file", True),
    ],
)
def test_codex_failures_in_every_wording(output, failed):
    log = Codex().prompt("Go").tool("shell", {"command": ["git", "status"]}, output)
    assert calls(log) == [("shell", "git status", failed, False)]


def test_codex_commands_inside_a_script_count_and_the_users_own_do_not():
    log = Codex().prompt("Go").item("CommandExecution", command=["ls"], source="user_shell")
    log.item("CommandExecution", command=["sh", "-c", "make"], status="declined")
    assert calls(log) == [("shell", "make", True, True)]


@pytest.mark.parametrize("written", [True, False])
def test_gemini_is_judged_on_its_final_text(written):
    log = Gemini().prompt("Fix it").reply("Please run it.").feedback().reply("I will run it.").shell("pytest")
    if written:
        log.reply("It passes.\nBye.")
    assert stop(log, "Please run it.\nI will run it.\nIt passes.\nBye.")[0].reply == "It passes.\nBye."


def test_gemini_narration_alone_is_no_reply():
    assert stop(Gemini().prompt("Go").reply("I will run it.").shell("ls"), "I will run it.")[0].reply == ""


@pytest.mark.parametrize(
    ("parts", "shown"),
    [
        (["Fix @a.py", "\n--- Content from referenced files ---", "x = 1"], "Fix @a.py"),
        (["Review all that changed."], "/review"),
        (["Fix it", "<hook_context>At most 3 rounds.</hook_context>"], "Fix it"),
    ],
)
def test_an_expanded_gemini_prompt_is_not_hook_feedback(parts, shown):
    log = Gemini().exchange("Earlier", "Yes.")
    log.row("user", [{"text": part} for part in parts], displayContent=[{"text": shown}])
    assert stop(log)[0].prompt == shown


@every_client
def test_huge_lines_cost_neither_the_turn_nor_memory(client):
    log = client().prompt("Fix it").shell("cat a", "あ " * 250_000).shell("pytest", "1 failed", failed=True)
    host = load(log.HOST)
    event = host.read_event("stop", log.stop_payload(log.write("t.jsonl"), "Done."), {})

    tracemalloc.start()
    turn, _ = current_turn(host, event)
    tools = [(tool.input, tool.is_error) for tool in turn.tools]
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()

    assert (turn.whole, tools) == (True, [("cat a", False), ("pytest", True)])
    assert turn.tools[0].output_tail == ""
    assert peak < 1_000_000


def test_a_huge_failure_is_still_a_failure():
    assert calls(Claude().prompt("Go").shell("pytest", HUGE, failed=True)) == [
        ("shell", "pytest", True, False)
    ]


def test_a_prompt_with_a_huge_image_keeps_its_words_also_when_typed_mid_turn():
    image = {"type": "image", "source": {"data": "A" * MAX_LINE_BYTES}}
    log = Claude().prompt([{"type": "text", "text": "Fix this"}, image]).shell("ls")
    turn, _ = stop(log.interject([{"type": "text", "text": "I will deploy it"}, image]))
    assert (turn.prompt, turn.whole) == ("Fix this\n\nI will deploy it", True)


def test_a_huge_previous_reply_is_known_by_its_start():
    assert before(Claude().exchange("Go", "Done.").exchange("List it", f"Here: {HUGE}"))[0].startswith(
        "Here: x"
    )


def test_a_turn_is_not_whole_when_its_start_is_out_of_reach():
    far = Claude().prompt("Go").raw(b"x" * MAX_SCANNED_BYTES + b"\n").shell("pytest").interject("And lint")
    many = Claude().prompt("Go")
    for _ in range(30):
        many.shell("cat", "x" * 50_000)

    assert calls(far) == [("shell", "pytest", False, False)]
    assert calls(many.shell("pytest"))[-1][1] == "pytest"
    assert len(calls(many)) < 5
    assert not any(stop(log)[0].whole for log in (far, many, Claude().prompt(HUGE)))


@every_client
def test_torn_and_foreign_lines_are_passed_over(client):
    log = client().prompt("Fix it").raw(b"\xff\n[1]\n\n").shell("ls").raw(b'{"type":"user","message":{"con')
    assert calls(log) == [("shell", "ls", False, False)]


def test_a_file_with_a_bom_and_crlf_reads_the_same():
    log = Claude().prompt("Fix it").shell("ls", "a")
    saved = Claude().raw(b"\xef\xbb\xbf" + log.bytes().replace(b"\n", b"\r\n"))
    assert stop(saved)[0] == stop(log)[0]


@pytest.mark.parametrize("path", ["", "missing.jsonl", ".", os.devnull, "pipe"])
def test_what_is_not_a_file_gives_the_reply_alone(path):
    if hasattr(os, "mkfifo"):
        os.mkfifo("pipe")
    turn, key = current_turn(load("claude"), Event(transcript=path, reply="Done."))
    assert (turn.reply, turn.whole, key) == ("Done.", False, "")


def test_tools_behave_as_a_tuple():
    tools = stop(Claude().prompt("Go").shell("a").shell("b"))[0].tools
    assert next(reversed(tools)).input == "b"
    plain = tuple(tools)
    assert (tools, hash(tools), repr(tools), tools[:1]) == (plain, hash(plain), repr(plain), plain[:1])
    assert list(reversed(tools)) == list(reversed(plain))
    assert pickle.loads(pickle.dumps(tools)) == plain


@given(st.text(), st.integers(min_value=8))
def test_any_head_of_a_line_becomes_json(text, length):
    line = json.dumps({"a": "b", "c": [{"d": text, "e": [1, text]}, None], text: {}}, ensure_ascii=False)
    assert "a" in json.loads(closed(line.encode()[:length]))


@every_client
def test_previous_reply(client):
    assert before(client()) == ("", False)
    assert before(client().exchange("Go", "First.").exchange("Again", "Second.")) == ("Second.", False)


@every_client
def test_previous_reply_when_the_prompt_is_already_recorded(client):
    log = client().exchange("Go", "Done.").prompt("No.")
    assert before(log, "No.", prompt_id=log.turn_id, turn_id=log.turn_id) == ("Done.", False)
    assert before(client().exchange("Go", "Deleting.").interrupt().prompt("No."), "No.") == (
        "Deleting.",
        True,
    )


@every_client
def test_previous_reply_of_an_agent_that_was_stopped(client):
    assert before(client().prompt("Go").reply("Deleting.").interrupt()) == ("Deleting.", True)
    assert before(client().prompt("Go").reply("Deleting.").shell("rm a")) == ("Deleting.", True)


@pytest.mark.parametrize("aborted", [False, True])
def test_codex_opens_the_turn_before_its_prompt_is_judged(aborted):
    log = Codex().exchange("Go", "Done.")
    if aborted:
        log.interrupt()
    log.row("event_msg", type="task_started", turn_id="next")
    assert before(log, turn_id="next") == ("Done.", aborted)


@pytest.mark.parametrize("client", [Claude, Codex])
def test_a_prompt_with_the_running_turns_id_is_typed_mid_turn(client):
    log = client().exchange("Go", "Done.").prompt("Next")
    assert before(log, prompt_id=log.turn_id, turn_id=log.turn_id) == ("Done.", True)


@pytest.mark.parametrize(
    ("log", "row"),
    [
        (Claude(), {"type": "api-request-blob", "message": {"role": "user", "content": "Not a prompt"}}),
        (Codex(), {"type": "turn_context", "payload": {"cwd": "/"}}),
        (Codex(), {"type": "event_msg", "payload": {"type": "token_count"}}),
        (Gemini(), {"type": "user", "content": [{"text": "[System: You returned an empty response.]"}]}),
    ],
)
def test_the_clients_bookkeeping_is_no_part_of_the_turn(log, row):
    turn, _ = stop(log.prompt("Fix it").shell("ls").raw(row))
    assert (turn.prompt, len(turn.tools), turn.whole) == ("Fix it", 1, True)
