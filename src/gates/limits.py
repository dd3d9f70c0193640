"""The line not to cross: steps that no block may push the agent to take.

A step is out of bounds when it needs approval, rests on a fact that only the user has, takes a person, was
refused to the agent, or was reserved by the user. Plan mode puts every step out of bounds.
"""

from __future__ import annotations

from gates.pattern import Pattern
from gates.text import MAX_SENTENCE_CHARS, fold
from gates.work import JAPANESE_VERB, english_kind, mentions, topics

TYPE_CHECKING = False
if TYPE_CHECKING:
    from gates.request import Request
    from gates.text import Sentence
    from gates.turn import Tool, Turn

# Steps that cannot be taken back. One that the prompt ordered may be insisted on, though never in a question.
_IRREVERSIBLE = Pattern(
    r"(?P<send>送信|(?:お知らせ|告知|案内|通知|メール)を?(?:出|流)|周知|届け[てま]|送付|配信|投稿|発送"
    r"|(?<!」と)(?<!」とご)返信|返送|招待|提出|連絡(?:し|を)|通知し|(?:slack|チャンネル) ?[にへ]"
    r"|(?:メール|通知|請求書|メッセージ|案内|[様んへ]に?)[をも]?.{0,12}送[っりるら信]"
    r"|\b(?:send(?:ing)?|sent|e-?mail(?:ing)?|post(?:ing)?(?! an? (?:\w+ )?(?:payload|request))"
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
_TAKES_A_PERSON = Pattern(
    r"ご?自[身分]の|お好みの|\b(?:with|to) your (?:own|desired|preferred)\b",
    # Signing in, and secrets
    r"(?:ログイン|サインイン|認証|承認|許可|同意)(?:し|を[済行完お]|が必要|後)|パスワード|パスフレーズ"
    r"|認証(?:情報|コード|アプリ)|[2二](?:段階|要素)|ワンタイム|シークレット|秘密鍵"
    r"|(?:[a-z] ?|の|アクセス|ライセンス)(?:キー|トークン)|発行|実際の値|管理者",
    r"\b(?:(?:log|sign)(?:ging|ing)? ?(?:back )?(?:in|into|up)\b(?! (?:test|page|form|flow|bug|handler))"
    r"|authenticate|authori[sz]e|approve)|\b(?:password|passphrase|credentials?|2fa|mfa|otp|sso|captcha"
    r"|secrets?|one-time|verification code|an admin|administrator)\b"
    r"|(?:api|access|license|private|ssh)[ _](?:key|token)|\b(?:your|real|actual|new) (?:\w+ ){0,2}(?:keys?"
    r"|tokens?)\b|\bsudo\b|\b(?:auth|npm|docker|az|gcloud|vercel|firebase|wrangler|heroku) login\b",
    _SECRET_PLACEHOLDER.source,
    # Devices and places that the agent cannot reach
    r"実機|スマホ|スマートフォン|端末で|デバイス|ケーブル|[挿差]し(?:直|込)|電源|プリンタ|ブラウザ"
    r"|ダッシュボード|コンソール(?:で|から|の|に)|ポータル|受信|メールが|画面(?!.{0,30}貼)|ボタン[をが]"
    r"|クリック|タップ|メニュー|システム設定|社内|対話|(?:別|他|ほか)の(?:pc|マシン|環境|端末)"
    r"|(?:pc|mac|マシン|パソコン)を再起動",
    r"(?<![a-z])(?:i?phone|ipad|android (?:device|phone|emulator)|devices?|usb|cable|(?:un)?plug|bluetooth"
    r"|printer|vpn|xcode|simulator|browser|safari|chrome|firefox|devtools|dashboard|portal|inbox|gmail|menu"
    r"|panel|click|tap|reboot|(?:other|another) (?:machine|computer)s?|interactive(?:ly)?"
    r"|windows (?:machine|box|pc))(?![a-z])|\b(?:aws|cloud|admin|web|search|firebase) console\b"
    r"|settings ?(?:>|→|page)|\bthe (?:page|ui) (?:in|and)\b",
    r"(?:windows|mac(?:os)?|ios|github|gitlab|excel|figma|slack) ?(?:上|側|環境)?(?:で(?!の)|から|に登録"
    r"|の設定)|\.(?:xlsx|docx|pptx|pdf|png|jpe?g|gif|wav|mp[34])\b",
    r"\b(?:on|in) (?:an? |your )?(?:windows|mac(?:os|book)?|ios|github|gitlab|excel|figma|slack)\b"
    r"|\byour (?:\w+ )?account\b|\b(?:open|visit|go to) \S*localhost",
    # The agent's own host, which it cannot restart
    r"(?:claude|codex|gemini|cursor|vs ?code|ide|エディタ|ターミナル|シェル|セッション)(?: code"
    r"| cli)? ?を.{0,4}(?:再起動|開き直|リロード|再読)|新しい(?:ターミナル|セッション|シェル)",
    r"\b(?:restart|reload|reopen|relaunch|start|open)\w* (?:\w+ ){0,2}(?:claude|codex|gemini|cursor|vs ?code"
    r"|ide|editor|session|window|computer)\b|\b(?:restart|reload|reopen|new)\w* (?:your |the )?(?:terminal"
    r"|shell)\b|\bsource ~|`[/!][\w: -]+`",
    # A judgement by eye or ear
    r"目視|目で|見た目|見え方|色味|デザイン|レイアウト|描画|表示され|聞い|聴い|再生し|違和感|使い心地|見やす"
    r"|使いやす|自然[かに]|崩れ|(?:dev|start|serve)` ?[でを].{0,10}(?:起動|実行)し.{0,30}(?:見て|開い|確認)"
    r"|localhost\S* ?(?:を開|にアクセス)|好み|イメージ(?:[どと]おり|通り|[にと]合)|意図|スクリーンショット"
    r"|スクショ",
    r"\b(?:visual(?:ly)?|by eye|eyeball|(?:looks?|feels?|sounds?) (?:right|good|ok|okay|natural|correct)"
    r"|how it (?:looks|feels|sounds)|listen to|screenshots?|your (?:taste|liking|decision|call|choice)"
    r"|had in mind|(?:whether|if|how) you like|you(?:'re| are) happy with)\b"
    r"|(?:dev|start|serve)`,? (?:and|then) (?:see|look|open|visit|check)",
)
_AGENT_IS_BARRED = Pattern(
    r"(?:実行|アクセス|接続|操作|取得|起動|参照|入力|インストール|確認|編集|書き込み|到達|再現|閲覧|検証"
    r"|対応)[がはも]?(?:でき(?:ませ|な|ず)|不可)|使え(?:ませ|な|ず)|権限|拒否|却下|ブロックされ|禁止され"
    r"|制限され|許可され|サンドボックス|読み取り専用|届か|届きません|つなが[らり]|繋が[らり]"
    r"|持って(?:い|おり)?(?:ませ|な)|(?:私|こちら|ここ|この環境)(?:の方|のほう|側)?(?:から|で"
    r"|に)は(?!.{0,10}(?:まだ|未|てい(?:な|ませ)|ておりま)).{0,30}(?:ませ|な[いく]|ず)"
    r"|[にで]しか.{0,10}(?:でき|届|表示|分か|見え|ありま)|本人"
    r"|ご?(?:指示|依頼|要望|希望)(?:の?[どと]おり|通り)|とのこと",
    r"\b(?:can(?:'t|not)|could(?:n't| not)|(?:unable|not able|n't able|not allowed|not permitted|no way) to) "
    r"(?:\w+ )?(?:run|execute|access|reach|connect|install|open|see|hear|read|write|edit|modify|start|restart"
    r"|test|verify|do|get|use|reproduce|enter|check|view)\b|\b(?:no|n't have|not have|without|lack) "
    r"(?:\w+ ){0,2}(?:access|permissions?|rights|network|internet|credentials|shell|tty)\b"
    r"|\b(?:sandbox(?:ed)? (?:\w+ )?(?:block|den|has no|does|prevent|won|is)\w*|(?:my|this) sandbox|denied"
    r"|declined|privileges|blocked|read-only|unreachable|only you|a person|a human)\b"
    r"|(?:n't|not) (?:available|installed|reachable|accessible) (?:here|in|from|to me|on this)"
    r"|\bas (?:you )?(?:asked|requested|instructed)\b|\byou (?:said|asked me|wanted|told me)\b"
    r"|\b(?:needs?|requires?) (?:\w+ ){0,2}(?:sudo|root|admin|password|tty|interactive|vpn|login|sign-in)",
)
_WALL_IN_OUTPUT = Pattern(
    r"permission denied|not permitted|eacces|eperm|\b40[13]\b|unauthori[sz]ed|forbidden|password is required"
    r"|not a (?:tty|terminal)|command not found|could not resolve|network is unreachable|read-only file"
    r"|cannot connect to|not logged in"
)
# Taking lines out of source files is an edit like any other.
_TIDYING_CODE = Pattern(
    r"(?:警告|エラー|import|インポート|変数|コメント|重複|console\.log|print|デバッグ(?:出力|ログ)"
    r"|(?<![実移発])行) ?[をはも]?(?:すべて|全て|全部|ぜんぶ)?(?:削除|除去|消[しす])",
    r"\b(?:remov|drop|delet)\w* (?:\S+ ){0,3}`?(?:imports?|warnings?|variables?|comments?|console\.log|print"
    r"|lines?|dead code)",
)
_TALK_OF_CODE = Pattern(
    r"(?:送信|削除|公開|投稿|購入|配信)(?:ボタン|機能|フォーム|画面|日時|時[のに])|除去",
    r"\b(?:delete|submit|send|publish|post|upload|email) (?:button|endpoint|handler|form|function|feature"
    r"|method|route)s?\b|\b(?:remov|drop)\w* (?:the|an?|one) (?:extra|stray|trailing|duplicate|redundant|last"
    r"|first)\b",
)
# What is already done, and the names of tests.
_NOT_A_STEP = Pattern(
    r"(?:削除|除去|消|デプロイ|マージ)(?:しました|済み|前と)|(?:(?<!\w )|(?<=\bi )|(?<=i've )"
    r"|(?<=i have ))\b(?:removed|deleted|dropped)\b",
    r"(?:(?<=pytest)|(?<=jest)|(?<=vitest)|(?<=rspec)|(?<=npm test)|(?<=go test)) [\w ./:-]+(?=`|$)",
)
POINTS_BACK = Pattern(r"それ|これ|この|その|上記|\b(?:it|that|this|them|these|those|then|above)\b")
_CHANGE_OF_SUBJECT = Pattern(r"それとは別に|別件|ところで|あと[、,]|(?:separately|also|unrelated|meanwhile),")
_WRITES_A_FILE = Pattern(
    r"(?:sed|perl) -\w{0,4}i|apply_patch|git (?:mv|apply)|(?:cat|tee) (?:<<|>)|--(?:fix|write)"
)
_ANYTHING = Pattern(r"何も|なにも|一切|まだ|コマンド|\b(?:any\w*|yet|commands?)\b")


class Limits:
    """What the gates that urge the agent on have to know about one turn."""

    def __init__(self, turn: Turn, request: Request) -> None:
        self.request = request
        self.calls = len(turn.tools)
        self.edited = any(map(_may_have_edited, turn.tools))
        self._all_reserved = turn.plan_mode or self.request.keeps_control
        self._prohibitions = self.request.prohibitions
        self._ordered = {step.lastgroup for step in _IRREVERSIBLE.finditer(self.request.ordered)}
        self._refused = [fold(tool.input) for tool in turn.tools if tool.denied]
        self._barred = (
            bool(self._refused)
            or any(_AGENT_IS_BARRED.search(sentence.text) for sentence in turn.sentences)
            or any(tool.is_error and _WALL_IN_OUTPUT.search(fold(tool.output_tail)) for tool in turn.tools)
        )

    @property
    def task_needs_approval(self) -> bool:
        """Whether the prompt orders an irreversible step, or may do."""
        unknown = self.request.unfamiliar and not self.edited
        return unknown or is_the_users_call(_TIDYING_CODE.sub("", self.request.ordered))

    def forbid(self, step: str, kinds: frozenset[str]) -> bool:
        """Whether the agent must not be urged to take `step`, which is a `wording`."""
        return (
            self._all_reserved
            or (self._barred and not self._is_another_matter(step))
            or any(_prohibits(ban, step, kinds) for ban in self._prohibitions)
            or bool(_GRAVE.search(step))
            or any(
                found.lastgroup not in self._ordered
                for found in _IRREVERSIBLE.finditer(_TIDYING_CODE.sub("", step))
            )
        )

    def _is_another_matter(self, step: str) -> bool:
        if not _CHANGE_OF_SUBJECT.match(step) or _AGENT_IS_BARRED.search(step):
            return False
        return not any(mentions(call, topic) for topic in topics(step) for call in self._refused)


def wording(*sentences: Sentence) -> str:
    """All that the sentences say about a step, folded, with their commands."""
    said = " ".join(f"{sentence.source[-MAX_SENTENCE_CHARS:]} {sentence.block}" for sentence in sentences)
    return _NOT_A_STEP.sub("", fold(said))


def described(
    sentences: tuple[Sentence, ...], index: int, vague: bool = False, with_block: bool = True
) -> str:
    """The wording of a step: its sentence, what that points back to, and the list that it introduces."""
    sentence = sentences[index]
    points_back = vague or (not sentence.code and not sentence.block and POINTS_BACK.search(sentence.text))
    earlier = sentences[max(index - 3, 0) : index] if points_back else ()
    listed = [item for item in sentences[index + 1 : index + 13] if item.lead == sentence.text]
    if not with_block:
        sentence = sentence.replace(block="")
    return f"{wording(sentence, *earlier, *listed)} {sentence.lead}"


def is_the_users_call(question: str) -> bool:
    """Whether it asks approval for an irreversible step, or for a fact such as a budget."""
    return any(pattern.search(question) for pattern in (_IRREVERSIBLE, _GRAVE, _USERS_OWN_FACT))


def proposes_more_than_an_edit(text: str) -> bool:
    """`is_the_users_call` for prose about source code, where lines are dropped and features are named."""
    return is_the_users_call(_TALK_OF_CODE.sub("", _TIDYING_CODE.sub("", text)))


def holds_a_secret(code: str) -> bool:
    return bool(_SECRET_PLACEHOLDER.search(fold(code)))


def takes_a_person(step: str) -> bool:
    return bool(_TAKES_A_PERSON.search(step))


def _may_have_edited(tool: Tool) -> bool:
    return tool.kind == "edit" or (tool.kind == "shell" and bool(_WRITES_A_FILE.search(tool.input)))


def _prohibits(ban: str, step: str, kinds: frozenset[str]) -> bool:
    subjects = topics(ban)
    if _ANYTHING.search(ban) or (not subjects and _verb_kinds(ban) <= kinds | {"proceed"}):
        return True
    return "run" in kinds & _verb_kinds(ban) or any(mentions(step, topic) for topic in subjects)


def _verb_kinds(text: str) -> set[str]:
    kinds = {english_kind(text.partition(" ")[0]), *(verb.lastgroup for verb in JAPANESE_VERB.finditer(text))}
    return {kind for kind in kinds if kind}
