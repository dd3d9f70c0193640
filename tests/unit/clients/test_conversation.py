"""How entries fold into turns, whichever client wrote them."""

import pytest

from runner.conversation import Conversation
from runner.event import Event
from runner.hosts import load
from runner.hosts.common import CLIPPED, Entry
from runner.jsonio import parse_object
from runner.transcript import current_turn, previous_reply
from tests.support.transcripts import Claude, Gemini

GO = Entry("prompt", "Go")


def says(text, **more):
    return Entry("agent", text, last=text, **more)


def folded(*entries):
    """The conversation, and the stop that its last entry showed."""
    conversation = Conversation(load("claude"), parse_object)
    return conversation, [conversation.add(entry, b"") for entry in entries][-1]


@pytest.mark.parametrize(
    ("later", "rewriting"),
    [
        ([Entry("prompt", "Again")], True),
        ([Entry("prompt", "Other")], False),
        ([says("Rewrite"), Entry("prompt", "Again")], False),
    ],
)
def test_a_hooks_reason_that_comes_straight_back_as_a_prompt_starts_no_turn(later, rewriting):
    stop = folded(GO, says("Draft"), Entry("feedback", "Again"), *later)[0].stop()

    assert (stop.rewriting, stop.turn.prompt) == (rewriting, "Go" if rewriting else later[-1].text)


def test_two_hooks_that_send_one_reply_back_make_one_stop():
    assert folded(GO, says("Draft"), Entry("feedback"))[1].turn.reply == "Draft"
    assert folded(GO, says("Draft"), Entry("feedback"), Entry("feedback"))[1] is None


def test_plan_mode_outlasts_the_agents_words():
    assert folded(GO.replace(plan=True), says("The plan"))[0].stop().turn.plan_mode


@pytest.mark.parametrize(("text", "waiting"), [("<task-notification>", True), ("<bash-input>", False)])
def test_only_a_tasks_notification_shows_that_the_agent_was_waiting(text, waiting):
    assert folded(GO, says("Started"), Entry("machine", text))[1].turn.waiting == waiting


def test_a_turn_that_lost_part_of_its_prompt_stays_partial():
    assert not folded(Entry("prompt", f"Go{CLIPPED}"), Entry("interjection", "And lint"))[0].whole


def test_an_interruption_ends_with_the_next_prompt():
    conversation, _ = folded(GO, says("Deleting"), Entry("interrupt"), Entry("prompt", "No"))

    assert (conversation.stop().interrupted, conversation.interrupted) == (True, False)


def test_the_same_prompt_typed_again_follows_the_work_since_the_first():
    def before(log):
        event = Event(transcript=str(log.write("t.jsonl")), prompt="Go")
        return previous_reply(load("claude"), event)

    assert before(Claude().exchange("Go", "First.").prompt("Go").shell("ls")) == ("First.", True)


@pytest.mark.parametrize(
    ("sent", "reply"), [("Unrecorded words.\nDone.", "Done."), ("Done. And more.", "Done. And more.")]
)
def test_geminis_payload_yields_to_its_transcript_only_where_it_ends_in_the_same_text(sent, reply):
    path = Gemini().exchange("Go", "Done.").write("t.jsonl")

    assert current_turn(load("gemini"), Event(transcript=str(path), reply=sent))[0].reply == reply
