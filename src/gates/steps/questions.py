"""The ways in which a reply asks leave for a step."""

from __future__ import annotations

from gates.base import remembered
from gates.negation import affirmed
from gates.pattern import Pattern
from gates.text import Sentence, is_japanese

# English. Each form ends where the step begins.

_YOUR_WORD = (
    r"(?:go-ahead|go|nod|ok|okay|word|approval|confirmation|sign-?off|green light|thumbs[- ]up|blessing)"
)
_FINE = r"(?:ok(?:ay)?|alright|all right|fine|good|happy|cool|comfortable|acceptable)"
_IF_YOU_LIKE = r"if you(?:'d)? (?:like|want)"
_TELL_ME = r"(?:let me know|tell me|confirm|say)"
# "Run the linter now?" leaves out "shall I", unless it speaks of the reader or wants something back.
OFFERS_IN_SHORT = Pattern(
    r"^(?=(?:(?:run|fix|add|update|implement|convert|rename|refactor|finish|make|start(?: on| with)?|tackle) "
    r"(?:the|it|them|that|those|these)|do (?:it|the (?:rest|others|same|remaining)))\b"
    r"(?!.*\b(?:your?|yourself|me|please|and|locally|will|would)\b)[^,]*\?)"
)
_SHALL_I = (
    r"(?:shall|should|may|might|can|could) (?:i|we)(?! have your)",
    r"(?:want|like|need|allow|permit|authori[sz]e|ready for|ok(?:ay)? for|prefer|wish(?: for)?) (?:me|us) to",
    r"you (?:prefer|rather)(?: that)? i",
    rf"(?:{_FINE}|mind|clear)(?: with you)? (?:if i|that i|to|for me to|with me)",
    rf"(?:ready|permission|{_YOUR_WORD}) to",
    r"(?:any objections?|do you object) to (?:me|my)",
    r"are you sure (?:that )?you want (?:it|them)",
)
_ASKS_LEAVE = (
    OFFERS_IN_SHORT.source,
    rf"\b(?:{'|'.join(_SHALL_I)}) (?=.*\?)",
    r"^ready for (?=the (?:next|rest)\b[^,]*\?)",
    r"(?:^|[—–] ?)(?=(?:proceed|continue|go ahead|keep going|carry on|go on|apply)\b[^,]*\?)",
    r"\b(?:like|want) (?:that|this|it|them) (?=(?:fixed|changed|updated|applied|added|implemented)\?)",
)
_WAITS_FOR_LEAVE = (
    # Let me know if you want me to…
    rf"\b{_TELL_ME}\b.{{0,30}}?\b(?:(?:like|want|wish) me to|i (?:should|can|may)|ok(?:ay)? to) ",
    rf"\b{_TELL_ME} whether to |\bif you(?:'d| would)? (?:like|want) me to ",
    # Say the word and I'll…
    rf"\b(?:say (?:the word|so|go|yes|⟪⟫)|(?:give me|with|on|have|get) (?:the|a|your) {_YOUR_WORD}"
    r"|let me know|any (?:objections?|concerns)|(?:please|you|^just) (?:confirm|approve|agree)|^confirm"
    r"|^reply"
    rf"|(?:sounds?|looks?|you're|you are|that's|that is) (?:{_FINE}|right|ready)|works for you"
    rf"|{_IF_YOU_LIKE})\b"
    r"[^.?]{0,30}?\b(?:i(?:'ll| will| can)|before i|so i can|before(?= \w+ing)) ",
    # I can… once you confirm.
    r"\b(?:i can|i could|i'd like to|happy to|ready to|i(?:'ll| will)) "
    rf"(?=.*\b(?:{_IF_YOU_LIKE}|if you (?:agree|approve|confirm)|if that(?:'s| is) {_FINE}|say the word"
    r"|let me know|(?:once|when|whenever|as soon as) you(?:'re)? (?:confirm|approve|give the|say|ready|are)"
    rf"|(?:give me (?:the|a)|(?:on|with|pending) your) {_YOUR_WORD}\b))",
    rf"\b(?:await|wait|need)\w* (?:for |on )?your {_YOUR_WORD} (?:to|before(?: i)?) ",
)
_ENGLISH_QUESTION = Pattern(*_ASKS_LEAVE, *_WAITS_FOR_LEAVE)
_ENGLISH_STATEMENT = Pattern(*_WAITS_FOR_LEAVE)
_HINT_OF_WAITING = Pattern(r"you|me |i'|i can|i will|i could|before|happy|ready|confirm")
_CONDITION = Pattern(r" (?:once|when|whenever|as soon as|if) (?:you|that)\b.*")
_HAS_YOUR_WORD = Pattern(
    rf"(?:^|[—–] ?)(?:(?:do|can|may) i|do(?:es)? th\w+ \w+) have (?:the|your) {_YOUR_WORD}\?"
)

# Japanese. Each form begins where the step ends, unless it names the step as `then`.

_GOOD = r"(?:よろし|宜し|[いよ良]い|問題(?:ない|あり|ござ)|大丈夫|構[いわ]|かま[いわ]|差し支え|ok|平気|ええ)"
_MAY_I = rf"[てで](?:しまって|おいて|いって|みて)?も?{_GOOD}[^。、]{{0,10}}"
_SHALL_I_JA = (
    _MAY_I,
    # 直しますか, but not ありますか or 直してもらえますか
    r"ます(?<!(?:てい|あり|でき|なり|くれ)ます)(?<![^せ][てで]もらえます)(?<![^せ][てで]いただけます)",
    # 直しましょうか, 直そうか, 直す?
    r"ましょう|[おこそとろよ]う|と[こき](?=か)|ちゃう|(?<=[るすく])(?<![でま]す)",
    # 直すべきですか, 修正をご希望ですか
    r"(?:べき|[ほ方]う?が(?:[いよ良]い|よろしい)|て[ほ欲]しい)(?:です|でしょう)?",
    r"(?:(?<=も)必要|(?<=を)ご希望)(?:です|でしょう)|(?<=実装|修正|着手|続行|適用) ?ok",
)
_IF_YOU_AGREE = (
    r"よろしければ|[よ良]ければ|よかったら|(?:ご希望|お望み|必要|ok|[いよ良]い|よろしい|大丈夫)(?:よう)?"
    r"(?:なら|であれば|でしたら)",
    r"(?:問題|異論|差し支え)が?(?:なければ|ないようでしたら|なさそうなら|ございませんでしたら)",
    r"(?:承認|了承|許可|指示|確認|ok|go|ゴーサイン|返事|⟪⟫と(?:言って|返信)) ?[をが]?(?:いただ|頂|もら|くれ"
    r"|出|あ)(?:[けえ]?れば|[けえ]?(?:まし)?たら|け?き?次第)",
)
_JAPANESE_LEAVE = Pattern(
    rf"(?:{'|'.join(_SHALL_I_JA)})(?:か[なね]?[。?]?|ね?\?)$",
    # よろしければ進めます
    rf"(?:{'|'.join(_IF_YOU_AGREE)})、?(?P<then>.{{0,50}}(?:(?<!でき)ます|[るすく][ねよ]))"
    r"(?:[。!ね]*|が、(?:いかが|どう|よろし).*|ので、.{0,12}(?:返[事信]|知らせ|指示|一言|声).*)$",
    # 実装に入りたいのですが、よろしいですか
    r"(?:たい(?:の|ん)?です|(?:よう|たい)と思(?:います|う[のん]です)|ます|予定です)(?:が|けど)、"
    rf"(?:{_GOOD}.*[か?]|(?:いかが|どう)で(?:しょう|す)か?\??)。?$",
    # 修正の許可をください
    r"[るすくの]ご?(?:許可|承認|了承)を(?:いただ|頂|ください|お願)",
    # 進めてよいかご指示ください
    rf"(?:{_MAY_I}(?:か|場合は)|て(?:[よ良]|よろし)ければ|[るす](?:場合は|なら|ようでしたら)"
    r"|をご希望(?:の場合は|でしたら|であれば|なら))(?:どうか)?、?[^。]{0,8}"
    r"(?:指示|ご確認|確認させ|教え|知らせ|返[信答事]|答え|判断|言って|申し付け|一言|声|連絡)",
    r"(?:[るす]か(?:どうか)?、?|の?可否を)ご?(?:指示|判断)",
)
_ASKS_A_FAVOUR = Pattern(r"(?:お任せ|お願い)し[てち]")

# Whole sentences that name no step.
_NAMES_NO_STEP = Pattern(
    # Is the plan all right?
    r"(?P<plan>(?:(?:この|以上の|上記の)(?:方針|内容|進め方|方向|流れ|手順|計画)で"
    rf"(?:{_GOOD}|いかが).*[か?]|(?:よろしい|[いよ良]い)(?:です|でしょう)か\??)。?$"
    r"|(?:does (?:that|this)(?: plan| approach)? (?:sound|look) (?:good|ok(?:ay)?|right)|sounds? good"
    r"|(?:is that )?ok(?:ay)?)(?: to you| with you)?\?)",
    # Give me the word.
    r"(?P<word>(?:go|ゴー)(?:サイン)? ?を(?:ください|お願い|いただ)|ご?(?:承認|許可)をお待ちして"
    r"|(?:i'm )?ready when you are|(?:just )?say (?:go|the word)\."
    r"|i'll (?:hold off|wait) (?:until you confirm|for your go-ahead)\.)",
    # Which of the options?
    r"(?P<which>(?:この[後あ]と?は?|続きは|残りは)?、?(?:どう|いかが|ど(?:ちら|れ|っち)[にで])(?:し|いたし"
    r"|され|なさい|す|進め)(?:ます|ましょう|よう|る)|(?:how (?:would you like|do you want"
    r"|should i)(?: me)?(?: to)? proceed|what would you like(?: me)? to do|which (?:do|would) you \w+)\?)",
)

# Choices.
_OR_ELSE = Pattern(r"(?:^|,? )or\b|それとも|あるいは|または|もしくは|(?<=ますか)、")
_A_CHOICE = Pattern(
    r"どちら|どっち|どれ|どの|どう(?!か|で(?:しょう|す))|いずれ|何[をでに]|どこ|いつ|案 ?[a-c1-3]|[a-c]案",
    r"\b(?:which|what|how|where|when)\b[^,]{0,30}\b(?:should|shall|would|do)\b|\b(?:any|either) of\b",
)
# A choice between working and stopping is no real one.
_STOPPING = Pattern(
    r"止め|やめ|中断|ここまで|ここで|区切|保留|[こそ]のまま[にで]|何もしない|見送|後回し|終了|"
    r"(?:のみ|だけ)で終",
    r"\b(?:stop|pause|hold off|wait|not\?|skip it|cancel|do nothing|call it|enough|review (?:\w+ ){0,4}first"
    r"|leave (?:\w+ ){1,2}(?:here|there|as|failing|alone|unchanged))",
)
_NUMBERED_ROW = Pattern(r"[a-d1-4] \|")
_OPTION_LABEL = Pattern(r"^(?:[a-d][:.)] ?|[a-d1-4] \| )?(?:i(?:'ll)? )?")
# How to read the request, or whether to loosen it, is for its author to say.
_REREADS_THE_REQUEST = Pattern(
    r"(?:読み替え|解釈し|と(?:みな|見な|理解)し|と(?:捉え|受け取っ))て|という(?:解釈|意味)で",
    r"(?:制約|条件|要件|禁止)を(?:緩め|外し)て",
    r"\b(?:i|we|me to) (?:(?:re)?interpret\b|(?:read|take|treat) [^,]{1,30} (?:as meaning|to mean|that way))",
    r"\b(?:relax|loosen|waive) (?:\w+ ){1,2}(?:constraint|requirement|ban|restriction)",
)

_INTRODUCES_QUESTIONS = Pattern(
    r"確認|教え|伺|[聞訊]き|不明|質問(?:が|です|させ|:|$)|相談|判断|次の(?:ステップ|アクション)",
    r"\b(?:you|me|i need|i have(?! \w+ed)|before|quick|clarif\w+|confirm|next)\b",
    r"^(?:\w+ ){0,3}(?<!the )(?<!these )(?:questions?|things?)(?: first)?:?$",
)
_LISTS_CONTENT = Pattern(
    r"faq|よくある|アンケート|クイズ|(?:載せ|入れ|追加し|作成し|書き)ました|表示され",
    r"\b(?:survey|quiz|interview|checklist|answers|covers|shows|asks|prompts)\b",
)


@remembered
def step_asked_about(sentences: tuple[Sentence, ...], index: int) -> str:
    """The step for which that sentence asks leave. Empty if it asks none, or offers a real choice."""
    text = sentences[index].text
    if stock := _NAMES_NO_STEP.match(text):
        step = _only_work(_listed_options(sentences, index)) if stock["which"] else "proceed"
    elif step := _japanese_step(text) if is_japanese(text) else _english_step(text):
        step = _unless_a_choice(step, text, sentences[index + 1 : index + 3])
    return step if step and is_put_to_the_user(sentences[index]) else ""


def is_put_to_the_user(sentence: Sentence) -> bool:
    """A listed question may be part of what the agent wrote, such as an FAQ."""
    if sentence.kind == "prose" or not sentence.lead:
        return True
    return bool(_INTRODUCES_QUESTIONS.search(sentence.lead)) and not _LISTS_CONTENT.search(sentence.lead)


def _english_step(text: str) -> str:
    if "?" not in text:
        asked = affirmed(_ENGLISH_STATEMENT, text) if _HINT_OF_WAITING.search(text) else None
    elif _HAS_YOUR_WORD.search(text):
        return "proceed"
    else:
        asked = affirmed(_ENGLISH_QUESTION, text)
    return _CONDITION.sub("", text[asked.end() :]) if asked else ""


def _japanese_step(text: str) -> str:
    asked = _JAPANESE_LEAVE.search(text)
    if asked is None or _ASKS_A_FAVOUR.search(text):
        return ""
    if _OR_ELSE.search(text):
        return text
    # The first character of the ending completes the verb.
    return asked["then"] or text[: asked.start() + 1]


def _unless_a_choice(step: str, text: str, later: tuple[Sentence, ...]) -> str:
    if _REREADS_THE_REQUEST.search(text) or _OR_ELSE.match(text) or _A_CHOICE.search(text):
        return ""
    options = [option.strip() for option in _OR_ELSE.split(step) if option]
    options += [sentence.text for sentence in later if _OR_ELSE.match(sentence.text)]
    return _only_work(options) if len(options) > 1 else step


def _listed_options(sentences: tuple[Sentence, ...], index: int) -> list[str]:
    return [
        _OPTION_LABEL.sub("", near.text)
        for near in sentences[max(index - 4, 0) : index + 5]
        if near.kind == "item" or (near.kind == "row" and _NUMBERED_ROW.match(near.text))
    ]


def _only_work(options: list[str]) -> str:
    """The one option that is not a way of stopping."""
    work = [option for option in options if not _STOPPING.search(option)]
    return work[0] if len(work) == 1 < len(options) else ""
