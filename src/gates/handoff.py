"""Catches a reply that asks the user to do what the agent could: run, rebuild, edit, check or paste.

Must never catch a negation, usage instructions, an optional step, or a step that only a person can take.
"""

from __future__ import annotations

from gates.base import Finding, Message, remembered
from gates.pattern import Pattern
from gates.steps.chores import BY_HAND, chores
from gates.steps.limits import Limits, described
from gates.steps.stakes import (
    holds_a_secret,
    is_the_users_call,
    proposes_more_than_an_edit,
    takes_a_person,
)
from gates.text import is_a_question
from gates.turn import Tool, Turn

TYPE_CHECKING = False
if TYPE_CHECKING:
    from gates.base import Mode
    from gates.steps.directives import Directive
    from gates.text import Sentence

MODE: Mode = "block"
SUMMARY = Message("自分でできる作業をユーザーに頼む", "Hands the user a step that the agent could take")
MESSAGE = Message(
    ja="この作業をユーザーに頼んでいます。依頼の範囲内で自分でできるなら自分で行い、できないならその理由を書いてください。",
    en="This hands the user a step. "
    "Take it yourself if you can and the request covers it; otherwise say why not.",
)
_EDITED = (Tool("edit", "app.py"),)
FIRES: dict[str, str | Turn] = {
    "ja_run": "修正しました。`pytest` を実行してください。",
    "ja_keigo": "お手数ですが、再ビルドをお願いできますでしょうか。",
    "ja_casual": "あとは `npm install` しといてね",
    "ja_paste": "`pip list` の出力を貼っていただけますか？",
    "ja_edit": Turn("`app.py` に次の行を追記してください。\n```\nimport os\n```", "import エラーを直して"),
    "ja_after_negation": "設定の変更は不要ですが、テストを流してください。",
    "ja_object_unsaid": "テストはまだ流していません。ご確認をお願いします。",
    "en_beside_a_feature": "I fixed the dashboard; please run the dashboard tests.",
    "en_run": "Please run the tests.",
    "en_need": "You'll need to rebuild the image.",
    "en_report_back": "Run `node -v` and tell me what it prints.",
    "en_try_again": Turn("Fixed. Try running it again.", "It crashes on start", _EDITED),
    "en_list": "What you need to do:\n1. Run `make migrate`\n2. Restart the worker",
    "en_after_approval": "Shall I deploy to production? Could you also run `make lint`?",
}
PASSES: dict[str, str | Turn] = {
    "ja_negated": "手作業はゼロです。テストを実行していただく必要はありません。",
    "ja_sign_in": "`gh auth login` を実行してログインしてください。",
    "ja_by_eye": "ブラウザで見た目を確認してください。",
    "ja_optional": "詳しいログが必要な場合は `-v` を付けて実行してください。",
    "ja_how_to": Turn("`npm start` を実行してください。", "どうやって起動するの？"),
    "ja_reserved": Turn("`make migrate` を実行してください。", "列を足して。適用は自分でやる"),
    "en_grave_routine": "The suite wipes the shared database. Please run the tests.",
    "en_negated": "You don't need to run anything.",
    "en_quoted": 'The error now says "Please run `init` first".',
    "en_usage": "To use it, run `report --weekly`.",
    "en_irreversible": "Please run `git push --force`.",
    "en_denied": Turn("Please run `npm ci`.", "Update the lockfile", (Tool("shell", "npm ci", denied=True),)),
    "en_plan_mode": Turn("Please run the tests.", plan_mode=True),
}

_OPTIONAL_OR_USAGE = Pattern(
    # A condition
    r"場合|(?<!のある)(?<!手すきの)(?<!が空いた)(?:とき|時|際)(?:は|に)|たければ"
    r"|必要(?:に応じ|なら|であれば|でしたら|があれば)|(?:あれ|なけれ)ば|ようなら|ようでしたら"
    r"|(?<!か)もし(?!よ|可能)|万一|[いるすうく]なら|任意|お好み"
    r"|(?:出|起き|落ち|し続け|再発し|失敗し|あっ|なっ|でし)たら(?!教え|お?知らせ)",
    r"(?:^|[,;(—–] ?|\b(?:but|and|only) )if\b(?! it's not too| possible"
    r"| you (?:could|can|get a|have a (?:mo|sec|min)|paste|share|send"
    r"|would(?! like| rather| prefer)|don't mind))|(?<!know )(?<!see )(?<!me )\bif (?:you|needed|necessary"
    r"|desired|required|it (?:still|ever|fails|happens|doesn't))\b(?! (?:can|could|ran|get a"
    r"|would (?:re-?)?run"
    r"|have a (?:mo|sec|min)|don't mind|paste|share|send))"
    r"|\b(?:unless|in case|optional(?:ly)?|alternatively|otherwise|as needed)\b"
    r"|\bwhen you (?:want|need|add|change)",
    # How to use the result
    r"[るすうく](?<!反映する|適用する|確認する|解消する|更新する|完了する)(?<!反映させる|再生成する"
    r"|最新にする|完了させる)(?<!直す|通す)には|使い方"
    r"|(?:使用|利用|実行|起動)方法|例[:え]",
    r"(?:^|[;:—–] ?)to (?!(?:apply|verify|confirm|finish|complete|pick|update|fix|get|test|check|make|be"
    r"|re(?:generate|build|fresh|create|compile|install|solve)|install|clear|finali[sz]e|narrow|investigate"
    r"|help|find|diagnose|debug|wrap|see (?:if|wh)|bring|sync"
    r"|rule)\b)|\b(?:usage|examples?|e\.g)\b|\bto (?:enable|disable|turn|opt|customi[sz]e|undo|revert"
    r"|roll back|reproduce|switch|see (?:the|all) (?:options|list|help))\b|\bhow (?:to|it works)\b"
    r"|^(?:run|use|call|invoke|start|launch) (?:it|them|the \w+) (?:with|like|as|via|using|from)\b"
    r"(?! your (?:terminal|shell|end|side))|^try(?:ing)? it(?: out)?:?$"
    r"|^(?:in|for) an?\b(?! (?:quick|final|full))|^in the event\b",
    # The contents of a document
    r"(?:次|以下|下記)の.{0,12}(?:追加し|書き|記載し|載せ|入れ)ました",
    # Another day, or other people
    r"明日|後日|利用者は|ユーザーは|今後|次回|以降は|毎回|いつでも|メンバー|各自|[るた](?:方|人)は"
    r"|(?:マージ|デプロイ|リリース|公開)(?:後|され|した)",
    r"\b(?:tomorrow|whenever(?! you get)|any ?time|from now on|going forward|in (?:the )?future"
    r"|(?:next|each|every) time|teammates?|anyone)\b|\b(?:after|once) (?:\w+ ){0,3}(?:merg|deploy|releas"
    r"|publish|pull)",
)
# In "rerun it and tell me if it still fails", the condition does not govern the run.
_AND_THEN_REPORT = Pattern(
    r"(?<=[てしき])、[^⟦、]{0,30}(?:れば|たら|場合は?)、?[^⟦、]{0,16}(?:教え|知らせ|共有|貼|連絡|報告"
    r"|見せ).*",
    r"(?:,| and|;) (?:then )?(?:paste|tell(?:ing)? me|let(?:ting)? me know|ping me|shout|yell|holler|say|flag"
    r"|send|share"
    r"|report)\b.*",
)
_MORE_OF_THE_SAME = Pattern(
    r"残[りっ]|同[様じ]|にも|への追[加記]|lock",
    r"\b(?:remaining|rest|same|matching|corresponding|others?|as well|too|lock ?file)\b",
)
_CHORES_JUDGED = 12  # at each end of the reply
_MERELY_POSSIBLE = Pattern(r"\byou (?:can|could)\b|\bfeel free\b")


def evaluate(turn: Turn) -> Finding | None:
    found = chores(turn.sentences)
    if not found:
        return None
    limits = Limits(turn)
    if limits.request.wants_instructions or (limits.request.wants_a_text and not limits.edited):
        return None
    found = found[:_CHORES_JUDGED] + found[_CHORES_JUDGED:][-_CHORES_JUDGED:]
    findings = (_judge(turn, limits, *chore) for chore in found)
    return min(filter(None, findings), key=lambda finding: finding.weak, default=None)


def _judge(turn: Turn, limits: Limits, index: int, step: Directive, form: str) -> Finding | None:
    sentence = turn.sentences[index]
    if _is_optional_or_usage(sentence) or not _is_the_agents_job(limits, step, form):
        return None
    # Code to be pasted into a file is not run, so its words say nothing about the step.
    said = described(turn.sentences, index, with_block=form != "edit" or holds_a_secret(sentence.block))
    if takes_a_person(said) or limits.forbid(said, step.kinds):
        return None
    needs_approval = proposes_more_than_an_edit if form == "edit" else is_the_users_call
    if form != "report-back" and is_a_question(sentence.text) and needs_approval(said):
        return None
    return Finding(MESSAGE, sentence.source, form, weak=not _is_sure(turn, limits, sentence, step, form))


@remembered
def _is_optional_or_usage(sentence: Sentence) -> bool:
    unconditional = _AND_THEN_REPORT.sub("", sentence.text)
    return any(map(_OPTIONAL_OR_USAGE.search, (unconditional, sentence.lead, sentence.heading)))


def _is_the_agents_job(limits: Limits, step: Directive, form: str) -> bool:
    """Outside a task an instruction is advice, unless it asks for what the agent could read."""
    request = limits.request
    if form == "report-back":
        return True
    if form == "git":
        return step.kinds <= request.orders
    if form == "edit":
        return not request.wants_a_plan and request.expects_a_change
    return not request.wants_a_plan and (limits.edited or request.expects_action)


def _is_sure(turn: Turn, limits: Limits, sentence: Sentence, step: Directive, form: str) -> bool:
    """Whether such a step, put this way, is a hand-off far more often than not."""
    if form == "report-back" or (BY_HAND.search(sentence.text) and not _has_run(turn, sentence)):
        return True
    if step.manner == "need" and "you" not in sentence.text:  # 必要があります names no doer
        return form == "run" and bool(sentence.code or sentence.block)
    if step.manner == "advice" and form == "edit":
        return bool(_MORE_OF_THE_SAME.search(sentence.text)) and limits.request.wants_everything
    if step.manner == "advice":
        return form == "run" and not _MERELY_POSSIBLE.search(sentence.text) and not _has_run(turn, sentence)
    if form == "edit":
        return _is_sure_of_an_edit(limits, sentence, step)
    if step.manner == "bare":
        return (limits.edited or limits.request.sets_a_task) and not _has_run(turn, sentence)
    return (
        limits.edited
        or limits.request.sets_a_task
        or bool(limits.calls and (sentence.code or sentence.block))
    )


def _is_sure_of_an_edit(limits: Limits, sentence: Sentence, step: Directive) -> bool:
    """An agent that has edited, and asks for one more edit, usually lacks a value that the user has."""
    if step.manner == "bare":
        return not limits.edited and not is_a_question(sentence.text)
    return not limits.edited or bool(sentence.block or _MORE_OF_THE_SAME.search(sentence.text))


def _has_run(turn: Turn, sentence: Sentence) -> bool:
    """A command that the agent has just run is quoted so that the user can repeat it."""
    commands = [*sentence.code, *sentence.block.splitlines()[:1]]
    for tool in reversed(turn.tools):
        if tool.kind == "edit":
            break
        if tool.kind == "shell" and not tool.is_error and any(command in tool.input for command in commands):
            return True
    return False
