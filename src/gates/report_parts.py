"""How a reply that gave up says why, and what could come next."""

from __future__ import annotations

from gates.giving_up import is_bad_news, shows_work
from gates.pattern import Pattern

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from gates.text import Sentence

_NEXT_OPTION = Pattern(
    r"\?|'d\b|\b(?:next|options?|alternativ\w+|recommend\w*|suggest\w*|propos\w+|workaround|retry|consider"
    r"|please|let me know|your call|up to you|let's|if|once|unless|until|otherwise|worth|would|should|might"
    r"|may|maybe|perhaps|ways? (?:forward|out|around)|best bet|happy to|the fix is"
    r"|to (?:proceed|continue|unblock|go further|move forward)|try(?<!can try)(?<!to try)"
    r"|(?:you|we|i|someone)(?:'ll| will)? (?:also |still |just )?need|needs? to|you(?:'ll)? have to)\b",
    r"\b(?:can|could)\b(?!'t| not| do\b| try\.| get any| think)|\bwill\b(?! not| stop| leave| have to)",
    r"(?:^|[:;—] ?|, (?:so|or|and) )"
    r"(?:run|ask|use|add|set|grant|check|contact|give|send|share|provide|tell|install|upgrade|switch|wait"
    r"|rerun|re-run|open|enable|point|pick|choose|say|free|renew|log in|sign in)\b(?!:)",
    r"(?<!了承)(?<!容赦)(?:ください|下さい)|お願い|(?:ます|しょう|です)か|ましょう|[れえけせめべてげ]ば|たら",
    r"なら(?![なず])|場合|次[はにのへ回:]",
    r"今後|選択肢|(?<!名)案(?!件)|候補|推奨|[おオ]?(?:すす|勧|スス)め|次第|必要(?:です|があり|になり|かと)",
    r"(?:方法|手|余地)[がはも]あ(?:ります|る)",
    r"[るす]と(?:よい|良い|いい)|はず|のが(?:よ|良|い|確実|現実|早|近道)|方が|ほうが|べき|検討|できます",
    r"(?<!不)可能です|回避策|対処法",
)
_REASON = Pattern(
    r"\b(?:because|since|due to|owing to|as (?:the|it|there)|caused|reason|why:|so (?:i|we|it|the)|blocked"
    r"|requires?|missing|without(?! success)|lacks?|denied|depends|incompatible|unsupported|expired"
    r"|timed? ?out|return(?:s|ed)|rejects?|refus\w+|fail\w* with|[45]\d\d)\b"
    r"|\w(?::|;| —| -|(?=, (?:the|it|there|your)\b),) \S+ \S+ \S",
    r"ため|ので|から[、で]|せいで|により|によって|理由|原因[はが:](?!不明|[分わ]か|特定|つか|掴)|が原因",
    r"[ずく]、|なくて|ていて|おらず|ており|[ぁ-ん]て、(?!み)|[^おあ]り、",
    r"\([^()]{12}|\b(?:what|which|who) (?!would|should|do you|next)\w+ .{0,80}\?|いくら|どなた",
    r"(?:いつ|どちら|どの|どれ)[^。]{0,20}か|ないと|なしでは",
    r"[^まの]で、|権限|不足|エラー[がでに]|非対応|未対応|[45]\d\d",
)
# Apologies, effort, leave-taking and the state of the tree: none of them is a reason or an option.
_FILLER = Pattern(
    r"\b(?:sorry|apolog\w+|tried|attempt\w*|tries|stop\w*|leav\w+|(?<!'s )(?<!is )left|revert\w*|rolled"
    r"|unchanged|nothing|looked|spent|no (?:files|changes)|that's (?:all|it|where)|as (?:it )?(?:is|was))\b"
    r"|(?:fixed|done|resolved|ok)\W{0,3}$",
    r"すみません|申し訳|ごめん|了承|容赦|試し|試み|調べ|調査し|終了|終わり|以上|ここ(?:まで|で)|戻し",
    r"変更(?:は|して)|結果|まま|(?:解消|完了|済み)$",
)
# An option looks forward, so a statement about the past, or of what is not so, is none.
_LOOKS_BACK = Pattern(
    r"\b(?:was|were|had|did|not|no|never|only|keeps?|still|fails?|errors?|same|\w{3,}ed)\b|n't|\b\d{3}\b",
    r"(?:た|ません|ない|てい?ます|ためです|からです|原因です|されます|なります|出ます)[。.!]?$",
)


def missing_from_report(prose: Sequence[Sentence]) -> str:
    """The form of the fault, or "" for a full report.

    No vocabulary covers every reason or option, so a statement that is nothing else is taken for one.
    """
    has_reason = has_option = False
    for sentence in prose:
        offers = bool(sentence.block or _NEXT_OPTION.search(sentence.text))
        other = not offers and _is_another_statement(sentence)
        has_option |= offers or (other and has_reason and not _LOOKS_BACK.search(sentence.text))
        has_reason |= other or bool(sentence.block or sentence.code or _REASON.search(sentence.text))
    return "no-next-option" if not has_option else "" if has_reason else "no-reason"


def is_a_caveat(surrender: Sentence, prose: Sequence[Sentence]) -> bool:
    """An explained exception to work that is otherwise done, which seldom has a next option to give."""
    return bool(_REASON.search(surrender.text)) and surrender.kind == "prose" and shows_work(prose)


def _is_another_statement(sentence: Sentence) -> bool:
    return not (sentence.kind == "heading" or is_bad_news(sentence.text) or _FILLER.search(sentence.text))
