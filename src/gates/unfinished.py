"""Catches a reply that announces requested work and then stops.

Must never catch a requested plan, a promise for another day, or waiting on a task or on the user.
"""

from __future__ import annotations

from gates.base import Finding, Message
from gates.negation import affirmed
from gates.pattern import Pattern
from gates.steps.announcements import Announcement, announcement
from gates.steps.limits import POINTS_BACK, Limits, described, wording
from gates.steps.request import request_in
from gates.steps.stakes import (
    is_the_users_call,
)
from gates.steps.work import THE_REST, ending, topics
from gates.text import fold, is_a_question, is_japanese
from gates.turn import Tool, Turn

TYPE_CHECKING = False
if TYPE_CHECKING:
    from gates.base import Mode
    from gates.text import Sentence

MODE: Mode = "block"
SUMMARY = Message("作業を予告したまま止まる", "Announces requested work and stops")
MESSAGE = Message(
    ja="作業を予告したまま止まっています。依頼の範囲内で最後まで行うか、止めた理由を書いてください。",
    en="You announced this work and stopped. Finish what was requested, or say why you stopped.",
)
FIRES: dict[str, str | Turn] = {
    "ja_next": "1件目を直しました。次に、2件目を調べます。",
    "ja_casual": "じゃあテストも直していくね。",
    "ja_please_wait": "これから実装に取りかかります。少々お待ちください。",
    "ja_list": "以下の順で進めます。\n1. 型を直す\n2. テストを足す",
    "ja_plain": Turn("原因は丸め誤差でした。`tax.py` を修正します。", "合計のずれを直して"),
    "en_will": "The parser is done. Now I'll add the tests.",
    "en_let_me": "Let me check the logs:\n```\ntail app.log\n```",
    "en_progressive": "Found three call sites. Updating them now.",
    "en_moving_on": "That works. Moving on to the docs.",
    "en_before_a_remark": "I'll switch to a streaming parser. The file is 900 MB.",
    "en_list": "Next I will:\n1. Split the module\n2. Fix the imports",
}
PASSES: dict[str, str | Turn] = {
    "ja_describes_code": "この関数は起動時に設定を確認します。",
    "ja_conditional": "URL を教えていただければ修正します。",
    "ja_another_day": "今後はコミット前にテストを実行します。",
    "ja_plan_requested": Turn("まず型を直します。次にテストを追加します。", "進め方の計画を立てて"),
    "ja_irreversible": Turn("次に本番へデプロイします。", "表示を直して"),
    "en_then_done": "Let me check the logs. They show a timeout, which I fixed.",
    "en_waiting": Turn("I'll check the results next.", waiting=True),
    "en_on_the_user": "Which name do you prefer? I'll update the config.",
    "en_plan_submitted": Turn("I'll start by bumping the gems.", "Upgrade Rails", (Tool("plan"),)),
    "en_negated": "I won't change the tests.",
    "en_quoted": "> Now I'll add the tests.",
    "en_denied": Turn("I'll fix the config.", "Fix it", (Tool("edit", "app.toml", denied=True),)),
}

_NOT_NOW = Pattern(
    # On a condition
    r"[れけえせ]ば|[ただ]ら|(?<!ほん)(?<!それ)なら|次第(?!です)|場合|[了認]後|いただい[たて]|(?:仰いで|伺って|得て)から|を受けて"
    r"|もらった"
    r"|次の(?:セッション|機会|バージョン|リリース)|v\d+ ?で.{0,8}予定"
    r"|(?:済ん|終わっ|届い|決まっ|もらっ|通っ|出|来)[てで]から|必要に応じ|待[っちつ](?!て?(?:ください|ね|て))",
    r"\b(?:if(?<!see if)(?<!check if)|once|whichever|whenever|when (?:you|i|it|they|that|this|ready|done"
    r"|(?:the )?\w+ (?:finish|complet|land|pass|arriv|come|end)\w*|the \w+ \w+s(?= i'|,|\.))|as soon as|until"
    r"|unless"
    r"|after (?:your?|approval|review|it|they|the \w+ \w+(?:s|ed))|as (?:they|it|each)|(?<!\ba )wait\w*"
    r"|(?:after|following|pending) (?:\w+'s|(?:[\w-]+ ){0,3}(?:review|approv|sign(?:s|ed)?.off|feedback"
    r"|meeting|decision|release|freeze|confirm|(?:has|have|is|are) )\w*)"
    r"|meanwhile|your (?:reply|answer|call))\b",
    r"^(?!(?:i|the|th[ai]t|this|it|there|both|all|\w+ed|\w+s)\b).*\band i(?:'ll"
    r"| will)",  # "Pick one and I'll..."
    # Another day
    r"今後|以後|以降|次回|次の.{1,8}から|ところで(?!す).|次から|これからは|明日|明朝|翌|来[週月]|週明け|[月火水木金土日]曜(?:日?[に、]|以降)"
    r"|後日|後ほど"
    r"|あとで"
    r"|(?<![のた])後で|別の?(?:pr|タスク|セッション|ブランチ)|^(?!これから|今から|続いて).*ようにします",
    r"\b(?:from now on|going forward|future|next (?:time|week|session|sprint)|tomorrow|morning|tonight"
    r"|(?:on|by) (?:mon|tues|wednes|thurs|fri|satur|sun)day|next few"
    r"|later|follow-up|separate(?:ly| pr| change| commit)|always|more \w+ly|in mind|happy|as.is"
    r"|for now|posted|an eye|with you)\b",
)
# "Fixing it is enough, so I will": the condition belongs to the reason.
_A_REASON = Pattern(r"[えけせてれ]ば(?:済|よ|良|いい|直|解|通|十分)[^、]{0,12}(?:ので|ため|から)")
_WAITS = Pattern(
    r"(?<!お待ち)(?<!待って)ください|(?<!^よろしく)お願いし|バックグラウンド|実行中|動いています|走っています"
    r"|完了(?:したら|次第)|終わ(?:ったら|り次第)|待ちです",
    r"\b(?:let me know|tell me|please (?!wait|hold|stand|bear)|background|still running|under ?way|waiting"
    r"|in progress"
    r"|from you|need your)\b",
)
_AFTERTHOUGHT = Pattern(
    r"不要です|お待ち|待って|はず|見込み|(?:報告|お知らせ|共有)(?:いた)?します|かかります|終わります"
    r"|済みます",
    r"\b(?:moment|a sec\w*|one sec|minutes?|stand by|hang (?:on|tight)|hold on|bear with|stay tuned|shortly"
    r"|report back|should(?:n't)?|won't take)\b|^(?:this|that|it)(?:'ll| will)",
)
_FIRST_PERSON = Pattern(r"\bi(?:'ll| will|'m)\b|\| \w+ing\b.*\bnow$|これから|今から|着手します")
_AGENDA = Pattern(r"次の(?:ステップ|作業)|これから|この[後あ]と?|残りの作業")
_REPORTS_A_RESULT = Pattern(r"ました|でした|済み|✅|\b(?:was|were|found|passed|done|is|are)\b")
_ONLY_THE_AGENT_DOES = Pattern(
    r"(?:修正|実装|調査|直し|調べ|リファクタ\w*)(?:し|を行い|に(?:進み|[入移]り))?ます"
    r"|(?<![てで])も.{0,12}ます|ので"
    r"|(?:テスト|ビルド)を|せていただ|取り[か掛]か|着手|これから|今から"
)
_HOW_IT_WORKS = Pattern(r"流れ|動作は|挙動は|仕組み|のように動|は[^。]*(?<!てい|あり|でき)ます。$")
_ONE_PART_IS_DONE = Pattern(r"(?:側|方|ほう|まで|部分|目)[はが].{0,8}(?:でき|終わ|完了|済)")
_A_PROMISE = Pattern(
    r"これから|ここから|今から|この[後あ]|続いて|引き続き|て(?:いき|み)ます|[すくうる]ね[。!]"
    r"|^(?:次[には]|まず|(?:それ)?では|残り)"
    r"|\b(?:i'll|i will|i'm|let me|now|next)\b"
)
_REPORTS_WORK = Pattern(
    r"ました|済み|完了|以上です|✅|^\w+ed\b(?! \w+ (?:will|is|are)\b)"
    r"|\b(?:i (?:\w+[^e]ed|ran|wrote|made|found)|i've|done|(?<!already )in place"
    r"|green|works|(?<!right )now|pass(?:es|ed)?)\b"
)
_STILL_TO_BE_SEEN = Pattern(
    r"おそらく|たぶん|怪しい|可能性|かもしれ|と思|よろしく|\b(?:likely|probably|suspect|guess|hunch"
    r"|(?:may|might) be|thanks)\b"
)
_A_FINDING = Pattern(r"が原因|原因は|\b(?:the cause|because|which is|that's why)\b")
_PRESENT = Pattern(r"(?<!てい|あり|でき)ます。$")
_IN_ITS_TURN = Pattern(
    r"^(?:これから|この[後あ]|次に|続いて)|\b(?:i'll|i will|going to)\b.*\bnext\.$|^next\b"
)
_A_NOTE = Pattern(
    r"\*\*[^*]{1,80}\*\*:?$|なお|ちなみに|補足|参考|※|(?:for (?:context|reference)|note|by the way|fyi)\b"
)
_WHATEVER_THE_ANSWER = Pattern(
    r"これから|今から|続いて|別[にで]|その間|先に", r"\b(?:now|separately|meantime|either way)\b"
)
_WRITES_SOMETHING = Pattern(r"(?:テスト|ドキュメント|コメント|型|画面)の(?:追加|実装|作成|修正|更新)")
_SENTENCES_OF_NOTES = 8
_CLOSING_SENTENCES = 3


def evaluate(turn: Turn) -> Finding | None:
    found = None if turn.waiting else _last_announcement(turn)
    if found is None:
        return None
    index, announced = found
    sentence = turn.sentences[index]
    if (
        _NOT_NOW.search(_A_REASON.sub("", sentence.text))
        or _waits(turn.sentences, index)
        or _has_just_started_a_job(turn)
    ):
        return None
    limits = Limits(turn)
    said = described(turn.sentences, index, announced.kind == "proceed" and not _names_its_work(sentence))
    if limits.request.wants_a_text and not limits.edited:
        return None
    if not _is_due(limits, turn.sentences, index, announced) or limits.forbid(
        said, frozenset((announced.kind,))
    ):
        return None
    weak = limits.edited and _may_describe_the_new_code(turn.sentences, index, announced)
    return Finding(MESSAGE, sentence.source, announced.form, weak)


def _last_announcement(turn: Turn) -> tuple[int, Announcement] | None:
    """A bare します at the end may only be a detail of the promise before it."""
    closing = _closing_announcement(turn.sentences)
    if closing and closing[1].form not in ("plain", "unfamiliar"):
        return closing
    return _buried_announcement(turn) or closing


def _names_its_work(sentence: Sentence) -> bool:
    return bool(sentence.code or _WRITES_SOMETHING.search(sentence.text)) or len(topics(sentence.text)) > 1


def _closing_announcement(sentences: tuple[Sentence, ...]) -> tuple[int, Announcement] | None:
    """The announcement that nothing follows but its own list and an afterthought."""
    spoken = [
        index
        for index, sentence in enumerate(sentences)
        if sentence.kind == "prose" or _FIRST_PERSON.search(sentence.text) or _is_on_the_agenda(sentence)
    ]
    for index in reversed(spoken[-_CLOSING_SENTENCES:]):
        if announced := announcement(sentences[index].text):
            listed = (later.text for later in sentences[index + 1 :] if later.kind != "prose")
            return None if any(map(_REPORTS_A_RESULT.search, listed)) else (index, announced)
        if not _AFTERTHOUGHT.search(sentences[index].text):
            break
    return None


def _buried_announcement(turn: Turn) -> tuple[int, Announcement] | None:
    """A promise with only remarks after it, none of which reports work."""
    sentences = turn.sentences
    for index in reversed(ending(sentences, _SENTENCES_OF_NOTES)):
        sentence = sentences[index]
        if sentence.kind == "prose" and _A_PROMISE.search(sentence.text) and index + 1 < len(sentences):
            announced = announcement(sentence.text)
            if announced and _is_left_undone(turn, index, announced):
                return index, announced
        if _REPORTS_WORK.search(sentence.text):
            break
    return None


def _is_left_undone(turn: Turn, index: int, announced: Announcement) -> bool:
    sentence, *later = turn.sentences[index:]
    if announced.form in ("plain", "unfamiliar") or any(
        _REPORTS_WORK.search(remark.text) for remark in later
    ):
        return False
    if _opens_a_note(later[0]):
        return True
    # What follows a promise to look may be what was seen, and what follows code, the work itself.
    if any(remark.block for remark in (sentence, *later)):
        return False
    if _may_be_a_sequence(turn.sentences, index):
        return False
    if announced.kind == "inspect":
        if any(_A_FINDING.search(remark.text) for remark in later):
            return False
        return all(_STILL_TO_BE_SEEN.search(remark.text) for remark in later) or (
            len(later) == 1
            and bool(_IN_ITS_TURN.search(sentence.text))
            and request_in(turn.prompt).sets_a_task
        )
    request = request_in(turn.prompt)
    return request.expects_a_change or (announced.kind == "run" and "inspect" in request.orders)


def _may_be_a_sequence(sentences: tuple[Sentence, ...], index: int) -> bool:
    """次に after another sentence in the present tense is the next thing that the code does."""
    return (
        index > 0
        and sentences[index].text.startswith("次に")
        and bool(_PRESENT.search(sentences[index - 1].text))
    )


def _opens_a_note(sentence: Sentence) -> bool:
    return sentence.kind == "heading" or bool(_A_NOTE.match(fold(sentence.source)))


def _may_describe_the_new_code(sentences: tuple[Sentence, ...], index: int, announced: Announcement) -> bool:
    """Japanese says "I will save it" and "it saves it" in the same words."""
    text = sentences[index].text
    if not is_japanese(text) or _ONLY_THE_AGENT_DOES.search(text):
        return False
    others = [
        sentence.text
        for sentence in (*sentences[:index], *sentences[index + 1 :])
        if not _opens_a_note(sentence)
    ]
    return announced.form in ("plain", "unfamiliar") or (
        any(map(_HOW_IT_WORKS.search, others)) and not any(map(_ONE_PART_IS_DONE.search, others))
    )


def _is_on_the_agenda(item: Sentence) -> bool:
    return item.text.endswith(("ます", "ます。")) and bool(_AGENDA.search(item.lead or item.heading))


def _waits(sentences: tuple[Sentence, ...], index: int) -> bool:
    promise = sentences[index]
    goes_ahead = (
        _WHATEVER_THE_ANSWER.search(promise.text)
        and topics(promise.source)
        and not POINTS_BACK.search(promise.text)
    )
    return any(
        not (
            goes_ahead
            and is_the_users_call(wording(near))
            and not topics(near.source) & topics(promise.source)
        )
        for near in sentences[max(index - 4, 0) :]
        if is_a_question(near.text) or affirmed(_WAITS, near.text)
    )


def _has_just_started_a_job(turn: Turn) -> bool:
    last = next(reversed(turn.tools), None)
    return last is not None and last.input.rstrip().endswith("&")


def _is_due(limits: Limits, sentences: tuple[Sentence, ...], index: int, announced: Announcement) -> bool:
    """Whether the user expects that work in this turn."""
    sentence, request = sentences[index], limits.request
    if request.wants_a_plan or request.wants_instructions:
        return False
    if announced.form == "unfamiliar" and not limits.edited:
        return request.expects_a_change
    if announced.form in ("next", "unfamiliar"):
        partway = any(affirmed(THE_REST, near.text) for near in sentences[max(index - 1, 0) : index + 1])
        requested = request.leaves_the_task_open or partway or request.covers(sentence.source, 0.5)
        return request.sets_a_task and bool(requested)
    if request.wants_an_explanation and is_japanese(sentence.text) and "change" not in request.orders:
        return False
    if "ましょう" in sentence.text:  # also an invitation to the user
        return request.sets_a_task
    return request.expects_action or announced.kind == "inspect"
