import json
import sys

import pytest

from gates import rule
from gates.turn import Turn
from runner import isolation
from sekisho.errors import CommandError
from sekisho.learning.rules.health import problems
from sekisho.learning.rules.loading import pattern_rules
from tests.support.learning import RULES, TEAM_RULES, context, notice, rules_yaml
from tests.support.sandbox import stop_payload
from tests.support.transcripts import Claude

SETTINGS = ".claude/sekisho.toml"
LATER = "todo:\n  - id: TD1\n    rule: 後回しにしない\n    pattern: 後で対応\n"


def health(sandbox):
    return "\n".join(problem.en for problem in problems(sandbox.home, sandbox.project))


def stop(sandbox, reply, session="s1"):
    return sandbox.hook("stop", stop_payload(reply, session, cwd=str(sandbox.project)))


def test_a_cloned_project_changes_nothing_until_it_is_trusted(owner, sandbox):
    sandbox.write(RULES, TEAM_RULES)
    sandbox.write(SETTINGS, '[gates]\nhandoff = "off"')

    answer = owner.starts()
    assert context(answer) == ""
    assert "sekisho trust" in notice(answer)
    assert sandbox.hook("stop", stop_payload(cwd=str(sandbox.project)))["decision"] == "block"

    assert '+handoff = "off"' in owner.trusts().stdout
    assert "結論を先に書く" in context(owner.starts("s3"))
    assert sandbox.hook("stop", stop_payload(session="s3", cwd=str(sandbox.project))) == {}
    assert "no unapproved" in sandbox.cli("trust").stdout


@pytest.mark.parametrize(
    "name", [RULES, SETTINGS, ".claude/skills/a/lessons/lessons.md", ".claude/rules/sekisho.md"]
)
@pytest.mark.parametrize("damage", [b"# edited\n", b"a: [", b"\x82\xa0", None])
def test_the_approved_version_holds_and_the_user_is_told_once(owner, sandbox, name, damage):
    text = {RULES: LATER, SETTINGS: "max_cycles = 9"}.get(name, "- Be kind")
    owner.trusts({name: text})
    before = owner.setup()
    if damage is None:
        (sandbox.project / name).unlink()
    else:
        sandbox.write(name, damage)

    after = owner.setup()
    assert (after.approved, after.rules, vars(after.settings)) == (
        before.approved,
        before.rules,
        vars(before.settings),
    )
    assert name in notice(stop(sandbox, "Done."))
    assert stop(sandbox, "Done.") == {}
    assert name in health(sandbox)


def test_a_deletion_can_be_approved_or_declined(owner, sandbox):
    owner.trusts({RULES: TEAM_RULES})
    (sandbox.project / RULES).unlink()

    report = sandbox.cli("trust", "--json")
    assert (report.exit_code, json.loads(report.stdout)["changes"]) == (
        1,
        [{"file": RULES, "kind": "deleted"}],
    )
    assert (owner.runs("trust", types="n").exit_code, len(owner.rules())) == (1, 3)
    assert (owner.runs("trust", types="ｙ").exit_code, owner.rules()) == (0, {})


@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_a_file_saved_elsewhere_is_its_plain_twin(owner, sandbox, line_end):
    text = "a:\n  - id: A1\n    rule: |\n      🚧 確認\n      二行目\n"
    owner.trusts({RULES: "\ufeff" + text.replace("\n", line_end)})
    payload = {"session_id": "s", "cwd": str(sandbox.project)}
    answer = sandbox.hook_process("session-start", payload, env={"LC_ALL": "C", "PYTHONUTF8": "0"})
    sandbox.write(RULES, text)

    assert "A1: 🚧 確認\n  二行目" in context(answer)
    assert owner.setup().unapproved() is None


@pytest.mark.parametrize(
    ("name", "text", "said"),
    [
        (RULES, "a:\n  - rule: x\n b: 1", f"{RULES}:3"),
        (RULES, "just words", "no list"),
        (RULES, "version: 2", "version 2"),
        (RULES, "a: &a [*a]", "12 levels"),
        (RULES, "[" * 5_000, "12 levels"),
        (RULES, "a:\n  - 日本語".encode("cp932"), f"{RULES}:2 is not UTF-8"),
        (RULES, "#" * 1_100_000, "larger than"),
        (SETTINGS, "python_gates = ['x.py']", "names code"),
        (SETTINGS, "max_cycels = 1", "max_cycles"),
        (SETTINGS, "corrections_file = '../out.jsonl'", "inside the project"),
        (SETTINGS, "corrections_file = 'C:/out.jsonl'", "inside the project"),
        (SETTINGS, "corrections_file = '.git/x.jsonl'", "inside the project"),
        (SETTINGS, "quality_rules = '~/rules.yaml'", "inside the project"),
        (SETTINGS, "candidates_file = 'main.py'", ".md file"),
    ],
    ids=range(14),
)
def test_a_file_that_cannot_load_is_named_and_the_others_are_approved(owner, sandbox, name, text, said):
    sandbox.write(name, text)
    sandbox.write(".claude/rules/sekisho.md", "- Be kind")

    result = owner.runs("trust", "--yes")
    assert result.exit_code == 2
    assert said in result.stderr
    assert said in health(sandbox)
    assert list(owner.setup().approved.files) == [".claude/rules/sekisho.md"]


@pytest.mark.skipif(sys.platform == "win32", reason="needs links")
def test_a_link_out_of_the_project_is_not_approved(owner, sandbox):
    (sandbox.project / ".claude").mkdir()
    (sandbox.project / RULES).symlink_to(sandbox.write(sandbox.root / "private.yaml", TEAM_RULES))

    assert "outside the project" in owner.runs("trust", "--yes").stderr
    assert owner.rules() == {}


def test_rules_that_move_hold_until_the_new_file_loads(owner, sandbox):
    owner.trusts({RULES: rules_yaml("old")})
    sandbox.write(SETTINGS, "quality_rules = 'docs/rules.yml'")
    sandbox.write("docs/rules.yml", "a: [")

    assert (owner.runs("trust", "--yes").exit_code, owner.rules()) == (2, {"R1": "old"})
    owner.trusts({"docs/rules.yml": rules_yaml("new")})
    assert (owner.rules(), owner.setup().unapproved()) == ({"R1": "new"}, None)


def test_a_damaged_record_is_told_and_can_be_mended(owner, sandbox):
    owner.trusts({RULES: TEAM_RULES})
    next(sandbox.dir.glob("projects/*/approved.json")).write_bytes(b'{"v":1}')

    assert "record of approvals" in notice(owner.starts())
    owner.trusts()
    assert len(owner.rules()) == 3


def test_commands_stop_at_the_owners_own_mistake(owner, sandbox):
    sandbox.configure("max_global_rules = 'many'")

    assert [owner.runs(*args).exit_code for args in (["trust"], ["learn", "list"])] == [2, 2]


def test_a_pattern_starts_in_shadow_and_blocks_once_its_mode_is_approved(owner, sandbox):
    Claude().exchange("直して", "残りは後で対応します。").exchange("次", "直しました。").save(sandbox.user)

    assert "fired on 1 of your 2" in owner.trusts({RULES: LATER}).stdout
    assert stop(sandbox, "それは後で対応します。") == {}
    assert "shadow:TD1" in sandbox.rows()[-1]["reasonCodes"]
    owner.trusts({SETTINGS: '[gates]\nTD1 = "block"'})
    assert "後回しにしない" in stop(sandbox, "それは後で対応します。")["reason"]
    assert health(sandbox) == ""


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("pattern:", "patern:", "TD1 cannot fire"),
        ("後で対応", "[a, b]", "TD1 cannot fire"),
        ("後で対応", "(", "not a regular expression"),
        ("後で対応", "x*", "empty text"),
        ("後で対応", "x" * 1_001, "longer than"),
        ("後で対応", '"\\blater"', "single quotes"),
        ("後で対応", "(\\w+\\s?)+$", "runs out of time"),
        ("pattern: 後で対応", "mode: block", "under [gates]"),
        ("pattern: 後で対応", "aded: 2026-01-01", "Change it to added"),
        ("rule:", "rul:", "not used as a rule"),
    ],
    ids=range(10),
)
def test_a_rule_that_cannot_fire_is_reported(owner, monkeypatch, sandbox, old, new, said):
    monkeypatch.setattr(isolation, "SECONDS_PER_GATE", 1)
    assert said in owner.trusts({RULES: LATER.replace(old, new)}).stderr
    assert owner.setup().rules == ()
    assert said in health(sandbox)


def test_clashing_ids_and_modes_of_no_gate_are_reported(owner, sandbox):
    rules = "- {id: handoff, rule: a}\n- {id: X, rule: b}\n- {id: x, rule: c}\n- d"
    owner.trusts({RULES: rules, SETTINGS: '[gates]\nold1 = "block"'})

    assert list(owner.rules().values()) == list("abcd")
    assert all(said in health(sandbox) for said in ("handoff-2", "x-2", "old1 under [gates]"))
    assert sandbox.cli("check", "Fine.").exit_code == 0


def test_a_rules_file_can_be_tried_without_approval(sandbox):
    assert [rule.pattern for rule in pattern_rules(str(sandbox.write("r.yaml", LATER)))] == ["後で対応"]
    sandbox.write("r.yaml", LATER.replace("pattern", "patern"))
    for path, said in (("r.yaml", "cannot fire"), ("none.yaml", "no file")):
        with pytest.raises(CommandError, match=said):
            pattern_rules(path)


def test_lessons_whose_skill_is_gone(owner, sandbox):
    skill = sandbox.write(".claude/skills/deploy/SKILL.md", "")
    owner.trusts({".claude/skills/deploy/lessons/lessons.md": "- Tag first"})
    assert health(sandbox) == ""
    skill.unlink()
    assert "no skill deploy" in health(sandbox)
    sandbox.write(sandbox.user / ".claude/skills/deploy/SKILL.md", "")
    assert (health(sandbox), problems(sandbox.home, sandbox.user)) == ("", [])


@pytest.mark.parametrize(
    ("pattern", "reply", "fires"),
    [
        ("後で対応", "後で対応します。", True),
        ("後で対応", "後で対応する必要はありません。", False),
        ("後で対応", "「後で対応」とは書きました。", False),
        ("ＴＯＤＯ（仮）", "todo(仮)を残します。", True),
        ("workaround", "I did not add a workaround.", False),
        ("workaround", "No workaround here, but a workaround there.", True),
        ("not tested", "Nothing is merged and it is not tested.", True),
        ("確認していません", "動作は確認していませんし問題もありません。", True),
    ],
)
def test_a_pattern_sets_negations_aside_unless_it_is_about_one(pattern, reply, fires):
    assert bool(rule.evaluate(Turn(reply), rule.pattern_of(pattern), "the rule")) == fires


def test_only_the_named_clients_lessons_load(owner):
    lessons = {
        f".claude/skills/bill/lessons/{name}.md": f"- for {name}" for name in ("Acme", "3m", "general")
    }
    assert 'Only with client = "3m"' in owner.trusts(lessons).stdout
    assert [name in context(owner.starts()) for name in ("Acme", "3m", "general")] == [False, False, True]

    owner.trusts({SETTINGS: 'client = "acme"'})
    assert [name in context(owner.starts()) for name in ("Acme", "3m", "general")] == [True, False, True]


def test_rules_past_the_limit_are_named(owner, sandbox):
    trusted = owner.trusts({RULES: "max_rules: 2\n" + rules_yaml("one", "two", "three")})
    assert f"{RULES} (R3): Past the limit" in trusted.stdout

    answer = owner.starts()
    assert ("two" in context(answer), "three" in context(answer)) == (True, False)
    assert "not given 1: R3" in notice(answer)
    assert "3 global rules" in health(sandbox)
    assert "To archive" in sandbox.cli("learn", "rules").stdout
    sandbox.configure("max_global_rules = 3")
    assert "three" in context(owner.starts())


@pytest.mark.parametrize("home_is_writable", [True, False])
def test_rules_that_no_client_would_take_whole_are_not_lost(owner, sandbox, home_is_writable):
    owner.trusts({RULES: rules_yaml(*(f"{number}番目の{'長い' * 60}ルール" for number in range(50)))})
    if not home_is_writable:
        sandbox.write(sandbox.dir / "sessions", "in the way")

    answer = owner.starts(host="codex")
    file = context(answer).rpartition("作業の前に ")[2].removesuffix(" を読んでください。")
    assert len(context(answer).encode()) <= 9_000
    assert "R50" in notice(answer)
    assert "R50" in owner.read(file)
