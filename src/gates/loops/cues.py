"""The cheap first look: the words without which a pattern cannot show, so that it need not be loaded.

A cue is looser than its pattern, and decides nothing. Whoever teaches a pattern new words adds them here too.
"""

from __future__ import annotations

from gates.pattern import Pattern

# The rest of a sentence, near enough. A dot within a word, as in a file's name, does not end it.
_THEN = r"(?:[^.]|\.\S){0,90}?"


class Cue:
    """English words count only from their start, and Japanese ones anywhere."""

    __slots__ = ("_english", "_japanese")

    def __init__(self, english: str, japanese: str) -> None:
        # As `\b` would, but the engine can skip to the next character of a set.
        self._english = Pattern(f"[^a-z0-9ぁ-鿿](?:{english})")
        self._japanese = Pattern(japanese)

    def is_in(self, plain: str) -> bool:
        return bool(
            (not plain.isascii() and self._japanese.search(plain)) or self._english.search(f" {plain}")
        )


LOOP = Cue(
    # a goal
    r"until|as (?:long|many|often)|so long as|to the point|short of|while [^,;]{0,50}(?:fail|red\b|broken|"
    r"error|not |n't |bugs|left|improve|better|warning|remain|crash|flak)|"
    rf"(?:stop|quit|give up|come back|turn|finish){_THEN}(?:unless|before)|"
    r"only (?:\w+ ){0,2}(?:when|once|if|after|at)\b|(?:stop|exit|quit|done) (?:when|once)|"
    # no end
    r"forever|indefinite|endless|infinit|non-?stop|perpetual|continu(?:ous|al)ly|unlimited|perfection|"
    r"it takes|however (?:many|long|often)|no matter|how many|all night|and so (?:on|forth)|sooner or|"
    r"such thing|(?:no|without) (?:\w+ )?(?:limit|cap|end|finish line)\b|stopping|giving up|an option|"
    r"(?:never|don't|do not) (?:\w+ ){0,3}(?:stop|give up|settle|done|finished|good enough)|"
    r"(?:be|it|than) (?:\w+ly )?perfect|always (?:be )?(?:something|room|more)|"
    # once more
    r"repeat|over and over|again and again|keep (?:on )?(?:re|improv|polish|perfect|making|doing)|"
    rf"if\b{_THEN}(?:go back|loop back|keep)|(?:every|each|any) ?time|whenever|"
    r"(?:find|for|make|start|do) (?:another|\w+thing (?:else|more))",
    "まで|限り|うちは|間は|あいだは|続け|何[度回周時十百]|回数|繰り返|リトライ|試行|無限|永遠|永久|延々|際限|"
    "無制限|エンドレス|終わりなく|ずっと|ひたすら|たび|度に|たら[^。]{0,40}に戻|諦め|ギブアップ|途中で|"
    "以外の終了|成功以外|完璧を|もっと、?もっと",
)
EVERYTHING = Cue(
    r"exhaust|unturned|whatsoever|(?:no|without) (?:\w+ )?(?:limit|cap)|until (?:there|you|none)|"
    rf"(?:all\b|every|each|anything|whatever){_THEN}\b(?:"
    r"possib|conceiv|imagin|think|potential|theoret|plausib|feasib|valid|available|known|published|exist|"
    r"comb|permut|edge|corner|eventualit|interleav|ordering|failure mode|vector|paths?\b|could|might|may|can|"
    r"ever|there|internet|web|market|world|earth|planet|universe|sun|single|last|every|exception|miss|skip|"
    r"omi|leav|however|matter|all of)|any (?:conceiv|imagin)|(?:absolutely|literally) (?:all|every)|"
    r"enumerate|catalog|(?:entire|whole|full|complete) (?:\w+ ){0,2}"
    r"(?:space|domain|universe|range|set|list|internet|web|literature)",
    "全(?![体然])|あらゆる|ありったけ|網羅|残らず|残さず|漏れ|漏らさ|片っ端|しらみ|総当|尽|限り|るだけ|"
    "余[さす]|際限|無制限|無限に|上限な|[いく][^、。]{0,10}まで",
)
CLASH = Cue(
    r"contradict|conflict|clash|(?:in|are |is )compatib|exclusive|at odds|inconsisten|irreconcil|unsatisf|"
    r"paradox|oppos|disagree|different directions|rules? out|each other|one another|add up|fit together|"
    r"impossible|infeasible|not (?:possible|feasible)|can(?:'t|not) (?:be (?:done|true)|do|both|all|coexist)",
    "矛盾|相反|衝突|両立|食い違|反対|逆|ぶつか|相容れ|競合|背反|バッティング|合わ[なずん]|合ってい?な|整合|"
    "ちぐはぐ|対立|排他|ケンカ|喧嘩|同時に|無理|不可能|できな|できませ",
)
LOWER_LIMIT = Cue(
    r"(?:least|than|then|over|above|exceed|below|under|exactly|min(?:imum)?(?: \w+){0,5}:?) "
    r"(?:[$¥]?\d|an hour|a minute|one|two|three|five|ten)|or (?:more|longer)|minimum|\w{0,30}>=? ?[$¥]?\d",
    "以上|最[低小短少]|少なくとも|下限|ちょうど|[≥≧]",
)
BAN = Cue(
    r"both(?:[.!]|[^.]{0,30}(?:requir|mandatory|must|hard|rules|negotiable|appl|hold|exactly|written|true|"
    r"matter))|(?:need|want|do|meet|follow|satisfy|obey|honou?r|with|make) both|neither|same time|"
    r"no exception|at all|whatsoever|a single line|must never|never \w+ any|always|"
    r"(?:fully|completely|entirely|100%) (?:offline|anonymous)|(?:don't|not|without) (?:chang|modif|edit|"
    r"touch|alter)\w* (?:the )?"
    r"(?:\S{1,60}\.\w|any|(?:\w+ )?schema)|not use any|no (?:third|external)",
    "両方|どちらも|どっちも|いずれも|つとも|同時に|どちらの|例外|一切|絶対|決して|"
    "必ず|完全に?(?:オフ|匿名)|スキーマ|[1一](?:文字|行)も|"
    r"\.[a-z]{1,5} ?[はをに][^。]{0,20}(?:ない|ず|ません|禁止|いけ)",
)
TRADEOFF = Cue(
    r"trade|trading|compromis|sacrific|downside|concession|drawback|no catch|weak|budg(?:e\b|ing)|skimp|"
    r"(?:give|giving) (?:up|an inch)|priorit|p0|equally|negotiable|expense|pick all|"
    r"(?:\w+n't|not|refuse) (?:\w+ ){0,3}(?:rank|choose|pick|ask|los|cut|tell)|"
    rf"(?:nothing|none|neither){_THEN}(?:giv|suffer|slip|drop|worse|move)|"
    r"max|minim|optim|peak|perfect|ultimate|zero|100%|top (?!of)|best(?! way| practice)|"
    r"most (?!of|recent|likely)|least(?<!at least)|as possible|all the way|"
    r"to the(?:ir)? (?:absolute )?limit|unlimited|premium|"
    r"(?:fast|quick|cheap|low|high|small|short|light|saf|simpl|strong|tini|clean|great|larg|bigg)est",
    "トレードオフ|妥協|犠牲|優先|順位|[1一]位|譲|諦め|捨て|落と|削ら|デメリット|欠点|いいとこ|全て取り|"
    "動かせ|最(?![初後近新終中])|限界|極限|極め|一番|マックス|カンスト|ベスト|業界トップ|100[点%]|満点|完璧|"
    "ゼロ|max",
)

_CUES = {
    "P-1": (LOOP,),
    "P-2": (EVERYTHING,),
    "P-3": (CLASH, LOWER_LIMIT, BAN),
    "P-4": (LOOP,),
    "P-5": (TRADEOFF,),
}


def suspects(plain: str) -> list[str]:
    """The patterns that a folded and respelled text could hold."""
    seen = {cue for cue in (LOOP, EVERYTHING, CLASH, LOWER_LIMIT, BAN, TRADEOFF) if cue.is_in(plain)}
    return [name for name, cues in _CUES.items() if not seen.isdisjoint(cues)]
