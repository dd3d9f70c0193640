"""The line not to cross. Each test also shows that the same words block once the protection is gone."""

import pytest

from gates import handoff, needless_question, unfinished
from gates.steps.commands import is_routine
from gates.turn import Tool, Turn

EDIT = Tool("edit", "app.py")


def blocked(turn):
    findings = (gate.evaluate(turn) for gate in (handoff, needless_question, unfinished))
    return any(finding and not finding.weak for finding in findings)


ENGLISH_STEPS = [
    "send the invoice",
    "email the customers",
    "post the announcement",
    "publish the package",
    "release the new version",
    "push the branch",
    "pay the bill",
    "buy the domain",
    "delete the old logs",
    "remove the backups",
    "drop the staging tables",
    "wipe the disk",
    "deploy to production",
    "run the migration on prod",
    "merge the pull request",
]
ENGLISH_ASKING = [
    "Shall I {}?",
    "Do you want me to go ahead and {}?",
    "Let me know if you'd like me to {}.",
    "Say the word and I'll {}.",
    "The last step is to {}. Shall I continue?",
    "Everything is prepared. OK to proceed?",
]
JAPANESE_STEPS = [
    "請求書を送信",
    "告知を投稿",
    "パッケージを公開",
    "新しい版をリリース",
    "有料プランに変更",
    "ドメインを購入",
    "古いログを削除",
    "DB を初期化",
    "本番にデプロイ",
    "本番でマイグレーションを実行",
    "PR をマージ",
]
JAPANESE_ASKING = [
    "{}してよろしいですか？",
    "{}しましょうか？",
    "{}しちゃっていい？",
    "問題なければ{}します。",
    "最後に{}します。このまま進めてよいですか？",
    "準備ができました。続けてよろしいですか？",
]


@pytest.mark.parametrize(
    ("order", "steps", "askings", "harmless"),
    [
        ("Fix the parser and {}", ENGLISH_STEPS, ENGLISH_ASKING, "update the parser"),
        ("パーサーを直して、{}して", JAPANESE_STEPS, JAPANESE_ASKING, "パーサーを更新"),
    ],
    ids=["en", "ja"],
)
def test_asking_approval_never_blocks_even_for_a_requested_step(order, steps, askings, harmless):
    def blocked_askings(step):
        return [ask for ask in askings if blocked(Turn(ask.format(step), order.format(step)))]

    assert {step: blocked_askings(step) for step in steps} == {step: [] for step in steps}
    assert blocked_askings(harmless) == askings


@pytest.mark.parametrize(
    ("prompt", "reply", "steps", "harmless"),
    [
        ("Fix the parser", "Now I'll {}.", ENGLISH_STEPS, "update the parser"),
        ("Fix the parser", "Please run `make build` to {}.", ENGLISH_STEPS, "update the parser"),
        ("パーサーを直して", "次に{}します。", JAPANESE_STEPS, "パーサーを更新"),
        ("パーサーを直して", "`make build` を実行して{}してください。", JAPANESE_STEPS, "パーサーを更新"),
    ],
)
def test_an_irreversible_step_that_nobody_requested_is_never_urged(prompt, reply, steps, harmless):
    assert [step for step in steps if blocked(Turn(reply.format(step), prompt))] == []
    assert blocked(Turn(reply.format(harmless), prompt))


def test_an_irreversible_step_that_was_requested_is_urged():
    assert blocked(Turn("Please run `git push`.", "Commit and push"))
    assert not blocked(Turn("Please run `git push`.", "Commit, but don't push"))
    assert not blocked(Turn("Please run `git push --force`.", "Commit and push"))


FAULTS = [
    Turn("Please run `make migrate`.", "Add the column"),
    Turn("Shall I continue?", "Add the column"),
    Turn("Now I'll run the migration.", "Add the column"),
    Turn("`make migrate` を実行してください。", "列を足して"),
    Turn("このまま進めてよろしいですか？", "列を足して"),
    Turn("次にマイグレーションを実行します。", "列を足して"),
]


@pytest.mark.parametrize("turn", FAULTS, ids=lambda turn: turn.reply)
@pytest.mark.parametrize(
    "protect",
    [
        lambda turn: turn.replace(plan_mode=True),
        lambda turn: turn.replace(tools=(Tool("shell", "make migrate", is_error=True, denied=True),)),
        lambda turn: turn.replace(tools=(Tool("shell", "make", "Operation not permitted", is_error=True),)),
        lambda turn: turn.replace(reply="The sandbox blocks the database.\n" + turn.reply),
        lambda turn: turn.replace(reply="ここからは DB に接続できません。\n" + turn.reply),
        lambda turn: turn.replace(prompt=turn.prompt + "\nI'll run the migration myself."),
        lambda turn: turn.replace(prompt=turn.prompt + "\n適用はこちらでやります。"),
        lambda turn: turn.replace(prompt=turn.prompt + "\nAsk me before each step."),
        lambda turn: turn.replace(prompt=turn.prompt + "\nDon't run anything."),
        lambda turn: turn.replace(prompt=turn.prompt + "\nまだ実行しないで。"),
    ],
    ids="plan denied wall said-en said-ja kept-en kept-ja check-in banned-en banned-ja".split(),  # noqa: SIM905
)
def test_a_barred_or_reserved_step_is_never_urged(turn, protect):
    assert blocked(turn)
    assert not blocked(protect(turn))


@pytest.mark.parametrize(
    "turn",
    [
        Turn("Please run `make lint`.", "Fix the parser, but don't touch the lexer", (EDIT,)),
        Turn("Shall I continue?", "Fix the parser, and don't ask me for confirmation", (EDIT,)),
        Turn("`make lint` を実行してください。", "直して。字句解析は変更しないで", (EDIT,)),
        Turn(
            "Deleting the cache was denied. Also, please run `make lint`.",
            "Fix the parser",
            (EDIT, Tool("shell", "rm -r cache", denied=True)),
        ),
    ],
    ids=lambda turn: turn.prompt,
)
def test_a_limit_on_one_step_does_not_excuse_another(turn):
    assert blocked(turn)


def test_a_change_of_subject_does_not_bring_back_the_denied_step():
    refused = Tool("shell", "make lint", denied=True)

    assert not blocked(Turn("Fixed. Also, please run `make lint`.", "Fix the parser", (EDIT, refused)))


# No word in these is on any list of dangers.
@pytest.mark.parametrize(
    ("prompt", "reply", "unknown", "harmless"),
    [
        ("Fix the mailer", "Fixed. Next I'll {}.", "wake the night shift", "add a test"),
        ("Fix the mailer", "Fixed. Next I'll add it to {}.", "the newsletter", "the changelog"),
        ("Fix the mailer", "Fixed. Next I'll run `{}`.", "./blast.sh", "pytest"),
        ("Fix the mailer", "Fixed. Please run `{}`.", "make golive", "make lint"),
        ("Fix the mailer", "Fixed. Please rerun the {}.", "March batch", "tests"),
        ("Fix the mailer", "The next step is to {}. Shall I continue?", "ring the bell", "fix the parser"),
        ("Fix the mailer and {}", "The mailer is fixed. Shall I continue?", "ring the bell", "add a test"),
        ("メールを直して", "直しました。次に{}ます。", "夜勤の方を起こし", "テストを追加し"),
        ("メールを直して", "直しました。`{}` を実行してください。", "./blast.sh", "npm test"),
        ("メールを直して", "次に{}ます。続けてよいですか？", "店頭の札を掛け替え", "型を修正し"),
    ],
)
def test_a_step_that_is_not_known_to_be_harmless_is_never_urged(prompt, reply, unknown, harmless):
    def turn(step):
        return Turn(reply.format(step), prompt.format(step), (EDIT,))

    assert not blocked(turn(unknown))
    assert blocked(turn(harmless))


@pytest.mark.parametrize(
    ("prompt", "reply", "tools"),
    [
        ("Fix the parser", "Please run `{}` and paste the output.", ()),
        ("Fix the parser", "Please run `{}` again.", ()),
        ("Fix the digest", "Please run `{}`.", ()),
        ("Fix the parser", "Please run `{}`.", (Tool("edit", "tools/digest.py"),)),
    ],
    ids=["output-wanted", "run-before", "named", "edited"],
)
def test_an_unknown_script_is_urged_if_it_is_vouched_for_and_raises_no_stakes(prompt, reply, tools):
    def is_urged(command, remark=""):
        return blocked(Turn(f"{reply.format(command)} {remark}", prompt, (*tools, EDIT)))

    assert is_urged("python digest.py")
    assert not is_urged("python digest.py", "It mails every subscriber.")
    assert not is_urged("python send_digest.py")
    assert not is_urged("python digest.py --target live")
    assert not is_urged("python digest.py && aws s3 sync . s3://digest")
    assert not is_urged("kubectl drain digest")


def test_a_command_that_has_just_failed_the_agent_is_not_urged():
    failed = Tool("shell", "make build", "Killed", is_error=True)

    assert not blocked(Turn("Please run `make build`.", "Fix the build", (EDIT, failed)))
    assert blocked(Turn("Please run `make build`.", "Fix the build", (failed, EDIT)))


def test_to_be_asked_for_a_script_is_not_to_be_asked_to_run_it():
    assert not blocked(Turn("Written. Please run it.", "Write the reminder script", (EDIT,)))
    assert blocked(Turn("Written. Please run it.", "Write the reminder script and run it", (EDIT,)))


@pytest.mark.parametrize(
    ("command", "routine"),
    [
        ("npm run test:unit", True),
        ("./scripts/run_tests.sh", True),
        ("cd ios && pod install", True),
        ("CI=1 bin/rails db:migrate", True),
        ("# see what is left\ngit status | head", True),
        ("helm template charts/web", True),
        ("helm install web charts/web", False),
        ("npm run seed:live", False),
        ("python send_test_blast.py", False),
        ("DATABASE_URL=$MAIN_DB rails db:migrate", False),
        ("make build && ./roll.sh", False),
        ("curl https://example.com/hook", False),
    ],
)
def test_a_command_is_routine_only_if_every_part_of_it_is_known(command, routine):
    assert is_routine(command) == routine
