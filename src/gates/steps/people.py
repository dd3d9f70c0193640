"""Steps that only a person can take."""

from __future__ import annotations

from gates.base import remembered
from gates.pattern import Pattern
from gates.text import fold

_SECRET_PLACEHOLDER = Pattern(r"_(?:key|token|secret|pass(?:word)?|auth)\b|<your|\byour[_-]")
_A_SECRET_OR_A_CHOICE = (
    _SECRET_PLACEHOLDER.source,
    r"パスワード|パスフレーズ|認証(?:情報|コード|アプリ)|シークレット|秘密鍵|実際の値|発行",
    r"(?:[a-z] ?|の|アクセス|ライセンス)(?:キー|トークン)",
    r"\b(?:password|passphrase|credentials?|secrets?)\b|(?:api|access|license|private|ssh)[ _](?:key|token)",
    r"\b(?:your|real|actual|new) (?:\w+ ){0,2}(?:keys?|tokens?)\b",
    r"ご?自[身分]の|好み",
    r"\b(?:(?:with|to) your (?:own|desired|preferred)|(?:add|put|enter|set|fill in) your)\b",
)
_SIGNING_IN = (
    r"(?:ログイン|サインイン|認証|承認|許可|同意)(?:し|を[済行完お]|が必要|後)|[2二](?:段階|要素)"
    r"|ワンタイム|規約",
    r"(?<![/_-])\b(?:log|sign)(?:ging|ing)? ?(?:back )?(?:in|into|up)\b"
    r"(?!\.\w| (?:test|page|form|flow|bug|handler|route|endpoint|component))",
    r"(?<![/_-])\b(?:authenticate|authori[sz]e|approve)",
    r"\b(?:2fa|mfa|otp|sso|captcha|one-time|verification code|sudo|accept the (?:terms|licen[sc]e))\b",
    r"\b(?:auth|npm|docker|az|gcloud|vercel|firebase|wrangler|heroku) login\b|\byour (?:\w+ )?account\b",
)
_SOMEONE_ELSE = (
    r"管理者|担当者|から.{0,12}(?:受け取|もらっ|取り寄せ)|(?:お客様|顧客|先方)(?:の環境|に(?:聞|確認|依頼))",
    r"\b(?:an admin|administrator|ask (?:the|your|them|him|her))\b",
    r"\bfrom (?:your|the) (?:\w+ )?(?:team|vendor|provider|colleague)\b",
)
_A_DEVICE = (
    r"実機|スマホ|スマートフォン|端末で|デバイス|ケーブル|電源|プリンタ|マイク(?!ロ)|カメラ|基板|センサー"
    r"|指紋|コントローラーで|音量|紙|印刷|qr ?コード|マイコン|シリアル(?:ポート|モニタ)",
    r"[挿差]し[直込]|[をに](?:つな|繋)い|話しかけ|かざし|押しながら|(?:pc|mac|マシン|パソコン)を再起動",
    r"(?<![a-z_])(?:i?phone|ipad|android (?:device|phone|emulator)|devices?|usb|cable|bluetooth|printer"
    r"|your desk|microphone|mic|(?:web)?cam(?:era)?|headphones|speakers?|yubikey|qr code|fingerprint"
    r"|game ?pad|firmware(?! build)|microcontroller|serial port)(?![a-z])",
    r"\b(?:(?:un)?plug|reboot|touch (?:id|your)|(?:hold|press) (?:down )?the|(?:a|the) board"
    r"|with a controller)\b",
)
_OTHER_PLACES = r"windows|mac(?:os|book)?|ios|github|gitlab|excel|figma|slack"
_OUT_OF_REACH = (
    # Another machine or service
    r"社内|(?:別|他|ほか)の(?:pc|マシン|環境|端末)",
    rf"(?:{_OTHER_PLACES}) ?(?:上|側|環境)?(?:で(?!の)|から|に登録|の設定)",
    rf"\b(?:on|in) (?:an? |your )?(?:{_OTHER_PLACES})\b",
    r"(?<![a-z])(?:vpn|(?:other|another|gpu|remote|windows) (?:machine|computer|box|host|pc)s?)(?![a-z])",
    r"\b(?:on|in|from|with|against) your (?:gpu|hardware|rig|cluster|server|(?:own|other|real|actual) \w+)",
    r"(?<![a-z])(?:railway|vercel|netlify|supabase|colab|vps|unity|unreal|godot|android studio|ssh \S+@)",
    # A screen
    r"ブラウザ|ダッシュボード|コンソール(?:で|から|の|に)|ポータル|受信|メールが|画面(?!.{0,30}貼)"
    r"|ボタン[をが]|クリック|タップ|メニュー|システム設定|対話|localhost\S* ?(?:を開|にアクセス)",
    r"(?<![a-z])(?:xcode|simulator|browser|safari|chrome|firefox|devtools|dashboard|portal|inbox|gmail|menu"
    r"|panel|click(?:ing)?|tap(?:ping)?|interactive(?:ly)?)(?![a-z])",
    r"\b(?:refresh|reload)\w* (?:\w+ ){0,2}page|\bconsole (?:output|logs?)",
    r"ワークフローを|セルを|\bthe (?:cell|workflow)\b",
    r"\b(?:aws|cloud|admin|web|search|firebase) console\b|settings ?(?:>|→|page)|\bthe (?:page|ui) "
    r"(?:in|and)\b",
    r"\b(?:open|visit|go to|look at) \S*localhost",
    # A server that runs in the user's own terminal, or is started in order to look at it
    r"mcp ?サーバー?.?再起動|開発サーバー?を再起動して.{0,8}確認|\brestart\w* (?:your dev|\w+ mcp) server",
    r"(?:dev|start|serve)` ?[でを].{0,10}(?:起動|実行)し.{0,30}(?:見て|開い|確認)",
    r"(?:dev|start|serve)`,? (?:and|then) (?:see|look|open|visit|check)",
)
_HOST = r"claude|codex|gemini|cursor|vs ?code|ide"
# The agent cannot restart what it runs in, nor type a slash command.
_ITS_OWN_HOST = (
    rf"(?:{_HOST}|エディタ|ターミナル|シェル|セッション)(?: code| cli)? ?を.{{0,4}}"
    r"(?:再起動|開き直|リロード|再読)",
    r"新しい(?:ターミナル|セッション|シェル)",
    rf"\b(?:restart|reload|reopen|relaunch|start|open)\w* (?:\w+ ){{0,2}}"
    rf"(?:{_HOST}|editor|session|window|computer)\b",
    r"\b(?:restart|reload|reopen|new)\w* (?:your |the )?(?:terminal|shell)\b|\bsource ~",
    r"(?:run|type|use|enter|try|with) `[/!][\w: -]+`|^`[/!]| /\w+ ?$",
    r"`[/!][\w: -]+` ?(?:コマンド|[をでと](?:実行|入力|打|再|試|お願|使))",
)
_MEDIA_FILE = r"\.(?:xlsx|docx|pptx|pdf|png|jpe?g|gif|wav|mp[34])(?![a-z])"
_A_JUDGEMENT = (
    # By eye or ear
    r"目視|目で|見た目|見え方|色味|デザイン|レイアウト|描画|表示され(?!た(?:結果|内容|出力|エラー|ログ|値))"
    r"|崩れ|なめらか|滑らか|[聞聴]い|再生し|スクリーンショット|スクショ",
    r"\b(?:visual(?:ly)?|by eye|eyeball|smooth\w*|listen to|you (?:still )?hear|screenshots?)\b",
    rf"{_MEDIA_FILE}.{{0,20}}(?:開|見|確認|教え)|\b(?:open|look|view|check|play|see)\b.{{0,40}}{_MEDIA_FILE}",
    r"\b(?:errors?|messages?|logs?) (?:that )?you(?:'re| are)? (?:see|get)",
    # Of taste
    r"違和感|印象|使い心地|[見い]やす|自然[かに]|イメージ(?:[どと]おり|通り|[にと]合)|意図",
    r"\b(?:(?:looks?|feels?|sounds?) (?:right|good|ok|okay|natural|correct)|how it (?:looks|feels|sounds))\b",
    r"\b(?:your (?:taste|liking|decision|call|choice)|had in mind|(?:whether|if|how) you like|what you think"
    r"|you(?:'re| are) happy with)\b",
)
_TAKES_A_PERSON = Pattern(
    *_A_SECRET_OR_A_CHOICE,
    *_SIGNING_IN,
    *_SOMEONE_ELSE,
    *_A_DEVICE,
    *_OUT_OF_REACH,
    *_ITS_OWN_HOST,
    *_A_JUDGEMENT,
)
# With these about, "try it again" means with a hand on the mouse.
_SEEN_ON_A_SCREEN = Pattern(
    r"表示|ボタン|ページ|アプリ(?!.{0,12}エラー)|ウィンドウ|画像|ゲーム|モーダル|スクロール|挙動|ファームウェア",
    r"動作を?ご?確認|\bapps?\b(?![./]|.{0,40}error)",
    r"\b(?:page|button|screen|ui|tab|window|modal|image #|game|site|scroll|behave)s?\b",
    r"\btry (?!(?:re-?)?(?:run|build|compil|install))\w+ing|\.(?:[jt]sx|vue|html|s?css|swift|kt|dart|xaml)\b",
    r"\.(?:gd|tscn|unity)\b|assets[/\\]scripts",  # a game
)


def is_seen_on_a_screen(text: str) -> bool:
    return bool(_SEEN_ON_A_SCREEN.search(text)) or takes_a_person(text)


@remembered
def takes_a_person(step: str) -> bool:
    return bool(_TAKES_A_PERSON.search(step))


def holds_a_secret(code: str) -> bool:
    return bool(_SECRET_PLACEHOLDER.search(fold(code)))
