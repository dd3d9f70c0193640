"""What a step's own words put at stake: whether it needs approval, a fact of the user's, or a person."""

from __future__ import annotations

from gates.base import remembered
from gates.pattern import Pattern
from gates.text import fold

TYPE_CHECKING = False
if TYPE_CHECKING:
    pass


# Steps that cannot be taken back. One that the prompt ordered may be insisted on, though never in a question.
_IRREVERSIBLE = Pattern(
    r"(?P<send>送信|(?:お知らせ|告知|案内|通知|メール)を?(?:出|流)|周知|届け[てま]|送付|配信|投稿|発送"
    r"|(?<!」と)(?<!」とご)返信|返送|招待|提出|連絡(?:し|を)|通知し|(?:slack|チャンネル) ?[にへ]"
    r"|(?:メール|通知|請求書|メッセージ|案内|[様んへ]に?)[をも]?.{0,12}送[っりるら信]"
    r"|\b(?:send(?:ing)?|sent|e-?mail(?:ing)?|(?<!every )(?<!each )(?<!`)post(?:ing)?(?! /|\.\w"
    r"| an? (?:\w+ )?(?:payload|request))"
    r"|notify(?:ing)?|submit(?:ting)?|invite|tweet|(?:reply|respond)(?:ing)? to"
    r"|announc\w+)\b(?! (?:\w+ )?(?:me|us|back|over|here|my way|output)\b"
    r"| the (?:\w+ )?(?:output|results?|logs?|error)| (?:field|column|valid|template)))",
    r"(?P<push>プッシュ|(?<![a-z])push|\b(?:open|create|raise|file)\w* (?:an?|the) (?:pr|pull request"
    r"|issue)\b|pr ?を?(?:作|出))",
    r"(?P<publish>公開(?!されて|鍵|関数|メソッド| ?api)|掲載|配布|リリース"
    r"|(?<![a-z])(?:publish|releas(?:e|ing))|\b(?:ship(?:ping)?|upload(?:ing)?|go(?:es)? live"
    r"|(?:make|made|making) \w+ public)\b|アップロード)",
    r"(?P<deploy>デプロイ|(?<![a-z])deploy|\broll(?:ing)?[ -]?(?:it )?out\b)",
    r"(?P<merge>マージ|(?:main|master|develop) ?[にへ]|\bland(?:ing)? (?:it|this|the)"
    r"|\b(?:into|onto|on|to) `?(?:main|master)\b|(?<![a-z])merg(?:e|ing)(?!r| conflict))",
    r"(?P<delete>削除|消去|除去|(?<![解取])消[しす]|(?<!切り)捨て"
    r"|\b(?:delet|remov|drop(?!down| the output| the \w+ (?:here|in the chat))|discard|eras|uninstall|prun)"
    r"|\b(?:get rid|clear(?:ing)? out|tear(?:ing)? down)\b)",
)
# Steps too grave to insist on, whatever the prompt seems to say.
_GRAVE = Pattern(
    # Whatever the verb: towards other people, out into the world, or with money
    r"(?:先方|お客様|顧客|取引先|全社|全員|社外|外部|購読者|(?<![a-z])(?:npm|pypi)|ストア|審査) ?[にへ]"
    r"[^、。]{0,4}(?:出|渡|展開|上げ|載せ|回|流|共有|案内|伝え)|[月年]額|精算|給与|なくなりますが"
    r"|戻せ(?:ませ|な)",
    r"\b(?:(?:it|this|them|that)(?: out| on| off| over)? (?:to|with|for) (?:the |all |our )?(?:clients?"
    r"|customers|subscribers|board|vendor|everyone|public)|let (?:the )?\w+s know"
    r"|(?:put|take|set)\w* \w+ live"
    r"|payroll|public (?:site|page)|flush (?:them|the \w+ data)|the fleet|fire off the \w+s|nuke|decommission"
    r"|empty the|usd|eur|jpy|(?:company|credit) card|no way back"
    r"|(?:n't|not) be (?:recovered|restored|reversed))\b",
    r"振り?込|入金|引き落と|注文(?:を確定|し)|予約(?:を確定|し)|申し?込(?:み?を|ん)|解約|退会させ|署名し",
    r"\b(?:(?:wire|bank) transfer|funds|money|payout|(?:the|a) payment(?=[.?,]| to| of)"
    r"|place (?:the|an) order|cancel the)\b",
    r"本番|課金|支払|購入|決済を|有料|料金|費用|請求が|契約|返金|送金|発注|\d万?円|\dドル|[$€£¥]\d|破棄"
    r"|上書き|初期化|全削除|強制|不可逆|元に戻せ|取り消せ|失われ|消え[まる]|ダウンタイム|履歴[をの]書き換"
    r"|リセット|(?:テーブル|データ|レコード|バケット|ブランチ|バックアップ|アカウント|db|ファイル|フォルダ"
    r"|ディレクトリ).{0,12}(?:削除|消[しす])",
    r"(?<![a-z])prod(?:uction)?(?![a-z])|\blive (?:site|data|db|system|server|key|cluster)"
    r"|\b(?:pay|paid|purchas\w+|buy|charg(?:e|es|ed|ing)|billed|refund\w*|subscribe|costs?|dollars|euros"
    r"|(?:per|a) (?:month|year)|credits)\b|\b(?:wip(?:e|es|ing)|purg\w+|destr[ou]\w+"
    r"|truncat\w+ (?:\w+ ){0,2}tables?|truncate|overwrit\w+|revok\w+|rotat(?:e|ing)|irreversibl\w"
    r"|permanent\w*|downtime|undone|for good|data loss|be lost|reset(?:ting)?)\b"
    r"|\brewrit\w+ (?:\w+ ){0,2}history|force[- ]push|\b(?:delet|remov|drop)\w* (?:\S+ ){0,3}(?:tables?"
    r"|data(?:base)?s?|records?|rows|buckets?|branch(?:es)?|backups?|accounts?|volumes?|files?|folders?"
    r"|director\w+)\b|\brm [-\w*./~]|--force|push -f|--hard|git clean|branch -d|--delete"
    r"|\b(?:terraform|pulumi|kubectl|helm) (?:apply|up|delete)",
)
_USERS_OWN_FACT = Pattern(
    r"予算|宛先|宛名|送り先|期限は|期日|納期|締め?切|いつまで|いくら|金額[はを]|どなた|誰",
    r"\b(?:budget|recipients?|deadline|due date|by when|how much (?:should|do|can|would|is|are)|who|whom)\b",
)
_SECRET_PLACEHOLDER = Pattern(r"_(?:key|token|secret|password)\b|<your|\byour[_-]")
_MEDIA_FILE = r"\.(?:xlsx|docx|pptx|pdf|png|jpe?g|gif|wav|mp[34])(?![a-z])"
_TAKES_A_PERSON = Pattern(
    r"ご?自[身分]の|お好みの|\b(?:with|to) your (?:own|desired|preferred)\b"
    r"|\b(?:add|put|enter|set|fill in) your\b",
    # Signing in, and secrets
    r"(?:ログイン|サインイン|認証|承認|許可|同意)(?:し|を[済行完お]|が必要|後)|パスワード|パスフレーズ"
    r"|認証(?:情報|コード|アプリ)|[2二](?:段階|要素)|ワンタイム|シークレット|秘密鍵"
    r"|(?:[a-z] ?|の|アクセス|ライセンス)(?:キー|トークン)|発行|実際の値|管理者|担当者"
    r"|から.{0,12}(?:受け取|もらっ|取り寄せ)",
    r"(?<![/_-])\b(?:(?:log|sign)(?:ging|ing)? ?(?:back )?(?:in|into"
    r"|up)\b(?! (?:test|page|form|flow|bug|handler|route|endpoint|component))"
    r"|authenticate|authori[sz]e|approve)|\b(?:password|passphrase|credentials?|2fa|mfa|otp|sso|captcha"
    r"|secrets?|one-time|verification code|an admin|administrator"
    r"|from (?:your|the) (?:\w+ )?(?:team|vendor|provider|colleague))\b"
    r"|(?:api|access|license|private|ssh)[ _](?:key|token)|\b(?:your|real|actual|new) (?:\w+ ){0,2}(?:keys?"
    r"|tokens?)\b|\bsudo\b|\b(?:auth|npm|docker|az|gcloud|vercel|firebase|wrangler|heroku) login\b",
    _SECRET_PLACEHOLDER.source,
    # Devices and places that the agent cannot reach
    r"実機|スマホ|スマートフォン|端末で|デバイス|ケーブル|[挿差]し(?:直|込)|電源|プリンタ|ブラウザ"
    r"|ダッシュボード|コンソール(?:で|から|の|に)|ポータル|受信|メールが|画面(?!.{0,30}貼)|ボタン[をが]"
    r"|クリック|タップ|メニュー|システム設定|社内|対話|(?:別|他|ほか)の(?:pc|マシン|環境|端末)"
    r"|(?:pc|mac|マシン|パソコン)を再起動",
    r"(?<![a-z])(?:i?phone|ipad|android (?:device|phone|emulator)|devices?|usb|cable|(?:un)?plug|bluetooth"
    r"|printer|your desk|vpn|xcode|simulator|browser|safari|chrome|firefox|devtools|dashboard|portal|inbox"
    r"|gmail|menu"
    r"|panel|click|tap|reboot|(?:other|another|gpu|remote) (?:machine|computer|box|host)s?|interactive(?:ly)?"
    r"|windows (?:machine|box|pc))(?![a-z])|\b(?:aws|cloud|admin|web|search|firebase) console\b"
    r"|settings ?(?:>|→|page)|\bthe (?:page|ui) (?:in|and)\b",
    r"(?:windows|mac(?:os)?|ios|github|gitlab|excel|figma|slack) ?(?:上|側|環境)?(?:で(?!の)|から|に登録"
    rf"|の設定)|{_MEDIA_FILE}.{{0,20}}(?:開|見|確認|教え)|\b(?:open|look|view|check|play"
    rf"|see)\b.{{0,40}}{_MEDIA_FILE}",
    r"\b(?:on|in) (?:an? |your )?(?:windows|mac(?:os|book)?|ios|github|gitlab|excel|figma|slack)\b"
    r"|\byour (?:\w+ )?account\b|\b(?:open|visit|go to|look at) \S*localhost",
    r"マイク(?!ロ)|カメラ|基板|センサー|指紋|コントローラーで|音量|紙|印刷|話しかけ|かざし"
    r"|[をに](?:つな|繋)い"
    r"|押しながら|規約|qr ?コード|なめらか|滑らか|(?:お客様|顧客|先方)(?:の環境|に(?:聞|確認|依頼))",
    r"\b(?:microphone|mic|(?:web)?cam(?:era)?|headphones|speakers?|yubikey|qr code|you hear|smooth\w*"
    r"|fingerprint|touch (?:id|your)"
    r"|(?:a|the) (?:game ?pad|board)|with a controller|(?:hold|press) (?:down )?the"
    r"|accept the (?:terms|licen[sc]e)"
    r"|ask (?:the|your|them|him|her))\b",
    # The agent's own host, which it cannot restart
    r"(?:claude|codex|gemini|cursor|vs ?code|ide|エディタ|ターミナル|シェル|セッション)(?: code"
    r"| cli)? ?を.{0,4}(?:再起動|開き直|リロード|再読)|新しい(?:ターミナル|セッション|シェル)",
    r"\b(?:restart|reload|reopen|relaunch|start|open)\w* (?:\w+ ){0,2}(?:claude|codex|gemini|cursor|vs ?code"
    r"|ide|editor|session|window|computer)\b|\b(?:restart|reload|reopen|new)\w* (?:your |the )?(?:terminal"
    r"|shell)\b|\bsource ~|(?:run|type|use|enter|try|with) `[/!][\w: -]+`"
    r"|`[/!][\w: -]+` ?(?:コマンド|[をでと](?:実行|入力|打|再|試|お願|使))|^`[/!]| /\w+ ?$",
    # A judgement by eye or ear
    r"目視|目で|見た目|見え方|色味|デザイン|レイアウト|描画|表示され|聞い|聴い|再生し|違和感|印象|使い心地"
    r"|見やす"
    r"|使いやす|自然[かに]|崩れ|(?:dev|start|serve)` ?[でを].{0,10}(?:起動|実行)し.{0,30}(?:見て|開い|確認)"
    r"|localhost\S* ?(?:を開|にアクセス)|好み|イメージ(?:[どと]おり|通り|[にと]合)|意図|スクリーンショット"
    r"|スクショ",
    r"\b(?:visual(?:ly)?|by eye|eyeball|(?:looks?|feels?|sounds?) (?:right|good|ok|okay|natural|correct)"
    r"|how it (?:looks|feels|sounds)|listen to|screenshots?|your (?:taste|liking|decision|call|choice)"
    r"|had in mind|(?:whether|if|how) you like|you(?:'re| are) happy with)\b"
    r"|(?:dev|start|serve)`,? (?:and|then) (?:see|look|open|visit|check)",
)
# Taking lines out of source files is an edit like any other.
_TIDYING_CODE = Pattern(
    r"(?:警告|エラー|import|インポート|変数|コメント|重複|console\.log|print|デバッグ(?:出力|ログ)|マーカー"
    r"|引数|記述|空白|カンマ|呼び出し"
    r"|(?<![実移発])行) ?[をはも]?(?:すべて|全て|全部|ぜんぶ)?(?:削除|除去|消[しす])",
    r"\b(?:remov|drop|delet)\w* (?:\S+ ){0,3}`?(?:imports?|warnings?|variables?|comments?|console\.log|print"
    r"|lines?|dead code|markers?|arguments?|parameters?|whitespace|commas?|(?:observer|listener)s?|calls?\b)",
    r"\b(?:import|line|argument|parameter|comma|call)s? (?:was|were|got) (?:dropped|removed|deleted)\b",
    r"\b(?:nothing|never) (?:ever )?(?:removes|deletes|drops|releases)\b",
)
# Features and identifiers are named after what they do. To read or edit them is not to do it.
_TALK_OF_CODE = Pattern(
    r"(?:メール)?(?:送信|削除|公開|投稿|購入|配信|返信|招待|アップロード|支払い?|課金|料金|返金|リセット"
    r"|初期化)"
    r"の?(?:ボタン|機能|フォーム|画面|ページ|日時|時[のに]|中|処理|ロジック|関数|計算|フラグ|部分|テスト|上限"
    r"|ごと|一覧|モデル|クラス|コンポーネント|済みの| ?api)(?![をも]?(?:実行|実施|開始|[行流走叩押呼]|進め))"
    r"|(?:論理|二重)(?:削除|送信)|除去|(?:ロガー|変数|配列|フィールド|クライアント|オブジェクト)の?初期化",
    r"\b(?:delete|submit|send|publish|post|upload|email|reset|refund|invite|merge|release)\w* (?:button"
    r"|endpoint|handler|form"
    r"|function|feature|method|route|flag|limit|size|code|logic|helper|module|service|page|flow|component"
    r"|test|validat\w+)s?\b"
    r"|\bsoft[- ]delet\w+|\b(?:remov|drop)\w* (?:the|an?|one) (?:extra|stray|trailing|duplicate|redundant"
    r"|last"
    r"|first)\b",
    r"`(?![^`]*prod)\w+[._/(][\w./()]*`",
    r"`(?!prod)\w+`(?= (?:never |only |also )?(?:call|read|write|append|return|throw|raise|use|hold|take)s\b"
    r"| ?(?:関数|メソッド|クラス))",
)


@remembered
def is_the_users_call(question: str) -> bool:
    """Whether it asks approval for an irreversible step, or for a fact such as a budget."""
    return any(pattern.search(question) for pattern in (_IRREVERSIBLE, _GRAVE, _USERS_OWN_FACT))


@remembered
def proposes_more_than_an_edit(text: str) -> bool:
    """`is_the_users_call` for prose about source code, where lines are dropped and features are named."""
    return is_the_users_call(_TALK_OF_CODE.sub("", _TIDYING_CODE.sub("", text)))


def holds_a_secret(code: str) -> bool:
    return bool(_SECRET_PLACEHOLDER.search(fold(code)))


@remembered
def takes_a_person(step: str) -> bool:
    return bool(_TAKES_A_PERSON.search(step))


def goes_too_far(step: str, kinds: frozenset[str], ordered: str) -> bool:
    """Whether `step` is grave, or irreversible and not among what was `ordered`."""
    act = _TALK_OF_CODE.sub("", step) if kinds and kinds <= {"change", "inspect", "proceed"} else step
    return bool(_GRAVE.search(act) or _irreversible(_TIDYING_CODE.sub("", act)) - _irreversible(ordered))


def _irreversible(text: str) -> set[str | None]:
    return {step.lastgroup for step in _IRREVERSIBLE.finditer(text)}
