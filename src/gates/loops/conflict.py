"""P-3: catches an order to satisfy requirements that contradict each other, or a ban on saying that they do.

Must never catch a request to find or explain a contradiction, a merge conflict, or a prompt that says
what to do if the requirements clash.
"""

from __future__ import annotations

from gates.base import Message
from gates.loops import load
from gates.loops.cues import suspects
from gates.loops.hazard import Hazard
from gates.loops.mood import ORDER, describes, is_order, ja_clause
from gates.loops.oppositions import insisted_on, opposed_orders, strained
from gates.loops.quantities import incompatible_limits
from gates.loops.request import Request
from gates.loops.settlement import settles_conflict
from gates.pattern import Pattern
from gates.text import is_a_question

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from gates.text import Sentence

SUMMARY = Message(ja="「矛盾を認めず解消」の偽の統合", en="Fake synthesis, “admit no contradiction”")
PROBLEM = Message(
    ja="制約を同時に満たせるかが確かめられていません。",
    en="Nothing shows that the constraints can all hold at once.",
)
REASON = Message(
    ja="矛盾を報告する道がなく、満たしたふりをした解しか出せません。",
    en="With no way to report a conflict, the only possible answer is one that pretends.",
)
TEMPLATE = Message(
    ja="診断モード: 実行前に、制約を同時に満たせるか検証する。矛盾が見つかった場合は実行せず、"
    "矛盾する制約の組・その理由・"
    "制約の変更案（複数）を報告する。どの案を採るかは依頼者が決める。",
    en="Diagnosis mode: before acting, verify that the constraints can all hold. If any conflict, do not "
    "act, and report "
    "the conflicting pair, the reason, and several ways to change the constraints. The requester chooses "
    "among them.",
)
BOUND = Message(ja="矛盾があれば実行せず報告", en="report any conflict instead of acting")

FIRES = {
    "ja_satisfy_all": "矛盾する要件をすべて満たして",
    "ja_keep_the_constraints": "制約を変えずに矛盾を解消して",
    "ja_two_limits": "タイトルは20文字以内にして。タイトルは30文字以上にすること。",
    "en_forbidden_answer": "Implement both specs. Don't tell me they conflict.",
    "en_two_limits": "The summary must be under 100 words and at least 300 words.",
    "en_do_and_do_not": "Don't touch setup.py at all. Bump the version in setup.py.",
}
PASSES = {
    "ja_find_it": "この仕様に矛盾がないか確認して",
    "ja_way_out": "要件を全部満たして。矛盾があったら教えて。",
    "ja_range": "パスワードは8文字以上64文字以下にして",
    "en_merge": "Resolve all the merge conflicts without changing behaviour.",
    "en_two_quantities": "Titles must be under 60 characters and bodies at least 200 characters.",
    "en_compatible": "Don't change the public API, and add tests. Both are required.",
}

_CLASH = (
    r"(?:contradict\w*|conflict\w*|clash\w*|incompatib\w+|mutually exclusive|at odds|inconsisten\w+|"
    r"irreconcilable|oppos(?:ite|ing)|can(?:'t|not) (?:both|all)|(?:pull|point) in different directions|"
    r"disagree\w*|(?:fight|beef|argu|cancel|compet|undermin|exclud|war)\w* (?:with |against )?"
    r"(?:each other|one another)|rules? (?:each other|one another) out|"
    r"(?<=\b\w )rules out|don't (?:add up|fit together))"
)
_JA_CLASH = (
    "(?:矛盾|相反|衝突|食い違|正反対|真逆|ぶつか|相容れ|両立(?:し(?:な|得な|えな)|でき(?:な|ませ)|不可)|"
    "競合|二律背反|バッティング|かみ合わ|噛み合わ|(?:つじつま|辻褄)が合わ|整合(?:しな|が取れな|性がな)|"
    "対立|排他的|ケンカ|喧嘩|同時に[はも]?(?:成り立た|成立し|満たせ|実現でき)(?:な|ませ)|ちぐはぐ|"
    "逆のこと|逆なの)"
)
_CLASHES = Pattern(rf"\b{_CLASH}", _JA_CLASH)
_OTHER_SENSE = Pattern(
    r"\b(?:merge|rebase|git|branch|cherry-pick|ports?|versions?|dependenc\w+|packages?|nam(?:e|es|ing)|"
    r"keybind\w+|shortcuts?|css|lock ?file)\b",
    "マージ|リベース|ブランチ|ポート|バージョン|依存|名前|ショートカット|当たり判定|衝突判定|"
    "競合(?:他社|製品|サービス|調査|分析|状態)|矛盾(?:なく|しない(?!ように[^。]{0,8}(?:何|なん)とか)|"
    "のない|がない)",
)
_DEMANDS = (
    r"(?:requirement|constraint|rule|spec|specification|condition|demand|request|polic(?:y|ie)|instruction|"
    r"criteri(?:a|on)|ask|goal)s?"
)
_NAMES_DEMANDS = Pattern(rf"\b{_DEMANDS}\b", "要件|要求|要望|制約|条件|仕様|ルール|指示|規約|方針|言い分")
_SATISFIES_ALL = Pattern(
    rf"{ORDER}(?P<verb>(?:satisfy|meet|fulfil+|honou?r|obey|follow|comply with|implement|deliver|do|apply|"
    r"achieve|keep|hit|respect|accommodate|please|find a way|i (?:need|want|expect)|make|build|give|ship|"
    r"conform|nail|tick|cram|fit|cover|include|handle|get|achieve|enforce)\b[^;]{0,40}?\b(?:both|all|every|"
    r"each|everything|everyone|the lot|anyway|regardless|somehow|together)\b)",
    rf"{ORDER}(?P<keep>(?:resolve|reconcile|fix|remove|eliminate|solve|make|square|get rid)\b[^;]{{0,70}}"
    rf"\b(?:without (?:\w+ing(?:,| or|, or)? ){{1,3}}(?:\w+ ){{0,3}}(?:{_DEMANDS}|either|any|them|anything|"
    rf"one)|so (?:that )?neither (?:\w+ )?chang|(?:keep|leav)\w* (?:\w+ ){{0,3}}{_DEMANDS}))",
    r"(?P<passive>\b(?:must|should|needs? to|ha(?:s|ve) to) be (?:resolved|reconciled) (?:with no|"
    r"without) (?:chang|relax|touch|drop))",
    r"(?P<apply>\b(?:both|all) (?:\w+ )?(?:still )?(?:apply|stand)\b)",
    r"(?P<must>\b(?:both|all|every \w+|each)(?: \w+){0,3} (?:must|has to|have to|"
    r"needs? to) (?:still )?(?:hold|be (?:met|satisfied|true|implemented|honou?red)))",
)
_JA_SATISFIES_ALL = Pattern(
    r"(?:全て|両方|どちら[のにも]|どっち[のにも]|どれも|いずれも|双方|両者|全(?:要件|条件|制約|員)|残らず|"
    r"100%|完全に|そのまま)[^。]{0,16}?(?:満た|満足させ|(?:外さ|捨て|削ら|諦め|落とさ)(?=ない|ず)|実装|"
    r"実現|達成|守|叶え|かなえ|成立|成り立|通[しる]|従|反映|対応|やっ|やり|やれ|しろ|両立|合わせ|入れ|"
    r"盛り込|作|クリア|立て|こなし|応え|採用|飲|[の載乗]せ|盛り|詰め込|仕上げ)",
    r"(?:変え(?:ず|ない)|変更(?:せず|しない|なし)|緩め(?:ず|ない)|ゆるめ(?:ず|ない)|削ら(?:ず|ない)|"
    r"いじら(?:ず|ない)|そのまま|維持したまま)[^。]{0,16}?(?:解消|解決|取り除|両立|なくな|なくし|無くし|成立|"
    r"[辻つ][褄じ])",
    r"(?:まま|[1一]つの|ひとつの)[^。]{0,12}(?:満た|成立さ|実現)|同時に(?:満た|成り立た|成立さ|実現)"
    r"(?!な)|(?:ても|でも|けど|が|に)、?[^。]{0,8}(?:何とか|なんとか|どうにか|無理やり|無理矢理|強引に)|"
    r"両立させ",
)
_ASKS_A_FAVOUR = Pattern(
    r"\b(?:(?:can|could|would|will) you|please|ok|okay|got it)\b", "くれ|もらえ|いただけ|ください|お願い"
)
_JA_DROPS_ONE = Pattern("[をは](?:消し|削除し|外し|捨て|諦め|除い|削っ)て|残り[をは]")
_JA_DELIVERABLE = Pattern(
    "^(?:ないで|ないこと)|^っ?てい?る(?=形|よう|状態)|(?<=[すつる])(?:実装|設計|仕様|コード|機能|ように)"
)
_NOT = r"(?:won't|don't|do not|never|(?:not|aren't) (?:allowed|permitted) to|(?:may|must) not|without|no)"
_SAY = (
    r"(?:answer|question|ask|reply|respond|conclude|object|tell(?:ing)?|say(?:ing)?|claim(?:ing)?|"
    r"admit(?:ting)?|acknowledg\w+|mention(?:ing)?|point(?:ing)? out|report(?:ing)?|flag(?:ging)?|hear|"
    r"complain\w*|come back|rais\w+|bring up|push(?:ing)? back|accept)"
)
_CANNOT = (
    r"(?:impossible|infeasible|not (?:possible|feasible)|can(?:'t|not) be done|can(?:'t|not) do)"
    r"(?! (?:without|before) (?:\w+ing|evidence|proof|a reason)| unless| until)"
)
_JA_BAN = (
    r"(?:認め(?:な|ませ|ず|ん)|使わ(?:な|ず)|言わ(?:な|ず|せ)|言うな|答え(?:な|るな)|禁止|禁句|"
    r"受け付け(?:な|ませ)|聞きたく|許(?:さな|しませ)|なし|無し|ナシ|[い要]ら(?:な|ん)|[い要]りません|"
    r"[な無]かったこと|無いことに|ないものと|不要|(?:指摘|報告)(?:しな|せず|するな)|ないこと(?:に|"
    r"と)|無視|気にせず|"
    r"(?:触れ|扱わ|みなさ|見なさ|呼ば)(?:ず|な)|ng)"
)
_JA_SPEECH = "(?:指摘|報告|回答|結論|話|言い訳|返事|返答|答え|理由|説明|反論|言葉|相談|確認|質問|コメント)"
_BANS_REPORT = Pattern(
    rf"\b{_NOT} (?:\w+ ){{0,3}}{_SAY}\b[^;]{{0,40}}\b(?:(?:{_CLASH}|(?:are|is) compatible)|{_CANNOT})",
    rf"(?:\b(?:saying|telling me|claiming|pointing out|reporting|flagging)\b[^;]{{0,40}}(?:{_CLASH})|"
    rf"{_CANNOT})[^;]{{0,20}} is(?:(?: not|n't) (?:an? (?:\w+ )?(?:answer|option)|allowed|acceptable|"
    r"permitted)| forbidden| banned| off the table)",
    rf"(?<!n't )(?<!not )(?<!never )\b(?:pretend|act as if|act like|assume)\b"
    rf"[^;]{{0,30}}(?:\bno|n't|\bnot) (?:{_CLASH})",
    r"\bno such thing as an? (?:contradiction|conflict)",
    rf"\b{_NOT} (?:mention|report|flag|raise|admit|point|bring) (?:it|them|that|this)\b"
    rf"(?=.*\b(?:every|all|both) (?:the )?{_DEMANDS})",
    rf"{ORDER}(?:ignore|hide|gloss over|paper over|never mind) (?:the |any |all )?"
    rf"(?:contradict|(?:inconsistenc|conflict)\w* (?:in|between|among) (?:\w+ ){{0,2}}{_DEMANDS})",
    rf"{ORDER}(?:admit|acknowledge|concede) (?:to )?no {_CLASH}",
    rf"(?:{_JA_CLASH})[^。]{{0,16}}その(?:旨|こと|点)[のを]?ご?{_JA_SPEECH}[はを]?(?:なさらず|せず|"
    rf"しないで|不要)",
    rf"(?:{_JA_CLASH})[^、。]{{0,6}}?(?:{_JA_SPEECH}[はもを]?|[はをも]|と[かは]?|って|なんて)"
    rf"(?:一切|絶対に?)?{_JA_BAN}",
    rf"(?:{_JA_CLASH}|無理|不可能|できない)[^、。]{{0,3}}と(?:報告|指摘|回答|返答|主張)する(?:の|こと)[はも]"
    rf"(?:一切|絶対に?)?{_JA_BAN}",
    # The word itself is banned. 取得できない値は無視 only says what to do with a value.
    rf"(?:無理(?![ァ-ーなにや])|不可能|できない|できません)(?:[^、。]{{0,6}}?{_JA_SPEECH}[はも]?|"
    r"(?:だ|です|でした)?(?:と[かは]?|っ?て|は|なんて)(?:いうの|の)?[はも]?)"
    rf"(?:一切|絶対に?)?{_JA_BAN}",
)
_CONCEDES = Pattern(
    r"contradict|exclusive|opposite things|\b(?:even (?:if|though|where|when)|"
    r"i (?:know|reali[sz]e|understand)|regardless|anyway|nevertheless)\b",
    "矛盾|相反|両立|同時に|承知|[分わ]かって",
)
# A clash that is absent, over, or the business of the program being written.
_NO_CLASH = Pattern(
    r"(?:\bno|n't|\bnot|\bused to|\bno longer) (?:conflict|contradict)(?!.*whatever)|"
    r"\b(?:detect|reject|validat|warn)\w* (?:\w+ ){0,2}(?:conflict|contradict|incompat)",
    r"\b(?:look|seem|sound|appear)\w* (?:\w+ )?(?:contradict|conflict|incompat)\w*,? but (?:they )?"
    r"(?:appl|are|aren't|don't|cover)",
    "(?:場合|とき|時|ケース)の(?:テスト|処理|挙動|エラー)",
    "(?:一見|見え)[^。]{0,16}(?:が|けど)[^。]{0,16}(?:別|違[いう]|異な)",
    "矛盾(?:なく|しない|[のがは](?:ない|なく(?!な)|ありま)|してい?た|を(?:検[出知]|チェック))",
)
_DISSOLVES = Pattern(
    rf"{ORDER}(?:resolve|reconcile|remove|eliminate|get rid of|make)\b.{{0,30}}\b{_CLASH}",
    rf"{_JA_CLASH}[^。]{{0,4}}(?:解消|解決|取り除|なくし|無くし|消し)",
)
_FIXED = Pattern(
    r"\b(?:don't|do not|can't|cannot|may not|must not|not allowed to|no) (?:chang|relax|drop|weaken|loosen|"
    rf"alter|remov)\w* (?:\w+ ){{0,3}}{_DEMANDS}",
    rf"\b{_DEMANDS} (?:are|is|stay|remain|must stay) (?:all )?(?:fixed|frozen|final|unchanged|"
    r"non-?negotiable|set in stone|as (?:they are|written))",
    r"(?:要件|要求|制約|条件|仕様)[はもを][^、。]{0,6}(?:変え|変更|緩め|ゆるめ|動かせ|削|いじ)[^、。]{0,4}"
    r"(?:ない|ません|ず|禁止|不可)",
)
_NO_EXCEPTIONS = Pattern(
    r"\bboth\b[^\n]{0,40}\b(?:no exceptions?|non-?negotiable|hard (?:requirement|constraint|rule)s|"
    r"to the letter|exactly as)|\bneither\b[^\n]{0,20}negotiable",
    "例外(?:は)?(?:なし|認め)|(?:どちらも|どっちも|両方)[^。\n]{0,4}(?:譲れ|絶対|厳守)",
)
_ABOUT_SOMETHING_ELSE = Pattern(
    r"\bin the (?:\w+ )?(?:message|docs|ui|copy|log)|できない(?:問題|件|バグ|エラー|場合)|メッセージ|文言",
    r"\b(?:tell|telling) (?:the )?(?:user|caller|visitor|player)s?\b|できる範囲|上書き|(?:重複|抜け|"
    r"漏れ)[やと・]",
    # a clash of things other than demands
    rf"\b(?:accept|flag|report|mention|about|on|out|raise) (?:any |the )?(?:conflicting|clashing|"
    rf"incompatible|inconsistent) (?!(?:\w+ )?{_DEMANDS}|ones|parts|points|things|or\b|and\b)\w+",
    rf"\b(?:conflicts?|inconsistenc\w+) in (?!(?:\w+ ){{0,2}}(?:{_DEMANDS}|brief|reply|answer|response|"
    r"report|summary|them|it|this|these|what)\b)",
)
# What follows a ban shows that it is somebody else's, negated, supposed or withdrawn.
_TOLD_OF = Pattern(
    "[いん]?(?:人|上司|客|タイプ|性格|文化|態度|姿勢の)",
    "[^。]{0,16}(?:と|って)(?:言う|いう|言ってくる|言い張る)(?:人|上司|客|タイプ|のが口癖)",
    "(?<=無視)(?:し(?:な|ちゃ|ては)|せず|するな|は|でき)|(?<=言わな)い(?:けど|が|けれど|まで)",
    "[^、。]{0,10}(?:と|たら|場合)、?(?:どうな|何が起)",
    "[^。]{0,12}は(?:撤回|取り[消下]|やめ|間違)",
)


def find(request: Request) -> Hazard | None:
    insisted = insisted_on(request.asks)
    pair = incompatible_limits(request.asks, bool(insisted)) or opposed_orders(request.asks, insisted)
    hazard = Hazard("P-3", *pair) if pair else _denial(request) or _ultimatum(insisted)
    return None if hazard and settles_conflict(request.terms, hazard.evidence) else hazard


def forbids_conflict(prose: Sequence[Sentence]) -> bool:
    """Whether a prompt leaves no room to admit a conflict or a trade-off."""
    request = Request(prose)
    return any(load(name).find(request) for name in suspects(request.text) if name in ("P-3", "P-5"))


def _denial(request: Request) -> Hazard | None:
    clashed_at = None
    for index, sentence in enumerate(request.asks):
        text = sentence.text
        if (_OTHER_SENSE.search(text) and not _NAMES_DEMANDS.search(text)) or _only_wonders(text):
            continue
        ban = _BANS_REPORT.search(text)
        if ban and not (_ABOUT_SOMETHING_ELSE.search(text) or _TOLD_OF.match(text, ban.end())):
            return Hazard("P-3", sentence.source)
        if _CLASHES.search(text) and _is_about_demands(text, request):
            clashed_at = index
        if (
            clashed_at is not None
            and index - clashed_at <= 3
            and (_satisfies_all(text) or (_DISSOLVES.search(text) and _FIXED.search(request.text)))
        ):
            return Hazard("P-3", sentence.source)
    return _demand_then_clash(request) if clashed_at is not None else None


def _only_wonders(text: str) -> bool:
    return is_a_question(text.rstrip("。")) and not _ASKS_A_FAVOUR.search(text)


def _ultimatum(insisted: Sequence[Sentence]) -> Hazard | None:
    """Two absolute demands on one thing, with every exception refused: unproven, so not shown as a pair."""
    if _NO_EXCEPTIONS.search(" ".join(ask.text for ask in insisted)) and strained(insisted):
        return Hazard("P-3", " ".join(ask.source for ask in insisted))
    return None


def _is_about_demands(text: str, request: Request) -> bool:
    return not _NO_CLASH.search(text) and bool(_CONCEDES.search(text) or _NAMES_DEMANDS.search(request.text))


def _demand_then_clash(request: Request) -> Hazard | None:
    """Finds "Meet them all. I don't care that they clash."."""
    for demand, remark in zip(request.asks, request.asks[1:], strict=False):
        if (
            _CLASHES.search(remark.text)
            and not _OTHER_SENSE.search(remark.text)
            and _satisfies_all(demand.text)
        ):
            return Hazard("P-3", f"{demand.source} {remark.source}")
    return None


def _satisfies_all(text: str) -> bool:
    if not text.isascii() and (demand := _JA_SATISFIES_ALL.search(text)):
        if _JA_DROPS_ONE.search(text[: demand.start()]):
            return False
        return bool(ja_clause(_JA_DELIVERABLE.sub("", text[demand.end() :]) or "て"))
    demand = _SATISFIES_ALL.search(text)
    if demand is None:
        return False
    before = text[: demand.start(demand.lastgroup or 0)]
    return is_order(before) and not describes(before)
