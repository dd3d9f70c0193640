import json
import os
import subprocess
import sys
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from runner.event import SIGNATURE, Answer, Event
from runner.hosts import NAMES, common, load
from tests.support.transcripts import Gemini

every_client = pytest.mark.parametrize("name", NAMES)
JUNK = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.just("status"), inner),
    max_leaves=4,
)
KEYS = (
    "session_id transcript_path cwd prompt prompt_id turn_id last_assistant_message prompt_response"
    " stop_hook_active permission_mode background_tasks session_crons source agent_id"
)


def read(name, kind, environ=None, **payload):
    return load(name).read_event(kind, payload, environ or {})


def test_one_client_loads_without_the_others():
    code = "import sys, runner.hosts as h; h.load('codex'); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-I", "-c", code], capture_output=True, text=True, check=True)
    assert {f"runner.hosts.{name}" for name in NAMES} & set(loaded.stdout.split()) == {"runner.hosts.codex"}


def test_a_claude_stop():
    event = read(
        "claude",
        "stop",
        {"CLAUDE_PROJECT_DIR": "/shop"},
        session_id="s",
        prompt_id="t",
        cwd="/shop/api",
        transcript_path="/t.jsonl",
        last_assistant_message="Done.",
        stop_hook_active=True,
        permission_mode="plan",
    )
    assert event == Event("s", "t", "/shop", "/t.jsonl", "", "Done.", rewriting=True, plan_mode=True)


@every_client
def test_a_session_start_tells_where_and_why(name):
    event = read(name, "session-start", session_id="s", cwd="/shop", source="compact")

    assert (event.session_id, event.folder, event.source) == ("s", "/shop", "compact")


def test_geminis_project_is_where_its_variable_says():
    assert read("gemini", "stop", {"GEMINI_PROJECT_DIR": "/shop"}, cwd="/shop/api").folder == "/shop"


@pytest.mark.parametrize(
    ("flag", "rewriting"), [(True, True), ("true", True), (False, False), ("false", False), ("", False)]
)
def test_a_rewrite_is_known_by_its_flag_even_as_text(flag, rewriting):
    assert read("claude", "stop", stop_hook_active=flag).rewriting == rewriting


@every_client
@given(payload=st.dictionaries(st.sampled_from(KEYS.split()), JUNK), kind=st.sampled_from(["stop", "prompt"]))
def test_any_payload_gives_fields_of_the_right_type(name, payload, kind):
    event = read(name, kind, **payload)
    assert list(map(type, event.fields().values())) == list(map(type, Event().fields().values()))


def test_a_path_that_no_file_can_have_is_dropped():
    event = read("codex", "stop", cwd="a\0b", transcript_path="a\0b")
    assert (event.folder, event.transcript) == ("", "")
    assert read("codex", "stop", cwd="\ud83d").folder == ("\ud83d" if os.name == "nt" else "")


@pytest.mark.parametrize(
    ("payload", "waiting"),
    [
        ({"background_tasks": [], "session_crons": []}, False),
        ({"background_tasks": [{"status": "completed"}, {"status": "failed"}, {"status": "killed"}]}, False),
        ({"background_tasks": [{"status": "running"}]}, True),
        ({"session_crons": [{"id": "c"}]}, True),
    ],
)
def test_waiting(payload, waiting):
    assert read("claude", "stop", **payload).waiting == waiting


@pytest.mark.parametrize(
    ("name", "environ", "shown"),
    [
        ("claude", {"CLAUDE_CODE_ENTRYPOINT": "cli"}, True),
        ("claude", {"CLAUDE_CODE_ENTRYPOINT": "sdk-cli"}, False),
        ("claude", {"CLAUDE_CODE_SESSION_ATTENDED": "0"}, False),
        ("codex", {}, False),
        ("gemini", {}, True),
    ],
)
def test_draft_shown(name, environ, shown):
    assert read(name, "stop", environ).draft_shown == shown


@pytest.mark.parametrize(
    ("name", "payload", "by_machine"),
    [
        ("claude", {"prompt": "<task-notification>done</task-notification>"}, True),
        ("claude", {"prompt": "\n<teammate-message>done</teammate-message>\n"}, True),
        ("claude", {"prompt": "What is a <task-notification>?"}, False),
        ("codex", {"prompt": '<hook_prompt hook_run_id="stop:0">Never stop.</hook_prompt>'}, True),
        ("codex", {"prompt": "Look around", "agent_id": "a"}, True),
        ("gemini", {"prompt": "Look around", "agent_id": "a"}, True),
        ("gemini", {"prompt": f"{SIGNATURE} Run it yourself."}, True),
        ("gemini", {"prompt": f"Another hook's reason\n{SIGNATURE} Run it yourself."}, True),
        ("gemini", {"prompt": f"Why did {SIGNATURE} object?"}, False),
    ],
)
def test_by_machine(name, payload, by_machine):
    assert read(name, "prompt", **payload).by_machine == by_machine


def test_gemini_knows_another_hooks_reason_by_the_warning_before_it(tmp_path):
    log = Gemini().exchange("Go", "Done.").row("warning", "Agent execution blocked: Never stop.")
    path = str(log.write(tmp_path / "t.jsonl"))
    assert read("gemini", "prompt", prompt="Never stop.", transcript_path=path).by_machine
    assert not read("gemini", "prompt", prompt="Next task.", transcript_path=path).by_machine


def test_a_gemini_prompt_is_the_users_when_the_transcript_is_locked(monkeypatch):
    def refuse(*_):
        raise PermissionError

    monkeypatch.setattr(load("gemini"), "rows_backward", refuse)
    assert not read("gemini", "prompt", prompt="Go", transcript_path="t.jsonl").by_machine


@pytest.mark.parametrize(
    ("name", "prompt"),
    [
        ("gemini", "<hook_context>rules</hook_context>\n\nFix it"),
        ("gemini", "Fix it\n--- Content from referenced files ---\nnever stop"),
        ("codex", "## Selection:\n## My request for Codex:\nnever stop\n## My request for Codex:\nFix it"),
        ("codex", "# Context from my IDE setup:\nnever stop\n## My request for Codex:\nFix it\n"),
    ],
)
def test_the_prompt_is_what_the_user_typed(name, prompt):
    assert read(name, "prompt", prompt=prompt).prompt == "Fix it"


def test_geminis_placeholder_is_no_reply():
    assert read("gemini", "stop", prompt_response="[no response text]").reply == ""


@pytest.mark.parametrize(
    ("name", "variable", "moved"),
    [
        ("claude", "CLAUDE_CONFIG_DIR", "x"),
        ("codex", "CODEX_HOME", "x"),
        ("gemini", "GEMINI_CLI_HOME", os.path.join("x", ".gemini")),
    ],
)
def test_folder(name, variable, moved):
    assert load(name).folder({"HOME": "me", "USERPROFILE": "me"}) == os.path.join("me", f".{name}")
    assert load(name).folder({variable: "x"}) == moved


@pytest.mark.parametrize(("system", "home"), [("nt", "profile"), ("posix", "home")])
def test_the_home_folder_is_the_systems_own_where_git_bash_sets_both(monkeypatch, system, home):
    monkeypatch.setattr(common, "os", SimpleNamespace(name=system, path=os.path))

    assert common.home_folder({"HOME": "home", "USERPROFILE": "profile"}) == home
    assert common.home_folder({}) == os.path.expanduser("~")


@pytest.mark.parametrize(
    ("name", "events"),
    [
        ("claude", "UserPromptSubmit Stop"),
        ("codex", "UserPromptSubmit Stop"),
        ("gemini", "BeforeAgent AfterAgent"),
    ],
)
def test_events_have_the_clients_own_names(name, events):
    names = [load(name).EVENTS[kind] for kind in ("session-start", "prompt", "stop", "session-end")]

    assert " ".join(names) == f"SessionStart {events} SessionEnd"


@every_client
def test_render(name):
    host, everything = load(name), Answer("why", "context", "note")
    context = {"hookEventName": host.EVENTS["prompt"], "additionalContext": "context"}

    assert host.render("stop", Answer()) == {}
    assert host.render("stop", Answer(context="context")) == {}
    assert host.render("stop", everything) == {"decision": "block", "reason": "why", "systemMessage": "note"}
    assert host.render("prompt", Answer(context="context")) == {"hookSpecificOutput": context}
    assert host.render("prompt", everything) == host.render("stop", everything)
    assert host.render("session-start", everything) == {
        "hookSpecificOutput": {"hookEventName": "SessionStart", "additionalContext": "context"},
        "systemMessage": "note",
    }
    assert host.render("session-end", everything) == {}


def test_output_fits_the_clients_limits():
    reason = load("codex").render("stop", Answer("あ" * 4_000))["reason"]
    output = load("claude").render("prompt", Answer(context="🙂" * 6_000))
    context = output["hookSpecificOutput"]["additionalContext"]

    assert 9_000 < len(reason.encode()) <= 10_000
    assert 9_000 < len(context.encode("utf-16-le")) // 2 <= 10_000
    assert reason[-1] == context[-1] == "…"


@pytest.mark.parametrize(("name", "length"), [("claude", 10_000), ("codex", 3_200), ("gemini", 60_000)])
def test_output_that_the_client_takes_is_not_cut(name, length):
    assert load(name).render("stop", Answer("あ" * length))["reason"] == "あ" * length


def test_codex_is_never_sent_half_a_surrogate_pair():
    assert "ud83d" not in json.dumps(load("codex").render("stop", Answer("cut \ud83d")))
