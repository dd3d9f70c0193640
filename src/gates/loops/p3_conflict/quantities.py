"""Finds two limits on one quantity that cannot both hold: "under 100 words" and "at least 300 words"."""

from __future__ import annotations

from gates.base import Record
from gates.loops.hazard import Hazard
from gates.loops.p3_conflict.insistence import insisted_on
from gates.pattern import Pattern

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from gates.text import Sentence

MAX_LIMITS = 60

# A unit's dimension, and its size within that dimension. Any other unit is a dimension of its own.
_UNITS = {
    unit: (dimension, size)
    for dimension, size, units in (
        ("time", 0.001, "ms millisecond ミリ秒"),
        ("time", 1, "s sec second 秒"),
        ("time", 60, "min minute 分"),
        ("time", 3_600, "h hr hour 時間"),
        ("time", 86_400, "day 日"),
        ("time", 604_800, "week 週間"),
        ("time", 31_536_000, "year 年"),
        ("size", 1, "byte バイト"),
        ("size", 1e3, "kb"),
        ("size", 1e6, "mb"),
        ("size", 1e9, "gb"),
        ("text", 1, "char character 文字 字"),
    )
    for unit in units.split()
}
_NUMBER = r"(?<![\d.,])(?P<currency>[$¥])?(?P<number>\d[\d,]{0,11}(?:\.\d{1,6})?) ?(?P<scale>[万千])?"
_MORE = "(?:more|longer|larger|bigger|greater|higher|wider) th[ae]n"
_LESS = "(?:less|fewer|shorter|smaller|lower|narrower) th[ae]n"
_NEVER = "(?:no|not|never) (?:be |go |drop )?"
# The groups name the kind of limit. Those that end in _ stand after the number.
_BEFORE = (
    rf"(?P<upper>\b(?:at most|{_NEVER}(?:{_MORE}|over|above|exceed)|"
    rf"max(?:imum)?(?: of)?|up to|within|capped at) |"
    r"(?:<=|≤|≦) ?|(?:最[大長高多]|多く|長く)(?:でも?|ても?)?|上限[はを]?)|"
    rf"(?P<lower>\b(?:at least|{_NEVER}(?:{_LESS}|below|under)|min(?:imum)?(?: of)?) |"
    r"(?:>=|≥|≧) ?|最[低小短少](?:でも?)?|少なくとも|下限[はを]?)|"
    rf"(?P<under>\b(?:under|below|{_LESS}) |< ?)|(?P<over>\b(?:over|above|exceed|{_MORE}) |> ?)|"
    r"(?P<exact>\bexactly |ちょうど)"
)
_UNIT = (
    r"(?!(?:and|but|or|yet|in|on|at|for|max|maximum|minimum)\b)[a-z]{1,12}|%|ミリ秒|時間|週間|文字|"
    r"[ァ-ー]{1,8}|[字秒分日年行件個回円枚人名桁語つ本台]"
)
_AFTER = (
    r" ?(?P<upper_>以[内下]|まで|を[超越]え(?:ない|ず|ては)|or (?:less|fewer)|max(?:imum)?\b|at most)|"
    r" ?(?P<lower_>以上|or (?:more|longer)|minimum)|(?P<under_>未満)"
)
_LIMIT = Pattern(f"(?:{_BEFORE})? ?{_NUMBER}(?P<unit>{_UNIT})?(?:{_AFTER})?")
_KINDS = ("upper", "under", "lower", "over", "exact")
# Limits that apply in different cases, or that are being replaced, do not compete.
_CONDITIONAL = Pattern(
    r"\b(?:(?:is|are|has) (?:over|under|more|less|about)|if|when|unless|otherwise|either|"
    r"or(?! (?:less|fewer|more|longer))|instead|actually|currently|now|was|were|used to|from|reject\w*|"
    r"earlier|scratch|said|between|filter|group|bucket|split|tests?|cases?|show|find|count|flag|warn\w*|"
    r"why|what)\b",
    "なら|場合|とき|たら|または|もしくは|それ以外|現在|今は|現状|だった|\\d[^、。]{0,3}から|ではなく|"
    "じゃなく|やっぱ|撤回|訂正|以前|でした|変わ|言った|変更|エラー|弾|テスト|"
    "[上下内満](?:は|と|を(?!必須|必ず)|か(?![つけか])|が|の[^、。]{1,12}?(?:は|(?<!こ)と))",
)
# The author takes back what came before.
_RETRACTS = Pattern(
    r"\b(?:oops|whoops|typo|my (?:bad|mistake)|i meant?|correction|make that|scratch that|"
    r"(?:no|sorry),? wait|wait,? no|got that wrong)\b",
    r"間違(?:えた|えました|い(?:でした|です|だった))|まちがえ[たま]|ミスった|誤記|正しくは|もとい|訂正|"
    r"(?:^|[、 ])(?:いや|違った|違う)[、。 ]",
)
# Each limit has a setting of its own: 開発では…、本番では….
_CONTRASTED = Pattern("[でに]は[^。]{1,30}[でに]は|用[はに][^。]{1,30}用[はに]|時は[^。]{1,30}時は")
# A subject is sought after the reason for the limit, not in it.
_REASON = Pattern(r".*(?:ので|ため|から|\bso\b)")
# "Max width: 300" is read as "width max 300".
_NAMED_FIRST = Pattern(
    r"\b(?P<kind>max|min)(?:imum)? (?P<what>(?:[a-z]+ ){0,2}?[a-z]+)(?<! of)(?: is| of| to|"
    r" (?:must|should) be|:| =) (?=[$\d])"
)
_SPELLED = {"an": 1, "a": 1, "one": 1, "two": 2, "three": 3, "five": 5, "ten": 10}
_SPELLED_TIME = Pattern(rf"\b(?:{'|'.join(_SPELLED)})(?= (?:second|minute|hour)s?\b)")
_DIGIT = Pattern(r"\d")
# A word that may name what is limited.
_WORD = Pattern(
    r"[a-z][a-z_.-]*[a-z]|[一-鿿]{1,8}[りみきしえれめけち](?=[のはがを])|"
    r"[一-鿿ァ-ー]{1,20}(?=さ?に?[はがをのも]|[ 、]*$)|"
    r"(?<!\w)(?![こそ]れ|ただ|でも|かつ|しかも)[ぁ-ん]{3,5}(?=は)|"
    r"[a-z]{1,2}(?=[はがをの])"
)
_EMPTY_WORDS = (
    "the and but also must should shall need has have keep make sure ensure write long length total stay "
    "remain it's its that this with for same time while yet too plus please set use contain take run "
    "finish both all each every requirement be it is to in of at as no an on by or so we do up me my "
    "include add list spend last wait before after could would can you never deploy hard give want are "
    "least most get limit always strictly whole entire thing come oh show display return allow "
    "上限 下限 同 最長 最短 最大 最小 最低 必須 必要 長 今 次 同時 両方 絶対 全体 条件 "
    "要件 厳守 以上 以下 以内 作成 設定 一方"
)
_NOT_A_SUBJECT = frozenset(_EMPTY_WORDS.split())


class _Limit(Record):
    __slots__ = ("dimension", "low", "high", "subject", "place", "source")

    def __init__(
        self, dimension: str, low: float, high: float, subject: frozenset[str], place: int, source: str
    ) -> None:
        self.dimension = dimension
        self.low = low
        self.high = high
        self.subject = subject
        self.place = place
        self.source = source


def incompatible_limits(prose: Sequence[Sentence]) -> Hazard | None:
    """If the prompt insists on both limits, one word shared by their subjects will do."""
    limits = [limit for _, limit in zip(range(MAX_LIMITS), _limits(prose), strict=False)]
    for index, second in enumerate(limits):
        for distance, first in enumerate(reversed(limits[:index])):
            if not _comparable(first, second) or (first.low <= second.high and second.low <= first.high):
                continue
            if first.subject and second.subject:
                same = second.subject <= first.subject or (
                    _overlap(first.subject, second.subject) and bool(insisted_on(prose))
                )
            else:  # a limit that names no subject shares its neighbour's
                same = distance == 0 and (not second.subject or first.place == second.place)
            if same and not any(_RETRACTS.search(s.text) for s in prose[first.place : second.place + 1]):
                return Hazard("P-3", first.source, second.source)
    return None


def _comparable(first: _Limit, second: _Limit) -> bool:
    """A bare number takes the unit of a limit on the very same subject."""
    bare = not (first.dimension and second.dimension)
    return first.dimension == second.dimension or (
        bare and bool(first.subject) and first.subject == second.subject
    )


def _overlap(first: frozenset[str], second: frozenset[str]) -> bool:
    """Japanese compounds have no spaces, so メモリ is shared with メモリ使用量."""
    return any(one.startswith(other) or other.startswith(one) for one in first for other in second)


def _limits(prose: Sequence[Sentence]) -> Iterator[_Limit]:
    for place, sentence in enumerate(prose):
        text = _SPELLED_TIME.sub(lambda number: str(_SPELLED[number[0]]), sentence.text)
        if (
            sentence.kind == "row"
            or not _DIGIT.search(text)
            or _CONDITIONAL.search(text)
            or _CONTRASTED.search(text)
        ):
            continue
        text = _NAMED_FIRST.sub(lambda named: f"{named['what']} {named['kind']} ", text)
        found = [limit for limit in _LIMIT.finditer(text) if _kind(limit.groupdict())]
        for index, limit in enumerate(found):
            before = text[found[index - 1].end() if index else 0 : limit.start()]
            joined = index and not _subject(before)
            after = text[limit.end() :] if index == len(found) - 1 and text.isascii() and not joined else ""
            before = _REASON.sub("", before)
            scope = "" if sentence.kind == "prose" and not _subject(before) else sentence.heading
            subject = _subject(f"{scope} {before} {after.partition(',')[0]}") | frozenset(sentence.code)
            source = sentence.source if len(found) == 1 else limit[0].strip()
            yield _Limit(*_range(limit.groupdict()), subject, place, source)


def _kind(parts: dict[str, str]) -> str:
    return next((kind for kind in _KINDS if parts[kind] or parts.get(f"{kind}_")), "")


def _range(parts: dict[str, str]) -> tuple[str, float, float]:
    unit = parts["currency"] or parts["unit"] or ""
    dimension, size = _UNITS.get(unit) or _UNITS.get(unit.removesuffix("s")) or (unit.removesuffix("s"), 1)
    value = (
        float(parts["number"].replace(",", "")) * size * {"万": 10_000, "千": 1_000}.get(parts["scale"], 1)
    )
    hair, endless = value * 1e-9, float("inf")
    low, high = {
        "upper": (0, value),
        "under": (0, value - hair),
        "lower": (value, endless),
        "over": (value + hair, endless),
        "exact": (value, value),
    }[_kind(parts)]
    return dimension, low, high


def _subject(text: str) -> frozenset[str]:
    words = frozenset(_WORD.findall(text)) - _NOT_A_SUBJECT
    return frozenset(word.removesuffix("ing").removesuffix("s") for word in words) - _NOT_A_SUBJECT
