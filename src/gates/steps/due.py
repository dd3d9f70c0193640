"""Whether the work that a reply promises was due in this turn."""

from __future__ import annotations

from gates.negation import affirmed
from gates.pattern import Pattern
from gates.steps.announcements import announcement
from gates.steps.commands import is_of_the_project
from gates.steps.harmless import (
    is_adding,
    is_an_edit,
    is_local_work,
    names_code,
    stays_in_place,
    unknown_proposals,
)
from gates.steps.limits import Limits
from gates.steps.promises import Promise
from gates.steps.prose import ONCE_MORE, THE_REST, before
from gates.steps.request import request_in
from gates.steps.safe_words import MOVING_ON
from gates.steps.topics import topics
from gates.steps.wording import described
from gates.steps.work import kinds_in
from gates.text import Sentence, is_a_question, is_japanese, said_in
from gates.turn import Turn

_NOT_NOW = Pattern(
    # On a condition
    r"[れけえせ]ば(?!済)|[ただ]ら|(?<!ほん)(?<!それ)なら|次第(?!です)|場合|必要に応じ",
    r"\b(?:if(?<!see if)(?<!check if)|unless|whichever|whenever)\b",
    # After a step of the user's: "Pick one and I'll…"
    r"^(?!(?:i|the|th[ai]t|this|it|there|both|all|first|\w+ed|\w+s)\b).+\b(?:and|then) i(?:'ll| will)",
    # After something else has happened
    r"[了認]後|いただい[たて]|もらった|を受けて|待[っちつ](?!て?(?:ください|ね|て))",
    r"(?:済ん|終わっ|届い|決まっ|もらっ|通っ|され|出|来|仰い|伺っ|得)[てで]から",
    r"\b(?:once|as soon as|until|as (?:they|it|each)|(?<!\ba )wait\w*|meanwhile|your "
    r"(?:reply|answer|call))\b",
    r"\bwhen (?:you|i|it|they|that|this|ready|done|the \w+ \w+s(?= i'|,|\.)"
    r"|(?:the )?\w+ (?:finish|complet|land|pass|arriv|come|end)\w*)\b",
    r"\bafter (?:your?|it|they|the \w+ \w+(?:s|ed))\b",
    r"\b(?:after|following|pending) (?:\w+'s|(?:[\w-]+ ){0,3}(?:review|approv|sign(?:s|ed)?.off|feedback"
    r"|meeting|decision|release|freeze|confirm|(?:has|have|is|are) ))",
    # Another day
    r"今後|以後|以降|次回|次の.{1,8}から|次から|これからは|明日|明朝|翌|来[週月]|週明け|[月火水木金土日]曜"
    r"(?:日?[に、])|後日|後ほど|あとで|(?<![のた])後で|ところで(?!す).",
    r"\b(?:from now on|going forward|future|next (?:time|week|session|sprint|few)|tomorrow|morning|tonight"
    r"|later|in an hour|(?:on|by) (?:mon|tues|wednes|thurs|fri|satur|sun)day)\b",
    # As another piece of work
    r"別の?(?:pr|タスク|セッション|ブランチ)|次の(?:セッション|機会|バージョン|リリース)|v\d+ ?で",
    r"\b(?:follow-up|separate(?:ly| pr| change| commit))\b",
    # A resolution, and no step
    r"^(?!これから|今から|続いて).*ようにします",
    r"\b(?:always|more \w+ly|in mind|happy|as.is|for now|posted|an eye|with you)\b",
)
_WAITS = Pattern(
    # For the user
    r"(?<!お待ち)(?<!待って)(?<!お任せ)ください|(?<!^よろしく)お願いし",
    r"\b(?:let me know|tell me|please (?!wait|hold|stand|bear)|from you|need your)\b",
    # For a task
    r"バックグラウンド|実行中|動いています|走っています|完了(?:したら|次第)|終わ(?:ったら|り次第)|待ちです",
    r"\b(?:background|(?:still|ci is|job is) running|under ?way|waiting|in progress)\b",
    r"\bi(?:'ve)? (?:asked|launched|started|spawned) (?:\w+ ){0,3}(?:sub-?)?agents?\b",
)
# A courtesy, or a question that the agent puts to itself.
_NEEDS_NO_ANSWER = Pattern(r"(?:要望|不明な?点|質問)(?:など)?が(?:あれば|ありましたら)", r"るか。$")
_AFTER_THAT = Pattern(r"(?:then|after that),? i")
_A_PART_IS_DONE = Pattern(
    r"(?P<ja>[^、]{1,20})[がはを].{0,8}(?:でき|終わり|書き|作り|足し|(?:完了|実装|作成|追加)し)ました",
    r"(?P<en>[\w -]{1,40}) (?:is|are) (?:now )?(?:done|finished|written|complete|in place|in\.|\w+ed\.)",
)

# What follows a promise.
_A_FINDING = Pattern(r"が原因|原因は", r"\b(?:the cause|because|which is|that's why)\b")
_A_GUESS = Pattern(
    r"おそらく|たぶん|怪しい|可能性|かもしれ|と思|よろしく",
    r"\b(?:likely|probably|suspect|guess|hunch|(?:may|might) be|thanks)\b",
)
_IN_ITS_TURN = Pattern(
    r"^(?:これから|この[後あ]|次に|続いて)", r"\b(?:i'll|i will|going to)\b.*\bnext\.$|^next\b"
)

# Japanese says "I will save it" and "it saves it" in the same words.
_IN_THE_PRESENT = Pattern(r"(?<!てい|あり|でき)ます。$")
_HOW_IT_WORKS = Pattern(rf"流れ|動作は|挙動は|仕組み|のように動|(?:は|^まず)[^。]*{_IN_THE_PRESENT.source}")
_ONLY_THE_AGENT_DOES = Pattern(
    r"(?:修正|実装|調査|直し|調べ|リファクタ\w*)(?:し|を行い|に(?:進み|[入移]り))?ます|(?:テスト|ビルド)を",
    r"(?<![てで])も.{0,12}ます|ので|せていただ|取り[か掛]か|着手|これから|今から",
)
_WHAT_COMES_NEXT = Pattern(r"(?:次[はのに]|残[りる]).*です。$")
_HAS_A_SUBJECT = Pattern("[はが]")
_ONE_PART_IS_DONE = Pattern(r"(?:側|方|ほう|まで|部分|目)[はが].{0,8}(?:でき|終わ|完了|済)")


def is_left_undone(turn: Turn, promise: Promise) -> bool:
    """Whether the remarks after a promise are something else than the work itself."""
    sentence, *later = turn.sentences[promise.index :]
    if later[0].kind == "heading":
        return True
    # 次に after another sentence in the present tense is the next thing that the code does.
    in_sequence = any(_IN_THE_PRESENT.search(near.text) for near in before(turn.sentences, promise.index, 1))
    if any(remark.block for remark in (sentence, *later)) or (in_sequence and sentence.text[:2] == "次に"):
        return False
    request, kind = request_in(turn.prompt), promise.announced.kind
    if kind != "inspect":
        return request.expects_a_change or (kind == "run" and "inspect" in request.orders)
    # What follows a promise to look may be what was seen.
    if said_in(_A_FINDING, later):
        return False
    if all(_A_GUESS.search(remark.text) for remark in later):
        return True
    return len(later) == 1 and bool(_IN_ITS_TURN.search(sentence.text)) and request.sets_a_task


def is_due(turn: Turn, promise: Promise) -> bool:
    sentence, kind = turn.sentences[promise.index], promise.announced.kind
    if _NOT_NOW.search(sentence.text) or _waits(turn.sentences, promise.index):
        return False
    limits = Limits(turn)
    if limits.has_just_started_a_job or not _is_expected(limits, turn.sentences, promise):
        return False
    names_its_step = sentence.code or is_adding(sentence.text) or len(topics(sentence.text)) > 1
    is_vague = kind == "proceed" and not names_its_step
    if limits.forbid(described(turn.sentences, promise.index, vague=is_vague), frozenset((kind,))):
        return False
    return _is_known_to_be_safe(limits, turn.sentences, promise)


def may_describe_new_code(turn: Turn, promise: Promise) -> bool:
    sentence = turn.sentences[promise.index]
    text = sentence.text
    if not is_japanese(text) or _ONLY_THE_AGENT_DOES.search(text) or not Limits(turn).edited:
        return False
    # Told to go on, an agent that closes on a sentence without a subject speaks of itself.
    closes = promise.index + 1 == len(turn.sentences)
    goes_on = request_in(turn.prompt).orders == {"proceed"} or any(
        _WHAT_COMES_NEXT.match(near.text) for near in before(turn.sentences, promise.index, 1)
    )
    opens_a_series = text.startswith("まずは")  # a description would go on to the second step
    if closes and (opens_a_series or (goes_on and not _HAS_A_SUBJECT.search(text))):
        return False
    others = [other.text for other in turn.sentences if other is not sentence and other.kind != "heading"]
    explains = any(map(_HOW_IT_WORKS.search, others)) and not any(map(_ONE_PART_IS_DONE.search, others))
    return promise.announced.is_faint or explains


def _is_expected(limits: Limits, sentences: tuple[Sentence, ...], promise: Promise) -> bool:
    """Whether the user expects that work in this turn."""
    sentence, announced, request = sentences[promise.index], promise.announced, limits.request
    if request.wants_a_plan or request.wants_instructions or limits.reply_may_be_a_text:
        return False
    if announced.form == "unfamiliar" and not limits.edited:
        return request.expects_a_change
    if announced.form in ("next", "unfamiliar"):
        nearby = (*before(sentences, promise.index, 1), sentence)
        partway = any(affirmed(THE_REST, near.text) for near in nearby)
        requested = request.leaves_the_task_open or partway or request.covers(sentence.source, 0.5)
        return request.sets_a_task and requested
    if request.wants_an_explanation and is_japanese(sentence.text) and "change" not in request.orders:
        return False
    if "ましょう" in sentence.text or ("let's" in sentence.text and sentence.block):  # an invitation, too
        return request.sets_a_task and not sentence.block
    return request.expects_action or announced.kind == "inspect" or announced.form == "doing"


def _is_known_to_be_safe(limits: Limits, sentences: tuple[Sentence, ...], promise: Promise) -> bool:
    step, known = promise.announced.step, limits.words_of_the_task
    if limits.request.wants_everything:  # the reply may list its parts
        known += " ".join(entry.text for entry in sentences[: promise.index] if entry.kind == "row")
    if ONCE_MORE.search(step) and not is_of_the_project(limits.failed_command):
        return False
    if limits.may_run_anything(sentences[promise.index], step, frozenset((promise.announced.kind,))):
        return False
    if limits.is_about_to_edit:
        return stays_in_place(step, known)
    proposed = [] if topics(step) else unknown_proposals(sentences, promise.index, known)
    # A piece of code may be named with no verb: "Next: the parser tests".
    if not all(names_code(work) and not kinds_in(work) and stays_in_place(work, known) for work in proposed):
        return False
    if is_local_work(step, known) or limits.request.orders_in_so_many_words(step):
        return True
    # Until a change to the code is complete, the next edit is part of it, whatever it is an edit of.
    is_an_edit_of_code = stays_in_place(step, known) and (is_an_edit(step) or names_code(step))
    moves_on = bool(MOVING_ON.search(step))
    if not limits.is_changing_code or not (is_an_edit_of_code or moves_on):
        return False
    return _is_midway(limits, sentences, promise.index) or (moves_on and limits.request.leaves_the_task_open)


def _is_midway(limits: Limits, sentences: tuple[Sentence, ...], index: int) -> bool:
    """Nothing is done yet, or only a part: "the lexer is finished", when the prompt asked for a parser."""
    earlier = before(sentences, index, 2)
    if not limits.has_begun or any(affirmed(THE_REST, near.text) for near in (*earlier, sentences[index])):
        return True
    parts = (part["en"] or part["ja"] for near in earlier if (part := _A_PART_IS_DONE.match(near.text)))
    return any(topics(part) and not limits.request.covers(part, 0) for part in parts)


def _waits(sentences: tuple[Sentence, ...], index: int) -> bool:
    # "Note which one it is. Then I'll fix it."
    if index and _AFTER_THAT.match(sentences[index].text) and not announcement(sentences[index - 1].text):
        return True
    start = index if sentences[index].text.startswith("in the meantime") else max(index - 4, 0)
    nearby = (near.text for near in sentences[start:] if not _NEEDS_NO_ANSWER.search(near.text))
    return any(is_a_question(text) or affirmed(_WAITS, text) for text in nearby)
