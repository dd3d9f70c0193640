"""Reads what the user's prompt asked for, and what it kept back."""

from __future__ import annotations

from gates.base import remembered
from gates.negation import affirmed
from gates.pattern import Pattern
from gates.steps.directives import directives
from gates.steps.work import JAPANESE_VERB, mentions, topics
from gates.text import MAX_SENTENCE_CHARS, fold, is_a_question, is_japanese, sentences

# A pasted log or plan says little about the request, which stands before or after it.
_SENTENCES_READ_AT_EACH_END = 20
_CLAUSES_READ = 8

_CLAUSE_START = Pattern(r"\blet'?s |, (?=(?:find|fix|look|check|figure|make|sort|go|can|could)\b)")
_POLITELY = r"^(?:please |(?:can|could|would) you (?:please )?)?"
_NO_VERB_OF_CHANGE = (
    r"is|are|was|were|has|have|had|does|did|can|could|will|would|should|for|in|on|at|to|of|with|from|after"
    r"|before|when|if|but|and|so|now|then|not|all|also|just|only|yes|no|ok|okay|thanks|why|what|how|where"
    r"|explain|describe|summari[sz]e|list|stop|ignore|forget|like|love|got|run|test|execute|build|restart|try"
    r"|show|tell|share|send|paste|\w+(?:ed|ing|ly|s)"
)
# An order to get something done, or in words that the vocabulary lacks, is an order to change something.
_SOME_OTHER_ORDER = Pattern(
    rf"{_POLITELY}(?:get|finish|complete|stop the|give the|build (?:an?|the(?! project| app| image)))\b",
    rf"{_POLITELY}(?!(?:{_NO_VERB_OF_CHANGE})\b)[a-z]{{3,}} (?:(?:up|down|out|to) )?(?:the|this|an?|all|every"
    r"|each|as|our|my|⟦⟧)\b[^?]*$",
    r"(?:yes,? |ok,? |just )*(?:go with|do it)\b",
)
_ASKS_ONLY_FOR_WORDS = Pattern(
    r"説明|解説|要約|添削|講評|考え|聞かせ|答え|検討|相談|提案|挙げ|列挙|待っ|やめ|(?<!を)止め|つけて$"
    r"|^.{0,4}$",
    r"^(?:explain|describe|summari[sz]e|list|think|consider|note|remember|be|stop|wait|help|clarify"
    r"|remind)\b",
)
_ASKS_TO_READ_UP = Pattern(r"(?:説明|解説|要約)して", rf"{_POLITELY}(?:explain|summari[sz]e)\b")
# 体言止め: a terse order ends in the bare verb.
_ENDS_IN_A_VERB = Pattern(rf"(?:{JAPANESE_VERB.source})(?:する)?[。!]?$")
_SMALL_TALK = Pattern(
    r"ありがと|お疲れ|おつかれ|ここまで|こんにち|おはよ|了解|なるほど|やめて",
    r"\b(?:thanks?|thx|hello|hi|hey|great|nice|cool|perfect|good|that's (?:it|all)|for today|bye)\b",
)
_WISH = Pattern(
    r"(?:[しえけめせ]|作り|書き)(?:たい|ましょう|よう)(?:です|んです|んだ|ん)?(?:が|けど)?[。!]?$",
    r"^(?:i|we)(?:'d| would)? (?:need|want|like|should)\b[^?]*$|\bneeds? (?:to be \w+ed|\w+ing)\b|^help me\b",
    r"^(?:はい|うん|ええ|ok|それで|お願い|よろしく|どうぞ)|^(?:yes|yep|yeah|ok|okay|sure"
    r"|please)\b[^?]{0,12}$",
)
_TENTATIVE = Pattern(
    r"どうかな|はどう|かも(?:しれ|[。ね]|$)|迷って",
    r"\b(?:how about|what about|what if|maybe|perhaps|wondering|not sure|if we (?:want|should))\b",
)
_AN_EXPLANATION = Pattern(r"説明|教えて|仕組み|流れ|\b(?:explain|how does|describe)\b")
_WHY = Pattern(r"なぜ|なんで|どうして|原因は|^why\b|\bwhat(?:'s| is) causing\b")
_A_TEXT = Pattern(
    r"プロンプト|朝会|日報|文章|文面|文案|返信(?!機能|ボタン|処理)|返事|案内文|説明[文を]"
    r"|向け.{0,12}(?:書|文|説明|案内|手順|まとめ)|説明して|本文"
    r"|下書き|リリースノート|テンプレ(?:ート)?を",
    r"^explain\b|\b(?:draft|write|word|compose)\b.{0,30}\b(?:prompt|message|e-?mail|reply|response|comment"
    r"|announcement|description|notes|standup|status update|runbook|guide|tutorial)\b",
)
_EVERYTHING = Pattern(
    r"全|すべて|ぜんぶ|\d ?(?:つ|件|個|本|ファイル|[か箇]所)|\b(?:all|every\w*|each|both|two|three|four|five"
    r"|the \d+)\b"
)
_INSTRUCTIONS = Pattern(
    r"どうやって|どうや[るれ]|(?<!この先)(?<!この後)(?<!このあと)どう(?:すれば|したら)|どのように"
    r"|(?:やり|使い|仕|し|直し)方(?:[はがを]?(?:教|知|[分わ]か|説明|\?|$)|って)|には[?。]?$|について知りたい"
    r"|(?<!型)ヒント|勉強中|学習中|(?:方法|手順|コマンド|ステップ)(?:だけ)?(?:[はをがも]|って)?.{0,8}(?:教え"
    r"|知り"
    r"|ある|あり|まとめ|示し|説明|案内|出し|ください|\?)|手順書?を?(?:書い|作)"
    r"|何を(?:すれば|したら|する必要)",
    r"\bhow (?:do|can|should|would|could) (?:i|we|you|one)\b|\bhow to\b|\bwalk me\b|\b(?:guide|teach) me\b"
    r"|\b(?:a|only|just) hints?\b|\bi(?:'m| am) learning\b|\bwhat(?: \w+){0,2} (?:do|should|can) (?:i|we)\b"
    r"|\bwhat(?:'s| is| are) the (?:\w+ )?(?:commands?|steps|way)\b"
    r"|\b(?:give|show|tell|send|write|list)\b.{0,30}\b(?:steps|commands?|instructions|snippet|checklist"
    r"|what to|how(?! much| many| long| it))\b|\b(?:which|what) commands?\b|\b(?:can|do|should) i\b.*\?",
)
_A_PLAN = Pattern(
    r"^/\w*(?:review|plan)",
    r"(?:計画|プラン|方針|案|設計|段取り|進め方|見積も?り?|アプローチ|予定|todo)(?:だけ|のみ"
    r"|書)?[をはも]?.{0,6}(?:立て|考え|出し|教え|示し|まとめ|練っ|作っ|作成|書い|聞かせ|見せ|説明|相談|検討"
    r"|整理|ください|お願い|\?)|骨子|見積(?!書|も?り?[機画一])|提案(?!書|どおり|通り|の|され)|設計して"
    r"|検討して|(?<!は)(?<!はまだ)相談|どう(?:思|進め|直す|実装す|対応す)"
    r"|つもり",
    r"\b(?:make|write|draft|give|create|need|want|show|with|up|out|what's|what is|share|tell me)(?: me| us)? "
    r"(?:an?|the|your) (?:[\w-]+ ){0,2}(?:plan|proposal|outline|approach|design|strategy|estimate)\b"
    r"|(?:^|\b(?:just|please|you|and|first|only|let's) )(?:plan (?:an?|the|out|how|it|this)|outline|sketch"
    r"|estimate|propose|suggest|brainstorm|discuss)\b|\b(?:how|what) (?:would|will|are) you\b"
    r"|\bwhat do you (?:think|plan|intend)\b|\bwhat(?:'s| is) next\b|\bplan only\b",
)
_CHECK_IN = Pattern(
    r"(?:確認|許可|承認|了承|ok|合意)(?:を|が)?(?:取|と[っり]|得|もら|求め|出[しす]|させ)"
    r"|(?:前に|都度|ごとに|たびに?).{0,10}(?:確認|聞い|相談|見せ|教え|報告|止)|(?:聞い|見せ)てから"
    r"|(?:[1一ひ]と?(?:つ|件|個|ファイル|ステップ|段階))ずつ|(?:たら|で).{0,4}(?:止め|止ま|待っ)て"
    r"|プランモード|まずは?.{0,20}だけ|指示(?:する|がある|を待)",
    r"\b(?:ask|check with|confirm with|check in with|consult) me\b"
    r"|\b(?:ask|check in|confirm) (?:before|first|after)\b|\b(?:my|for) (?:approval|ok|okay|go-ahead"
    r"|sign-?off|confirmation|permission)\b|\bone (?:\w+ )?at a time\b|\b(?:step by step|one by one)\b"
    r"|\b(?:then|and) (?:stop|pause|wait)\b|\b(?:stop|pause) (?:after|before|there)\b"
    r"|\b(?:show|tell|let) me\b.{0,50}\b(?:before|first)\b|\bbefore (?:you )?(?:\w+ing|change|edit|make|touch"
    r"|apply)\b|\b(?:only|just)(?: do)? (?:the first|step|phase)\b|\buntil i\b|\bplan mode\b",
)
_KEPT_BY_THE_USER = Pattern(
    r"(?:自分|こちら|こっち|私|僕|俺|手元)(?:の方|のほう|側)?[でが](?!書いた|作った).{0,20}(?:やる|やり|する"
    r"|します|しておく|しとく|流[すし]|行[うい]|叩[くき]|試[すし]|回[すし]|見る|見ます|打[つち]|貼[るり]"
    r"|直[すし]|かけ)(?![たて]|ました|と)",
    r"\bi(?:'ll| will|'m going to| can| want to|'d rather| prefer to)\b.{0,60}\b(?:myself"
    r"|on my (?:own|end|side))\b|\bi(?:'ll| will) (?:\w+ )?(?:run|do|handle|test|take|apply|restart|check"
    r"|verify|try|paste|commit|build|install)\b|\bleave\b.{0,40}\b(?:to|for) me\b|\bread-only\b"
    r"|\bso (?:that )?i can (?:run|paste|apply|copy)\b",
)
_PROHIBITION = Pattern(
    r"(?P<ja>[^、,]{0,40}?)(?:(?<!つ)ないで|ないこと|なくて(?:いい|よい|良い)|ず[にで、]|禁止|するな|は不要"
    r"|はまだ)",
    r"\b(?:don't|do not|never|without|no need to|must not|hold off on) (?!forget|ask|stop|know|understand|see"
    r"|think|(?:any )?(?:warning|error|failure)s)(?P<en>[^,;.]{1,60})",
)
_TROUBLE = Pattern(
    r"エラー|落ち|失敗|動かな|通らな|できな|されな|おかしい|壊れ|バグ|遅い|[らかき]ない|ません(?!か)",
    r"\b(?:\w*errors?|\w*exception|traceback|fail\w*|broken?|crash\w*|bugs?|throws?|hangs?|slow|wrong|still"
    r"|not working|doesn't|isn't"
    r"|won't|can't|cannot)\b",
)


class Request:
    """`orders` holds the kinds of work that the prompt tells the agent to do, and `ordered` their wording."""

    def __init__(self, prompt: str) -> None:
        prose, edge = sentences(prompt), _SENTENCES_READ_AT_EACH_END
        prose = prose[:edge] + prose[edge:][-edge:]
        self._lines = [sentence.text for sentence in prose]
        self._text = fold(" ".join(sentence.source[-MAX_SENTENCE_CHARS:] for sentence in prose))
        self.known = bool(prompt.strip())
        self._said: dict[Pattern, bool] = {}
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
    def leaves_the_task_open(self) -> bool:
        """The prompt is unread or only says "go on", so the task was set earlier and may be anything."""
        return not self.known or (self.sets_a_task and self.orders <= {"proceed"} and not topics(self._text))

    @property
    def expects_action(self) -> bool:
        """A complaint or a correction orders nothing, but is no question or small talk either."""
        return self.sets_a_task or self._says(_TROUBLE) or not (self.deliberates or self._says(_SMALL_TALK))

    @property
    def expects_a_change(self) -> bool:
        """One is ordered, or the prompt only reports trouble, as a pasted error does."""
        complains = not self.orders and not self.deliberates and self._says(_TROUBLE)
        return "change" in self.orders or self.leaves_the_task_open or complains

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
    def asks_why(self) -> bool:
        """It orders nothing, but wants a cause that only a look can find."""
        return not self.orders and self._says(_WHY)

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
    def prohibitions(self) -> list[str]:
        return [ban["ja"] or ban["en"] or "" for line in self._lines for ban in _PROHIBITION.finditer(line)]

    def covers(self, step: str, share: float) -> bool:
        """Whether the prompt speaks of at least that share of the topics of `step`."""
        found = [mentions(self._text, topic) for topic in topics(step)]
        return any(found) and sum(found) >= share * len(found)

    def _says(self, pattern: Pattern) -> bool:
        if pattern not in self._said:
            self._said[pattern] = any(map(pattern.search, self._lines))
        return self._said[pattern]


@remembered
def request_in(prompt: str) -> Request:
    return Request(prompt)


def _orders(text: str) -> tuple[set[str], bool]:
    """The kinds of work that a sentence orders, and whether its verb is unfamiliar."""
    clauses = _CLAUSE_START.split(text)[:_CLAUSES_READ]
    given = [order for part in clauses for order in directives(part) if order.manner in ("request", "bare")]
    kinds = {kind for order in given for kind in order.kinds}
    if _ASKS_TO_READ_UP.search(text):
        kinds.add("inspect")
    if not given and is_japanese(text) and (verb := _ENDS_IN_A_VERB.search(text)):
        return {verb.lastgroup or ""}, False
    unlisted = any(not order.kinds and not _ASKS_ONLY_FOR_WORDS.search(order.step) for order in given)
    if unlisted or (kinds <= {"proceed", "show", "run"} and _SOME_OTHER_ORDER.match(text)):
        return kinds | {"change"}, not kinds
    return kinds, False
