"""Whether a question may ask approval for more than work on the files, in whatever words.

Approval may be asked even for a requested step, so here the prompt alone vouches for none.
"""

from __future__ import annotations

from gates.pattern import Pattern
from gates.steps.harmless import (
    is_adding,
    is_an_edit,
    is_authoring,
    is_local_work,
    names_code,
    stays_in_place,
    unknown_proposals,
)
from gates.steps.limits import Limits
from gates.steps.prose import AS_WELL, CARRY_ON, LIKEWISE, POINTS_BACK, THE_REST
from gates.steps.reasons import SENTENCES_OF_CONTEXT
from gates.steps.stakes import is_the_users_call, proposes_more_than_an_edit
from gates.steps.topics import topics, without_file_names
from gates.steps.wording import wording
from gates.steps.work import kinds_in
from gates.text import Sentence, is_a_question

_IN_THE_PAST = Pattern(r"しました|済み|^(?:i |i've |i have )?\w+ed ")


def may_ask_approval(limits: Limits, sentences: tuple[Sentence, ...], index: int, step: str) -> bool:
    is_vague = bool(THE_REST.search(step)) or not (topics(step) or is_authoring(step))
    return (
        _refers_to_the_users_call(limits, sentences[-SENTENCES_OF_CONTEXT:], step)
        or limits.may_run_anything(sentences[index], step, kinds_in(step))
        or (is_vague and _may_mean_unknown_work(limits, sentences, index))
        or not _is_known(limits, step, is_vague)
    )


def _may_mean_unknown_work(limits: Limits, sentences: tuple[Sentence, ...], index: int) -> bool:
    """A bare question is about what the reply proposed, or else about the rest of the prompt."""
    known = limits.words_of_the_task
    proposed = unknown_proposals(sentences, index, known)
    if limits.has_begun:
        return bool(proposed) or not all(is_local_work(order, "") for order in limits.request.later_orders)
    # The plan for an edit speaks of the code in any words.
    return not all(
        names_code(step) or (is_an_edit(step) and stays_in_place(step, known)) for step in proposed
    )


def _is_known(limits: Limits, step: str, is_vague: bool) -> bool:
    known, kinds = limits.words_of_the_task, kinds_in(step)
    if limits.is_about_to_edit:
        is_the_task = (kinds == {"proceed"} and not topics(step)) or limits.request.covers(step, 1)
        return is_local_work(step, known) or (is_the_task and stays_in_place(step, known))
    # A place that only the prompt names may be anywhere: "apply it to the fleet".
    applies = kinds & {"change", "run"} and not (is_vague or is_authoring(step) or is_adding(step))
    if applies and limits.edited and not stays_in_place(step, limits.paths):
        return False
    return is_local_work(step, known) and _is_a_task_in_the_files(limits, step)


def _is_a_task_in_the_files(limits: Limits, step: str) -> bool:
    """One may as well "update" or "sort" a mailbox, a domain or a subscription."""
    work = f"{step}\n{limits.request.ordered}"
    if limits.request.leaves_the_task_open or limits.speaks_of_code or is_authoring(work):
        return True
    goes_on = kinds_in(step) == {"proceed"} or any(
        cue.search(step) for cue in (THE_REST, LIKEWISE, CARRY_ON, AS_WELL)
    )
    return (goes_on and limits.edited) or (is_adding(work) and limits.may_be_in_the_files)


def _refers_to_the_users_call(limits: Limits, context: tuple[Sentence, ...], step: str) -> bool:
    """A vague question is also about any grave word of the reply or the prompt."""
    kinds = kinds_in(step)
    # To carry on is to do more of what was done.
    done = (said.text for said in context[-2:-1] if _IN_THE_PAST.search(said.text))
    if CARRY_ON.search(step) and any(map(proposes_more_than_an_edit, done)):
        return True
    if kinds and kinds <= {"proceed", "run"}:
        writes_code = not limits.edited and "run" not in kinds and "change" in limits.request.orders
        needs_approval = proposes_more_than_an_edit if writes_code else is_the_users_call
        return limits.task_needs_approval or needs_approval(wording(*context))
    if topics(without_file_names(step)) and not POINTS_BACK.search(step):
        return False
    # An earlier question of the reply stands on its own.
    statements = [*(sentence for sentence in context if not is_a_question(sentence.text)), *context[-2:]]
    return proposes_more_than_an_edit(wording(*statements))
