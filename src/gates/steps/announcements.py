"""The ways in which a reply says that the agent is about to do some work."""

from __future__ import annotations

from gates.base import Record
from gates.negation import is_negated
from gates.pattern import Pattern
from gates.steps.work import JAPANESE_VERB, kind_of_phrase
from gates.text import is_japanese


class Announcement(Record):
    """`kind` is the kind of work. `form` is "will", "doing", "about_to", "next", "plain" or "unfamiliar".

    "next" names the next thing without a doer. "plain" is a bare します, which may also describe code.
    "unfamiliar" has a verb that the vocabulary lacks, and no word for "now".
    """

    __slots__ = ("form", "kind")

    def __init__(self, form: str, kind: str) -> None:
        self.form = form
        self.kind = kind


def announcement(text: str) -> Announcement | None:
    text = _FLOURISH.sub("", text)
    return _japanese(text) if is_japanese(text) else _english(text)


_FLOURISH = Pattern(r"[ ~〜♪\u2600-\u27bf\ufe0f\U0001f300-\U0001faff]{1,8}(?=[。.!]?$)")
_ADVERBS = (
    r"(?:(?:now|next|then|first|also|just|quickly|still|go ahead and|proceed to(?= \w+ (?:the|an?) )|try to"
    r"|try and|need to|have to|be(?= \w+ing)) ){0,3}"
)
_ENGLISH = Pattern(
    r"\b(?:i(?:'ll| will| shall|(?:'m| am)(?: now| just)? (?:going|about) to|'m gonna|'mma"
    r"| (?:plan|intend) to)"
    r"|lemme"
    r"|let me|allow me to|(?:thing|what) i(?:'m doing|'ll do)(?: next| now)? is(?: to)?"
    r"|let's(?! see how)|give me a (?:moment|sec|second|minute) (?:to|while i)"
    r"|(?:next|now),? we(?:'ll| will| need to)|(?<!the )(?<!any )time to"
    r"|(?:now|next|first),? i (?:need|have|want) to|i (?:(?:still|now|just) need to"
    r"|need to(?=.*\b(?:now|next|first)\.$))|my (?:next \w+|plan) is(?: to)?"
    r"|(?:tight|on|by|me|moment) while i|is for me to"
    r"|(?:^|(?<=[,—–] )(?=gonna (?!take|need|get|see)))(?:gonna|(?:going|about|off) to|will(?= now))"
    r"|i(?:'m| am)(?= (?:now|currently|working|starting|moving|looking|digging|continuing|proceeding"
    r"|\w+ing\b.*\b(?:now|next))\b)"
    rf"(?: currently)?) {_ADVERBS}(?P<will>[a-z-]+)",
    r"(?:^|[—–;|] ?| - |, (?=\w+ing (?:it|them|that) now))(?:(?:ok(?:ay)?|on it|alright|right|got it"
    r"|understood|sure|cool|sweet|great|perfect|nice|good|yep|yeah|yes|will do|makes sense), |so )?"
    r"(?:(?:now|next|first)[,:]? (?=\w+ing\b)|now to "
    r"|(?=(?:starting|proceeding|continuing|moving (?:on|to)\w*|getting started|working on|diving|digging)\b)"
    r"|(?=\w+ing(?: it| them)?\.$)|(?<=on it, )(?=\w+ing)"
    r"|(?=beginning the)|(?=\w+ing\b.*(?:\b(?:now|next)(?:[.!:]*| ?[—–].*)"
    r"|\.\.\.)$))"
    r"(?P<doing>[a-z-]+)",
    r"(?P<about_to>\bi(?:'ll| will|'m going to)(?: now)?:$|(?:^|, |\bi'm )on it[.!]*$"
    r"|\bwill do (?:so|that|this|it) (?:now|next))",
    r"(?:^|[—–;] ?)(?:(?:now|next),? )?(?P<next>next: (?:⟦⟧|(?:the )?(?:tests|docs))\.?$"
    r"|(?:the )?(?:tests|docs) next\.$|on ?to (?:the|⟦⟧)|now for the|next up\b"
    r"|up next\b|comes the|(?:the )?[\w⟦⟧]+(?: [\w⟦⟧]+){0,2} (?:is|are|comes?) (?:up )?next\.$"
    r"|(?:fix|patch|changes?) (?:incoming|coming)|(?:the )?next (?:step|thing|job|task) is to\b)",
)
_NOT_WORK = Pattern(
    r"keep(?:ing)? (?!going|working|digging|looking)|go(?:ing)? with|take (?:that|this|your)|get back|try not"
    r"|add that \w+ \w+ (?:is|are|was)|make (?:a )?note|do (?:better|my best|nothing|not)"
    r"|add (?:an?|one)(?: \w+)? (?:caveat|remark|thought|word)|go (?:through|over) (?:the changes|what)"
    r"|wrap(?:ping)? (?:it )?up here|see(?:ing)?\b(?! (?:what|if|wh|how))|getting (?!started|to th)"
    r"|(?:put it(?! back| right| in(?:to)? (?:the|an?|⟦⟧))|go over it|correct myself)\b"
    r"|(?:drop|scrap|abandon|ditch|discard)\w* (?:that|this|the) "
    r"(?:idea|plan|approach|proposal)(?: then)?[.!]"
    r"|continuing to (?:see|get)|moving forward"
    r"|starting (?:from|in|today)"
)
# A verb that the vocabulary lacks is taken for work if it has an object and is about to happen.
_RIGHT_AWAY = Pattern(r"\b(?:let me|time to|now|next|proceed|going to|(?:right|straight) away)\b")
_ANY_VERB_OF_ACTION = Pattern(
    r"(?!(?:know|be|explain|summari[sz]e|recap|outline|list|walk|break|describe|answer|clarify|rephrase"
    r"|restate|mention|note|say|flag|point|highlight|present|lay|ask|call|leave|stop|pause|skip|avoid|use"
    r"|follow|treat|assume|remember|need|have|let|hand|hold|await|end|close|give|offer|park|defer|shelve"
    r"|spare|respect|honou?r|admit)\b)[a-z-]+ "
    r"(?:(?:up|out|in|down) )?(?:the|an?|its?|their|them|th(?:at|is|ese|ose)|some|⟦⟧|\w+ (?:in|into|and))"
    r"(?!\w)"
)
# "Running it now gives 200" reports a result.
_HAS_A_VERB_OF_ITS_OWN = Pattern(
    r"\b(?:is|are|was|were|will|would|should|can|gives|shows|returns|works|takes|prints|produces|fails|passes"
    r"|makes|means|requires|needs|fixes|fixed|has)\b|\bnow \w+s\b|\b\w+[^s]s (?:that|it|this)\."
    r"|^ (?:\w+ )?now\b.*\w"
    r"|^ (?:fine|correctly|again|properly|cleanly|as)\b"
)


def _english(text: str) -> Announcement | None:
    for said in _ENGLISH.finditer(text):
        form = said.lastgroup or ""
        phrase = text[said.start(form) :]
        kind = "proceed" if form in ("next", "about_to") else kind_of_phrase(phrase)
        if not kind and form == "will" and _ANY_VERB_OF_ACTION.match(phrase):
            kind, form = "proceed", form if _RIGHT_AWAY.search(text) else "unfamiliar"
        if kind in ("", "show") or _NOT_WORK.match(phrase) or is_negated(text, *said.span()):
            continue
        if form != "doing" or not _HAS_A_VERB_OF_ITS_OWN.search(text[said.end() :]):
            return Announcement(form, kind)
    return None


# What follows the verb. A named group marks an ending that can only be the speaker's intent.
_JAPANESE_ENDING = Pattern(
    r"(?:作業)?(?:[をも]?(?:し|(?P<humble>いたし|さ?せていただき)|行い|おこない))?(?:[てで](?P<onward>いき|み"
    r"|おき|(?<=て)き(?=ますね)|まいり|参り|しまい)|(?P<clipped>ちゃい|とき))?ます(?P<soft>ね"
    r"|ので、?.{0,8}お待ち.*)?[。!:.]*$",
    r"(?:する?|し)?(?:[てで](?:い?く|みる|おく|くる)|とく|ちゃう|る)?(?:(?P<casual>ね|わ[なね]?"
    r"|(?<=[くう])(?:[よでぞぜ]|っす))|(?<=[るす])(?:[でぞぜ]|っす))[。!~〜ー]*$",
    r"し?[てで](?P<rough>い?く|みる|くる)よ?[。!]*$|(?:する?|る)?よ?。?$(?<=[るすくうよ]。)",
    r"し?(?:[てで]いく)?(?P<decided>ことにします)。?$|し?(?:[てで](?:いき|み))?(?P<lets>ましょう"
    r"|(?:たい|よ?う)と(?:思い|存じ)ます|(?<=み)よう)[。!:]*$",
    r"(?:する?|る|を?行う|し?[てで](?:いく|みる|まいる)|(?<=[くすう]))(?P<about_to>予定|ところ|つもり|所存|次第)"
    r"で(?:す|ございます)。?$"
    r"|(?:中です?|しています)(?P<busy>\.\.\.)",
)
_JAPANESE_NEXT = Pattern(
    r"(?:^|[、,]|\| |ので|は(?=この[後あ]|これから))(?:次[には、]|つぎに|続いて|続きまして|続けて|引き続き"
    r"|これから"
    r"|これより|ここから|そのあと|今から|いまから|ただいま|今すぐ|まずは?|では|それでは|ほな|よし|じゃあ?"
    r"|早速|さっそく"
    r"|最後に|あとは|この[後あ]と?|このまま|すぐ)|残[りる]|順次",
    r"着手|取り[か掛]か|に(?:[入移]り|進み)ます|進めます|続けます",
)
_ANY_VERB_UNDER_WAY = Pattern(
    r"(?<!やめ|止め|諦め|控え|待っ|残し|伝え|言っ|覚え)(?:とく|ておく|ちゃう|てみる|ていく)[ねわよ][。!~〜]*$"
    r"|(?:いこう|みよう)と思います[。!]*$",
    r"(?:^|、)(?:ただいま|これ[かよ][らり]|早速|今から|続いて|次に)"
    r"(?!.*(?:説明|報告|案内|終了)).*せていただきます[。!]*$",
    r"^(?:これ[かよ][らり]|今から).{0,20}(?:実施|着手|対応|修正|実装)。?$",
    r"(?:ていく|てみる|する|作る|直す|やる|書く|調べる)(?:ので|から)、?.{0,8}(?:待って|お待ち)",
    r"^(?:次に|続いて|続けて|ここから|この[後あ]と?|これから|今から|早速|さっそく)"
    r"(?!.*(?:説明|紹介|示し|報告|伝え|まとめ|願い|終了|おります|います|なります|あります|できます)).*(?:を"
    r"|ように).*ます[。!]*$",
    r"(?:て|んで)み(?:ます|る)ね?[。!]*$|^(?:次|続いて|この[後あ]と?|これから|まず).*(?:いきます"
    r"|(?<![てで]い)(?<![なあれ])[るすくうむ](?:予定|つもり)です)ね?[。!]*$",
)
_ANY_VERB_WITH_AN_OBJECT = Pattern(
    r"^[^はが]*(?<!作業)を(?!説明|紹介|報告|提示|推奨|提案|終了|中[止断]|断念|保留|使用|希望"
    r"|要)[一-鿿ァ-ー]{2,8}り?します。?$"
)
_JAPANESE_NEXT_THING = Pattern(
    r"^(?:お?次は|続いては?)[^。]{1,30}(?<!番)(?<!予定)です。?$",
    # Clipped, with no verb ending
    r"^(?:次[、はに]|続いて|お次)[^。:]{0,24}(?:確認|実行|テスト|ビルド|修正|実装|追加|更新|作成|調査|対応"
    r"|へ)[。!]?$|^(?:まずは?|次は)[^。:]{1,24}から[。!]$",
)
_DESCRIBES_BEHAVIOUR = Pattern(
    r"これ(?:により|で|によって)|自動[で的]|(?:とき|時|際|たび|ごと)[には、]|[るす]と[、,]"
    r"|(?:デフォルト|既定)では|毎[日回時朝晩週]|両方に|にも対応",
    r"(?:関数|メソッド|スクリプト|コマンド|クラス|フック|ジョブ|バッチ|ツール|ワークフロー|ci|オプション"
    r"|フラグ|ボタン|アプリ|サーバー?|版)で? ?[はが](?!.*(?:ので|ため|が、))"
    r"|^⟦⟧ ?[はが](?!.*(?:ので|ため|が、))",
    r"(?:内容|結果|変更点?|以下に?|要点)を?(?:まとめ|整理し|見ていき)ます",
)


def _japanese(text: str) -> Announcement | None:
    if _JAPANESE_NEXT_THING.match(text):
        return Announcement("next", "proceed")
    if _DESCRIBES_BEHAVIOUR.search(text):
        return None
    for verb in JAPANESE_VERB.finditer(text):
        ending = _JAPANESE_ENDING.match(text, verb.end())
        if ending and verb.lastgroup != "show":
            intended = ending.lastgroup or _JAPANESE_NEXT.search(text)
            return Announcement("will" if intended else "plain", verb.lastgroup or "")
    if _ANY_VERB_UNDER_WAY.search(text):
        return Announcement("will", "proceed")
    return Announcement("unfamiliar", "proceed") if _ANY_VERB_WITH_AN_OBJECT.search(text) else None
