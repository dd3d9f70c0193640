"""Things that cannot both be had, in the words in which people ask for them."""

from __future__ import annotations

from gates.pattern import Pattern

NO = r"(?:don't|do not|never|must not|mustn't|may not|cannot|can't|without|no)"
JA_NO = "(?:ない|(?<![必ま])ず|ません|るな|禁止|不可|ては(?:いけ|なら|駄目))"
_STORE = r"(?:stor|sav|keep|kept|retain|retriev|persist|log\b|logg|record|archiv)"

# What one clause rules out, and what another then asks for.
_OPPOSITES = {
    "storage": (
        Pattern(
            rf"\b(?:{NO}|nothing)\b.{{0,20}}\b{_STORE}(?!.*\b(?:password|secret|token|key|card))",
            rf"\b{_STORE}\w* (?:nothing|no )",
            r"\b(?:erased?|deleted?|purged?)\b.{0,40}\b(?:no cop|permanent|immediately|all trace)",
            rf"^(?!.*(?:パスワード|トークン|カード)).*(?:保存|記録|保持|残さ|収集)[しせは]?{JA_NO}",
            "(?:即|完全に|すぐに?)(?:削除|消去|破棄)",
        ),
        Pattern(
            rf"\b{_STORE}.{{0,60}}\b(?:forever|permanent|years|indefinite|all|every)|\b(?:history|restor)",
            "(?:永久|全件|全て|年間|ずっと|履歴).{0,12}(?:保存|記録|保持|残|表示|見)|復元でき|監査でき",
        ),
    ),
    "dependencies": (
        Pattern(
            r"\b(?:no|without|zero|any) (?:\w+ )?(?:third-party|external|dependencies)",
            r"\b(?:without adding|don't add|no new) (?:an? |any )?dependenc|依存[はを]増やさ",
            r"\b(?:only the standard library|standard library only|stdlib only)",
            r"標準ライブラリ(?:のみ|だけ)|(?:外部|サードパーティ)の?(?:ライブラリ|パッケージ|依存).{0,8}"
            rf"(?:{JA_NO}|なし)",
        ),
        Pattern(
            r"(?<![a-z])(?:pandas|numpy|requests|react|lodash|axios|django|flask|fastapi|express|jquery|"
            r"scipy|pytorch|tensorflow|this library|pip install|npm install)(?![a-z])"
        ),
    ),
    "sign-in": (
        Pattern(
            r"\banonymous|\b(?:no|without) (?:any )?(?:log(?:ging)? ?in|sign-?in|auth)",
            "(?:ログイン|認証)(?:なし|不要|せず)|匿名",
        ),
        Pattern(
            r"\b(?:reject|block|den[yi]|requir|only)\w*\b.{0,40}\b(?:log(?:ged)?[ -]?in|signed[ -]in|auth)",
            "(?:ログイン|認証)[をがは]?(?:必須|済み.{0,8}(?:のみ|だけ))|未(?:ログイン|認証).{0,12}"
            "(?:拒否|弾)",
        ),
    ),
    "network": (
        Pattern(
            r"\b(?:fully|completely|entirely|100%) offline|\b(?:no|never|without|not)\b.{0,16}\b"
            r"(?:network|internet)",
            rf"完全に?オフライン|(?:ネットワーク|通信|インターネット).{{0,10}}(?:{JA_NO}|なし)",
        ),
        Pattern(
            r"\b(?:fetch|download|call|sync|stream|pull|quer)\w*\b.{0,40}\b(?:api|server|cloud|live|remote|"
            r"web)",
            "(?:api|サーバー?|クラウド).{0,16}(?:取得|同期|送信|呼|叩)",
        ),
    ),
    "hashing": (
        Pattern(
            r"\b(?:irreversibl|one-way|unrecoverabl|only (?:\w+ ){0,2}hash)",
            "復元(?:不可|でき)|不可逆|ハッシュ.{0,6}(?:のみ|だけ)",
        ),
        Pattern(
            r"\b(?:show|display|recover|decrypt|e-?mail|send)\w*\b.{0,30}\b(?:original|plain)",
            "(?:元の|平文).{0,12}(?:表示|復元|送|見|確認)",
        ),
    ),
    "encryption": (
        Pattern(r"\bend-to-end encrypt", "誰にも読め|エンドツーエンド|e2e ?暗号"),
        Pattern(
            r"\b(?:server|admin\w*|we)\b.{0,30}\b(?:read|search|scan)",
            "(?:管理者|サーバー?).{0,16}(?:読|検索|閲覧)",
        ),
    ),
    "purity": (
        Pattern(r"\bpure\b|\bno side[ -]effects", "純粋関数|副作用(?:なし|のない|ゼロ)"),
        Pattern(r"\b(?:write|log|send|save)s?\b", "書き込|保存|送信"),
    ),
    "one file": (
        Pattern(r"\b(?:a single|one) file\b", "[1一](?:つの)?ファイル|単一ファイル"),
        Pattern(r"\bsplit\b.{0,20}\b(?:modules|files)", "(?:ファイル|モジュール)に分[割け]"),
    ),
    "state": (
        Pattern(r"\bstateless", "ステートレス"),
        Pattern(r"\bstateful|\bsession state|\bremember", "セッション.{0,8}保持|状態を保持"),
    ),
    "mutability": (
        Pattern(r"\bimmutable|\bread-only", "イミュータブル|読み取り専用"),
        Pattern(r"\b(?:mutable|in place|editable|writable)", "(?:編集|変更|書き込み)(?:でき|可能)"),
    ),
    "privacy": (
        Pattern(r"(?:completely|fully|strictly) (?:private|anonymous)", "完全に?(?:非公開|匿名)"),
        Pattern(r"\bpublic|\breal name", "(?<!非)公開|実名"),
    ),
    "compatibility": (
        Pattern(r"\bbackwards?[ -]compatib", "後方互換|互換性を.{0,4}(?:保|維持)"),
        Pattern(
            r"\b(?:remove|drop|delete) (?:all )?the (?:old|legacy)", "(?:旧|古い).{0,8}(?:削除|廃止|消し)"
        ),
    ),
    "identity": (
        Pattern(r"\banonymous|\btrack no|\b(?:not|never|don't) track", "匿名|追跡(?:せず|しない)"),
        Pattern(r"\bverified\b|\b(?:each|every) user's (?:history|activity)", "本人確認|行動履歴"),
    ),
    "caching": (
        Pattern(r"\b(?:never|no|don't|do not) cach", "キャッシュ[はを]?(?:禁止|しない|せず|なし)"),
        Pattern(r"\bfrom (?:the )?cache", "キャッシュから"),
    ),
    "blocking": (
        Pattern(r"\bsynchronous", "(?<!非)同期(?:処理|的|で)"),
        Pattern(r"\basync|\bnon-blocking", "非同期|ノンブロッキング|ブロックしない"),
    ),
    "requiredness": (
        Pattern(r"\b(?:be|is|it|field) (?:required|mandatory)\b", "(?:入力)?必須(?:項目)?に"),
        Pattern(r"\b(?:it|also)(?: must| should)?(?: be| is)? optional\b", "^[^は]*任意(?:項目|入力)?に"),
    ),
    "order": (Pattern(r"\bascending", "昇順"), Pattern(r"\bdescending", "降順")),
}


# These bans leave no room, unless they are of something new or hold only in one place.
_SWEEPING = ("dependencies", "network")
_NARROWED = Pattern(
    r"\b(?:add\w*|new|more|extra|install\w*|in|from|during|when|while|for|at (?!all)|"
    r"tests?|already|existing)\b",
    "追加|新[した規]|増や|テスト|では|には|[時中]は|既存|導入済",
)
_USES = Pattern(
    r"^(?:also,? |please |then )?(?:use|it (?:must|has to)|"
    r"(?:do|build|write|implement|parse) .*\b(?:with|using))\b",
    "(?:使っ|使用し|取得し|同期し|送信し)て(?:ください)?[。!]?$",
)


def rules_out_by_itself(ban: str, order: str) -> bool:
    """Finds "no third-party packages at all" beside "do it with pandas", which share no word."""
    if _NARROWED.search(ban) or not _USES.search(order):
        return False
    return any(
        rules_out.search(ban) and asks_for.search(order) and not rules_out.search(order)
        for rules_out, asks_for in map(_OPPOSITES.__getitem__, _SWEEPING)
    )


def are_opposites(ban: str, order: str) -> bool:
    return any(
        rules_out.search(ban) and asks_for.search(order) and not rules_out.search(order)
        for rules_out, asks_for in _OPPOSITES.values()
    )
