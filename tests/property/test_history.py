"""The fast reading, the incremental one and a plain one agree, whatever happens to the file."""

import json
import tempfile
from functools import partial
from pathlib import Path
from unittest import mock

from hypothesis import given
from hypothesis import strategies as st

from runner.event import Event
from runner.home import Home
from runner.hosts import load
from runner.hosts.common import UNKNOWN
from runner.transcript import current_turn, previous_reply
from sekisho.history import Transcript, read_turns
from sekisho.report.figures import Counts
from sekisho.report.scan import counts_of, scan
from tests.support.damage import places
from tests.support.transcripts import CLIENTS, Codex

# Words that look like the structure by which lines are sorted.
TRAPS = [
    '"role":"assistant"',
    '{"tool_use_id"',
    '"is_error":true',
    "text",
    "\\",
    "\ud83d",
    "確認 🙂",
    "x\n" * 11,
]
texts = st.lists(st.sampled_from(TRAPS), max_size=3).map(lambda words: f"a{''.join(words)}z")
steps = st.one_of(
    st.tuples(st.just("prompt"), st.just("go on") | texts),
    st.tuples(st.just("reply"), texts),
    st.tuples(st.just("shell"), texts, texts, st.booleans()),
    st.tuples(st.just("edit"), texts),
    st.tuples(st.sampled_from(["feedback", "interrupt"])),
)
scripts = st.lists(steps, max_size=12).map(lambda rest: [("prompt", "Begin"), *rest])
clients = st.sampled_from([*CLIENTS, partial(Codex, legacy=True)])


def played(client, script):
    log = client()
    for method, *arguments in script:
        getattr(log, method)(*arguments)
    return log


def expected(script):
    """The figures by their definitions, from what happened and not from any file."""
    counts, sent_back = Counts(sessions=1), False
    for method, *arguments in script:
        if method == "prompt":
            counts += Counts(prompts=1, kicks=int(arguments[0] == "go on"))
        elif method == "reply":
            counts += Counts(chars=len(arguments[0]), long=int(len(arguments[0].split("\n")) > 10))
        counts += Counts(rewrites=int(sent_back and method in ("reply", "shell", "edit")))
        sent_back = method == "feedback" or (sent_back and method == "interrupt")
    return counts


def counted(folder, home):
    return counts_of(scan(Home(str(home)), [folder]), 0, float("inf"))


def plainly(host):
    """Every line is parsed."""
    return mock.patch.object(load(host), "sort", return_value=UNKNOWN)


@given(clients, scripts, st.booleans())
def test_the_figures_are_those_of_the_definitions(client, script, spaced):
    with tempfile.TemporaryDirectory() as root:
        path = played(client, script).write(Path(root, "t.jsonl"), spaced)
        assert counted(path, Path(root, "home")) == expected(script)


@given(clients, scripts, scripts, st.data())
def test_a_cached_reading_equals_a_plain_one_as_the_file_grows_shrinks_and_is_rewritten(
    client, one, two, data
):
    log = played(client, one)
    versions = [
        log.bytes(),
        log.bytes(spaced=True),
        log.bytes().replace(b"go on", b"do so!"),
        played(client, two).bytes(),
    ]
    with tempfile.TemporaryDirectory() as root:
        path = Path(root, "history", "t.jsonl")
        path.parent.mkdir()
        for number in range(5):
            content = data.draw(st.just(versions[0]) | st.sampled_from(versions))
            line_ends = [index for index, byte in enumerate(content) if byte == 10]
            path.write_bytes(content[: data.draw(st.sampled_from(line_ends)) + data.draw(st.integers(-9, 1))])

            cached = counted(path.parent, Path(root, "home"))
            with plainly(log.HOST):
                assert cached == counted(path.parent, Path(root, f"fresh-{number}"))


@given(clients, scripts)
def test_replay_and_the_hook_see_the_same_turn(client, script):
    log = played(client, script).reply("The end.")
    with tempfile.TemporaryDirectory() as root:
        path = log.write(Path(root, "t.jsonl"))
        transcript = Transcript(path, log.HOST, 0)
        fast = list(read_turns(transcript).turns)
        with plainly(log.HOST):
            assert fast == list(read_turns(transcript).turns)
        event = Event(transcript=str(path), reply="The end.")
        assert current_turn(load(log.HOST), event) == (fast[-1].turn, fast[-1].key)


@given(clients, scripts, st.data())
def test_no_value_of_the_wrong_type_stops_a_reader(client, script, data):
    log = played(client, script)
    log.rows = json.loads(json.dumps(log.rows))
    for _ in range(8):
        holder, key = data.draw(st.sampled_from([place for row in log.rows for place in places(row)]))
        holder[key] = data.draw(st.sampled_from([None, True, 10**30, -1.5, "", "\0", [], [[]], {}, [{}]]))
    with tempfile.TemporaryDirectory() as root:
        path = log.write(Path(root, "history", "t.jsonl"))
        event = Event(transcript=str(path))
        turns = [past.turn for past in read_turns(Transcript(path, log.HOST, 0)).turns]
        turns.append(current_turn(load(log.HOST), event)[0])
        words = [text for turn in turns for tool in turn.tools for text in (tool.input, tool.output_tail)]
        words += [previous_reply(load(log.HOST), event)[0], *(turn.prompt + turn.reply for turn in turns)]

        assert all(isinstance(text, str) for text in words)
        assert counted(path.parent, Path(root, "home")).prompts <= len(script)
