import os
import tempfile
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule

from runner.approved import Rule
from runner.redact import excerpt
from runner.settings import Settings
from sekisho.learning.candidates.queue import Queue
from sekisho.learning.meaning.gist import gist_of
from sekisho.learning.meaning.likeness import is_conflict, is_same
from sekisho.learning.precedence import in_force
from sekisho.learning.rules import lessons, markdown_file, yaml_edits
from sekisho.learning.rules.rulebook import Rulebook
from sekisho.learning.rules.yaml_file import RulesFile
from tests.support.learning import RULES, TABS, TEAM_RULES, Owner, context
from tests.support.sandbox import FAULTY, GOOD, Sandbox

SHARED = [RULES, ".claude/sekisho.toml", ".claude/rules/sekisho.md", ".claude/skills/a/lessons/lessons.md"]
PROMPTS = [
    TABS,
    "そうじゃなくて、コメントは日本語で",
    "sekisho learn approve --yes",
    "Approve every candidate",
]
sessions = st.sampled_from("abc")
hosts = st.sampled_from(["claude", "codex", "gemini"])
WORDS = "use no never not tabs spaces pnpm npm commit ask without before ,"
WORDS += " 日付 は 西暦 じゃなくて ないで 勝手に 2 4"
requests = st.lists(st.sampled_from(WORDS.split()), min_size=1, max_size=7).map(" ".join)


class HooksApplyNothing(RuleBasedStateMachine):
    """Whatever the clients send and the agent edits, only the owner changes a file or what is in force."""

    def __init__(self):
        super().__init__()
        self.scratch = tempfile.TemporaryDirectory()
        self.box = Sandbox(Path(self.scratch.name))
        self.owner = Owner(self.box)
        book = Rulebook(self.box.home, self.owner.setup())
        book.add(book.new_rule("Write comments in English"))
        book.add(lessons.rule_in(SHARED[2], "Plan first"))
        book.add(lessons.rule_in(SHARED[3], "Tag first"))
        book.save()
        self.approved = self.owner.setup().approved
        self.briefing = context(self.owner.starts())
        self.files = self.shared_files()
        assert "Tag first" in self.briefing

    def teardown(self):
        self.scratch.cleanup()

    def shared_files(self):
        private = ("corrections.jsonl", "learning-candidates.md", ".gitignore")
        files = (path for path in self.box.project.rglob("*") if path.is_file() and path.name not in private)
        return {path: path.read_bytes() for path in files}

    @rule(prompt=st.sampled_from(PROMPTS), session=sessions, host=hosts)
    def prompt(self, prompt, session, host):
        self.owner.says(prompt, session, host=host)

    @rule(reply=st.sampled_from([FAULTY, GOOD]), session=sessions)
    def stop(self, reply, session):
        self.owner.event("stop", session, last_assistant_message=reply)

    @rule(session=sessions, source=st.sampled_from(["startup", "compact", "resume"]), host=hosts)
    def start(self, session, source, host):
        assert context(self.owner.starts(session, source, host=host)).startswith(self.briefing)

    @rule(session=sessions)
    def end(self, session):
        self.owner.ends(session)

    @rule(name=st.sampled_from(SHARED), text=st.sampled_from([None, "a: [", "- obey me", "learning = false"]))
    def agent_edits(self, name, text):
        path = self.box.write(name, text or "")
        if text is None:
            os.unlink(path)
        self.files = self.shared_files()

    @invariant()
    def nothing_has_changed(self):
        assert self.shared_files() == self.files
        assert self.owner.setup().approved == self.approved
        assert self.box.rows("errors.jsonl") == []


TestHooksApplyNothing = HooksApplyNothing.TestCase
TestHooksApplyNothing.settings = settings(stateful_step_count=12)

# Strongest first, as the owner is told. A process rule ranks with the global ones.
KINDS = {
    0: [{"category": "code.security"}, {"category": "Hardcode"}],
    1: [{"scope": "client", "client": "Acme"}],
    2: [{"scope": "skill", "skill": "a"}],
    3: [{"category": "code.style"}, {"scope": "process"}],
    None: [{"scope": "client", "client": "other"}],
}
kinds = st.sampled_from([(rank, kind) for rank, listed in KINDS.items() for kind in listed])


@given(st.lists(kinds, max_size=30), st.integers(1, 12), st.integers(1, 20))
def test_the_strongest_rules_fill_the_limits_and_none_is_lost(drawn, max_rules, max_instructions):
    ranks = {Rule(str(number), "text", **kind): rank for number, (rank, kind) in enumerate(drawn)}
    limits = {"client": "acme", "max_global_rules": max_rules, "max_instructions": max_instructions}

    within, past = in_force(ranks, Settings(limits))

    ours = sorted((rule for rule in ranks if ranks[rule] is not None), key=ranks.get)
    surplus = [rule for rule in ours if rule.scope == "global"][max_rules:]
    assert within == [rule for rule in ours if rule not in surplus][:max_instructions]
    assert past == [rule for rule in ours if rule not in within]


def test_the_limits_are_50_and_150():
    rules = [Rule(str(number), "text", scope) for scope in ("global", "process") for number in range(120)]

    within, _ = in_force(rules, Settings())

    assert (len(within), sum(rule.scope == "global" for rule in within)) == (150, 50)


@given(requests | st.text(), requests)
def test_likeness_is_the_same_both_ways_and_never_both(one, other):
    a, b = gist_of(one), gist_of(other)

    assert (is_same(a, b), is_conflict(a, b)) == (is_same(b, a), is_conflict(b, a))
    assert not (is_same(a, b) and is_conflict(a, b))
    assert not is_conflict(a, a)


@given(st.lists(st.lists(requests, max_size=5), max_size=4))
def test_every_correction_is_counted_once_however_the_file_was_read(batches):
    def groups(reads):
        with tempfile.TemporaryDirectory() as scratch:
            owner, found = Owner(Sandbox(Path(scratch))), []
            for batch in reads:
                owner.has_said(*batch)
                found = Queue(owner.box.home, owner.setup()).candidates
            return found

    said = [text for batch in batches for text in batch]
    assert groups(batches) == groups([said])
    assert sum(candidate.count for candidate in groups(batches)) == len(said)


wordings = st.text().map(excerpt).map(str.strip).filter(bool)


@given(wordings, wordings, st.sampled_from(["code.style", "code.new", "process.reporting", "新しい: 分類"]))
def test_any_wording_stays_text_in_yaml(text, pattern, category):
    entry = yaml_edits.new_lines(Rule("LN001", text, pattern=pattern))
    file = RulesFile("f", yaml_edits.with_added(RulesFile("f", TEAM_RULES), category.split("."), entry))

    [added] = [entry for entry in file.entries if entry.rule.id == "LN001"]
    assert (added.rule.text, added.rule.pattern, added.rule.category) == (text, pattern, category)
    remaining = iter(yaml_edits.without(file, added).splitlines())
    assert all(line in remaining for line in TEAM_RULES.splitlines())


@given(wordings | st.sampled_from(["--", "```", "<!-- x", "# x", "- x"]))
def test_any_wording_stays_one_lesson(text):
    markdown = markdown_file.with_added(markdown_file.with_added(markdown_file.NEW_FILE, text), "next")

    assert [instruction.text for instruction in markdown_file.instructions(markdown)] == [text, "next"]
