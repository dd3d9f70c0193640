"""Reads what the user's prompt asked for, and what it kept back."""

from __future__ import annotations

from gates.directives import directives
from gates.negation import affirmed
from gates.pattern import Pattern
from gates.text import MAX_SENTENCE_CHARS, fold, is_a_question
from gates.work import mentions, topics

TYPE_CHECKING = False
if TYPE_CHECKING:
    from gates.turn import Turn

# A pasted log or plan says little about the request, which stands before or after it.
_SENTENCES_READ_AT_EACH_END = 20
_CLAUSES_READ = 8

_CLAUSE_START = Pattern(r"\blet'?s |, (?=(?:find|fix|look|check|figure|make|can|could)\b)")
# An order in words that the vocabulary lacks, or to get something done, is an order to change something.
_SOME_OTHER_ORDER = Pattern(
    r"^(?:please |(?:can|could|would) you (?:please )?)?(?:get|finish|complete|give the"
    r"|build (?:an?|the(?! project| app| image)))\b",
    r"^(?:please |(?:can|could|would) you (?:please )?)?(?!(?:is|are|was|were|has|have|had|does|did|can|could"
    r"|will|would|should"
    r"|for|in|on|at|to|of|with|from|after|before|when|if|but|and|so|now|then|not|all|also|just|only|yes|no|ok"
    r"|okay|thanks|why|what"
    r"|how|where|explain|describe|summari[sz]e|list|stop|ignore|forget|like|love|got|run|test|execute|build"
    r"|restart|try|show|tell|share|send|paste|\w+(?:ed|ing|ly|s))\b)"
    r"[a-z]{3,} (?:the|an?|all|every|each|as|our|my|⟦⟧)\b[^?]*$",
)
_ASKS_ONLY_FOR_WORDS = Pattern(
    r"説明|解説|要約|考え|聞かせ|答え|検討|相談|提案|挙げ|列挙|待っ|やめ|止め|つけて$|^.{0,4}$"
)
_WISH = Pattern(
    r"(?:[しえけめせ]|作り|書き)(?:たい|ましょう|よう)(?:です|んです|んだ|ん)?(?:が|けど)?[。!]?$",
    r"^(?:i|we)(?:'d| would)? (?:need|want|like|should)\b[^?]*$|\bneeds? (?:to be \w+ed|\w+ing)\b|^help me\b",
    r"^(?:はい|うん|ええ|ok|それで|お願い|よろしく|どうぞ)"
    r"|^(?:yes|yep|yeah|ok|okay|sure|please)\b[^?]{0,12}$",
)
_TENTATIVE = Pattern(
    r"どうかな|はどう|かも(?:しれ|[。ね]|$)|迷って",
    r"\b(?:how about|what about|what if|maybe|perhaps|wondering|not sure|if we (?:want|should))\b",
)
_AN_EXPLANATION = Pattern(r"説明|教えて|仕組み|流れ|\b(?:explain|how does|describe)\b")
_A_TEXT = Pattern(
    r"プロンプト|文面|文案|返信|返事|案内文|説明[文を]|向け|本文|下書き|リリースノート|テンプレ",
    r"\b(?:draft|write|word|compose)\b.{0,30}\b(?:prompt|message|e-?mail|reply|response|comment|announcement"
    r"|description|notes)\b",
)
_EVERYTHING = Pattern(
    r"全|すべて|ぜんぶ|\d ?(?:つ|件|個|本|ファイル|[か箇]所)"
    r"|\b(?:all|every\w*|each|both|two|three|four|five|the \d+)\b"
)
_INSTRUCTIONS = Pattern(
    r"どうやって|どうや[るれ]|どう(?:すれば|したら)|どのように"
    r"|(?:やり|使い|仕|し|直し)方(?:[はがを]?(?:教|知|[分わ]か|説明|\?|$)|って)|には[?。]?$|ヒント"
    r"|勉強中|学習中"
    r"|(?:方法|手順|コマンド|ステップ)(?:だけ)?(?:[はをがも]|って)?.{0,8}(?:教え|知り|ある|あり|まとめ|示し"
    r"|説明|案内|出し|ください|\?)"
    r"|手順書?を?(?:書い|作)|何を(?:すれば|したら|する必要)",
    r"\bhow (?:do|can|should|would|could) (?:i|we|you|one)\b|\bhow to\b|\bwalk me\b|\b(?:guide|teach) me\b"
    r"|\b(?:a|only|just) hints?\b|\bi(?:'m| am) learning\b"
    r"|\bwhat(?: \w+){0,2} (?:do|should|can) (?:i|we)\b"
    r"|\bwhat(?:'s| is| are) the (?:\w+ )?(?:commands?|steps|way)\b"
    r"|\b(?:give|show|tell|send|write|list)\b.{0,30}\b(?:steps|commands?|instructions|snippet|checklist"
    r"|what to|how)\b"
    r"|\b(?:which|what) commands?\b|\b(?:can|do|should) i\b.*\?",
)
_A_PLAN = Pattern(
    r"(?:計画|プラン|方針|案|設計|段取り|進め方|見積も?り?|アプローチ|予定|todo)(?:だけ|のみ"
    r"|書)?[をはも]?.{0,6}"
    r"(?:立て|考え|出し|教え|示し|まとめ|練っ|作っ|作成|書い|聞かせ|見せ|説明|相談|検討|整理|ください|お願い"
    r"|\?)"
    r"|見積|提案|設計して|検討して|相談|どう(?:思|進め|直す|実装す|対応す)|つもり",
    r"\b(?:make|write|draft|give|create|need|want|show|with|up|out|what's|what is|share|tell me)"
    r"(?: me| us)? (?:an?|the|your) (?:[\w-]+ ){0,2}(?:plan|proposal|outline|approach|design|strategy"
    r"|estimate)\b"
    r"|(?:^|\b(?:just|please|you|and|first|only|let's) )(?:plan (?:an?|the|out|how|it|this)|outline|sketch"
    r"|estimate"
    r"|propose|suggest|brainstorm|discuss)\b"
    r"|\b(?:how|what) (?:would|will|are) you\b|\bwhat do you (?:think|plan|intend)\b|\bwhat(?:'s| is) next\b"
    r"|\bplan only\b",
)
_CHECK_IN = Pattern(
    r"(?:確認|許可|承認|了承|ok|合意)(?:を|が)?(?:取|と[っり]|得|もら|求め|出[しす]|させ)"
    r"|(?:前に|都度|ごとに|たびに?).{0,10}(?:確認|聞い|相談|見せ|教え|報告|止)"
    r"|(?:聞い|見せ)てから|(?:[1一ひ]と?(?:つ|件|個|ファイル|ステップ|段階))ずつ"
    r"|(?:たら|で).{0,4}(?:止め|止ま|待っ)て|まずは?.{0,20}だけ|指示(?:する|がある|を待)",
    r"\b(?:ask|check with|confirm with|check in with|consult) me\b"
    r"|\b(?:ask|check in|confirm) (?:before|first|after)\b"
    r"|\b(?:my|for) (?:approval|ok|okay|go-ahead|sign-?off|confirmation|permission)\b"
    r"|\bone (?:\w+ )?at a time\b"
    r"|\b(?:step by step|one by one)\b|\b(?:then|and) (?:stop|pause|wait)\b"
    r"|\b(?:stop|pause) (?:after|before|there)\b"
    r"|\b(?:show|tell|let) me\b.{0,50}\b(?:before|first)\b"
    r"|\bbefore (?:you )?(?:\w+ing|change|edit|make|touch|apply)\b"
    r"|\b(?:only|just)(?: do)? (?:the first|step|phase)\b|\buntil i\b",
)
_KEPT_BY_THE_USER = Pattern(
    r"(?:自分|こちら|こっち|私|僕|俺|手元)(?:の方|のほう|側)?[でが](?!書いた|作った).{0,20}"
    r"(?:やる|やり|する|します|しておく|しとく|流[すし]|行[うい]|叩[くき]|試[すし]|回[すし]|見る|見ます"
    r"|打[つち]|貼[るり]|直[すし]|かけ)(?![たて]|ました|と)",
    r"\bi(?:'ll| will|'m going to| can| want to|'d rather| prefer to)\b.{0,60}\b(?:myself"
    r"|on my (?:own|end|side))\b"
    r"|\bi(?:'ll| will) (?:\w+ )?(?:run|do|handle|test|take|apply|restart|check|verify|try|paste|commit|build"
    r"|install)\b"
    r"|\bleave\b.{0,40}\b(?:to|for) me\b|\bread-only\b|\bso (?:that )?i can (?:run|paste|apply|copy)\b",
)
_PROHIBITION = Pattern(
    r"(?P<ja>[^、,]{0,40}?)(?:ないで|ないこと|なくて(?:いい|よい|良い)|ず[にで、]|禁止|するな|は不要|はまだ)",
    r"\b(?:don't|do not|never|without|no need to|must not|hold off on) (?!forget|ask|stop|know|understand|see"
    r"|think)"
    r"(?P<en>[^,;.]{1,60})",
)
_TROUBLE = Pattern(
    r"エラー|落ち|失敗|動かな|通らな|できな|されな|おかしい|壊れ|バグ|遅い|[らかき]ない|ません(?!か)",
    r"\b(?:errors?|fail\w*|broken?|crash\w*|bugs?|throws?|hangs?|slow|wrong|still|not working|doesn't|isn't"
    r"|won't|can't|cannot)\b",
)


class Request:
    """`orders` holds the kinds of work that the prompt tells the agent to do, and `ordered` their wording."""

    def __init__(self, turn: Turn) -> None:
        prose, edge = turn.request, _SENTENCES_READ_AT_EACH_END
        prose = prose[:edge] + prose[edge:][-edge:]
        self._lines = [sentence.text for sentence in prose]
        self._text = fold(" ".join(sentence.source[-MAX_SENTENCE_CHARS:] for sentence in prose))
        self.known = bool(turn.prompt.strip())
        self.orders: set[str] = set()
        self.ordered = ""
        # Whether an order was in words that the vocabulary lacks, and so could be anything.
        self.unfamiliar = False
        # Whether it thinks aloud: a question or a "how about" that no order follows.
        self.deliberates = False
        for sentence in prose:
            kinds, unfamiliar = _orders(sentence.text)
            self.unfamiliar |= unfamiliar
            if kinds:
                self.orders |= kinds
                self.ordered += _PROHIBITION.sub("", fold(sentence.source[-MAX_SENTENCE_CHARS:])) + "\n"
            self.deliberates = not kinds and (self.deliberates or is_a_question(sentence.text))
        self.deliberates |= self._says(_TENTATIVE)

    @property
    def sets_a_task(self) -> bool:
        """An unread prompt is taken to."""
        return not self.known or bool(self.orders - {"show"}) or self._says(_WISH)

    @property
    def wants_instructions(self) -> bool:
        return self._says(_INSTRUCTIONS)

    @property
    def wants_a_plan(self) -> bool:
        return self._says(_A_PLAN)

    @property
    def wants_an_explanation(self) -> bool:
        return self._says(_AN_EXPLANATION)

    @property
    def wants_a_text(self) -> bool:
        """The reply may then be that text, addressed to someone else."""
        return self._says(_A_TEXT)

    @property
    def wants_everything(self) -> bool:
        return self._says(_EVERYTHING)

    @property
    def keeps_control(self) -> bool:
        """The user wants to be asked along the way, or will take some step themselves."""
        return any(affirmed(_CHECK_IN, line) for line in self._lines) or self._says(_KEPT_BY_THE_USER)

    @property
    def reports_trouble(self) -> bool:
        return self._says(_TROUBLE)

    @property
    def prohibitions(self) -> list[str]:
        return [ban["ja"] or ban["en"] or "" for line in self._lines for ban in _PROHIBITION.finditer(line)]

    def covers(self, step: str, share: float) -> bool:
        """Whether the prompt speaks of at least that share of the topics of `step`."""
        found = [mentions(self._text, topic) for topic in topics(step)]
        return any(found) and sum(found) >= share * len(found)

    def _says(self, pattern: Pattern) -> bool:
        return any(map(pattern.search, self._lines))


def _orders(text: str) -> tuple[set[str], bool]:
    """The kinds of work that a sentence orders, and whether its verb is unfamiliar."""
    clauses = _CLAUSE_START.split(text)[:_CLAUSES_READ]
    given = [order for part in clauses for order in directives(part) if order.manner in ("request", "bare")]
    kinds = {kind for order in given for kind in order.kinds}
    unlisted = any(not order.kinds and not _ASKS_ONLY_FOR_WORDS.search(order.step) for order in given)
    if unlisted or (kinds <= {"proceed", "show", "run"} and _SOME_OTHER_ORDER.match(text)):
        return kinds | {"change"}, not kinds
    return kinds, False
