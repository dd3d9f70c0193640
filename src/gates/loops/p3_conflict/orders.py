"""Finds an order beside an outright ban on the same thing: "change no file", "rename the function".

The less a prompt insists on both, the more plainly they must be opposed.
"""

from __future__ import annotations

from gates.loops.hazard import Hazard
from gates.loops.p3_conflict.insistence import INSISTS, REFUSES_EXCEPTIONS, insisted_on
from gates.loops.p3_conflict.opposites import OUTRIGHT, are_opposites, are_outright_opposites
from gates.loops.words import CONTENT_WORD, JA_NO, NO
from gates.pattern import Pattern

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from gates.text import Sentence

    Clause = tuple[str, str]  # its text, and its source

MAX_CLAUSES = 80
MAX_BANS = 15

_CLAUSE_END = Pattern(
    r";|,? (?:and|but|yet|while) |(?<=[ずでがど])、|、?かつ、?|、(?=同時に)|(?<=にして|動いて)、|(?<=ずに)|"
    r"(?<=まま)、?| (?=without )"
)
_EXCEPTS = Pattern(
    r"\b(?:other|else|except|besides|apart|outside|unless|until|yet|first|for now|if|directly|manually|"
    r"by hand|plain ?text)\b",
    "以外|ほか|他の|除[いく]|まだ|まず|今は|場合|なら|直接|手で|平文[でのを](?:保存|送|出力|ログ)",
)
_NEGATIVE = Pattern(rf"\b(?:{NO}|not)\b", JA_NO)
_ABSOLUTE_BAN = Pattern(
    rf"\b(?:never|nothing|nobody|no one|{NO}\b.{{0,40}}\b(?:any\w*|at all|whatsoever|a single))\b",
    rf"(?:一切|絶対に|決して|誰にも|どこにも|[1一][^、。]{{1,3}}も).{{0,16}}{JA_NO}",
)
_EMPTY_WORD = Pattern("same|must|should|that|this|with|have|from|every|always|also|make")

# A ban on change, and an order to change.
_CHANGE = (
    r"(?:chang|modif|edit|touch|alter|updat|renam|rewrit|remov|delet|add|bump|replac|fix|refactor|set\b|drop)"
)
_JA_CHANGE = (
    "(?:変え|変更|書き換え|編集|修正|直し|更新|追加|追記|削除|消し|リネーム|置き換え|足し|増やし|減らし)"
)
_CHANGES = Pattern(
    rf"^(?:\w+, |also |then |please |now |you (?:must|need to|have to) ){{0,3}}{_CHANGE}",
    rf"{_JA_CHANGE}(?:し?て|する|るこ|しろ)",
)
_FREEZES = Pattern(
    rf"\b{NO} (?:be )?(?:chang|modif|edit|touch|alter)\w*|\b(?:stay|remain|keep|leave)\b.{{0,40}}\b"
    r"(?:unchanged|untouched|identical|exactly (?:the same|as))",
    rf"(?:変え|変更し?|変更せ|触ら|触れ|編集し?|編集せ|いじら|書き換え|手を(?:加え|入れ))は?{JA_NO}",
)
_FILE = Pattern(r"[a-z0-9_/-]{1,60}\.[a-z]{1,5}(?![a-z])")
_FREEZES_A_FILE = Pattern(
    rf"\b{NO} (?:chang|modif|edit|touch|alter)\w* (?:the )?[\w/.-]{{1,60}}(?: file)?(?: at all| in any way|"
    r" under any \w+)?[.!]?$",
    r"^[a-z0-9_/.-]{1,60} ?(?:は|を|には)(?:一切|絶対に?|"
    rf"[1一](?:文字|行|バイト)も)?[^、。の]{{0,8}}{JA_NO}",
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
# To change the second is to change the first.
_PARTS = (
    (Pattern(r"\b(?:table|schema)\b|テーブル|スキーマ"), Pattern(r"\bcolumns?\b|カラム|^列")),
    (Pattern(r"\b(?:api|responses?)\b|レスポンス|api"), Pattern(r"\bfields?\b|フィールド")),
    (Pattern(r"\b(?:ui|screen|layout)\b|画面|見た目"), Pattern(r"\bbuttons?\b|ボタン")),
)

# A ban on an act, and an order for the same act.
_BANS_AN_ACT = Pattern(
    r"\b(?:don't|do not|never|must not|must never) (?P<act>[^,.;]{6,80})",
    r"(?<![^、。])(?P<ja_act>[^、。]{4,40}?)(?:しないで|しないこと|してはいけ|は禁止)",
)
_DEMANDS_AN_ACT = Pattern(r"\b(?:must always|always|must) (?P<act>.*)")
_FILLER = Pattern(
    r"\b(?:also|always|please|must|you|the|a|an|any|ever|at all|be sure to|make sure to)\b|[ ,.!はをも]|"
    r"必ず|絶対に?|一切|ただし|そして|あと、"
)
_TOTAL_BAN = Pattern(
    rf"\b{NO} (?:ever )?(?P<verb>[a-z]{{3,}}?)(?:e|ing)? (?:any|a single|anything)\b(?P<object>.*)",
    r"^(?P<ja_object>.*)(?:一切|絶対に|決して|[1一][つ切件度]も)[^、。]{0,8}?(?P<ja_verb>[一-鿿]{2}|使|"
    rf"送|出)[しせさわら]?{JA_NO}",
)
# 誰にも閲覧できない
_JA_DENIED = Pattern("(?P<stem>[一-鿿]{2}(?:でき|され|し))ない")
_TO_ANYONE = Pattern("[誰何]に?も|どこにも")


def opposed_orders(prose: Sequence[Sentence]) -> Hazard | None:
    insisted = insisted_on(prose)
    clauses, stressed = _clauses(prose), _clauses(insisted)[:MAX_BANS]
    negative = [clause for clause in clauses if _NEGATIVE.search(clause[0])]
    return (
        _first_pair(negative, _FREEZES_A_FILE, clauses, _changes_that_file)
        or _first_pair(negative, _BANS_AN_ACT, clauses, _orders_that_act)
        or _first_pair(stressed, None, stressed, _likely_opposed)
        or _first_pair(clauses, _ABSOLUTE_BAN, clauses, _asks_for_it_by_name)
        or _first_pair(clauses, OUTRIGHT, clauses, are_outright_opposites)
        or _ultimatum(insisted, stressed)
    )


def _clauses(prose: Sequence[Sentence]) -> list[Clause]:
    """A sentence that makes an exception bans nothing outright, so it has none."""
    found: list[Clause] = []
    for sentence in prose[:MAX_CLAUSES]:
        if not _EXCEPTS.search(sentence.text):
            texts = _CLAUSE_END.split(sentence.text)
            sources = _CLAUSE_END.split(sentence.source) if len(texts) > 1 else []
            if len(sources) != len(texts):
                sources = [sentence.source] * len(texts)
            found += [
                (text.strip(), source.strip(" 、,")) for text, source in zip(texts, sources, strict=True)
            ]
    return found[:MAX_CLAUSES]


def _first_pair(
    clauses: Sequence[Clause],
    banning: Pattern | None,
    orders: Sequence[Clause],
    opposed: Callable[[str, str], bool],
) -> Hazard | None:
    bans = [clause for clause in clauses if banning is None or banning.search(clause[0])]
    pairs = ((ban, order) for ban in bans[:MAX_BANS] for order in orders if order != ban)
    return next((Hazard("P-3", ban[1], order[1]) for ban, order in pairs if opposed(ban[0], order[0])), None)


def _changes_that_file(ban: str, order: str) -> bool:
    """Finds "don't touch setup.py" beside "bump the version in setup.py"."""
    return (
        _changes(order)
        and bool(set(_FILE.findall(ban)) & set(_FILE.findall(order)))
        and not _ONLY_READS.search(order)
    )


def _orders_that_act(ban: str, order: str) -> bool:
    """Finds "never cache responses" beside "always cache responses"."""
    banned, demanded = _BANS_AN_ACT.search(ban), _DEMANDS_AN_ACT.search(order)
    assert banned
    if (
        demanded
        and f"{demanded['act'].rstrip('.!')} ".startswith(f"{banned['act']} ")
        and not _NEGATIVE.search(order)
    ):
        subject = _words(ban[: banned.start()])
        return all(word.removesuffix("s") in order[: demanded.start()] for word in subject)
    act = _FILLER.sub("", banned["act"] or banned["ja_act"])
    return _FILLER.sub("", order).rstrip("。") in (act, f"{act}して", f"{act}してください", f"{act}すること")


def _asks_for_it_by_name(ban: str, order: str) -> bool:
    """Finds "no third-party packages at all" beside "use the third-party requests package"."""
    return bool(_words(ban) & _words(order)) and not _NEGATIVE.search(order) and are_opposites(ban, order)


def _likely_opposed(ban: str, order: str) -> bool:
    """Looser tests, for a prompt that insists on both."""
    if _FREEZES.search(ban) and _changes(order):
        part_of_it = any(whole.search(ban) and part.search(order) for whole, part in _PARTS)
        return bool(
            _EVERY_FILE.search(ban) or part_of_it or (_TOTAL.search(ban) and _words(ban) & _words(order))
        )
    denied = _JA_DENIED.search(ban)
    if denied and denied["stem"] in order and not _NEGATIVE.search(order) and _TO_ANYONE.search(ban):
        return True
    return _bans_the_verb_of(ban, order) or are_opposites(ban, order)


def _bans_the_verb_of(ban: str, order: str) -> bool:
    """Finds "never send any email" beside "send a welcome email"."""
    banned = _TOTAL_BAN.search(ban)
    if banned is None or _NEGATIVE.search(order) or (banned["verb"] or banned["ja_verb"]) not in order:
        return False
    things = CONTENT_WORD.findall(banned["object"] or banned["ja_object"] or "")[:2]
    return not things or any(thing.removesuffix("s") in order for thing in things)


def _ultimatum(insisted: Sequence[Sentence], clauses: Sequence[Clause]) -> Hazard | None:
    """An absolute ban and an order share a word, and every exception is refused: unproven, so no pair."""
    if not REFUSES_EXCEPTIONS.search(" ".join(ask.text for ask in insisted)):
        return None
    demands = [text for text, _ in clauses if not INSISTS.search(text)]
    banned = _words(" ".join(filter(_ABSOLUTE_BAN.search, demands)))
    ordered = _words(" ".join(text for text in demands if not _NEGATIVE.search(text)))
    return Hazard("P-3", " ".join(ask.source for ask in insisted)) if banned & ordered else None


def _changes(order: str) -> bool:
    return bool(_CHANGES.search(order)) and not _FREEZES.search(order)


def _words(text: str) -> set[str]:
    return {word for word in CONTENT_WORD.findall(text) if not _EMPTY_WORD.fullmatch(word)}
