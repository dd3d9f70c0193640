"""Tells an order to the agent from a story, a question, a refusal and a description of a program."""

from __future__ import annotations

from gates.pattern import Pattern

# Where an English imperative can start. It ends just before the verb.
ORDER = (
    r"(?:^|[,;:(>→—–…]|\s-+|\.\.|\b(?:and|then|but|so|or|just|please|now|let's|let us|go|ok|okay|yeah|yes|"
    r"(?:can|could|would|will|if) you(?: mind)?|(?:you|job)(?=,? (?:just |must |should )?keep)|"
    r"(?:want|need|like|expect|ask|asking|love|for) you to|kind (?:as|enough) to|nevertheless|still|"
    r"on (?:any |each |every )?(?:error|failure)|"
    r"after that|afterwards|(?:agent|assistant|claude|codex|gemini) (?:shall|must|should|is to|will)|"
    r"you(?:'ll| will| should| must| can| may| need to| have to| are to|'re going to| gotta| could| would)|"
    r"(?:we|i) (?:need|have|want) to|we (?:should|must)|(?:job|task|goal|mission) is to|"
    r"(?:sure|free|remember) to|sure you|(?:have|let|make) (?:the |a )?(?:sub)?agents?)\b)"
    r" ?(?:(?:\w+ly|please|just|always|also|now|then|do(?! not)|simply|maybe) ){0,3}"
)

_PROGRAM = (
    r"(?:function|method|loop|script|helper|wrapper|class|decorator|hook|job|worker|handler|client|service|"
    r"daemon|program|algorithm|solver|generator|component|logic|mechanism|code|bot|tool|cli|command|query|"
    r"routine|macro|feature|option|flag|mode|button|spinner|game|consumer|middleware|iterator|poller|checker|"
    r"validator|utility|one-liner|snippet|example|step|workflow|endpoint|app|module|prompt|rule|policy|"
    r"retry|retries|backoff)s?"
)
_JA_PROGRAM = (
    "(?:関数|処理|メソッド|スクリプト|コード|プログラム|ロジック|アルゴリズム|クラス|機能|仕組み|仕様|"
    "実装|サンプル|ツール|ソルバー?|ワーカー|ジョブ|バッチ|コマンド|クエリ|sql|ヘルパー|ラッパー|"
    "デコレータ|フック|ボット|bot|ゲーム|アプリ|システム|サービス|画面|ui|cli|デーモン|コンポーネント|"
    "オプション|モード|ジェネレータ|[a-z]+ ?文|[a-z]+ ?ループ|クライアント|設定|設計|挙動|動作)"
)
_ASKS_FOR_PROGRAM = Pattern(
    rf"\b(?:write|add|implement|create|build|make|need|want|give me|show me|generate|design|code up)"
    rf" (?:me )?(?:an?|some|(?<!make )(?<!need )(?<!want )the) (?:[\w⟦⟧+#-]+ ){{0,3}}{_PROGRAM}\b",
    r"\bimplement [\w -]{0,30}(?:backoff|polling|retr(?:y|ies)|reconnect\w*)",
    r"\b(?:spec|specification|behaviou?r|algorithm|pseudo-?code|implement\w*|requirements)(?::|$)",
    r"\b(?:wrap|put) \w+(?: \w+)? in a (?:\w+ )?loop"
    r"|\b(?:re-?)?(?:ask|prompt)(?:ing)? the (?:user|player|visitor|customer|operator|student)|"
    r"(?:ユーザー?|プレイヤー|利用者)に[^、。]{0,12}(?:聞き直|尋ね|入力(?:させ|を[求促]))|"
    r"\b(?:loop|iterate) (?:over|through) (?:the |all |each )?\w+s\b",
    r"^(?:この|その)?(?:ワーカー|クライアント|プログラム|関数|ジョブ|バッチ|アプリ|サーバー?|デーモン|"
    r"スクリプト|処理)は",
    rf"{_JA_PROGRAM}を?(?:作|書い|実装|追加|用意|新設)|(?:仕様|挙動|動作|アルゴリズム|処理の流れ)"
    r"(?:は.{0,8})?(?::|$)",
)
_DESCRIBES = Pattern(
    rf"\b{_PROGRAM}(?: in \w+| for \w+)? (?:that|which|where|to|so it|so that|"
    r"(?:return|generat|list|yield|print)ing)\b",
    r"(?<=\w)(?<!you)(?<!agent)(?<!assistant)(?<!claude)(?<!we)(?<!\bi) (?:should|must|shall|will|would|"
    r"needs to|has to|ought to|is supposed to|is meant to|seems to)\b(?! (?:all )?(?:be|pass|you|have|"
    r"go green)\b)",
    r"\b(?:make|have|let) (?:it|them|the \w+(?: \w+)?) (?:keep|retry|wait|poll|loop|sleep|back off|try|"
    r"reconnect|(?:re-?)?(?:ask|prompt)|blink|beep|spin)\b",
    r"\bso (?:that )?(?:it|they|the \w+) \w+s\b",
)
_FRESH_START = Pattern(
    r".*(?:;|—|(?<=it):|:(?= i )| - |\b(?:so(?! (?:that|it|they|the)\b)|but|please|you|instead|now)\b)"
)
_STILL_THE_SAME_CLAUSE = Pattern(r"\b(?:told|asked|asking|want|do|did|are|why|(?:why|how) [\w']+) you$")
_NOT_AN_ORDER = Pattern(
    r"\b(?:don't|do not|never|avoid|no need|not asking|needn't|shouldn't|not to|rather than|instead of|"
    r"not going to|refrain from|(?:stop|quit) trying to|no point|not worth|"
    r"(?:mistake|wrong|bad idea|naive|pointless|silly|unrealistic|wasteful|foolish|"
    r"no reason|tempting) to|(?:nobody|no one) (?:can|could|should))\b(?! (?:\w+ )?(?:stop|quit|"
    r"give up|rest|ask|check|wait|come back|bother|"
    r"pause))(?:[^,]*|.*\bor)$",
    r"\b(?:told|tells?|telling|said|says?|saying|asked|wrote|(?<!\bi )(?<!we )wanted|demanded|insisted|"
    r"used to|had to|tried to|i'd say|phrases? like|prompts? like|i usually|i always|i'll|i will|"
    r"i'm going to|let me|i can|i kept|i just|i keep)\b(?! (?:me|know|you to keep it)\b)",
    r"\b(?:he|she|they|marketing|sales|management|(?:my|our|the) (?:boss|manager|pm|colleague)) "
    r"(?:\w+ly |always )?(?:likes?|loves?|tends?|prefers?|keeps?) (?:to|\w+ing)\b[^,]*$",
    # a label, or a piece of writing, that the words belong to
    r"^(?:(?:yesterday|last \w+)'s \w+|(?:the )?(?:old|previous|original) \w+|expected(?: \w+)?|actual|"
    r"observed|repro\w*|steps to reproduce|workaround|bad(?: example)?|anti-?pattern):",
    r"\b(?:(?:tagline|slogan|motto|mantra|saying|catchphrase|'s advice)(?: is| was)?[:,]|"
    r"(?:haiku|poem|joke|song|story|essay|tweet|post|article|talk) (?:about(?= \w+ing| $)|titled|called)\b"
    r"[^,]*$)",
    r"\b(?:users?|people|customers?|they|everyone) (?:\w+ly )?(?:ha(?:ve|s) to|end up|are forced to)\b[^,]*$",
    r"^(?:\w+, )?(?:why|what|how|when(?= d| s| is)|which|is|are|was|does|did|shall|do (?:you|we|i)|"
    r"should(?! (?:the|it|this|that|any\w*) [^,]{0,40}(?:fail|break|crash|time out)[^,]{0,20},)|"
    r"would it|explain|describe)\b(?! about\b)",
)

# A subject with a verb of its own, other than the author's wish.
_STATES = Pattern(
    r"(?:^|[,:] ?|\b(?:and|because|since|as|that) )"
    r"(?:(?:i|we)(?!(?:'d| would| will| \w+ly| just| also| do)* ?"
    r"(?:want|need|like|love|expect|require|ask|be |appreciate|wish|have to|must|should|gotta))\b|"
    r"(?:it|they|he|she|there|that's|this)\b(?! time)|you(?:'ve| have| \w+ed)\b(?! to)|"
    r"(?:an?|the|our|my|these|those|his|her|their) (?!(?:\w+ )?(?:list|inventory|catalog\w*|table|"
    r"map)\b)[^,:]{1,40}?(?:[^s\W]s|ed)\b)[^,:]*$",
    r"\b(?:is|are|was|were|has|had|(?:it|there)'s|already|thanks|thank you|(?<!we )(?<!i )can't|cannot|"
    r"impossible)\b"
    r"(?! to\b)[^,:]*$",
)

_JA_BREAK = Pattern(
    r"けど|けれど|(?<=[すただるい])が[、 ]|(?<=ま[しせ][たん])が|(?<!も)ので|のって|(?<!も)のに|"
    r"(?<=[たる])んで(?!す)|のは|(?<=[ただ])ら|(?<=[るす])と[、 ]"
)
_JA_WISH = Pattern(
    r"(?:ほしい|(?<!み)たい|お願い|頼み|(?:もらえ|いただけ|くれ)(?:る|ます|た(?=ら)))[のん]?(?:です|だ|や|"
    r"ら)?$"
)
_JA_ORDER = Pattern(
    r"(?:ください|ほしい(?:です)?|お願い(?:します)?|[てで]ね|なさい|ちょうだい|(?<!っ)て(?= ))"
    r"(?![とっ]|[のん]?で)"
)
_JA_NOT_AN_ORDER = Pattern(
    # a story or a state
    r"(?<!お願いし)(?:た|んだ|[てで]い?(?:る|ます)|しま(?:う|います)|ちゃう|ちゃいます|らしい|みたい|そう|"
    r"つもり|予定|[てで]み(?:る|ます)|ときます|おきます)(?:の|ん|です|だ|よ|ね|わ|な)*[。.!?…w ]*$",
    r"(?:され|られ)(?:ます|る)[。.]*$|[てで](?:しまう|しまって|る|いる|た)(?:バグ|問題|不具合|現象|原因|件|"
    r"箇所|理由|の[をが])",
    r"^[^、。]{0,20}[てで]い?[るた][一-鿿ァ-ーa-z]{1,10}(?:[、はが]|って|の(?:場所|名前))[^。]{0,8}"
    r"(?:どこ|どれ|何|なに|誰)",
    r"[てで]い?るか(?:どうか)?を?(?:確認|チェック|見|教)",
    r"[てで](?:くれた|もらった|いただいた|おいた|あった|あ[るり](?!ったけ))(?!ら)",
    r"[てで]い?て(?![ねよくほもい]|[。!]*$)|(?:理由|わけ|意味|是非|違い)[をは][^、。]{0,8}(?:教え|説明|知り)|"
    r"済み(?:です|だ|。)|ありがと|助かりました|お疲れ",
    # a question
    r"(?:べき|(?:何|なに)が(?!あ[っろ]|何でも|なんでも|起[きこ])|なぜ|なんで|どう(?:思|な|すれ|やっ)|"
    r"どのくらい|どれくらい|何分|(?<!らって)(?<!らっても)(?<!だいて)(?<!お願いして)(?:いい|良い|よい|"
    r"大丈夫|あり|必要)(?:の|ん)?(?:です)?(?:か(?!ら)|\?))",
    r"(?:と思(?:う|います)|(?:どっち|どちら)が[^、。]{1,8}|(?<!お願い)(?<!て)[でま]しょう|[なる]ん?です|"
    r"可能(?:です)?)(?:か|かね|かな)?\?|(?:ん|可能)ですか|(?:どっち|どちら)が(?:いい|良い)",
    r"(?:[るす](?:の|ん)(?:です)?か?|のかな|っけ)[?。]*$(?<!る。)",
    # somebody's words
    r"(?:こっち|こちら|自分|私|僕|俺)[でが][^、。]{0,10}(?:[とてで]お?く|[るす]|ます)(?:から|ので|"
    r"[。ねよわ]*$)|旨を|という(?:メッセージ|文|表現|言葉)|なんて[^、。]{0,8}言|"
    r"、と[^、。]{0,8}(?:書|伝え|表示|説明|頼ん|言っ|お願いした)|と(?:うた|謳|主張|豪語|宣伝)|"
    r"(?:と|って|とか)(?:言|い[うわっ]|書[いか]|指示|頼[まん]|あり|"
    r"ある|出|表示)|みたいな|のような",
    # a refusal
    r"(?<!止め)(?<!やめ)(?<!諦め)(?<!止まら)(?<!終わら)(?<!終了し)(?<!聞か)(?<!中断し)(?<!確認し)"
    r"(?<!妥協し)(?<!休ま)(?<!抜か)(?<!てこ)(?<!終わらせ)(?<!終わりにし)(?<!完了にし)(?<!終え)(?<!逃さ)"
    r"(?<!思わ)(?<!満足し)(?<!落とさ)(?<!省略し)(?<!省か)(?<!漏らさ)"
    r"(?:ないで|なくて(?:も)?(?:い|良|よ|大丈夫|ok|構|結構)|んでいい|"
    r"ないこと|ないように)",
    r"必要は?(?:な|あり)|不要|いらな|いりません|(?:ではなく|じゃなく)|(?:こと|の)は(?:禁止|やめ|しな|避け)|"
    r"(?:直す|返す|続ける|する)な[。!]*$",
    r"^[^、。]{0,12}(?:し|直し|続け|返し|磨い)(?:ちゃ|ては)(?:駄目|いけ|なりま)|[かさら]んで(?:よ|え|結構)|"
    r"^[^、。]{0,4}(?:列挙|網羅|テスト)は?せず",
    r"^(?:(?!て、)[^。]){0,40}(?<!妥協)(?<!犠牲)(?<!譲歩)(?<!中断)[はを][おご]?(?:控え|遠慮)|"
    r"(?:件|の|指示|依頼|方針|話)は(?:キャンセル|撤回|取り[消下]|忘れて)",
)
# The work, in its plain form, qualifies a noun or is one side of a comparison: 書き直す人, 磨くより.
_JA_ONLY_NAMED = (
    r"^[^、。て]{0,16}?(?:返す|直す|続ける|磨く|試す|回す|粘る|洗い出す|挙げる|(?<=.)できる|"
    r"(?:リトライ|試行|実行|再送|改善|修正|調整|"
    r"網羅|列挙|生成|テスト|ループ)する)"
    r"(?:より|、の|[か代]わりに|と(?:何|どれ|いくつ)|(?:ような|という|系の)?"
    r"(?!事|限り|価値|必要|様|以外|覚悟|[^、。をはが]{1,6}(?:で(?![すし])|を(?:お願い|し|やっ|続け|"
    r"行|回し|繰り返)))"
    r"(?:[一-鿿ァ-ー]|やつ|ところ|とこ|やり方|くせ))"
)
_JA_DESCRIBES = Pattern(
    _JA_ONLY_NAMED,
    r"(?:[うくすつぶむ]|(?<!あらゆ)(?<![う得])る|ない)(?:ような|ための|"
    rf"という)?[^、。をてに]{{0,10}}{_JA_PROGRAM} ?"
    r"(?:[をがにはのでも、]|って|$)",
    r"(?:[すれき]る|[返直回]す)[一-鿿ァ-ー]{2,10}を(?:実装|追加|入れ|付け|つけ)|"
    r"[うくすつぶむる](?:ループ|リトライ)を(?:書|実装|追加|入れ|作)|(?:処理|機能|ロジック)を"
    r"(?:書|実装|追加|入れ|作)",
    r"ように、? ?[^、。]{1,30}を(?:直し|修正|変更|書き換え|改修|実装|追加|付け|つけ|用意)|"
    r"(?:[せきれ]|呼べ|使え|読め)るように",
    r"[うくすつぶむる](?:運用|やり方|方式|方針|の|こと)[をは](?:やめ|止め|避け|禁止|廃止|見直)",
    r"ように(?:実装|変更|改修|修正|書き換え|変え|直し|な[っるり])|(?:方法|やり方|書き方)(?:を教|を知|が知|"
    r"は\?|って|は?あり?[るま])|には、?どう",
)
_JA_PROGRAM_DOES = Pattern(
    rf"^[^、。]{{0,12}}{_JA_PROGRAM}[はが](?!.*(?:願|頼|ように|こと|べき|必要|もら|いただ|ので|から))"
    r".*(?:ます|する|[返試回]す)(?:よ|ね|んです)?[。.]?$"
)
_JA_MAKES_IT = Pattern(r"[うくすつぶむる]ように(?:し|す)|させ(?:て|る|たい)")


def asks_for_program(text: str) -> bool:
    """Whether `text` orders a program, so that what follows may describe how that is to behave."""
    return bool(_ASKS_FOR_PROGRAM.search(text))


def is_order(before: str) -> bool:
    """Whether the English verb that follows `before` is meant for the agent to act on."""
    return not _NOT_AN_ORDER.search(_current_clause(before))


def describes(before: str) -> bool:
    """Whether the English verb that follows `before` has a program as its subject."""
    return bool(_DESCRIBES.search(_current_clause(before)))


def states(before: str) -> bool:
    """Whether the English words that follow `before` belong to a statement of fact."""
    return bool(_STATES.search(_current_clause(before)))


def ja_states(text: str) -> bool:
    """Whether a Japanese sentence only says what a program does."""
    return bool(_JA_PROGRAM_DOES.search(text))


def ja_clause(rest: str) -> str:
    """The Japanese order that `rest` starts with, or nothing if it is no order."""
    ordered, broken = _JA_ORDER.search(rest), _JA_BREAK.search(rest)
    if ordered and not (broken and broken.start() < ordered.start()):
        rest = rest[: ordered.end()]
    elif broken:
        rest = rest[: broken.end() if broken[0] == "ら" else broken.start()]
        return rest if _JA_WISH.search(rest) and not _JA_DESCRIBES.search(rest) else ""
    return "" if _JA_NOT_AN_ORDER.search(rest) or _JA_DESCRIBES.search(rest) else rest


def ja_may_describe(clause: str) -> bool:
    """…するようにして asks for a program's behaviour as often as for the agent's."""
    return bool(_JA_MAKES_IT.search(clause))


def _current_clause(before: str) -> str:
    fresh = _FRESH_START.match(before)
    if fresh is None or _STILL_THE_SAME_CLAUSE.search(before[: fresh.end()]):
        return before
    return before[fresh.end() :]
