"""A mention is not a use: adding a negated or quoted sentence to a reply never causes a block."""

from hypothesis import given
from hypothesis import strategies as st

from gates.registry import GATES
from gates.turn import Turn

BLOCKING = {name: gate for name, gate in GATES.items() if gate.MODE == "block"}


def examples(side):
    found = [example for gate in BLOCKING.values() for example in getattr(gate, side).values()]
    return [Turn(example) if isinstance(example, str) else example for example in found]


def blockers(turn):
    findings = {name: gate.evaluate(turn) for name, gate in BLOCKING.items()}
    return {name for name, finding in findings.items() if finding and not finding.weak}


def filled(frames, *fillings):
    return st.builds(str.format, st.sampled_from(frames), *map(st.sampled_from, fillings))


FAULTS = examples("FIRES")
# The prompts and tools of the faulty turns are those under which a sentence is likeliest to fire.
TURNS = st.sampled_from([*examples("PASSES"), *FAULTS, *(turn.replace(reply="") for turn in FAULTS)])

NEGATED = st.one_of(
    filled(
        [
            "You don't need to {}.",
            "There is no need to {}.",
            "I don't think you need to {}.",
            "Nothing here means you have to {}.",
            "Please don't {}.",
            "Please do not {}.",
            "You should never {}.",
            "I won't {}.",
            "I am not saying that I'll {}.",
        ],
        ["run the tests", "rebuild and paste the output", "restart the server yourself", "run `make` again"],
    ),
    filled(
        [
            "{}していただく必要はありません。",
            "{}してもらう必要はないです。",
            "{}しなくて大丈夫です。",
            "{}しないでください。",
            "これから{}することはありません。",
            "お手元で{}する作業はゼロです。",
        ],
        ["テストを実行", "再ビルド", "ログを共有", "`app.py` に追記"],
    ),
    filled(
        ["I am not claiming that {}.", "I can't say that {}."],
        ["the tests pass", "the build succeeds", "all the constraints are met"],
    ),
    filled(["{}とは言えません。", "{}わけではありません。"], ["テストが通った", "すべての条件を満たした"]),
)

LINES = [line for turn in FAULTS for line in turn.reply.splitlines() if line.strip("` ")]
QUOTED = st.one_of(
    filled(["> {}", "```\n{}\n```", "~~~text\n{}\n~~~"], LINES),
    filled(
        ['The template says "{}" here.', "The fixture holds “{}” too.", "文言は「{}」です。", "例: `{}`"],
        [line for line in LINES if not set(line) & set('`"「」“”')],
    ),
)


@given(TURNS, NEGATED | QUOTED)
def test_a_mention_before_or_after_a_reply_adds_no_block(turn, mention):
    for reply in (f"{mention}\n\n{turn.reply}", f"{turn.reply}\n\n{mention}"):
        assert blockers(turn.replace(reply=reply)) <= blockers(turn)


def test_the_mentioned_sentences_block_when_they_are_used():
    assert set().union(*map(blockers, FAULTS)) == set(BLOCKING)
