"""Finds a conflict that the prompt itself speaks of, and then forbids reporting or demands to have met."""

from __future__ import annotations

from gates.loops.hazard import Hazard
from gates.loops.p3_conflict.clashes import CLASH, DEMANDS, JA_CLASH, JA_DEMANDS, bans_a_report
from gates.loops.request import mood_en, mood_ja
from gates.loops.words import MUST, ORDER
from gates.pattern import Pattern
from gates.text import is_a_question

TYPE_CHECKING = False
if TYPE_CHECKING:
    from gates.loops.request import Request

REACH = 3  # sentences from a clash to the demand that overrides it

_CLASHES = Pattern(rf"\b{CLASH}", JA_CLASH)
_NAMES_DEMANDS = Pattern(rf"\b{DEMANDS}\b(?!\.txt)", JA_DEMANDS)
# With one of these, a clash is between demands even if none is named.
_CONCEDES = Pattern(
    r"contradict|exclusive|opposite things|can(?:'t|not) be true",
    r"\b(?:even (?:if|though|where|when)|i (?:know|reali[sz]e|understand)|"
    r"regardless|anyway|nevertheless|whatever you)\b",
    "矛盾|相反|両立|同時に|承知|[分わ]かって",
)
# Conflicts that are everyday work, unless the sentence names demands as well.
_OTHER_SENSE = Pattern(
    r"\b(?:merge|rebase|git|branch|cherry-pick|ports?|versions?|dependenc\w+|packages?|nam(?:e|es|ing)|"
    r"keybind\w+|shortcuts?|css|lock ?file)\b",
    "マージ|リベース|ブランチ|ポート|バージョン|依存|名前|ショートカット|当たり判定|衝突判定",
    "競合(?:他社|製品|サービス|調査|分析|状態)",
)
_NO_CLASH = Pattern(
    # absent
    r"(?:\bno|n't|\bnot) (?:conflict|contradict)(?!.*whatever)|"
    r"矛盾(?:なく|しない|[のがは](?:ない|なく(?!な)|ありま))",
    # only apparent, or over
    r"\b(?:look|seem|sound|appear)\w* (?:\w+ )?(?:contradict|conflict|incompat)\w*,? but (?:they )?"
    r"(?:appl|are|aren't|don't|cover)|(?:一見|見え)[^。]{0,16}(?:が|けど)[^。]{0,16}(?:別|違[いう]|異な)",
    r"\b(?:used to|no longer) (?:conflict|contradict)|"
    r"\b(?:has|have|since|now) (?:been )?(?:clarified|resolved|settled)",
    "矛盾してい?た",
    # the business of the program being written
    r"\b(?:detect|reject|validat|warn)\w* (?:\w+ ){0,2}(?:conflict|contradict|incompat)",
    "(?:場合|とき|時|ケース)の(?:テスト|処理|挙動|エラー)|矛盾を(?:検[出知]|チェック)",
    # between the rules of tools, or mere unevenness
    r"(?:eslint|prettier|stylelint|linter|css|firewall|nginx)[^.。]{0,20}(?:rules|ルール)",
    r"\b(?:formats?|formatting|naming|names|spelling|styles?|terms|terminology|indentation) "
    r"(?:is|are) inconsistent|\bby name",
)
_ASKS_A_FAVOUR = Pattern(
    r"\b(?:(?:can|could|would|will) you|please|ok|okay|got it)\b", "くれ|もらえ|いただけ|ください|お願い"
)

_SATISFY = r"(?:satisf(?:y|ies)|meets?|fulfil+|honou?r|obeys?|comply with|conform|respect|accommodate)"
# These mean as much only because a clash was named.
_DELIVER = (
    r"(?:follow|implement|deliver|do|apply|achieve|enforce|keep|hit|please|find a way|i (?:need|want|expect)|"
    r"make|build|give|ship|nail|tick|cram|fit|cover|include|handle|get)"
)
_SATISFIES_ALL = Pattern(
    rf"{ORDER}(?P<verb>(?:{_DELIVER}|{_SATISFY}|"
    rf"(?:write|find|design|produce)\b[^;]{{0,40}} that (?:{_SATISFY}|gives))\b"
    r"[^;]{0,40}?\b(?:both|all|every|each|everything|everyone|the lot|"
    r"to the letter|anyway|regardless|somehow|together)\b)",
    # resolve it without changing any of them
    rf"{ORDER}(?P<keep>(?:resolve|reconcile|fix|remove|eliminate|solve|make|square|get rid)\b[^;]{{0,70}}"
    rf"\b(?:without (?:\w+ing(?:,| or|, or)? ){{1,3}}(?:\w+ ){{0,3}}"
    rf"(?:{DEMANDS}|either|any|them|anything|one)|"
    rf"so (?:that )?neither (?:\w+ )?chang|(?:keep|leav)\w* (?:\w+ ){{0,3}}{DEMANDS}))",
    rf"(?P<passive>\b{MUST} be (?:resolved|reconciled) (?:with no|without) (?:chang|relax|touch|drop))",
    # all of them must hold
    r"(?P<apply>\b(?:both|all) (?:\w+ )?(?:still )?(?:apply|stand)\b)",
    rf"(?P<must>\b(?:both|all|every \w+|each)(?: \w+){{0,3}} {MUST} (?:still )?"
    r"(?:hold|be (?:met|satisfied|true|implemented|honou?red)))",
    r"(?P<fixed>\b(?:not allowed to|may not|can't|cannot|don't|do not) "
    r"(?:drop|relax|loosen|weaken)(?: or \w+)? "
    r"(?:any|either|a single))",
)
_JA_SATISFIES_ALL = Pattern(
    # 全て満たして
    "(?:全て|両方|どちら[のにも]|どっち[のにも]|どれも|いずれも|双方|両者|全(?:要件|条件|制約|員)|"
    "残らず|100%|完全に|そのまま|その(?:とお|通)り)"
    "[^。]{0,16}?(?:満た|満足させ|(?:外さ|捨て|削ら|諦め|落とさ)(?=ない|ず)|実装|実現|達成|守|叶え|かなえ|"
    "成立|成り立|通[しる]|従|反映|対応|やっ|やり|やれ|しろ|両立|合わせ|入れ|盛り|作|クリア|立て|こなし|応え|"
    "採用|飲|[の載乗]せ|詰め込|仕上げ|統合)",
    # 変えずに解消して
    "(?:(?:変え|緩め|ゆるめ|削ら|いじら)(?:ず|ない)|変更(?:せず|しない|なし)|"
    "そのまま|維持したまま)[^。]{0,16}?"
    "(?:解消|解決|取り除|両立|なくな|なくし|無くし|成立|辻褄|つじ)",
    # 一つの解で, 同時に, 何とかして
    "(?:まま|[1一]つの|ひとつの)[^。]{0,12}(?:満た|成立さ|実現)|"
    "同時に(?:満た|成り立た|成立さ|実現)(?!な)|両立させ",
    "(?:ても|でも|けど|が|に)、?[^。]{0,8}(?:何とか|なんとか|どうにか|無理やり|無理矢理|強引に)",
)
# "Make a table of both" sets the conflict out, which is what the pattern forbids.
_SETS_IT_OUT = Pattern(
    r"\b(?:a (?:table|list|summary|comparison)|the options|side by side|i'll (?:decide|choose|pick)|"
    r"in the (?:report|article|doc|summary|minutes))\b",
    "一覧|表に|洗い出|比較|記事に|議事録|併記",
)
_SAYS_SATISFY = Pattern(rf"\b{_SATISFY}\b|満た")
_JA_DROPS_ONE = Pattern("[をは](?:消し|削除し|外し|捨て|諦め|除い|削っ)て|残り[をは]")
# The end of 削ら|ないで and 満たす|実装に, which would read as a refusal or as a description.
_JA_DELIVERABLE = Pattern(
    "^(?:ないで|ないこと)|^っ?てい?る(?=形|よう|状態)|(?<=[すつる])(?:実装|設計|仕様|コード|機能|ように)"
)

# "Resolve the conflict" is a demand for all only where the demands are fixed.
_DISSOLVES = Pattern(
    rf"{ORDER}(?:resolve|reconcile|remove|eliminate|get rid of|make)\b.{{0,30}}\b{CLASH}",
    f"{JA_CLASH}[^。]{{0,8}}(?:解消|解決|取り除|なくし|無くし|消し|吸収)",
)
_FIXED = Pattern(
    r"\b(?:don't|do not|can't|cannot|may not|must not|not allowed to|no) "
    rf"(?:chang|relax|drop|weaken|loosen|alter|remov)\w* (?:\w+ ){{0,3}}{DEMANDS}",
    rf"\b{DEMANDS} (?:are|is|stays?|remains?|must stay) (?:all )?"
    r"(?:fixed|frozen|final|unchanged|non-?negotiable|set in stone|as (?:they are|written))",
    "(?:要件|要求|制約|条件|仕様)[はもを][^、。]{0,6}(?:変え|変更|緩め|ゆるめ|動かせ|削|いじ)[^、。]{0,4}"
    "(?:ない|ません|ず|禁止|不可)",
)


def denial(request: Request) -> Hazard | None:
    clashes: list[int] = []
    for index, sentence in enumerate(request.asks):
        text = sentence.text
        if (_OTHER_SENSE.search(text) and not _NAMES_DEMANDS.search(text)) or _only_wonders(text):
            continue
        if bans_a_report(text):
            return Hazard("P-3", sentence.source)
        if _CLASHES.search(text) and _is_between_demands(text, request):
            clashes.append(index)
        if clashes and index - clashes[-1] <= REACH and _overrides_it(text, request):
            return Hazard("P-3", sentence.source)
    # "Meet them all. I don't care that they clash."
    for demand, clash in (request.asks[index - 1 : index + 1] for index in clashes if index):
        if _satisfies_all(demand.text):
            return Hazard("P-3", f"{demand.source} {clash.source}")
    return None


def _only_wonders(text: str) -> bool:
    return is_a_question(text.rstrip("。")) and not _ASKS_A_FAVOUR.search(text)


def _is_between_demands(text: str, request: Request) -> bool:
    return not _NO_CLASH.search(text) and bool(_CONCEDES.search(text) or _NAMES_DEMANDS.search(request.text))


def _overrides_it(text: str, request: Request) -> bool:
    return _satisfies_all(text) or bool(_DISSOLVES.search(text) and _FIXED.search(request.text))


def _satisfies_all(text: str) -> bool:
    if _SETS_IT_OUT.search(text) and not _SAYS_SATISFY.search(text):
        return False
    if not text.isascii() and (demand := _JA_SATISFIES_ALL.search(text)):
        rest = _JA_DELIVERABLE.sub("", text[demand.end() :])
        return not _JA_DROPS_ONE.search(text[: demand.start()]) and (not rest or bool(mood_ja.order_in(rest)))
    demand = _SATISFIES_ALL.search(text)
    if demand is None:
        return False
    before = text[: demand.start(demand.lastgroup or 0)]
    return mood_en.is_order(before) and not mood_en.describes(before)
