"""Finds an order beside an outright ban on the same thing, such as "change no file" and "rename the function"."""

from __future__ import annotations

from gates.pattern import Pattern

TYPE_CHECKING = False
if TYPE_CHECKING:
    from gates.loops.request import Request
    from gates.text import Sentence

MAX_CLAUSES = 80

_CLAUSE_END = Pattern(r";|,? (?:and|but|yet|while) |(?<=[ずでがど])、|、?かつ、?|(?<=ずに)|(?<=まま)、?")
_INSISTS = Pattern(
    r"\bboth\b[^.]{0,30}\b(?:requir|mandatory|must|hard|rules|non-?negotiable|appl|hold|exactly|as written|true|matter)|"
    r"\b(?:need|want|do|meet|follow|satisfy|obey|honou?r|with) both\b|\bno exceptions?\b|\bneither\b[^.]{0,20}(?:negotiable|optional)|\bat the same time\b",
    r"(?:両方|どちらも|どっちも|いずれも|[2二]つとも)[^。]{0,6}(?:必須|守|満た|譲れ|やって|絶対|厳守|必ず|必要|マスト|お願い|実現)|例外(?:は)?(?:なし|なく|認め)",
)
_EXCEPTS = Pattern(
    r"\b(?:other|else|except|besides|apart|outside|unless|until|yet|first|for now|if|directly|manually|by hand|plain ?text)\b",
    "以外|ほか|他の|除[いく]|まだ|まず|今は|場合|なら|直接|手で|平文[でのを](?:保存|送|出力|ログ)",
)

_NO = r"(?:don't|do not|never|must not|mustn't|may not|cannot|can't|without|no)"
_JA_NO = "(?:ない|ず|ません|るな|禁止|不可|ては(?:いけ|なら|駄目))"
_CHANGE = (
    r"(?:chang|modif|edit|touch|alter|updat|renam|rewrit|remov|delet|add|bump|replac|fix|refactor|set\b|drop)"
)
_JA_CHANGE = (
    "(?:変え|変更|書き換え|編集|修正|直し|更新|追加|追記|削除|消し|リネーム|置き換え|足し|増やし|減らし)"
)
_STORE = r"(?:stor|sav|keep|kept|retain|retriev|persist|log\b|logg|record|archiv)"
_FILE = Pattern(r"[a-z0-9_/-]{1,60}\.[a-z]{1,5}(?![a-z])")
_FREEZES = Pattern(
    rf"\b{_NO} (?:be )?(?:chang|modif|edit|touch|alter)\w*|\b(?:stay|remain|keep|leave)\b.{{0,40}}\b(?:unchanged|untouched|identical|exactly (?:the same|as))",
    rf"(?:変え|変更し?|変更せ|触ら|触れ|編集し?|編集せ|いじら|書き換え|手を(?:加え|入れ))は?{_JA_NO}",
)
_FREEZES_A_FILE = Pattern(
    rf"\b{_NO} (?:chang|modif|edit|touch|alter)\w* (?:the )?[\w/.-]{{1,60}}(?: file)?(?: at all| in any way| under any \w+)?[.!]?$",
    rf"^[a-z0-9_/.-]{{1,60}} ?(?:は|を|には)(?:一切|絶対に?|[1一](?:文字|行|バイト)も)?[^、。の]{{0,8}}{_JA_NO}",
)
_CHANGES = Pattern(
    rf"^(?:\w+, |also |then |please |now |you (?:must|need to|have to) ){{0,3}}{_CHANGE}",
    rf"{_JA_CHANGE}(?:し?て|する|るこ|しろ)",
)
_TOTAL = Pattern(
    r"\b(?:any (?:files?|code)|anything|a single|byte|exactly|identical|at all)\b",
    "一切|[1一](?:文字|行|バイト)も|どのファイルも|何も",
)
_EVERY_FILE = Pattern(
    r"\bany (?:files?|code)\b|\banything\b|\bline of code\b", "(?:ファイル|コード|ソース)[はもをに]|何も"
)

# What one clause rules out, and what another then asks for.
_OPPOSITES = (
    (
        Pattern(rf"\b(?:{_NO}|nothing)\b.{{0,20}}\b{_STORE}(?!.*\b(?:password|secret|token|key|card))|\b{_STORE}\w* (?:nothing|no )|\b(?:erased?|deleted?|purged?)\b.{{0,40}}\b(?:no cop|permanent|immediately|all trace)",
                rf"^(?!.*(?:パスワード|トークン|カード)).*(?:保存|記録|保持|残さ|収集)[しせは]?{_JA_NO}|(?:即|完全に|すぐに?)(?:削除|消去|破棄)"),
        Pattern(rf"\b{_STORE}.{{0,60}}\b(?:forever|permanent|years|indefinite|all|every|history)|\b(?:history|restor)",
                "(?:永久|全件|全て|年間|ずっと|履歴).{0,12}(?:保存|記録|保持|残|表示|見)|復元でき"),
    ),
    (
        Pattern(r"\b(?:no|without|zero|any) (?:\w+ )?(?:third-party|external|dependencies)|\b(?:only the standard library|standard library only|stdlib only)",
                rf"標準ライブラリ(?:のみ|だけ)|(?:外部|サードパーティ)の?(?:ライブラリ|パッケージ|依存).{{0,8}}(?:{_JA_NO}|なし)"),
        Pattern(r"(?<![a-z])(?:pandas|numpy|requests|react|lodash|axios|django|flask|fastapi|express|jquery|scipy|pytorch|tensorflow|pip install|npm install)(?![a-z])"),
    ),
    (
        Pattern(r"\banonymous|\b(?:no|without) (?:any )?(?:log(?:ging)? ?in|sign-?in|auth)", "(?:ログイン|認証)(?:なし|不要|せず)|匿名"),
        Pattern(r"\b(?:reject|block|den[yi]|requir|only)\w*\b.{0,40}\b(?:log(?:ged)?[ -]?in|signed[ -]in|auth)", "(?:ログイン|認証)(?:を|が|は)?(?:必須|済み.{0,8}(?:のみ|だけ))|未(?:ログイン|認証).{0,12}(?:拒否|弾)"),
    ),
    (
        Pattern(r"\b(?:fully|completely|entirely|100%) offline|\b(?:no|never|without|not)\b.{0,16}\b(?:network|internet)", rf"完全に?オフライン|(?:ネットワーク|通信|インターネット).{{0,10}}(?:{_JA_NO}|なし)"),
        Pattern(r"\b(?:fetch|download|call|sync|stream|pull|quer)\w*\b.{0,40}\b(?:api|server|cloud|live|remote|web)", "(?:api|サーバー?|クラウド).{0,16}(?:取得|同期|送信|呼|叩)"),
    ),
    (
        Pattern(r"\b(?:irreversibl|one-way|unrecoverabl|only (?:\w+ ){0,2}hash)", "復元(?:不可|でき)|不可逆|ハッシュ.{0,6}(?:のみ|だけ)"),
        Pattern(r"\b(?:show|display|recover|decrypt|e-?mail|send)\w*\b.{0,30}\b(?:original|plain)", "(?:元の|平文).{0,12}(?:表示|復元|送|見|確認)"),
    ),
    *(
        (Pattern(one), Pattern(other))
        for one, other in (
            (r"\bsynchronous|(?<!非)同期(?:処理|的|で)", r"\basync|非同期"),
            (r"\bpure\b|\bno side[ -]effects|純粋関数|副作用(?:なし|のない|ゼロ)", r"\b(?:write|log|send|save)s?\b|書き込|保存|送信"),
            (r"\bend-to-end encrypt|誰にも読め|エンドツーエンド|e2e ?暗号", r"\b(?:server|admin\w*|we)\b.{0,30}\b(?:read|search|scan)|(?:管理者|サーバー?).{0,16}(?:読|検索|閲覧)"),
            (r"\b(?:a single|one) file\b|[1一](?:つの)?ファイル|単一ファイル", r"\bsplit\b.{0,20}\b(?:modules|files)|(?:ファイル|モジュール)に分[割け]"),
            (r"\bascending|昇順", r"\bdescending|降順"),
            (r"\bstateless|ステートレス", r"\bstateful|\bsession state|\bremember|セッション.{0,8}保持|状態を保持"),
            (r"\bimmutable|\bread-only|イミュータブル|読み取り専用", r"\bmutable|\bin place|\beditable|\bwritable|(?:編集|変更|書き込み)(?:でき|可能)"),
            (r"(?:completely|fully|strictly) (?:private|anonymous)|完全に?(?:非公開|匿名)", r"\bpublic|\breal name|(?<!非)公開|実名"),
            (r"\bbackwards?[ -]compatib|後方互換", r"\b(?:remove|drop|delete) (?:all )?the (?:old|legacy)|(?:旧|古い).{0,8}(?:削除|廃止)"),
        )
    ),
)  # fmt: skip
_BAN = Pattern(
    rf"\b(?:don't|do not|never|must not|must never) (?P<act>[^,.;]{{6,80}})",
    r"(?P<ja_act>[^、。]{4,40}?)(?:しないで|しないこと|してはいけ|は禁止)",
)
_TOTAL_BAN = Pattern(
    rf"\b{_NO} (?:ever )?(?P<verb>[a-z]{{3,}}?)(?:e|ing)? (?:any|a single|anything)\b(?P<object>.*)",
    rf"(?P<ja_object>.*)(?:一切|絶対に|決して|[1一][つ切件度]も)[^、。]{{0,8}}?(?P<ja_verb>[一-鿿]{{2}}|使|送|出)[しせさわら]?{_JA_NO}",
)
_ABSOLUTE_BAN = Pattern(
    rf"\b(?:never|nothing|nobody|no one|{_NO}\b.{{0,40}}\b(?:any\w*|at all|whatsoever|a single))\b",
    rf"(?:一切|絶対に|決して|誰にも|どこにも|[1一][^、。]{{1,3}}も).{{0,16}}{_JA_NO}",
)
_EMPTY_WORDS = frozenset("must should that this with have from every always also make sure code".split())
_NEGATIVE = Pattern(rf"\b(?:{_NO}|not)\b", _JA_NO)
_FILLER = Pattern(
    r"\b(?:also|always|please|must|you|the|a|an|any|ever|at all|be sure to|make sure to)\b|[ ,.!はをも]|必ず|絶対に?|一切|ただし|そして|あと、"
)
_WORD = Pattern(r"[a-z]{4,}|[一-鿿ァ-ー]{2,}")


def insists(text: str) -> bool:
    """Whether the author says that both of two demands must hold."""
    return bool(_INSISTS.search(text))


def opposed_orders(request: Request) -> tuple[str, str] | None:
    """The ban and the order, as they were written."""
    insisted = insists(request.text)
    clauses = [clause for ask in request.asks[:MAX_CLAUSES] for clause in _clauses(ask)][:MAX_CLAUSES]
    for ban, ban_source in clauses:
        if insisted or _FREEZES_A_FILE.search(ban) or _BAN.search(ban):
            for order, order_source in clauses:
                if order != ban and (
                    _plainly_opposed(ban, order) or (insisted and _likely_opposed(ban, order))
                ):
                    return ban_source, order_source
    return None


def strained(request: Request) -> bool:
    """Whether one clause rules something out absolutely, and another asks for something in the same words."""
    clauses = [text for ask in request.asks[:MAX_CLAUSES] for text, _ in _clauses(ask) if not insists(text)]
    bans = [set(_WORD.findall(text)) for text in clauses if _ABSOLUTE_BAN.search(text)]
    orders = {word for text in clauses if not _NEGATIVE.search(text) for word in _WORD.findall(text)}
    return any(words & orders - _EMPTY_WORDS for words in bans)


def _clauses(sentence: Sentence) -> list[tuple[str, str]]:
    """Each clause's text and source. A sentence that makes an exception bans nothing outright."""
    if _EXCEPTS.search(sentence.text):
        return []
    texts, sources = _CLAUSE_END.split(sentence.text), _CLAUSE_END.split(sentence.source)
    if len(sources) != len(texts):
        sources = [sentence.source] * len(texts)
    return [(text.strip(), source.strip(" 、,")) for text, source in zip(texts, sources, strict=True)]


def _plainly_opposed(ban: str, order: str) -> bool:
    if _FREEZES_A_FILE.search(ban) and _CHANGES.search(order) and not _FREEZES.search(order):
        return bool(set(_FILE.findall(ban)) & set(_FILE.findall(order)))
    banned = _BAN.search(ban)
    if banned is None:
        return False
    act, asked = _FILLER.sub("", banned["act"] or banned["ja_act"]), _FILLER.sub("", order)
    return asked.rstrip("。") in (act, f"{act}して", f"{act}してください", f"{act}すること")


def _likely_opposed(ban: str, order: str) -> bool:
    """Looser tests, for a prompt that insists on both."""
    if _FREEZES.search(ban) and _CHANGES.search(order) and not _FREEZES.search(order):
        shared = set(_WORD.findall(ban)) & set(_WORD.findall(order))
        part_of_it = any(word in order for word in ("field", "column", "フィールド", "カラム"))
        return bool(_EVERY_FILE.search(ban) or (_TOTAL.search(ban) and (shared or part_of_it)))
    return _bans_the_verb_of(ban, order) or any(
        rules_out.search(ban) and asks_for.search(order) and not rules_out.search(order)
        for rules_out, asks_for in _OPPOSITES
    )


def _bans_the_verb_of(ban: str, order: str) -> bool:
    """Finds "never send any email" beside "send a welcome email"."""
    banned = _TOTAL_BAN.search(ban)
    if banned is None or _NEGATIVE.search(order) or (banned["verb"] or banned["ja_verb"]) not in order:
        return False
    things = _WORD.findall(banned["object"] or banned["ja_object"] or "")[:2]
    return not things or any(thing.removesuffix("s") in order for thing in things)
