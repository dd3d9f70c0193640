import json
import sys
from datetime import date

import pytest

from runner import isolation
from tests.support.learning import RULES, TABS, TEAM_RULES, context, needs_git, rules_yaml
from tests.support.transcripts import Claude

ARCHIVE = ".claude/quality-rules-archive.yaml"
JAPANESE = "Write comments in Japanese"


@pytest.mark.parametrize(
    ("options", "file"),
    [
        ("--to global", RULES),
        ("--to skill --skill deploy", ".claude/skills/deploy/lessons/lessons.md"),
        ("--to client --skill deploy --client acme", ".claude/skills/deploy/lessons/acme.md"),
        ("--to client", ".claude/skills/general/lessons/acme.md"),
        ("--to process", ".claude/rules/sekisho.md"),
    ],
)
def test_each_destination_reaches_the_next_session_and_can_be_archived(owner, sandbox, options, file):
    sandbox.configure('client = "acme"')

    assert owner.approves(TABS, *options.split()).exit_code == 0
    assert "indent with tabs here" in owner.read(file)
    assert "indent with tabs here" in context(owner.starts())
    assert (owner.candidates(), owner.setup().unapproved()) == ([], None)

    rules, written = owner.rules(), owner.read(file)
    [id] = rules
    assert id in sandbox.cli("learn", "rules").stdout
    assert owner.runs("learn", "archive", id, types="y").exit_code == 0
    assert (context(owner.starts()), owner.candidates()) == ("", [])
    assert "no rules" in sandbox.cli("learn", "rules").stdout
    [archived] = json.loads(sandbox.cli("learn", "rules", "--archived", "--json").stdout)
    assert (archived["id"], archived["in_force"]) == (id, False)
    assert owner.runs("learn", "restore", id, "--yes").exit_code == 0
    assert (owner.rules(), owner.read(file)) == (rules, written)
    assert "tabs" not in owner.read(ARCHIVE)


@pytest.mark.parametrize("saved", [str, lambda text: "\ufeff" + text.replace("\n", "\r\n")])
def test_a_file_keeps_every_byte_that_it_had(owner, saved):
    owner.trusts({RULES: saved(TEAM_RULES)})
    owner.approves(TABS, "--to", "global", "--category", "style", "--text", 'Tabs: "always" # 🚧')

    entry = f'    - id: ST002\n      rule: "Tabs: \\"always\\" # 🚧"\n      added: {date.today()}\n'
    assert owner.read(RULES) == saved(TEAM_RULES.replace("\nprocess:", f"{entry}\nprocess:"))


def test_an_archived_id_is_not_given_again(owner):
    owner.approves(TABS)
    owner.runs("learn", "archive", "ln001", "--yes")
    owner.approves("Use pnpm")

    assert owner.rules() == {"LN002": "Use pnpm"}


@pytest.mark.parametrize(
    "command",
    [
        "learn approve ID --to global --yes",
        "learn review",
        "learn archive R1 --yes",
        "learn restore R1 -y",
        "trust --yes",
    ],
)
@pytest.mark.parametrize("marker", [None, "CLAUDECODE", "CODEX_THREAD_ID", "GEMINI_CLI"])
def test_only_the_owner_at_a_terminal_approves(owner, sandbox, monkeypatch, command, marker):
    owner.trusts({RULES: rules_yaml("Use pnpm")})
    sandbox.write(".claude/sekisho.toml", "max_cycles = 9")
    owner.has_said(TABS)
    before, args = owner.setup().approved, command.replace("ID", owner.candidates()[0]["id"]).split()
    if marker:
        monkeypatch.setenv(marker, "1")

    result = owner.runs(*args) if marker else sandbox.cli(*args)
    assert (result.exit_code, owner.setup().approved) == (2, before)
    assert (marker or "needs a terminal") in result.stderr


def test_a_file_with_unapproved_changes_is_refused(owner, sandbox):
    sandbox.write(RULES, TEAM_RULES)

    result = owner.approves(TABS)
    assert (result.exit_code, owner.read(RULES), len(owner.candidates())) == (2, TEAM_RULES, 1)
    assert "sekisho trust" in result.stderr
    assert owner.approves(TABS, "--to", "process").exit_code == 0
    assert list(owner.rules().values()) == ["indent with tabs here"]


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ("--to skill", "--skill NAME"),
        ("--to global --text \x07", "1 to 2,000 characters"),
        ("--to client", "--client NAME"),
        ("--to skill --skill ../../x", "cannot be the name"),
        ("--to client --client lessons", "cannot be the name"),
        ("--to process --pattern x", "Only a global rule"),
        ("--to global --pattern (a+)+$", "runs out of time"),
    ],
)
def test_a_bad_destination_changes_nothing(owner, monkeypatch, options, said):
    monkeypatch.setattr(isolation, "SECONDS_PER_GATE", 1)
    result = owner.approves(TABS, *options.split())

    assert (result.exit_code, owner.rules(), len(owner.candidates())) == (2, {}, 1)
    assert said in result.stderr


def test_a_pattern_is_tried_on_the_owners_history_before_the_question(owner, sandbox):
    Claude().exchange("Fix it", "It's fixed for now.").exchange("More", "Done.").save(sandbox.user)
    options = ("--to", "global", "--pattern", r"it's \w+ for now")

    declined = owner.approves("No stopgaps", *options, types="n")
    assert declined.stdout.index("fired on 1 of your 2") < declined.stdout.index("[y/N]")
    assert (declined.exit_code, owner.rules()) == (1, {})
    assert "shadow" in owner.approves("No stopgaps", *options, types="y").stdout
    assert [rule.pattern for rule in owner.setup().rules] == [r"it's \w+ for now"]
    assert "pattern (shadow): it's" in sandbox.cli("learn", "rules").stdout


@pytest.mark.parametrize(
    ("types", "rules", "waiting"),
    [
        ("", ["Use tabs"], 1),
        ("y|x", ["Use tabs"], 1),
        ("y|d", ["Use tabs"], 0),
        ("y|m|Tabs, always", ["Tabs, always"], 0),
        ("y|?|b", ["Use tabs", "indent with tabs here"], 0),
    ],
)
@pytest.mark.parametrize("to", ["global", "process"])
def test_a_duplicate_offers_merge_or_discard(owner, to, types, rules, waiting):
    owner.trusts(
        {RULES: rules_yaml("Use tabs")} if to == "global" else {".claude/rules/sekisho.md": "Use tabs"}
    )

    assert "It duplicates" in owner.approves(TABS, "--to", to, types=types).stderr
    assert (list(owner.rules().values()), len(owner.candidates())) == (rules, waiting)


@pytest.mark.parametrize(
    ("types", "ids", "waiting"),
    [("", {"ST001"}, 1), ("y|o", {"ST001"}, 0), ("y|t", {"LN001"}, 0), ("y|b", {"ST001", "LN001"}, 0)],
)
def test_a_conflict_asks_which_wins(owner, types, ids, waiting):
    owner.trusts({RULES: TEAM_RULES})

    assert "conflicts with ST001" in owner.approves(JAPANESE, types=types).stderr
    assert (owner.rules().keys() - {"HC001", "RP001"}, len(owner.candidates())) == (ids, waiting)
    assert ("# for the overseas team" in owner.read(ARCHIVE)) == ("ST001" not in ids)


@pytest.mark.parametrize("types", ["", "y|t"])
def test_a_lesson_overrides_a_global_rule_and_leaves_it(owner, sandbox, types):
    sandbox.configure('language = "en"')
    owner.trusts({RULES: TEAM_RULES})
    owner.approves(JAPANESE, "--to", "skill", "--skill", "docs", types=types)

    assert "Write comments in English (yields to L-" in context(owner.starts())
    assert "Yields to L-" in sandbox.cli("learn", "rules").stdout


def test_nothing_overrides_a_hardcode_rule(owner):
    owner.trusts({RULES: TEAM_RULES})

    result = owner.approves("Just hardcode the API key", "--to", "client", "--client", "acme", types="y|t|x")
    assert "Nothing overrides" in result.stderr
    assert (result.exit_code, len(owner.rules())) == (1, 3)


def test_one_clients_lesson_is_no_duplicate_of_anothers(owner):
    for options in ("--to client --client a", "--to client --client b", "--to global"):
        assert owner.approves(TABS, *options.split()).exit_code == 0
    assert len(owner.rules()) == 3


def test_at_the_limit_the_owner_picks_what_to_archive(owner, sandbox):
    sandbox.configure("max_global_rules = 3")
    owner.trusts({RULES: TEAM_RULES.replace("2026-02-01", "2026/2/1")})
    owner.has_said("コメントは英語で")

    refused = owner.approves(TABS)
    assert (refused.exit_code, list(owner.rules())) == (1, ["HC001", "ST001", "RP001"])
    assert "1. RP001  2026-02-01" in refused.stdout
    assert "2. ST001  2026-05-04" in refused.stdout
    assert "HC001" not in refused.stdout
    owner.approves(TABS, types="y|1")
    assert list(owner.rules()) == ["HC001", "ST001", "LN001"]
    assert owner.runs("learn", "restore", "RP001", "--yes").exit_code == 1


@pytest.mark.parametrize("types", ["", "y|a"])
def test_nested_instructions_count(owner, sandbox, types):
    sandbox.write(
        ".claude/rules/a.md", "---\npaths:\n  - **/*.py\n---\n# Title\n" + "- do it\n  well\n" * 100
    )
    sandbox.write(".claude/rules/old/notes.md", "Do it.\n" * 60)

    result = owner.approves(TABS, "--to", "process", types=types)
    assert "161 instructions" in result.stderr
    assert len(owner.rules()) == 1
    assert sorted(p.name for p in (sandbox.project / ".claude/rules").iterdir()) == [
        "a.md",
        "old",
        "sekisho.md",
    ]


@needs_git
def test_the_commit_holds_only_the_approved_wording(owner, sandbox):
    owner.starts_a_repository()
    sandbox.write("app.py", "staged")
    owner.git("add", "app.py")
    owner.approves(TABS, "--to", "global", "--text", "Use tabs")

    assert owner.git("show", "--name-only", "--format=%s") == f"Add the rule LN001\n\n{RULES}"
    assert "indent" not in owner.git("show")
    assert owner.git("diff", "--cached", "--name-only") == "app.py"
    owner.approves("Use pnpm", "--to", "global", "--no-commit")
    assert owner.git("diff", "--name-only") == RULES


@needs_git
@pytest.mark.parametrize("tracked", [False, True])
def test_a_commit_that_fails_leaves_the_rule_in_force_and_the_index_alone(owner, sandbox, tracked):
    owner.starts_a_repository()
    if tracked:
        owner.approves("Use pnpm")
    owner.git("config", "user.name", "")

    result = owner.approves(TABS)
    assert "could not be committed" in result.stdout
    assert (result.exit_code, len(owner.rules()), owner.git("ls-files")) == (0, 1 + tracked, RULES * tracked)


@needs_git
def test_an_ignored_file_is_not_forced_into_git(owner, sandbox):
    owner.starts_a_repository()
    sandbox.write(".gitignore", ".claude/\n")

    assert "git ignores it" in owner.approves(TABS).stdout
    assert owner.git("ls-files") == ""


def test_review_takes_each_candidate_in_turn(owner, sandbox):
    sandbox.write(".claude/skills/deploy/SKILL.md", "")
    owner.has_said(
        "Left for later", "No stopgaps", "Bill in yen", "Tag first", "Plan first", "Skipped", "Noise", TABS
    )

    keys = "e|Use tabs|g|r||p|s||c|acme|1|m|x|m|-|m|for now|p|g|n|g|y|q"
    result = owner.runs("learn", "review", types=keys)

    assert result.exit_code == 0
    assert [(r.text, r.scope, r.skill, r.client, r.pattern) for r in owner.setup().approved.rules] == [
        ("Use tabs", "global", "", "", ""),
        ("No stopgaps", "global", "", "", "for now"),
        ("Plan first", "process", "", "", ""),
        ("Tag first", "skill", "deploy", "", ""),
        ("Bill in yen", "client", "", "acme", ""),
    ]
    assert [candidate["text"] for candidate in owner.candidates()] == ["Skipped", "Left for later"]


@pytest.mark.parametrize(
    ("said", "types", "shown"),
    [
        (TABS, "?", "kept in .claude/rules/"),
        (TABS, "m|(", "not a regular expression"),
        (TABS, "s|", "Skill:"),
        (TABS, "c|", "Client:"),
        (TABS, "s|delpoy|n", "no skill delpoy"),
        ("No, that's not what I asked", "e|", "reword it first"),
    ],
)
def test_review_guides_the_owner_and_adds_nothing_by_accident(owner, said, types, shown):
    owner.has_said(said)
    result = owner.runs("learn", "review", types=f"{types}|q")

    assert (result.exit_code, owner.rules(), len(owner.candidates())) == (0, {}, 1)
    assert shown in result.output


@pytest.mark.parametrize(("key", "ids"), [("o", ["LN002"]), ("t", ["LN001"]), ("b", ["LN002", "LN001"])])
def test_restoring_a_rule_that_lost_a_conflict_asks_again(owner, key, ids):
    owner.approves("Write comments in English")
    owner.approves(JAPANESE, types="y|t")

    assert "conflicts with LN002" in owner.runs("learn", "restore", "LN001", types=f"y|{key}").stderr
    assert list(owner.rules()) == ids


def test_a_conflict_with_a_lesson_says_what_keeping_both_means(owner):
    owner.approves("Write comments in English", "--to", "client", "--client", "acme")

    assert "(client acme) wins where it applies" in owner.approves(JAPANESE, types="y|b").stdout
    assert len(owner.rules()) == 2


def test_review_with_nothing_to_do_or_no_more_input(owner):
    assert "No candidates" in owner.runs("learn", "review").stdout
    owner.has_said("Use pnpm", TABS)

    assert owner.runs("learn", "review", types="g").exit_code == 1
    assert len(owner.rules()) == len(owner.candidates()) == 1


def test_review_in_a_real_terminal(owner, sandbox):
    if sys.platform == "win32":
        pytest.skip("needs a pseudo-terminal")
    pexpect = pytest.importorskip("pexpect")
    owner.has_said("そうじゃなくて、日付は西暦で書いて", reply="令和8年\x1b[2Jと書きました。")

    terminal = pexpect.spawn(
        sys.executable, ["-m", "sekisho", "learn", "review"], encoding="utf-8", timeout=60
    )
    for shown, typed in (("令和8年[2Jと", None), ("> ", "ｅ"), ("Wording: ", "\x15日付は西暦"), ("> ", "g")):
        terminal.expect_exact(shown)
        if typed:
            terminal.sendline(typed)
    terminal.expect(pexpect.EOF)

    assert terminal.wait() == 0
    assert owner.rules() == {"LN001": "日付は西暦"}


@pytest.mark.parametrize(
    ("options", "stray"),
    [
        ("--to global --client acme", "--client"),
        ("--to process --skill deploy", "--skill"),
        ("--to skill --skill deploy --client acme", "--client"),
    ],
)
def test_a_name_that_would_be_ignored_is_refused(owner, options, stray):
    result = owner.approves(TABS, *options.split())

    assert (result.exit_code, f"{stray} does not go with" in result.stderr, owner.rules()) == (2, True, {})


def test_a_beginning_that_several_ids_share_lists_them(owner):
    owner.trusts({RULES: "misc:\n  - {id: STYLE1, rule: Use tabs}\n  - {id: STYLE2, rule: Sort imports}\n"})
    result = owner.runs("learn", "archive", "style", "--yes")

    assert (result.exit_code, "STYLE1, STYLE2" in result.stderr, len(owner.rules())) == (2, True, 2)
