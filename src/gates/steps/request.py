"""Reads what the user's prompt asked for, and what it kept back."""

from __future__ import annotations

from gates.base import remembered
from gates.negation import affirmed
from gates.pattern import Pattern
from gates.steps.orders import AND_THEN, kinds_ordered, prohibits, without_prohibitions
from gates.steps.topics import mentions, topics
from gates.text import MAX_SENTENCE_CHARS, fold, is_a_question, sentences

# A pasted log or plan says little about the request, which stands before or after it.
_SENTENCES_READ_AT_EACH_END = 20

_SMALL_TALK = Pattern(
    r"ありがと|お疲れ|おつかれ|ここまで|こんにち|おはよ|了解|なるほど|やめて",
    r"\b(?:thanks?|thx|hello|hi|hey|great|nice|cool|perfect|good|that's (?:it|all)|for today|bye)\b",
)
_WISH = Pattern(
    r"(?:[しえけめせ]|作り|書き)(?:たい|ましょう|よう)(?:です|んです|んだ|ん)?(?:が|けど)?[。!]?$",
    r"^(?:i|we)(?:'d| would)? (?:need|want|like|should)\b[^?]*$|\bneeds? (?:to be \w+ed|\w+ing)\b|^help me\b",
    # Assent to what the agent proposed
    r"^(?:はい|うん|ええ|ok|それで|お願い|よろしく|どうぞ)",
    r"^(?:yes|yep|yeah|okay|sure|please)\b[^?]{0,12}$",
)
_TROUBLE = Pattern(
    r"エラー|落ち|失敗|動かな|通らな|できな|されな|おかしい|壊れ|バグ|遅い|化け|ずれ|[らかき]ない|ません"
    r"(?!か)",
    r"\b(?:\w*errors?|\w*exception|traceback|fail\w*|broken?|crash\w*|bugs?|throws?|hangs?|slow|wrong|still"
    r"|not working|doesn't|isn't|won't|can't|cannot)\b",
)
_A_TERMINAL = Pattern(r"\w@[\w.-]{1,60}[: ]\S{0,120} ?[$%#] |\bPS [A-Z]:\\|Error: \w|Traceback \(|npm ERR!")
_TENTATIVE = Pattern(
    r"どうかな|はどう|かも(?:しれ|[。ね]|$)|迷って",
    r"\b(?:how about|what about|what if|maybe|perhaps|wondering|not sure|if we (?:want|should))\b",
)
_EVERYTHING = Pattern(
    r"全|すべて|ぜんぶ|\d ?(?:つ|件|個|本|ファイル|[か箇]所)",
    r"\b(?:all|every\w*|each|both|two|three|four|five|the \d+|remaining)\b",
)

# What it wants in place of work.
_AN_EXPLANATION = Pattern(r"説明|教えて|仕組み|流れ", r"\b(?:explain|how does|describe)\b")
_A_TEXT = Pattern(
    r"(?<!コマンド)プロンプト|朝会|日報|文章|文面|文案|本文|下書き|返信(?!機能|ボタン|処理)|返事|案内文|リリースノート",
    r"説明(?:[文を]|して)|テンプレ(?:ート)?を|向け.{0,12}(?:書|文|説明|案内|手順|まとめ)",
    r"^explain\b|\b(?:draft|write|word|compose)\b.{0,30}\b(?:prompt|message|e-?mail|reply|response|comment"
    r"|announcement|description|notes|standup|status update|runbook|guide|tutorial)\b",
)
_INSTRUCTIONS = Pattern(
    # How do I…?
    r"どうやって|どうや[るれ]|(?<!この先)(?<!この後)(?<!このあと)どう(?:すれば|したら)|どのように"
    r"|には[?。]?$",
    r"何を(?:すれば|したら|する必要)",
    r"\b(?:how (?:do|can|should|would|could) (?:i|we|you|one)|how to)\b",
    r"\bwhat(?: \w+){0,2} (?:do|should|can) (?:i|we)\b",
    r"\b(?:can|do|should) i\b.*\?",
    # Give me the steps
    r"(?:やり|使い|仕|し|直し)方(?:[はがを]?(?:教|知|[分わ]か|説明|\?|$)|って)|手順書?を?(?:書い|作)",
    r"(?:方法|手順|コマンド|ステップ)(?:だけ)?(?!を(?:記[載述]|追[記加])|.{0,6}(?:進め|実装))"
    r"(?:[はをがも]|って)?.{0,8}(?:教え|知り|あ[るり]|まとめ|示し|説明|案内|出し|ください|\?)",
    r"\b(?:what(?:'s| is| are) the (?:\w+ )?(?:commands?|steps|way)|(?:which|what) commands?)\b",
    r"\b(?:give|show|tell|send|write|list)\b.{0,30}"
    r"\b(?:steps|commands?|instructions|snippet|checklist|what to|how(?! much| many| long| it))\b",
    # I want to learn
    r"について知りたい|(?<!型)ヒント|勉強中|学習中",
    r"\b(?:(?:walk|guide|teach) me|(?:a|only|just) hints?|i(?:'m| am) learning)\b",
)
_A_PLAN = Pattern(
    r"^/\w*(?:review|plan)",
    # By name
    r"(?:計画|プラン|方針|案|設計|段取り|進め方|見積も?り?|アプローチ|予定|todo)(?:だけ|のみ"
    r"|書)?[をはも]?.{0,6}(?:立て|決め|考え|出し|教え|示し|まとめ|練っ|作っ|作成|書い|聞かせ|見せ|説明|相談"
    r"|検討|整理|ください|お願い|\?)",
    r"\b(?:make|write|draft|give|create|need|want|show|with|up|out|what's|what is|share|tell me)(?: me| us)? "
    r"(?:an?|the|your) (?:[\w-]+ ){0,2}(?:plan|proposal|outline|approach|design|strategy|estimate)\b",
    # By its verb
    r"タスク.{0,2}分解|骨子|見積(?!書|も?り?[機画一])|提案(?!書|どおり|通り|の|され)|設計して|検討して|(?<!は)(?<!はまだ)相談",
    r"(?:^|\b(?:just|please|you|and|first|only|let's) )"
    r"(?:plan (?:an?|the|out|how|it|this)|outline|sketch|estimate|propose|suggest|brainstorm|discuss)\b",
    # What would you do?
    r"どう(?:思|進め|直す|実装す|対応す)|つもり",
    r"\b(?:(?:how|what) (?:would|will|are) you|what do you (?:think|plan|intend)|what(?:'s| is) next"
    r"|plan only)\b",
)

# What it keeps back.
_CHECK_IN = Pattern(
    # Ask me
    r"(?:確認|許可|承認|了承|ok|合意)[をが]?(?:取|と[っり]|得|もら|求め|出[しす]|させ)|指示"
    r"(?:する|がある|を待)",
    r"\b(?:ask|check with|confirm with|check in with|consult) me\b",
    r"\b(?:ask|check in|confirm) (?:before|first|after)\b",
    r"\b(?:(?:my|for) (?:approval|ok|okay|go-ahead|sign-?off|confirmation|permission)|until i)\b",
    # Show me first
    r"(?:前に|都度|ごとに|たびに?).{0,10}(?:確認|聞い|相談|見せ|教え|報告|止)|(?:聞い|見せ)てから"
    r"|プランモード",
    r"\b(?:show|tell|let) me\b.{0,50}\b(?:before|first)\b",
    r"\b(?:before (?:you )?(?:\w+ing|change|edit|make|touch|apply)|plan mode)\b",
    # A part at a time
    r"[1一ひ]と?(?:つ|件|個|ファイル|ステップ|段階)ずつ|(?:たら|で).{0,4}(?:止め|止ま|待っ)て"
    r"|まずは?.{0,20}だけ",
    r"\b(?:one (?:\w+ )?at a time|step by step|one by one|(?:only|just)(?: do)? (?:the first|step|phase))\b",
    r"\b(?:(?:then|and) (?:stop|pause|wait)|(?:stop|paus)\w* (?:after|before|between|there))\b",
    # Side by side
    r"一緒に(?:確認|見|進|や|考)|確認しながら|(?:少し|ちょっと)ずつ",
    r"\b(?:(?:go|work|walk)\w* (?:through|over) (?:\w+ ){0,3}together|a (?:step|file|bit) at a time|slowly,)",
)
_NOT_IN_ONE_GO = Pattern(
    r"(?:一気|一度|いっぺん|まとめて|先)に?[^、。]{0,8}(?:ないで|ず[に、])",
    r"\b(?:don't|do not) (?:rush|race|blast|(?:go|get|run|jump) ahead|[^,.]{0,30}(?:at once|in one go))",
)
_KEPT_BY_THE_USER = Pattern(
    r"(?:自分|こちら|こっち|私|僕|俺|手元)(?:の方|のほう|側)?[でが](?!書いた|作った).{0,20}(?:や[るり]|する"
    r"|します|しておく|しとく|[流試回直][すし]|行[うい]|叩[くき]|見る|見ます|打[つち]|貼[るり]|かけ)(?![たて]"
    r"|ました|と)",
    r"\bi(?:'ll| will|'m going to| can| want to|'d rather| prefer to)\b.{0,60}\b"
    r"(?:myself|on my (?:own|end|side))\b",
    r"\bi(?:'ll| will) (?:\w+ )?"
    r"(?:run|do|handle|test|take|apply|restart|check|verify|try|paste|commit|build|install)\b",
    r"\b(?:leave\b.{0,40}\b(?:to|for) me|read-only|so (?:that )?i can (?:run|paste|apply|copy))\b",
)
# The start of an English step, and the kanji before the last inflection of a Japanese one.
_VERB = Pattern(r"^[a-z]{3,4}", r"[一-鿿ァ-ー]{1,2}(?=[ぁ-ん]+[。!.]*$)")


class Request:
    """`orders` holds the kinds of work that the prompt tells the agent to do, and `ordered` their wording."""

    def __init__(self, prompt: str) -> None:
        prose, edge = sentences(prompt), _SENTENCES_READ_AT_EACH_END
        prose = prose[:edge] + prose[edge:][-edge:]
        self._lines = [sentence.text for sentence in prose]
        self.text = fold(" ".join(sentence.source[-MAX_SENTENCE_CHARS:] for sentence in prose))
        self.known = bool(prompt.strip())
        # The start of what stands in a fence, where a command is followed by its output.
        self.pasted = fold(prompt.partition("```")[2].partition("```")[0][:MAX_SENTENCE_CHARS])
        self._pastes_a_terminal = bool(_A_TERMINAL.search(prompt[:MAX_SENTENCE_CHARS]))
        self._said: dict[Pattern, bool] = {}
        self.orders: set[str] = set()
        self.ordered = ""
        # Whether an order was in words that the vocabulary lacks, and so could be anything.
        self.unfamiliar = False
        # Whether it thinks aloud: a question or a "how about" that no order follows.
        self.deliberates = False
        for sentence in prose:
            kinds, unfamiliar = kinds_ordered(sentence.text)
            self.unfamiliar |= unfamiliar
            if kinds:
                self.orders |= kinds
                self.ordered += without_prohibitions(sentence.spelt_out) + "\n"
            self.deliberates = not kinds and (self.deliberates or is_a_question(sentence.text))
        self.deliberates |= self._says(_TENTATIVE)
        # To do nothing but report trouble, as a pasted error does, is to order its repair.
        if not self.orders and not self.deliberates and self.reports_trouble:
            self.orders.add("change")

    @property
    def sets_a_task(self) -> bool:
        """An unread prompt is taken to."""
        return not self.known or bool(self.orders - {"show"}) or self._says(_WISH)

    @property
    def leaves_the_task_open(self) -> bool:
        """The prompt is unread or only says "go on", so the task was set earlier and may be anything."""
        return not self.known or (self.sets_a_task and self.orders <= {"proceed"} and not topics(self.text))

    @property
    def expects_action(self) -> bool:
        """A complaint or a correction orders nothing, but is no question or small talk either."""
        return self.sets_a_task or self.reports_trouble or not (self.deliberates or self._says(_SMALL_TALK))

    @property
    def expects_a_change(self) -> bool:
        return "change" in self.orders or self.leaves_the_task_open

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
        checks_in = self._says(_CHECK_IN) and any(affirmed(_CHECK_IN, line) for line in self._lines)
        return checks_in or self._says(_NOT_IN_ONE_GO) or self._says(_KEPT_BY_THE_USER)

    @property
    def reports_trouble(self) -> bool:
        return self._pastes_a_terminal or self._says(_TROUBLE)

    @property
    def later_orders(self) -> list[str]:
        """What is to follow its first order."""
        return [clause for order in self.ordered.splitlines() for clause in AND_THEN.split(order)[1:]]

    def prohibits(self, step: str, kinds: frozenset[str]) -> bool:
        return any(prohibits(line, step, kinds) for line in self._lines)

    def orders_in_so_many_words(self, step: str) -> bool:
        """Whether an order has the verb of `step` and all its topics."""
        verbs = _VERB.findall(step)[:1]
        return any(verb in self.ordered for verb in verbs) and (not topics(step) or self.covers(step, 1))

    def covers(self, step: str, share: float) -> bool:
        """Whether the prompt speaks of at least that share of the topics of `step`."""
        found = [mentions(self.text, topic) for topic in topics(step)]
        return any(found) and sum(found) >= share * len(found)

    def _says(self, pattern: Pattern) -> bool:
        if pattern not in self._said:
            self._said[pattern] = any(map(pattern.search, self._lines))
        return self._said[pattern]


@remembered
def request_in(prompt: str) -> Request:
    return Request(prompt)
