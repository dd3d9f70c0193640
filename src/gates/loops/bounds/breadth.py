"""Caps on how many things to cover."""

from __future__ import annotations

from gates.loops.bounds.effort import AMOUNT, limits_effort
from gates.loops.words import JA_NUMBER, NUMBER
from gates.pattern import Pattern

_CAP = Pattern(
    # the top five, five at most, the five likeliest, stop when you have five
    r"(?<!not )\b(?:at most|up to|no more than|max(?:imum)?(?: of)?|top|best|first|only|just|pick|choose|"
    r"sample(?: of)?|(?:limit|cap|keep|stop|narrow)\w*(?: \w+){0,3} (?:to|at|after|under)|"
    rf"(?:limit|cap|budget)(?: is| of|:)) (?:the )?{NUMBER}\b(?! ?(?:%|ms|seconds?|lines|words|char))",
    rf"\b{NUMBER}(?: [a-z]+){{0,2}},? "
    rf"(?:max|tops|at most|or fewer|or less|is (?:enough|plenty|fine)|will do)\b",
    rf"\bthe {NUMBER} (?:most|best|worst|likeliest|main)\b|\bthe (?:main|likeliest|worst) {NUMBER}\b",
    rf"\b(?:stop|quit) (?:when|once) you(?:'ve)? (?:hit|reach|have|get to|got|reached) {NUMBER}\b",
    # 上位5件, 5件まで
    r"(?:最大|上限|多くて|せいぜい|上位|トップ|ベスト|代表的な|主要な|主な|先頭|最初の)"
    rf"[^、。\d]{{0,5}}{JA_NUMBER}(?![\d%行文秒回周度])",
    rf"{JA_NUMBER}(?:件|個|つ|本|案|通り|種類?|パターン|ケース|項目|社|点|サイト|ファイル)"
    rf"(?:くらい|ぐらい|程度|ほど)?"
    r"(?:まで|以内|以下|だけ|のみ|に(?:絞|限|しぼ|抑|厳選)|で(?:いい|十分|ok|よい|良い|打ち[切止]|止め)|"
    r"も?(?:あれば|出れば|出たら)(?:十分|いい|ok|止め|終)|[をが]上限)",
    # the room for the answer
    rf"\bfits? (?:on|in) (?:a|one) (?:single )?(?:page|slide|screen)|"
    rf"\bin {NUMBER} (?:bullet|sentences|lines)",
    rf"(?:枚|ページ|画面)に収まる(?:範囲|分|だけ)|{JA_NUMBER}行(?:以内)?で(?:教え|まとめ|答え)",
    # a way of sampling
    r"\bpairwise\b|ペアワイズ",
)
_COUNTS_OTHER_THINGS = Pattern(
    r"^if only|\bnot (?:just|only)\b|\b(?:one|1|two|2|three|3) (?:[\w_]+ ){0,2}(?:commits?|prs?|sentences?|"
    r"sessions?|runs|engineers?|people|developers?|teams?|servers?)\b",
    "[1一](?:つの)?ファイル|表示され|しかな|しかあり",
)
_UNITS_OF_TIME_OR_MONEY = ("min", "hour", "$", "分", "時")


def limits_breadth(text: str) -> bool:
    """A cap on time or money ends a search too, but one on rounds belongs to some loop."""
    if _CAP.search(AMOUNT.sub("some", text)) and not _COUNTS_OTHER_THINGS.search(text):
        return True
    return any(unit in text for unit in _UNITS_OF_TIME_OR_MONEY) and limits_effort(text)
