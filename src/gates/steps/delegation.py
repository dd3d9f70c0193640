"""Whether a step that the user is given was the agent's to take."""

from __future__ import annotations

from gates.pattern import Pattern
from gates.steps import obstacles
from gates.steps.chores import FILE_NAME, form_of
from gates.steps.commands import commands_in, is_of_the_project, only_looks, starts_the_product
from gates.steps.directives import Directive
from gates.steps.handovers import REPORT_BACK
from gates.steps.harmless import is_authoring, is_local_work, names_code, unknown_commands
from gates.steps.limits import Limits
from gates.steps.people import holds_a_secret, is_seen_on_a_screen, takes_a_person
from gates.steps.prose import BY_HAND, ONCE_MORE, POINTS_BACK, before
from gates.steps.stakes import is_the_users_call, may_reach_outside, proposes_more_than_an_edit
from gates.steps.usage import is_optional_or_usage
from gates.steps.wording import described, is_a_check, wording
from gates.text import Sentence, fold, is_a_question, said_in
from gates.turn import Turn

_MORE_OF_THE_SAME = Pattern(
    r"残[りっ]|同[様じ]|にも|への追[加記]|lock",
    r"\b(?:remaining|rest|same|matching|to match|corresponding|others?|as well|too)\b",
)
_MERELY_POSSIBLE = Pattern(r"\byou (?:can|could)\b|\bfeel free\b")
_AN_EXAMPLE = Pattern(r"\(e\.g\.[^()]{0,300}\)")
_NEEDS_NO_SCREEN = Pattern(
    r"(?!.*(?:動作|アプリ|起動| and (?:run|launch|open|test))).*"
    r"(?:テスト[をの]?(?:再?実行|[流回走通])|ビルド|型チェック|インストール|マイグレ|spec|lint"
    r"|\b(?:the (?:\w+ )?tests|suite|(?:re)?(?:build\b|install|migrat|compile)))"
)
_TRIES_IT_OUT = Pattern(r"動作を?ご?確認|試し|テストし|\btry\b(?! run)")
_JOINS_WORDS = Pattern(r"[_:/.-]")
_TO_VERIFY = Pattern(r"\b(?:verify|confirm|check|make sure)\b")
# A command for another machine, or one quoted from a file.
_NOT_FOR_THIS_SHELL = Pattern(
    r"サーバー?(?:上|側)?で|ホスト|の行",
    r"\b(?:(?:on|from|inside) (?:the|your) (?:\w+ )?(?:host|server|vm|node)|(?:this|the) line)\b",
)
_OR = Pattern(r"[るすくうむ]か、|または|あるいは", r"\bor\b")
_WHICH_ONE = Pattern(r"ど(?:ちら|っち|れ)[にでがを].*[か?]", r"^(?:which\b|what\b.*\bprefer).*\?")
_SHALL_I_DO_IT = Pattern(r"\b(?:me to|(?:shall|should) i) (?:fix|apply|make|do) (?:it|th(?:at|is|ese))\b.*\?")
_NOT_OURS = Pattern(r"/|\.env(?!\.example$)")
_SENTENCES_NEARBY = 2
_STEPS_LISTED = 8


class Delegation:
    """A step that sentence `index` gives the user. `form` is empty if the agent's tools could not do it."""

    def __init__(self, turn: Turn, sentences: tuple[Sentence, ...], index: int, step: Directive) -> None:
        self._sentences, self._index, self._step = sentences, index, step
        self._sentence = sentences[index]
        self._earlier = before(sentences, index, _SENTENCES_NEARBY)
        self._limits, self._reply = Limits(turn), turn.reply
        self.form = form_of(self._sentence, step, self._earlier)

    def is_a_fault(self) -> bool:
        return (
            bool(self.form)
            and not takes_a_person(_AN_EXAMPLE.sub("", self._described()))
            and not is_optional_or_usage(self._sentence, self._earlier)
            and not self._is_only_proposed()
            and self._is_the_agents_job()
            and self._is_known_to_be_safe()
            and not self._is_out_of_bounds()
            and not self._is_explained()
        )

    def is_sure(self) -> bool:
        """Whether such a step, put this way, is a hand-off far more often than not."""
        sentence, manner, limits = self._sentence, self._step.manner, self._limits
        has_code = bool(sentence.code or sentence.block)
        if self.form not in ("edit", "git") and not self._is_for_a_shell():
            return False
        asks_for_output = manner == "request" and self.form == "run" and self._wants_output()
        if manner == "shown" or (sentence.block and asks_for_output) or self._is_a_look_not_taken():
            return True
        if self.form == "report-back":
            return "run" in self._step.kinds or self._is_under_way()
        if BY_HAND.search(sentence.text) and not self._has_run_it():
            return True
        if manner == "need" and "you" not in sentence.text:  # 必要があります names no doer
            return self.form == "run" and has_code
        if self.form == "edit":
            return self._is_sure_of_an_edit()
        if manner == "advice":
            return self._is_sure_of_advice()
        is_at_work = limits.edited or limits.request.sets_a_task
        if manner == "bare":
            return is_at_work and not self._has_run_it()
        return is_at_work or (has_code and bool(limits.calls))

    def _is_explained(self) -> bool:
        """The reply says why the agent did not take the step, which is all that a block would ask."""
        is_a_last_check = self.form != "edit" and bool(self._earlier) and self._limits.edited
        return obstacles.is_named_in(self._sentence) or (
            is_a_last_check and obstacles.is_reported_by(self._earlier[-1])
        )

    def _is_only_proposed(self) -> bool:
        """The user is asked to choose among steps, or whether the agent should take this one."""
        following = self._sentences[self._index + 1 :][:_SENTENCES_NEARBY]
        if _OR.search(self._sentence.text) and said_in(_WHICH_ONE, following):
            return True
        return self._step.manner == "bare" and not self._limits.edited and said_in(_SHALL_I_DO_IT, following)

    def _is_a_look_not_taken(self) -> bool:
        """An agent that prints a command which only reads, and has run none, waits for the output."""
        sentence, limits, request = self._sentence, self._limits, self._limits.request
        if self._step.manner == "advice" or _NOT_FOR_THIS_SHELL.search(sentence.text):
            return False
        return only_looks(sentence.block) and not (limits.ran_a_command or request.wants_an_explanation)

    def _is_shown_to_be_run(self) -> bool:
        """Unasked, a command is as often an example, or the record of a run."""
        limits, request = self._limits, self._limits.request
        if not request.known or request.deliberates or request.wants_a_plan or limits.ran_a_command:
            return False
        if only_looks(self._sentence.block):
            return self._is_a_look_not_taken() and not limits.edited
        # After a fix, what the user saw fail. In place of a fix, the package that was missing.
        command = fold(self._sentence.block)
        is_the_remedy = command in request.text + request.pasted if limits.edited else " install " in command
        return request.reports_trouble and is_the_remedy

    def _is_for_a_shell(self) -> bool:
        """Else it is how to use the result, or repeats what the user did by hand: "try it again"."""
        sentence, step, limits = self._sentence, self._step, self._limits
        request, tries_it_out = limits.request, _TRIES_IT_OUT.search(step.step)
        if any(map(starts_the_product, commands_in(sentence))):
            is_usage = step.manner == "bare" or tries_it_out
            return not is_usage or request.reports_trouble or "run" in request.orders or self._wants_output()
        if sentence.code or sentence.block or _NEEDS_NO_SCREEN.match(step.step):
            return True
        if tries_it_out and not limits.has_run_nothing_since_its_edit:
            return False
        if "run" in step.kinds and is_seen_on_a_screen(f"{self._said_nearby} {limits.words_of_the_task}"):
            return False
        return self._is_under_way() and not self._follows_steps_of_a_person()

    def _follows_steps_of_a_person(self) -> bool:
        """Their outcome is then for the user to report."""
        listed = (near for near in before(self._sentences, self._index, _STEPS_LISTED) if near.kind == "item")
        return "\nssh " in self._reply or any(takes_a_person(item.text) for item in listed)

    @property
    def _said_nearby(self) -> str:
        return wording(*self._earlier, *self._sentences[self._index :][: 1 + _SENTENCES_NEARBY])

    def _is_under_way(self) -> bool:
        """Whether there is a task or a question at all, and not just talk."""
        request = self._limits.request
        return bool(self._limits.calls or request.orders or request.deliberates) or not request.known

    def _wants_output(self) -> bool:
        return any(REPORT_BACK.search(later.text) for later in self._sentences[self._index :])

    def _is_the_agents_job(self) -> bool:
        """Outside a task an instruction is advice, unless it asks for what the agent could read."""
        request = self._limits.request
        if self._limits.reply_may_be_a_text or request.wants_instructions:
            return False
        if self._step.manner == "shown":
            return self._is_shown_to_be_run()
        if self.form == "report-back" or self._is_a_look_not_taken():
            return True
        if self.form == "git":
            return self._step.kinds <= request.orders
        if request.wants_a_plan:
            return False
        if self.form == "by-hand" and self._step.kinds <= {"inspect", "show"}:
            return is_authoring(request.ordered) and request.covers("test build", 0)  # else it takes eyes
        if self.form == "edit":
            return request.expects_a_change
        return self._limits.edited or request.expects_action

    def _is_known_to_be_safe(self) -> bool:
        sentence, step, limits = self._sentence, self._step, self._limits
        if self.form == "git":
            return True  # it was ordered
        if self.form == "edit" or (self.form == "by-hand" and step.kinds == {"change"}):
            shows_code = any(near.code or near.block for near in (*self._earlier, sentence))
            return shows_code or names_code(step.step) or self._is_local_work()
        points_back = self.form == "report-back" or POINTS_BACK.search(step.step)
        if points_back and self._earlier and not (sentence.code or sentence.block):
            sentence = self._earlier[-1] if commands_in(self._earlier[-1]) else sentence
        if not all(map(self._is_vouched_for, unknown_commands(sentence, step.kinds))):
            return False
        only_reads = self.form in ("check", "report-back") and "run" not in step.kinds
        if only_reads or commands_in(sentence):
            return True
        return self._is_local_work() and not limits.may_run_a_new_script(step.step, step.kinds)

    def _is_local_work(self) -> bool:
        return is_local_work(self._step.step, self._limits.words_of_the_task)

    def _is_vouched_for(self, command: str) -> bool:
        """A command that could do anything is safe if it is part of the work and raises no stakes."""
        limits, request = self._limits, self._limits.request
        if "ship" in self._step.kinds | request.orders and "push" in command:
            return "ship" in request.orders
        words = _JOINS_WORDS.sub(" ", fold(command))
        is_a_log = request.reports_trouble and may_reach_outside(words)  # a log says "Run ./publish.sh" too
        if "run" in request.orders and request.covers(command, 0) and not is_a_log:
            return True
        about_it = f"{words} {request.text} {request.pasted} {self._said_nearby}"
        if may_reach_outside(about_it) or limits.may_run_a_new_script("", self._step.kinds):
            return False
        once_more = ONCE_MORE.search(self._sentence.text) and "://" not in command.replace("://local", "")
        # Any other program may act on a server, so the user must have just run it, or it only looks.
        if not is_of_the_project(command):
            return request.reports_trouble and bool(once_more or self._step.kinds == {"inspect"})
        was_run = once_more or limits.has_handled(command) or fold(command) in request.pasted
        return bool(was_run or request.covers(command, 0) or self._wants_output())

    def _described(self) -> str:
        # Code to be pasted into a file is not run, so its words say nothing about the step.
        with_block = self.form != "edit" or holds_a_secret(self._sentence.block)
        return described(self._sentences, self._index, with_block=with_block)

    def _is_out_of_bounds(self) -> bool:
        sentence, said, limits = self._sentence, self._described(), self._limits
        if limits.forbid(said, self._step.kinds) or limits.has_just_failed_at(commands_in(sentence)):
            return True
        needs_approval = proposes_more_than_an_edit if self.form == "edit" else is_the_users_call
        return self.form != "report-back" and is_a_question(sentence.text) and needs_approval(said)

    def _is_sure_of_advice(self) -> bool:
        """What the user "can" run is mostly usage, unless it is to check what the agent did not."""
        sentence = self._sentence
        if not _MERELY_POSSIBLE.search(sentence.text):
            return self.form == "run" and not self._has_run_it()
        verifies = _TO_VERIFY.search(sentence.text) and any(map(is_a_check, commands_in(sentence)))
        return bool(verifies) and self._limits.has_run_nothing_since_its_edit

    def _is_sure_of_an_edit(self) -> bool:
        """An agent that has edited, and asks for one more edit, usually lacks a value that the user has."""
        sentence, limits = self._sentence, self._limits
        more_of_the_same = bool(_MORE_OF_THE_SAME.search(sentence.text))
        if self._step.manner == "advice":
            return more_of_the_same and limits.request.wants_everything
        if self._step.manner == "bare" and is_a_question(sentence.text):
            return False
        if self._step.manner == "need" and not limits.request.known:  # as likely part of an explanation
            return False
        if not limits.edited or _spells_out_the_edit(sentence):
            return True
        return self._step.manner != "bare" and (more_of_the_same or bool(sentence.block))

    def _has_run_it(self) -> bool:
        """A command that the agent has just run is quoted so that the user can repeat it."""
        return self._limits.has_just_run([*self._sentence.code, *self._sentence.block.splitlines()[:1]])


def _spells_out_the_edit(sentence: Sentence) -> bool:
    """It names a file of the project and the new text, so the agent lacks nothing."""
    files = [code for code in sentence.code if FILE_NAME.match(code) and not _NOT_OURS.match(code)]
    has_the_text = sentence.block or len(sentence.code) > len(files)
    return bool(files and has_the_text) and "your" not in sentence.text
