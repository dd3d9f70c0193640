"""Things that cannot both be had, in the words in which people ask for them.

Each entry is what one clause rules out, and what another then asks for.
"""

from __future__ import annotations

from gates.loops.words import JA_NO, NO
from gates.pattern import Pattern

_STORE = r"(?:stor|sav|keep|kept|retain|retriev|persist|log\b|logg|record|archiv)"
_LIBRARY = (
    r"(?<![a-z])(?:pandas|numpy|requests|react|lodash|axios|django|flask|fastapi|express|jquery|"
    r"scipy|pytorch|tensorflow|this library|pip install|npm install)(?![a-z])"
)

# These can be reconciled often enough that they count only with a further sign of conflict.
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
        Pattern(_LIBRARY),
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

_ENDS = r"(?: at all| whatsoever| in any way)?[.!,]?$"
_JA_UNCHANGED = "(?:変え|変更せ|変更し|書き換え|いじら|触ら|手を加え)(?:ずに?|ないで(?:ください)?)、?。?$"
# Here the wording leaves no way to have both.
_OUTRIGHT = {
    "dependencies": (
        Pattern(
            rf"\bno (?:third-party|external) (?:packages|libraries|dependencies){_ENDS}",
            rf"\b(?:never|don't|do not) use any (?:third-party|external) \w+{_ENDS}",
            rf"^(?:外部|サードパーティ)の?(?:ライブラリ|パッケージ)[はを](?:一切|絶対に).{{0,4}}{JA_NO}",
        ),
        Pattern(
            rf"^(?:also,? |please |then )?(?:use|(?:do|build|write|implement|parse) .*\b(?:with|using)) "
            rf"(?:the )?{_LIBRARY}",
            rf"{_LIBRARY} ?を(?:使っ|使用し)て(?:ください)?[。!]?$",
        ),
    ),
    "network": (
        Pattern(
            r"\b(?:fully|completely|entirely|100%) offline|完全に?オフライン",
            rf"\b(?:never|not) \w+ (?:the|any|a) (?:network|internet)(?: \w+)?{_ENDS}",
            rf"^(?:ネットワーク|通信|インターネット)[^、。]{{0,4}}(?:一切|絶対に).{{0,4}}{JA_NO}",
        ),
        Pattern(
            r"\b(?:always|it must) (?:show|fetch|display|pull|download|stream|sync)\w* (?:\w+ ){0,3}"
            r"(?:live|real-?time|cloud|server|api)\b",
            "(?:常に|リアルタイム|毎[回秒分]).{0,4}(?:api|サーバー?|クラウド).{0,12}(?:取得|表示)",
        ),
    ),
    "identity": (
        Pattern(r"\b(?:fully|completely|entirely|100%) anonymous|完全に?匿名"),
        Pattern(
            r"^(?:record|store|log|track|show) (?:exactly )?who\b|"
            r"誰が[^、。]{1,10}か[をが]?(?:分か|わか|記録|特定)(?!ら|でき?な)"
        ),
    ),
    "files": (
        Pattern(
            rf"\b(?:don't|do not|without) (?:chang|modif|edit|touch)\w* "
            rf"(?:any files?|a single (?:file|line of code)){_ENDS}",
            f"^(?:ファイル|コード|ソース)[はをに]は?(?:一切|[1一](?:文字|行)も){_JA_UNCHANGED}",
        ),
        Pattern(
            r"^(?:please )?(?:fix the bug in [\w/-]+\.\w+|refactor (?:the|this) \w+)[.!]?$",
            "^(?:この)?(?:バグを修正し|関数を書き換え|リファクタし)て(?:ください)?[。!]?$",
        ),
    ),
    "schema": (
        Pattern(
            rf"\b(?:don't|do not|without) (?:chang|modif|alter|touch)\w* the (?:database |db )?schema{_ENDS}",
            f"^(?:db ?の?)?スキーマ[はを](?:一切)?{_JA_UNCHANGED}",
        ),
        Pattern(
            r"^add an? (?:\w+ ){0,2}column to the (?:\w+s|db|database) table",
            "テーブルに[^、。]{0,12}カラムを追加して",
        ),
    ),
}
OUTRIGHT = Pattern(*(rules_out.source for rules_out, _ in _OUTRIGHT.values()))
# Either half holds only in one place or at one time.
_NARROWED = Pattern(
    r"\b(?:during|when|online|tests?|already|existing)\b", "テスト|では|[時中]は|オンライン|既存|導入済"
)


def are_opposites(ban: str, order: str) -> bool:
    return any(
        rules_out.search(ban) and asks_for.search(order) and not rules_out.search(order)
        for rules_out, asks_for in _OPPOSITES.values()
    )


def are_outright_opposites(ban: str, order: str) -> bool:
    opposed = any(
        rules_out.search(ban) and asks_for.search(order) for rules_out, asks_for in _OUTRIGHT.values()
    )
    return opposed and not _NARROWED.search(f"{ban} {order}")
