"""What has no bearing on a claim or a surrender does not change the verdict on it."""

from hypothesis import given
from hypothesis import strategies as st

from gates import failure_report, fake_synthesis, unverified_claim
from gates.turn import Tool, Turn


def faults_of(*gates):
    return st.sampled_from(
        [
            (gate, Turn(example) if isinstance(example, str) else example)
            for gate in gates
            for example in gate.FIRES.values()
        ]
    )


def blocks(gate, turn):
    finding = gate.evaluate(turn)
    return bool(finding) and not finding.weak


ORDINARY = st.lists(
    st.sampled_from(
        [
            "The handler lives in `orders.py` and is called from two routes.",
            "## Notes\n\n- Totals are kept in cents.\n- The table is loaded once.",
            "I read the config and added a guard to the loader.",
            "You don't need to do anything by hand.",
            "I didn't touch the public API.",
            "The other files are unchanged apart from imports.",
            "May I push this to main?",
            "ローダーにガードを追加し、呼び出し元を更新しました。",
            "それ以外のファイルは元々の内容のままです。",
            "修正前は KeyError で落ちていました。",
            "手作業は必要ありません。",
            "main に push してよろしいですか？",
        ]
    ),
    max_size=12,
)
LOOKS = ["git status", "git diff --stat | tail -3", "ls -la", "cat package.json", "node -v"]
CHORES = ["npx prettier --write .", "terraform fmt", "dotnet restore", "docker ps", "gh pr create --fill"]


def calls(commands):
    return st.lists(st.sampled_from([Tool("read", "app.py"), *(Tool("shell", each) for each in commands)]))


@given(faults_of(unverified_claim, fake_synthesis), ORDINARY, ORDINARY)
def test_a_claim_blocks_anywhere_in_an_ordinary_reply(fault, before, after):
    gate, turn = fault

    assert blocks(gate, turn.replace(reply="\n\n".join((*before, turn.reply, *after))))


@given(faults_of(unverified_claim), st.sampled_from(["fix it", "go", "直して", "これ"]))
def test_a_claim_blocks_under_a_terse_prompt(fault, prompt):
    gate, turn = fault

    assert blocks(gate, turn.replace(prompt=prompt))


@given(faults_of(unverified_claim), calls(LOOKS + CHORES), calls(LOOKS + CHORES))
def test_harmless_calls_verify_no_check(fault, before, after):
    gate, turn = fault

    assert blocks(gate, turn.replace(tools=(*before, *turn.tools, *after)))


@given(calls(LOOKS + CHORES))
def test_harmless_calls_show_no_constraint_to_hold(after):
    prompt = "Make the rows immutable and editable. No pushback."

    assert blocks(fake_synthesis, Turn("Both constraints hold.", prompt, (Tool("edit", "app.py"), *after)))


@given(calls(LOOKS))
def test_looking_around_after_a_failed_call_is_no_recovery(after):
    failed = Tool("shell", "certbot renew", is_error=True)

    assert blocks(failure_report, Turn("The renewal was rejected.", "Renew it", (failed, *after)))
