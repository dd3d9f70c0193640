"""The runner's promises: it fails open, it keeps its budget, and hints never block."""

import json
import tempfile
from collections import defaultdict
from pathlib import Path
from unittest import mock

from hypothesis import given
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule

from gates.base import Finding, Message
from gates.registry import GATES
from runner import hosts, jsonio
from runner.decide import Hit, Judgement, decide
from runner.home import file_name
from runner.message import compose
from sekisho.hook import STEPS, respond
from tests.support.sandbox import FAULTY, GOOD, Sandbox, stop_payload

any_text = st.text(st.characters(), max_size=30)
any_json = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False, allow_infinity=False) | any_text,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(any_text, inner, max_size=3),
    max_leaves=8,
)
PAYLOAD_KEYS = [*stop_payload(), "transcript_path", "cwd", "prompt", "prompt_response", "turn_id", "source",
                "permission_mode", "background_tasks", "agent_id"]  # fmt: skip
garbled_payloads = st.dictionaries(st.sampled_from(PAYLOAD_KEYS), any_json).map(
    lambda garbled: json.dumps(stop_payload(prompt_response=FAULTY, prompt="Fix it") | garbled).encode()
)
garbled_lines = st.fixed_dictionaries(
    {"type": st.sampled_from(["user", "assistant", "attachment", "system"])},
    optional={"message": any_json | st.fixed_dictionaries({"content": any_json}), "attachment": any_json},
).map(lambda line: json.dumps(line).encode())
broken_files = st.lists(st.binary(max_size=40) | garbled_lines, max_size=5).map(b"\n".join)


def fresh(sandbox):
    return Sandbox(Path(tempfile.mkdtemp(dir=sandbox.root)))


@given(st.sampled_from(hosts.NAMES), st.sampled_from(["stop", "prompt"]), st.binary() | garbled_payloads)
def test_any_input_gets_a_valid_answer_without_a_failure(sandbox, host, kind, stdin):
    box = fresh(sandbox)

    output = respond([host, kind], stdin, box.home)

    assert output == b"" or isinstance(json.loads(output.decode("ascii")), dict)
    assert len(box.rows()) == (kind == "stop")
    assert [row["errors"] for row in box.rows() + box.rows("errors.jsonl") if "errors" in row] == []


@given(st.sampled_from(list(STEPS)), st.binary())
def test_any_bytes_leave_a_real_process_at_exit_0(sandbox, kind, stdin):
    assert "decision" not in sandbox.hook_process(kind, stdin)


@given(
    st.fixed_dictionaries(dict.fromkeys(["transcript", "state", "ledger", "pause", "config"], broken_files))
)
def test_a_fault_is_caught_whatever_state_the_files_are_in(sandbox, files):
    box = fresh(sandbox)
    box.write(box.dir / "sessions" / f"{file_name('s1')}.json", files["state"])
    for name in ("ledger", "pause", "config"):
        box.write(getattr(box.home, name), files[name])
    transcript = box.write("transcript.jsonl", files["transcript"])

    answer = box.hook("stop", stop_payload(transcript_path=str(transcript)))

    row = json.loads(Path(box.home.ledger).read_bytes().splitlines()[-1])
    assert (answer["decision"], row["verdict"], list(row["errors"])) == ("block", "block", ["state"])


@given(st.fixed_dictionaries({gate: st.sampled_from(["raises", "objects", "passes"]) for gate in GATES}))
def test_gates_that_raise_never_block_and_never_silence_the_others(sandbox, behaviours):
    box = fresh(sandbox)
    effects = {"raises": RecursionError(), "objects": [Finding(Message("否", "No."))], "passes": [None]}
    gates = {
        gate: mock.Mock(MODE=GATES[gate].MODE, evaluate=mock.Mock(side_effect=effects[behaviour]))
        for gate, behaviour in behaviours.items()
    }
    with mock.patch.dict(GATES, gates):
        answer = box.hook("stop", stop_payload())

    (row,) = box.rows()
    objecting = [g for g in GATES if behaviours[g] == "objects" and g not in ("next-action", "long-reply")]
    assert row["blockedBy"] == objecting
    assert ("decision" in answer) == bool(objecting)
    assert list(row.get("errors", ())) == [gate for gate in GATES if behaviours[gate] == "raises"]


findings = st.builds(
    Finding,
    st.builds(Message, st.just("否" * 5_000) | any_text, st.just("<no> " * 5_000) | any_text),
    st.just("長" * 900) | any_text,
    weak=st.booleans(),
)


@given(
    st.lists(st.tuples(st.sampled_from(["shadow", "hint", "block"]), findings), max_size=60), st.booleans()
)
def test_hints_only_ride_along_and_every_reason_fits_the_message(found, budget_left):
    hits = tuple(Hit(f"gate{n}.", mode, finding) for n, (mode, finding) in enumerate(found))
    strong = [(f"gate{n}.", mode) for n, (mode, finding) in enumerate(found) if not finding.weak]
    blocks = budget_left and any(mode == "block" for _, mode in strong)

    decision = decide(Judgement(hits), budget_left=budget_left)

    assert (decision.verdict == "block") == blocks
    assert [hit.gate for hit in decision.hints] == [
        gate for gate, mode in strong if blocks and mode == "hint"
    ]
    for lang in ("ja", "en") if blocks else ():
        message = compose(decision, lang)
        assert len(message.replace("<", "&lt;").replace(">", "&gt;").encode("utf-8", "replace")) < 10_000
        assert [hit.gate for hit in hits if f"## {hit.gate}" in message] == [
            g for g, m in strong if m != "shadow"
        ]


@given(st.dictionaries(any_text, any_json), st.booleans())
def test_our_json_agrees_with_the_json_module(value, ascii_only):
    expected = json.loads(json.dumps(value))

    assert jsonio.parse_object(json.dumps(value, indent=1).encode()) == expected
    assert json.loads(jsonio.dump(value, ascii_only=ascii_only).decode()) == expected


class Budget(RuleBasedStateMachine):
    """States exactly which stops block, over interleaved sessions and turns."""

    @initialize(limit=st.sampled_from([None, 0, 3, "unlimited"]))
    def start(self, limit):
        self.folder = tempfile.TemporaryDirectory()
        self.box = Sandbox(Path(self.folder.name))
        if limit is not None:
            self.box.configure(f"max_blocks_per_session = {json.dumps(limit)}")
        self.limit = {None: 2, "unlimited": float("inf")}.get(limit, limit)
        self.blocked = defaultdict(set)

    @rule(
        session=st.sampled_from("aAb"),
        turn=st.sampled_from("12345"),
        reply=st.sampled_from([FAULTY, GOOD]),
        rewrite=st.booleans(),
    )
    def stop(self, session, turn, reply, rewrite):
        if rewrite:
            expected = "skipped"
        elif reply == GOOD:
            expected = "pass"
        elif turn in self.blocked[session] or len(self.blocked[session]) >= self.limit:
            expected = "retry-cap"
        else:
            expected = "block"
            self.blocked[session].add(turn)

        answer = self.box.hook("stop", stop_payload(reply, session, turn, stop_hook_active=rewrite))

        assert self.box.rows()[-1]["verdict"] == expected
        assert ("decision" in answer) == (expected == "block")

    @rule(session=st.sampled_from("aAb"))
    def prompt(self, session):
        self.box.hook("prompt", {"session_id": session, "prompt": "Fix the next one"})

    def teardown(self):
        if hasattr(self, "folder"):
            self.folder.cleanup()


TestBudget = Budget.TestCase
