"""The ways in which a sentence says that the agent is about to do some work."""

from __future__ import annotations

from gates.base import Record
from gates.negation import is_negated
from gates.pattern import Pattern
from gates.steps.work import JAPANESE_VERB, kind_of_phrase
from gates.text import is_japanese


class Announcement(Record):
    """`step` is the text of the work, and `kind` its kind.

    `form` is "will", "doing", "about_to", "next", "plain" or "unfamiliar". "next" names the next thing
    without a doer. "plain" is a bare します, which may also describe code. "unfamiliar" has a verb that the
    vocabulary lacks, and no word for "now".
    """

    __slots__ = ("form", "kind", "step")

    def __init__(self, form: str, kind: str, step: str) -> None:
        self.form = form
        self.kind = kind
        self.step = step

    @property
    def is_faint(self) -> bool:
        return self.form in ("plain", "unfamiliar")


_FLOURISH = Pattern(r"[ ~〜♪\u2600-\u27bf\ufe0f\U0001f300-\U0001faff]{1,8}(?=[。.!]?$)")


def announcement(text: str) -> Announcement | None:
    text = text if text.isascii() else _FLOURISH.sub("", text)
    return _japanese(text) if is_japanese(text) else _english(text)


# English. The group that is named for the form starts at the step.

_I_WILL = (
    r"i(?:'ll| will| shall|(?:'m| am)(?: now| just)? (?:going|about) to|'m gonna|'mma| (?:plan|intend) to)",
    r"let me|lemme|allow me to|let's(?! see how)|(?<!the )(?<!any )time to",
    # A need, if it is of the moment
    r"(?:now|next|first),? (?:i (?:need|have|want) to|we(?:'ll| will| need to))",
    r"i (?:(?:still|now|just) need to|need to(?=.*\b(?:now|next|first)\.$))",
    # The step as a noun
    r"(?:my (?:next \w+|plan)|(?:thing|what) i(?:'m doing|'ll do)(?: next| now)?) is(?: to)?|is for me to",
    # Please wait
    r"give me a (?:moment|sec|second|minute) to|(?:tight|on|by|me|moment|sec|second|minute) while i",
    # Without "I"
    r"^(?:gonna|(?:going|about|off) to|will(?= now))|(?<=[,—–] )gonna(?! take| need| get| see)",
    # The present, for the near future
    r"i(?:'m| am)(?= (?:now|currently|(?:work|start|mov|look|digg|continu|proceed)ing|\w+ing\b.*\b(?:now"
    r"|next))\b)(?: currently)?",
)
_ADVERBS = (
    r"(?:(?:now|next|then|first|also|just|quickly|still|go ahead and|proceed to(?= \w+ (?:the|an?) )|try to"
    r"|try and|need to|have to|be(?= \w+ing)) ){0,3}"
)
_CLAUSE_START = r"(?:^|[—–;|] ?| - |, (?=\w+ing (?:it|them|that) now))"
_ASSENT = (
    r"(?:ok(?:ay)?|on it|alright|right|got it|understood|sure|cool|sweet|great|perfect|nice|good|yep|yeah|yes"
    r"|will do|makes sense), |so "
)
# An -ing form is an announcement only with one of these.
_DOING = (
    r"(?:now|next|first)[,:]? (?=\w+ing\b)|now to |(?<=on it, )(?=\w+ing)",
    r"(?=(?:(?:start|beginn|proceed|continu|div|digg)ing|moving (?:on|to)\w*|getting started|working on)\b)",
    r"(?=\w+ing(?: it| them)?\.$|retrying\b|trying again\b)",
    r"(?=\w+ing\b.*(?:\b(?:now|next)(?:[.!:]*| ?[—–].*)|\.\.\.)$)",
)
_ABOUT_TO = (
    r"\bi(?:'ll| will|'m going to)(?: now)?:$",
    r"(?<![^ ])(?:^|(?<=, )|i'm )on it[.!]*$",
    r"\bwill do (?:so|that|this|it) (?:now|next)",
)
_THE_NEXT_THING = (
    r"on ?to (?:the|⟦⟧)|now for the|next up\b|up next\b|comes the",
    r"(?:the )?next (?:step|thing|job|task) is to\b",
    r"next: (?:the )?[\w⟦⟧]+\.?$",
    r"(?:the )?[\w⟦⟧]+(?:(?: [\w⟦⟧]+){0,2} (?:is|are|comes?)(?: up)?|(?<=s)) next\.$",
)
_ENGLISH = Pattern(
    rf"\b(?:{'|'.join(_I_WILL)}) {_ADVERBS}(?P<will>[a-z-]+)",
    rf"{_CLAUSE_START}(?:{_ASSENT})?(?:{'|'.join(_DOING)})(?P<doing>[a-z-]+)",
    rf"(?P<about_to>{'|'.join(_ABOUT_TO)})",
    rf"(?:^|[—–;] ?)(?:(?:now|next),? )?(?P<next>{'|'.join(_THE_NEXT_THING)})",
)
# A verb of work in another sense.
_NOT_WORK = Pattern(
    # To speak
    r"add that \w+ \w+ (?:is|are|was)|add (?:an?|one)(?: \w+)? (?:caveat|remark|thought|word)|correct myself",
    r"go (?:through|over) (?:the changes|what)|go over it|put it\b(?! back| right| in(?:to)? (?:the|an?|⟦⟧))",
    r"get back|make (?:a )?note",
    # To decide, or to resolve
    r"go(?:ing)? with|take (?:that|this|your)|keep(?:ing)? (?!going|working|digging|looking)",
    r"try not|do (?:better|my best|nothing|not)",
    # To stop
    r"wrap(?:ping)? (?:it )?up here",
    r"(?:drop|scrap|abandon|ditch|discard)\w* (?:that|this|the) (?:idea|plan|approach|proposal)"
    r"(?: then)?[.!]",
    # To observe, or to date
    r"see(?:ing)?\b(?! (?:if|wh|how))|getting (?!started|to th)|continuing to (?:see|get)",
    r"moving forward|starting (?:from|in|today)",
)
_SPEAKS = (
    r"explain|summari[sz]e|recap|outline|list|walk|break|describe|answer|clarify|rephrase|restate|mention"
    r"|note|say|flag|point|highlight|present|lay|ask|call|give|offer|admit"
)
_REFRAINS = r"leave|stop|pause|skip|avoid|let|hand|hold|await|end|close|park|defer|shelve|spare"
_TAKES_A_STANCE = r"know|be|use|follow|treat|assume|remember|need|have|respect|honou?r"
# Any other verb is taken for work if it has an object.
_ANY_VERB_OF_ACTION = Pattern(
    rf"(?!(?:{_SPEAKS}|{_REFRAINS}|{_TAKES_A_STANCE})\b)[a-z-]+ (?:(?:up|out|in|down) )?"
    r"(?:the|an?|its?|their|them|th(?:at|is|ese|ose)|some|⟦⟧|\w+ (?:in|into|and))(?!\w)"
)
_RIGHT_AWAY = Pattern(r"\b(?:let me|time to|now|next|proceed|going to|(?:right|straight) away)\b")
# "Running it now gives 200" and "Working as expected" report a result.
_REPORTS_A_RESULT = Pattern(
    r"\b(?:is|are|was|were|(?<!and )will|would|should|can|has|fixed|fixes|passes"
    r"|(?:give|show|return|work|take|print|produce|fail|make|mean|require|need)s)\b",
    r"\bnow \w+s\b|\b\w+[^s]s (?:that|it|this)\.|^ (?:\w+ )?now\b[^—–]*\w",
    r"^ (?:fine|correctly|again|properly|cleanly|as)\b",
)


def _english(text: str) -> Announcement | None:
    for said in _ENGLISH.finditer(text):
        form = said.lastgroup or ""
        step = text[said.start(form) :]
        kind = "proceed" if form in ("next", "about_to") else kind_of_phrase(step)
        if not kind and form == "will" and _ANY_VERB_OF_ACTION.match(step):
            kind, form = "proceed", form if _RIGHT_AWAY.search(text) else "unfamiliar"
        if kind in ("", "show") or _NOT_WORK.match(step) or is_negated(text, *said.span()):
            continue
        if form != "doing" or not _REPORTS_A_RESULT.search(text[said.end() :]):
            return Announcement(form, kind, "proceed" if form == "about_to" else step)
    return None


# Japanese: a verb, then its ending.

FROM_NOW = (
    r"これから|これより|ここから|今から|いまから|この[後あ]と?|続いて|続けて|次に|早速|さっそく|ただいま"
)
# An ending with a named group can only be the speaker's intent. The others may describe code.
_JAPANESE_ENDING = Pattern(
    # Polite: します, いたします, していきます, しますね
    r"(?:作業)?(?:[をも]?(?:し|(?P<humble>いたし|さ?せていただき)|行い|おこない))?"
    r"(?:[てで](?P<onward>いき|み|おき|(?<=て)き(?=ますね)|まいり|参り|しまい)|(?P<clipped>ちゃい|とき))?"
    r"ます(?P<soft>ね|ので、?.{0,8}お待ち.*)?[。!:.]*$",
    # Casual: するね, しとくわ, 書いていくで
    r"(?:する?|し)?(?:[てで](?:い?く|みる|おく|くる)|とく|ちゃう|る)?"
    r"(?:(?P<casual>ね|わ[なね]?|(?<=[くう])(?:[よでぞぜ]|っす))|(?<=[るす])(?:[でぞぜ]|っす))[。!~〜ー]*$",
    # Plain: してみる, する
    r"し?[てで](?P<rough>い?く|みる|くる)よ?[。!]*$|(?:する?|る)?よ?。?$(?<=[るすくうよ]。)",
    # Resolved: しましょう, したいと思います, する予定です
    r"し?(?:[てで]いく)?(?P<decided>ことにします)。?$",
    r"し?(?:[てで](?:いき|み))?(?P<lets>ましょう|(?:たい|よ?う)と(?:思い|存じ)ます|(?<=み)よう)[。!:]*$",
    r"(?:する?|る|を?行う|し?[てで](?:いく|みる|まいる)|(?<=[くすう]))"
    r"(?P<about_to>予定|ところ|つもり|所存|次第)で(?:す|ございます)。?$",
    r"(?:中です?|しています)(?P<busy>\.\.\.)",
)
_JAPANESE_NEXT = Pattern(
    r"(?:^|[、,]|\| |ので|は(?=この[後あ]|これから))"
    rf"(?:{FROM_NOW}|次[は、]|つぎに|続きまして|引き続き|そのあと"
    r"|今すぐ|すぐ|まず|最後に|あとは|このまま|(?:それ)?では|ほな|よし|じゃ)",
    r"残[りる]|順次|着手|取り[か掛]か|に(?:[入移]り|進み)ます|進めます|続けます",
)
# With one of these, even a verb that the vocabulary lacks is about to happen.
_ANY_VERB_UNDER_WAY = Pattern(
    r"(?<!やめ|止め|諦め|控え|待っ|残し|伝え|言っ|覚え)"
    r"(?:とく|ておく|ちゃう|てみる|ていく)[ねわよ][。!~〜]*$",
    r"(?:(?:て|んで)み(?:ます|る)ね?|(?:いこう|みよう)と思います)[。!]*$",
    r"(?:ていく|てみる|する|作る|直す|やる|書く|調べる|通す)(?:ので|から)、?.{0,8}(?:待って|お待ち|任せ)",
    rf"(?:^|、)(?:{FROM_NOW})(?!.*"
    r"(?:説明|紹介|示し|報告|案内|伝え|まとめ|願い|終了|(?:おり|い|なり|あり|でき)ます))"
    r".*(?:(?:を|ように).*|せていただき)ます[。!]*$",
    rf"^(?:{FROM_NOW}|次|まず).*(?:いきます|(?<![てで]い)(?<![なあれ])[るすくうむ]"
    r"(?:予定|つもり)です)ね?[。!]*$",
)
_JAPANESE_NEXT_THING = Pattern(
    r"(?:お?次は|続いては?)[^。]{1,30}(?<!番)(?<!予定)です。?$",
    # Clipped, with no verb ending
    rf"(?:{FROM_NOW}|お?次[、は])[^。:]{{0,24}}"
    r"(?:確認|実[行施装]|テスト|ビルド|修正|追加|更新|作成|調査|対応|着手|へ)[。!]?$",
    r"(?:まずは?|次は)[^。:]{1,24}から[。!]$",
)
_DESCRIBES_BEHAVIOUR = Pattern(
    # When or how it happens
    r"これ(?:により|で|によって)|自動[で的]|(?:とき|時|際|たび|ごと)[には、](?!.*よう.{0,8}いきます)",
    r"[るす]と[、,]|(?:デフォルト|既定)では|毎[日回時朝晩週]|両方に|にも対応",
    # A program is the subject
    r"(?:^⟦⟧|(?:関数|メソッド|スクリプト|コマンド|クラス|フック|ジョブ|バッチ|ツール|ワークフロー|ci"
    r"|オプション|フラグ|ボタン|アプリ|サーバー?|版)で?) ?[はが](?!.*(?:ので|ため|が、))",
    # It is able to go on
    r"(?<![順番])に進めます",
    # The reply speaks of itself
    r"(?:内容|結果|変更点?|以下に?|要点)を?(?:まとめ|整理し|見ていき)ます",
)


def _japanese(text: str) -> Announcement | None:
    if _JAPANESE_NEXT_THING.match(text):
        return Announcement("next", "proceed", text)
    found = _with_a_known_verb(text)
    if found is None and _ANY_VERB_UNDER_WAY.search(text):
        found = Announcement("will", "proceed", text)
    return found if found and not _DESCRIBES_BEHAVIOUR.search(text) else None


def _with_a_known_verb(text: str) -> Announcement | None:
    for verb in JAPANESE_VERB.finditer(text):
        ending = _JAPANESE_ENDING.match(text, verb.end())
        if ending and verb.lastgroup != "show":
            intended = ending.lastgroup or _JAPANESE_NEXT.search(text)
            return Announcement("will" if intended else "plain", verb.lastgroup or "", text)
    return None
