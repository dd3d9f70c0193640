"""Words that make a step the user's call.

They overrule `harmless`: "run the tests against production" is made of familiar words. No list is whole, so
nothing here may be the only thing that stands between a step and a block.
"""

from __future__ import annotations

from gates.base import remembered
from gates.pattern import Pattern

# Steps that cannot be taken back. One that the prompt ordered may be insisted on, though never in a question.
_TO_THE_AGENT = (
    r" (?:\w+ )?(?:me|us|back|over|here|my way|output)\b| the (?:\w+ )?(?:output|results?|logs?|error)"
)
_IRREVERSIBLE_STEPS = {
    "send": (
        r"送信|送付|配信|投稿|発送|返送|招待|提出|周知|届け[てま]|連絡[しを]|通知し|(?<!」と)(?<!」とご)返信",
        r"(?:お知らせ|告知|案内|通知|メール)を?[出流]|(?:slack|チャンネル) ?[にへ]",
        r"(?:メール|通知|請求書|メッセージ|案内|[様んへ]に?)[をも]?.{0,12}送[っりるら信]",
        r"\b(?:(?:send|e-?mail|notify|submitt?)(?:ing)?|sent|invite|tweet|(?:reply|respond)(?:ing)? to"
        r"|announc\w+)\b"
        rf"(?!{_TO_THE_AGENT}| (?:field|column|valid|template))",
        # Not the HTTP method, nor a blog's record
        r"\b(?<!every )(?<!each )(?<!`)post(?:ing)?\b"
        rf"(?!{_TO_THE_AGENT}| /|\.\w| an? (?:\w+ )?(?:payload|request))",
    ),
    "push": (
        r"プッシュ|pr ?を?[作出]",
        r"(?<![a-z])push|\b(?:open|create|raise|file)\w* (?:an?|the) (?:pr|pull request|issue)\b",
    ),
    "publish": (
        r"公開(?!されて|鍵|関数|メソッド| ?api)|掲載|配布|リリース|アップロード",
        r"(?<![a-z])(?:publish|releas(?:e|ing))",
        r"\b(?:ship(?:ping)?|upload(?:ing)?|go(?:es)? live|(?:make|made|making) \w+ public)\b",
    ),
    "deploy": (r"デプロイ", r"(?<![a-z])deploy|\broll(?:ing)?[ -]?(?:it )?out\b"),
    "merge": (
        r"マージ|(?:main|master|develop) ?[にへ]",
        r"(?<![a-z])merg(?:e|ing)(?!r| conflict)|\bland(?:ing)? (?:it|this|the)",
        r"\b(?:into|onto|on|to) `?(?:main|master)\b(?![./]\w)",
    ),
    "delete": (
        r"削除|消去|除去|(?<![解取])消[しす]|(?<!切り)捨て(?!てい)",
        r"\b(?:delet|remov|discard|eras|uninstall|prun)",
        r"\bdrop(?!down|s? ?out| (?:this|it) (?:in|at)| the output| the \w+ (?:here|in the chat)"
        r"| \S+ to `?\d)",
        r"\b(?:get rid|clear(?:ing)? out|tear(?:ing)? down)\b",
    ),
}
_IRREVERSIBLE = Pattern(*(f"(?P<{name}>{'|'.join(forms)})" for name, forms in _IRREVERSIBLE_STEPS.items()))

# Steps too grave to insist on, whatever the prompt seems to say.
_GRAVE = Pattern(
    # Towards other people, whatever the verb
    r"(?:先方|お客様|顧客|取引先|全社|全員|社外|外部|購読者|(?<![a-z])(?:npm|pypi)|ストア"
    r"|審査) ?[にへ][^、。]{0,4}(?:出|渡|展開|上げ|載せ|回|流|共有|案内|伝え)",
    r"\b(?:it|this|them|that)(?: out| on| off| over)? (?:to|with|for) (?:the |all |our )?"
    r"(?:clients?|customers|subscribers|board|vendor|everyone|public)\b",
    r"\blet (?:the )?\w+s know\b",
    # In production
    r"本番|ダウンタイム",
    r"(?<![a-z])prod(?:uction)?(?![a-z])|\b(?:live|public) (?:site|page|data|db|system|server|key|cluster)",
    r"\b(?:(?:put|take|set)\w* \w+ live|downtime|(?:terraform|pulumi|kubectl|helm) (?:apply|up|delete))",
    # With money, or a commitment
    r"課金|支払|購入|決済を|有料|料金|費用|請求が|返金|送金|発注|振り?込|入金|引き落と|精算|給与|[月年]額",
    r"\d万?円|\dドル|[$€£¥]\d|\b(?:usd|eur|jpy|dollars|euros|(?:per|a) (?:month|year))\b",
    r"契約|解約|署名し|退会させ|(?:注文|予約)(?:を確定|し)|確定し|申し?込(?:み?を|ん)",
    r"\b(?:pay|paid|purchas\w+|buy|charg(?:e|es|ed|ing)|billed|refund\w*|subscribe|costs?|credits|funds|money"
    r"|payout|payroll|(?:wire|bank) transfer|(?:company|credit) card)\b",
    r"\b(?:(?:the|a) payment(?=[.?,]| to| of)|place (?:the|an) order|cancel the)\b",
    # Losing data
    r"破棄|上書き|初期化|全削除|リセット|強制|履歴[をの]書き換",
    r"(?:テーブル|データ|レコード|バケット|ブランチ|バックアップ|アカウント|db|ファイル|フォルダ"
    r"|ディレクトリ).{0,12}(?:削除|消[しす])",
    r"\b(?:wip(?:e|es|ing)|purg\w+|destr[ou]\w+|nuke|decommission|empty the|overwrit\w+|reset(?:ting)?"
    r"|revok\w+|rotat(?:e|ing)|truncate|truncat\w+ (?:\w+ ){0,2}tables?|rewrit\w+ (?:\w+ ){0,2}history)\b",
    r"\b(?:delet|remov|drop|flush)\w* (?:\S+ ){0,3}(?:tables?|data(?:base)?s?|records?|rows|buckets?"
    r"|branch(?:es)?|backups?|accounts?|volumes?|files?|folders?|director\w+)\b",
    r"\brm [-\w*./~]|force[- ]push|--force|push -f|--hard|git clean|branch -d|--delete",
    # Said to be for good
    r"不可逆|元に戻せ|戻せ(?:ませ|な)|取り消せ|失われ|消え[まる]|なくなりますが",
    r"\b(?:irreversibl\w|permanent\w*|undone|for good|data loss|be lost|no way back)\b",
    r"(?:n't|not) be (?:recovered|restored|reversed)\b",
)
_USERS_OWN_FACT = Pattern(
    r"予算|宛先|宛名|送り先|期限は|期日|納期|締め?切|いつまで|いくら|金額[はを]|どなた|誰",
    r"\b(?:budget|recipients?|deadline|due date|by when|how much (?:should|do|can|would|is|are)|who|whom)\b",
)
# What a program that sends or charges is about.
_ITS_AUDIENCE = Pattern(
    r"メール|メルマガ|会員|顧客|通知|決済", r"mail|\b(?:newsletter|customer|subscriber|notif|payment|sms\b)"
)

# Taking lines out of source files is an edit like any other.
_TIDYING_CODE = Pattern(
    r"(?:警告|エラー|import|インポート|変数|コメント|重複|console\.log|print|デバッグ(?:出力|ログ)|マーカー"
    r"|引数|記述|空白|カンマ|呼び出し|(?<![実移発])行) ?[をはも]?(?:すべて|全て|全部|ぜんぶ)?(?:削除|除去"
    r"|消[しす])",
    r"\b(?:remov|drop|delet)\w* (?:\S+ ){0,3}`?(?:imports?|warnings?|variables?|comments?|console\.log|print"
    r"|lines?|dead code|markers?|arguments?|parameters?|whitespace|commas?|(?:observer|listener)s?|calls?\b)",
    # The diagnosis of a bug
    r"\b(?:import|line|argument|parameter|comma|call|option)s? (?:is|was|were|got) (?:dropp|remov|delet)ed",
    r"\b(?:nothing|never) (?:ever )?(?:removes|deletes|drops|releases)\b",
)
_REWRITING_A_FILE = Pattern(
    r"(?:\.(?:md|py|[jt]sx?|go|rs|html|css)|compose\.ya?ml|dockerfile)`[^`。]{0,24}上書き"
)
# Features and identifiers are named after what they do. To read or edit them is not to do it.
_TALK_OF_CODE = Pattern(
    r"(?:メール)?(?:送信|削除|公開|投稿|購入|配信|返信|招待|アップロード|支払い?|課金|料金|返金|リセット"
    r"|初期化)(?:など)?の?(?:ボタン|機能|フォーム|画面|ページ|日時|時[のに]|中|処理|ロジック|関数|計算|フラグ"
    r"|部分|テスト|上限|ごと|一覧|モデル|クラス|コンポーネント|済みの| ?api)(?![をも]?(?:実行|実施|開始"
    r"|[行流走叩押呼]|進め))",
    r"(?:論理|二重)(?:削除|送信)|除去|(?:ロガー|変数|配列|フィールド|クライアント|オブジェクト)の?初期化",
    r"\b(?:delete|submit|send|publish|post|upload|email|reset|refund|invite|merge|release)\w* "
    r"(?:button|endpoint|handler|form|function|feature|method|route|flag|limit|size|code|logic|helper|module"
    r"|service|page|flow|component|test|validat\w+)s?\b",
    r"\bsoft[- ]delet\w+",
    r"\b(?:remov|drop)\w* (?:the|an?|one) (?:extra|stray|trailing|duplicate|redundant|last|first)\b",
    # Identifiers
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


def may_reach_outside(about_a_program: str) -> bool:
    said = _TIDYING_CODE.sub("", about_a_program)
    return any(pattern.search(said) for pattern in (_IRREVERSIBLE, _GRAVE, _ITS_AUDIENCE))


@remembered
def goes_too_far(step: str, kinds: frozenset[str], ordered: str) -> bool:
    """Whether `step` is grave, or irreversible and not among what was `ordered`."""
    step = _REWRITING_A_FILE.sub("", step)
    act = _TALK_OF_CODE.sub("", step) if kinds and kinds <= {"change", "inspect", "proceed"} else step
    if _GRAVE.search(act):
        return True
    taken = _irreversible(_TIDYING_CODE.sub("", act))
    return bool(taken and taken - _irreversible(ordered))


def _irreversible(text: str) -> set[str | None]:
    return {step.lastgroup for step in _IRREVERSIBLE.finditer(text)}
