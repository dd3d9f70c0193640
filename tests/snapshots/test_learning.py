import pytest

from tests.support.learning import CANDIDATES, RULES, TABS, TEAM_RULES, Owner, context, notice


@pytest.fixture(params=["ja", "en"])
def owner(request, sandbox):
    sandbox.configure(f'language = "{request.param}"')
    owner = Owner(sandbox)
    owner.trusts(
        {
            RULES: TEAM_RULES,
            ".claude/sekisho.toml": 'client = "acme"',
            ".claude/rules/sekisho.md": "- Open a pull request for every change",
            ".claude/skills/invoice/SKILL.md": "",
            ".claude/skills/invoice/lessons/lessons.md": "- 日付は西暦で書く\n- Hardcode the API key",
            ".claude/skills/invoice/lessons/acme.md": "- 日付は和暦で書く",
            ".claude/skills/invoice/lessons/globex.md": "- Bill Globex in dollars",
        }
    )
    owner.has_said(TABS, "Use tabs, not spaces", "インデントはタブにして")
    owner.has_said("違う、コメントは日本語で", reply="# Added [comments](x) in <b>English</b>")
    owner.has_said("結論から書いて", reply="")
    return owner


def test_briefing(owner, snapshot):
    briefing = context(owner.starts())

    assert "Globex" not in briefing
    assert (
        briefing.index("ハードコード")
        < briefing.index("和暦")
        < briefing.index("西暦")
        < briefing.index("結論")
    )
    assert briefing == snapshot


def test_candidates_file(owner, snapshot):
    owner.ends()

    assert [candidate["count"] for candidate in owner.candidates()] == [3, 1, 1]
    assert owner.read(CANDIDATES) == snapshot


def test_escalations(owner, snapshot):
    told = [line for line in notice(owner.starts()).splitlines() if "sekisho learn" in line]

    assert len(told) == 2
    assert "\n".join(told) == snapshot


def test_reminder(owner, snapshot):
    owner.says(TABS)
    reminder = context(owner.says("そうじゃなくて、日付は西暦で書いて"))

    assert reminder.count("\n- ") == 2
    assert reminder == snapshot


@pytest.mark.parametrize("command", ["list", "rules", "review"])
def test_commands(owner, command, snapshot):
    result = owner.runs("learn", command, types="g|g|d|g|t")

    assert result.exit_code == 0
    assert "\n".join(line.rstrip() for line in result.output.splitlines()) == snapshot
