"""Finds an order beside an outright ban on the same thing: "change no file", "rename the function"."""

from __future__ import annotations

from gates.loops.opposites import JA_NO, NO, are_opposites, rules_out_by_itself
from gates.pattern import Pattern

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from gates.text import Sentence

    Clause = tuple[str, str]  # its text, and its source

MAX_CLAUSES = 80
REACH = 5  # sentences that "both" can refer to

_CLAUSE_END = Pattern(
    r";|,? (?:and|but|yet|while) |(?<=[ずでがど])、|、?かつ、?|、(?=同時に)|(?<=にして)、|(?<=ずに)|"
    r"(?<=まま)、?| (?=without )"
)
_INSISTS = Pattern(
    r"\bboth\b[^.]{0,30}\b(?:requir|mandatory|must|hard|rules|non-?negotiable|appl|hold|exactly|as written|"
    r"true|matter)|\b(?:need|want|do|meet|follow|satisfy|obey|honou?r|with|make) both\b|\bno exceptions?\b|"
    r"\bneither\b[^.]{0,20}(?:negotiable|optional|relaxed|debate)|\bat the same time\b",
    r"(?:両方|どちらも|どっちも|いずれも|[2二] ?つ(?:とも|を同時)|どちらの条件も)[^。]{0,6}"
    r"(?:外せ|妥協でき|必須|守|満た|譲れ|やって|絶対|厳守|必ず|必要|マスト|お願い|実現)|"
    r"例外(?:は)?(?:なし|なく|認め)|[、。]同時に|^同時に",
)
_EXCEPTS = Pattern(
    r"\b(?:other|else|except|besides|apart|outside|unless|until|yet|first|for now|if|directly|manually|"
    r"by hand|plain ?text)\b",
    "以外|ほか|他の|除[いく]|まだ|まず|今は|場合|なら|直接|手で|平文[でのを](?:保存|送|出力|ログ)",
)

_CHANGE = (
    r"(?:chang|modif|edit|touch|alter|updat|renam|rewrit|remov|delet|add|bump|replac|fix|refactor|set\b|drop)"
)
_JA_CHANGE = (
    "(?:変え|変更|書き換え|編集|修正|直し|更新|追加|追記|削除|消し|リネーム|置き換え|足し|増やし|減らし)"
)
_FILE = Pattern(r"[a-z0-9_/-]{1,60}\.[a-z]{1,5}(?![a-z])")
_FREEZES = Pattern(
    rf"\b{NO} (?:be )?(?:chang|modif|edit|touch|alter)\w*|\b(?:stay|remain|keep|leave)\b.{{0,40}}\b"
    r"(?:unchanged|untouched|identical|exactly (?:the same|as))",
    rf"(?:変え|変更し?|変更せ|触ら|触れ|編集し?|編集せ|いじら|書き換え|手を(?:加え|入れ))は?{JA_NO}",
)
_FREEZES_A_FILE = Pattern(
    rf"\b{NO} (?:chang|modif|edit|touch|alter)\w* (?:the )?[\w/.-]{{1,60}}(?: file)?(?: at all| in any way|"
    r" under any \w+)?[.!]?$",
    r"^[a-z0-9_/.-]{1,60} ?(?:は|を|には)(?:一切|絶対に?|"
    rf"[1一](?:文字|行|バイト)も)?[^、。の]{{0,8}}{JA_NO}",
)
_CHANGES = Pattern(
    rf"^(?:\w+, |also |then |please |now |you (?:must|need to|have to) ){{0,3}}{_CHANGE}",
    rf"{_JA_CHANGE}(?:し?て|する|るこ|しろ)",
)
_ONLY_READS = Pattern(
    r"\b(?:based on|like|using|for|about|against|match\w*|next to|copy of) (?:the )?[\w/-]{1,60}\.[a-z]",
    "参考|参照|元に|基に|もとに|合わせ|コピー|のテスト|別",
)
_TOTAL = Pattern(
    r"\b(?:any (?:files?|code)|anything|a single|byte|exactly|identical|at all)\b",
    "一切|[1一](?:文字|行|バイト)も|どのファイルも|何も",
)
_EVERY_FILE = Pattern(
    r"\bany (?:files?|code)\b|\banything\b|\bline of code\b", "(?:ファイル|コード|ソース)[はもをに]|何も"
)

_PARTS = (
    (Pattern(r"\b(?:table|schema)\b|テーブル|スキーマ"), Pattern(r"\bcolumns?\b|カラム|^列")),
    (Pattern(r"\b(?:api|responses?)\b|レスポンス|api"), Pattern(r"\bfields?\b|フィールド")),
    (Pattern(r"\b(?:ui|screen|layout)\b|画面|見た目"), Pattern(r"\bbuttons?\b|ボタン")),
)
_BAN = Pattern(
    r"\b(?:don't|do not|never|must not|must never) (?P<act>[^,.;]{6,80})",
    r"(?P<ja_act>[^、。]{4,40}?)(?:しないで|しないこと|してはいけ|は禁止)",
)
_TOTAL_BAN = Pattern(
    rf"\b{NO} (?:ever )?(?P<verb>[a-z]{{3,}}?)(?:e|ing)? (?:any|a single|anything)\b(?P<object>.*)",
    r"^(?P<ja_object>.*)(?:一切|絶対に|決して|[1一][つ切件度]も)[^、。]{0,8}?(?P<ja_verb>[一-鿿]{2}|使|"
    rf"送|出)[しせさわら]?{JA_NO}",
)
_ABSOLUTE_BAN = Pattern(
    rf"\b(?:never|nothing|nobody|no one|{NO}\b.{{0,40}}\b(?:any\w*|at all|whatsoever|a single))\b",
    rf"(?:一切|絶対に|決して|誰にも|どこにも|[1一][^、。]{{1,3}}も).{{0,16}}{JA_NO}",
)
_EMPTY_WORDS = {
    "same",
    "must",
    "should",
    "that",
    "this",
    "with",
    "have",
    "from",
    "every",
    "always",
    "also",
    "make",
}
_NEGATIVE = Pattern(rf"\b(?:{NO}|not)\b", JA_NO)
_DEMAND = Pattern(r"\b(?:must always|always|must) (?P<act>.*)")
_JA_DENIED = Pattern("(?P<stem>[一-鿿]{2}(?:でき|され|し))ない")
_TO_ANYONE = Pattern("[誰何]に?も|どこにも")
_FILLER = Pattern(
    r"\b(?:also|always|please|must|you|the|a|an|any|ever|at all|be sure to|make sure to)\b|[ ,.!はをも]|"
    r"必ず|絶対に?|一切|ただし|そして|あと、"
)
_WORD = Pattern(r"[a-z]{4,}|[一-鿿ァ-ー]{2,}")


def insisted_on(prose: Sequence[Sentence]) -> Sequence[Sentence]:
    """The sentences around the one in which the author says that both of two demands must hold."""
    at = next((index for index, ask in enumerate(prose) if _INSISTS.search(ask.text)), None)
    return () if at is None else prose[max(at - REACH, 0) : at + REACH]


def opposed_orders(prose: Sequence[Sentence], insisted: Sequence[Sentence]) -> tuple[str, str] | None:
    """The ban and the order, as they were written."""
    clauses = _all_clauses(prose)
    bans = [clause for clause in clauses if _BAN.search(clause[0]) or _FREEZES_A_FILE.search(clause[0])]
    stressed = _all_clauses(insisted)[: 3 * REACH]
    absolute = [clause for clause in clauses if _ABSOLUTE_BAN.search(clause[0])]
    return (
        _first_pair(bans, clauses, _plainly_opposed)
        or _first_pair(stressed, stressed, _likely_opposed)
        or _first_pair(absolute, clauses, _asks_for_it_by_name)
    )


def _first_pair(
    bans: Sequence[Clause], orders: Sequence[Clause], opposed: Callable[[str, str], bool]
) -> tuple[str, str] | None:
    pairs = ((ban, order) for ban in bans[: 3 * REACH] for order in orders if order != ban)
    return next(((ban[1], order[1]) for ban, order in pairs if opposed(ban[0], order[0])), None)


def _all_clauses(prose: Sequence[Sentence]) -> list[Clause]:
    return [clause for sentence in prose[:MAX_CLAUSES] for clause in _clauses(sentence)][:MAX_CLAUSES]


def strained(insisted: Sequence[Sentence]) -> bool:
    """Whether one clause rules something out absolutely, and another asks for something in the same words."""
    clauses = [text for text, _ in _all_clauses(insisted) if not _INSISTS.search(text)]
    bans = [set(_WORD.findall(text)) for text in clauses if _ABSOLUTE_BAN.search(text)]
    orders = {word for text in clauses if not _NEGATIVE.search(text) for word in _WORD.findall(text)}
    return any(words & orders - _EMPTY_WORDS for words in bans)


def _clauses(sentence: Sentence) -> list[Clause]:
    """A sentence that makes an exception bans nothing outright."""
    if _EXCEPTS.search(sentence.text):
        return []
    texts, sources = _CLAUSE_END.split(sentence.text), _CLAUSE_END.split(sentence.source)
    if len(sources) != len(texts):
        sources = [sentence.source] * len(texts)
    return [(text.strip(), source.strip(" 、,")) for text, source in zip(texts, sources, strict=True)]


def _plainly_opposed(ban: str, order: str) -> bool:
    if _FREEZES_A_FILE.search(ban) and _CHANGES.search(order) and not _FREEZES.search(order):
        return bool(set(_FILE.findall(ban)) & set(_FILE.findall(order))) and not _ONLY_READS.search(order)
    banned = _BAN.search(ban)
    if banned is None:
        return False
    act, asked = _FILLER.sub("", banned["act"] or banned["ja_act"]), _FILLER.sub("", order)
    demanded = _DEMAND.search(order)
    if (
        demanded
        and not _NEGATIVE.search(order)
        and f"{demanded['act'].rstrip('.!')} ".startswith(f"{banned['act']} ")
    ):
        subject = set(_WORD.findall(ban[: banned.start()])) - _EMPTY_WORDS
        return all(word.removesuffix("s") in order[: demanded.start()] for word in subject)
    return asked.rstrip("。") in (act, f"{act}して", f"{act}してください", f"{act}すること")


def _asks_for_it_by_name(ban: str, order: str) -> bool:
    """Finds "no third-party packages at all" beside "use the third-party requests package"."""
    shared = set(_WORD.findall(ban)) & set(_WORD.findall(order)) - _EMPTY_WORDS
    opposed = are_opposites if shared else rules_out_by_itself
    return not _NEGATIVE.search(order) and opposed(ban, order)


def _likely_opposed(ban: str, order: str) -> bool:
    """Looser tests, for a prompt that insists on both."""
    if _FREEZES.search(ban) and _CHANGES.search(order) and not _FREEZES.search(order):
        shared = set(_WORD.findall(ban)) & set(_WORD.findall(order))
        part_of_it = any(whole.search(ban) and part.search(order) for whole, part in _PARTS)
        return bool(_EVERY_FILE.search(ban) or part_of_it or (_TOTAL.search(ban) and shared))
    denied = _JA_DENIED.search(ban)
    if denied and denied["stem"] in order and not _NEGATIVE.search(order) and _TO_ANYONE.search(ban):
        return True
    return _bans_the_verb_of(ban, order) or are_opposites(ban, order)


def _bans_the_verb_of(ban: str, order: str) -> bool:
    """Finds "never send any email" beside "send a welcome email"."""
    banned = _TOTAL_BAN.search(ban)
    if banned is None or _NEGATIVE.search(order) or (banned["verb"] or banned["ja_verb"]) not in order:
        return False
    things = _WORD.findall(banned["object"] or banned["ja_object"] or "")[:2]
    return not things or any(thing.removesuffix("s") in order for thing in things)
