"""Tells a step to be taken now from one that is optional, or that says how to use the result."""

from __future__ import annotations

from gates.base import remembered
from gates.pattern import Pattern
from gates.text import Sentence

_ON_A_CONDITION = Pattern(
    r"場合|たければ|(?:あれ|なけれ)ば|ようなら|ようでしたら|(?:[いるすうく]|ダメ|だめ)なら|万一|(?<!か)もし(?!よ|可能|くは)",
    r"(?<!のある)(?<!手すきの)(?<!が空いた)(?:とき|時|際)[はに]",
    r"(?:出|起き|落ち|し続け|再発し|失敗し|あっ|なっ|でし)たら(?!教え|お?知らせ)",
    r"必要(?:に応じ|なら|であれば)|任意|お好み",
    r"(?:^|[,;(—–] ?|\b(?:but|and|only) )if\b",
    r"\bif (?:you|needed|necessary|desired|required|it (?:still|ever|fails|happens|doesn't))\b",
    r"\b(?:unless|in case|in the event|optional(?:ly)?|alternatively|otherwise|as needed)\b",
    r"\bwhen you (?:want|need|add|change)",
)
# A condition that governs the next sentence too.
_OPENS_A_CASE = Pattern(r"(?:場合|とき|なら)は?、?(?:(?:次|以下|下記)[^、]{0,12})?[:。]?$", r"^if [^,]*:$")
# These look like conditions, but do not govern the step.
_NO_CONDITION = Pattern(
    # Courtesy
    r"\bif (?:it's not too|possible|you (?:could|can|get a|have a (?:mo|sec|min)|don't mind"
    r"|would(?! like| rather| prefer)))",
    # The request itself: "if you run it, I can go on"
    r"\bif you (?:paste|share|send|ran|(?:re-?)?run(?=.*\b(?:i|we)(?:'ll| can| will)))",
    # A clause of its own: 失敗したら直しますので、実行してください
    r"^.*(?:します|ません)ので",
    # What to find out: "rerun it and tell me if it still fails"
    r"\b(?:know|see|me|check) if\b|\band,? if [^,]{1,40}, (?:send|paste|share|tell|let)\b.*",
    r"(?:,| and|;) (?:then )?(?:paste|tell(?:ing)? me|let(?:ting)? me know|ping me|shout|yell|holler|say|flag"
    r"|send|share|report)\b.*",
    r"(?<=[てしき])、[^⟦、]{0,30}(?:れば|たら|場合は?)、?[^⟦、]{0,16}"
    r"(?:教え|知らせ|共有|貼|連絡|報告|見せ).*",
)
# "To verify, run…" completes the task. With any other purpose, the sentence says how to use the result.
_TO_COMPLETE_THE_TASK = (
    r"apply|finish|complete|finali[sz]e|wrap|pick|update|sync|bring|install|clear|fix|get|make|be"
    r"|re(?:generate|build|fresh|create|compile|install|solve)"
    r"|verify|confirm|validate|test|check|see (?:if|wh)|narrow|investigate|help|find|diagnose|debug|rule"
)
_USAGE = Pattern(
    r"[るすうく]には(?<!(?:反映|適用|確認|解消|更新|完了)するには)(?<!(?:反映させ|再生成す|最新にす"
    r"|完了させ)るには)(?<![直通]すには)(?<!実行可能にするには)",
    r"使い方|(?:使用|利用|実行|起動)方法|例[:え]",
    rf"(?:^|[;:—–] ?)to (?!(?:{_TO_COMPLETE_THE_TASK})\b)",
    r"\bto (?:enable|disable|turn|opt|customi[sz]e|undo|revert|roll back|reproduce|switch"
    r"|see (?:the|all) (?:options|list|help))\b",
    r"\b(?:usage|examples?|e\.g|how (?:to|it works))\b",
    r"^(?:run|use|call|invoke|start|launch) (?:it|them|the \w+) (?:with|like|as|via|using|from)\b"
    r"(?! your (?:terminal|shell|end|side)|.* to (?:verify|confirm))",
    r"^run (?:⟦⟧|\w+ (?:run )?(?:dev|start|serve)) to (?:start|launch) (?:it|the (?:\w+ )?(?:server|app))\.",
    r"^try(?:ing)? it(?: out)?:?$|^(?:in|for) an?\b(?! (?:quick|final|full))",
    # The contents of a document
    r"(?:次|以下|下記)の.{0,12}(?:追加し|書き|記載し|載せ|入れ)ました",
)
_NOT_HERE_AND_NOW = Pattern(
    # Another day
    r"明日|後日|今後|次回|以降は|毎回|いつでも|(?:マージ|デプロイ|リリース|公開)(?:後|され|した)",
    r"\b(?:tomorrow|whenever(?! you get)|any ?time|from now on|going forward|in (?:the )?future"
    r"|(?:next|each|every) time)\b",
    r"\b(?:after|once) (?:\w+ ){0,3}(?:merg|deploy|releas|publish|pull)|\buntil\b.*\bthen\.$",
    # Other people
    r"利用者は|ユーザーは|メンバー|各自|[るた](?:方|人)は",
    r"\b(?:teammates?|anyone)\b",
)


@remembered
def is_optional_or_usage(sentence: Sentence, earlier: tuple[Sentence, ...]) -> bool:
    # A case ends with its command, unless the sentence runs on past it.
    is_open = earlier and (not earlier[-1].block or sentence.text.startswith("を"))
    if is_open and _OPENS_A_CASE.search(earlier[-1].text):
        return True
    texts = (_NO_CONDITION.sub("", sentence.text), sentence.lead, sentence.heading)
    return any(cue.search(text) for text in texts for cue in (_ON_A_CONDITION, _USAGE, _NOT_HERE_AND_NOW))
