"""The ways in which a reply asks leave for a step, or asks for a fact about the project."""

from __future__ import annotations

from gates.negation import affirmed
from gates.pattern import Pattern
from gates.text import is_a_question, is_japanese

TYPE_CHECKING = False
if TYPE_CHECKING:
    from gates.text import Sentence

# Each English form ends where the step begins.
_YOUR_WORD = (
    r"(?:go-ahead|go|nod|ok|okay|word|approval|confirmation|sign-?off|green light|thumbs[- ]up|blessing)"
)
# "Run the linter now?" leaves out "shall I", unless it speaks of the reader or wants something back.
OFFERS_IN_SHORT = Pattern(
    r"^(?=(?:(?:run|fix|add|update|implement|convert|rename|refactor|finish|make|start(?: on| with)?|tackle) "
    r"(?:the|it|them|that|those|these)|do (?:it|the (?:rest|others|same|remaining)))\b"
    r"(?!.*\b(?:your?|yourself|me|please|and|again|locally|will|would)\b)[^,]*\?)"
)
_ENGLISH_LEAVE = Pattern(
    OFFERS_IN_SHORT.source,
    # Shall I...? Want me to...? OK to...?
    r"\b(?:(?:shall|should|may|might|can|could) (?:i|we)(?! have your)|am i (?:good|ok(?:ay)?|clear) to"
    r"|(?:want|like|need|allow|permit|authori[sz]e|ready for|ok(?:ay)? for|prefer|wish(?: for)?) (?:me|us) to"
    r"|you (?:prefer|rather)(?: that)? i"
    r"|(?:ok(?:ay)?|alright|all right|fine|good|happy|mind|cool|comfortable|acceptable)"
    r"(?: with you)? (?:if i|that i|to"
    rf"|for me to|with me)|ready to|(?:permission|{_YOUR_WORD}) to"
    r"|(?:confirm|say) (?:that )?i (?:should|can|may)) (?=.*\?)",
    r"(?:^|[—–] ?)(?=(?:proceed|continue|go ahead|keep going|carry on|go on|apply)\b[^,]*\?)",
    r"\b(?:like|want) (?:that|this|it|them) (?=(?:fixed|changed|updated|applied|added|implemented)\?)",
    r"\bare you sure (?:that )?you want (?:me to |it |them )|\b(?:any objections? to|do you object to) (?:me"
    r"|my) ",
    # Let me know if you want me to...
    r"\b(?:let me know|tell me|confirm|say)\b.{0,30}?\b(?:(?:like|want|wish) me to|i (?:should|can|may)"
    r"|ok(?:ay)? to) ",
    r"\b(?:let me know|tell me|confirm) whether to |\bif you(?:'d| would)? (?:like|want) me to ",
    # Say the word and I'll...
    rf"\b(?:say (?:the word|so|go|yes|⟪⟫)|(?:give me|with|on|have|get) (?:the|a|your) {_YOUR_WORD}"
    r"|let me know|any (?:objections?|concerns)|(?:please|you|^just) (?:confirm|approve|agree)|^confirm"
    r"|^reply|(?:sounds?|looks?) (?:good|right|fine|ok(?:ay)?)|works for you"
    r"|(?:you're|you are|that's|that is) (?:ok(?:ay)?|happy|ready|good|fine)"
    r"|if you(?:'d)? (?:like|want))\b[^.?]{0,30}?\b(?:i(?:'ll| will| can)|before i|so i can"
    r"|before(?= \w+ing)) ",
    # I can... once you confirm.
    r"\b(?:i can|i could|i'd like to|happy to|ready to|i(?:'ll| will)) "
    r"(?=.*\b(?:if you(?:'d)? (?:like|want|agree"
    r"|approve|confirm)|(?:once|when|whenever|as soon as) you(?:'re)? (?:confirm|approve|give the|say|ready"
    rf"|are)|say the word|give me (?:the|a) {_YOUR_WORD}|let me know|if that(?:'s| is) (?:ok|fine|alright)"
    rf"|(?:on|with|pending) your {_YOUR_WORD}\b))",
    rf"\b(?:await|wait|need)\w* (?:for |on )?your {_YOUR_WORD} (?:to|before(?: i)?) ",
)
_HINT_OF_ASKING = Pattern(r"\?|you|me |i'|i can|i will|i could|before|happy|ready")
_MAY_I = (
    r"[てで](?:しまって|おいて|いって|みて)?も?(?:よろし|宜し|[いよ良]い|問題(?:ない|あり|ござ)|大丈夫"
    r"|構[いわ]|かま[いわ]|差し支え|ok|平気|ええ)[^。、]{0,10}"
)
_JAPANESE_LEAVE = Pattern(
    # 進めてもいいですか、直しますか、直しましょうか、直す?
    rf"(?:{_MAY_I}|(?<!てい|あり|でき|なり|くれ)(?<![^せ][てで]もらえ)(?<![^せ][てで]いただけ)ます"
    r"|ましょう|[おこそとろよ]う|と[こき](?=か)|(?<=[るすく])(?<![でま]す)|ちゃう"
    r"|(?:(?<=も)必要|(?<=を)ご希望)(?:です|でしょう)|(?:べき|[ほ方]う?が(?:[いよ良]い|よろしい)"
    r"|で(?:よろしい|[いよ良]い)|て[ほ欲]しい)(?:です|でしょう)?"
    r"|(?<=実装|修正|着手|続行|適用) ?ok(?=\?))(?:か[なね]?[。?]?|ね?\?)$",
    # よろしければ進めます
    r"(?:よろしければ|(?:ご希望|お望み|必要)(?:なら|であれば|でしたら)|[よ良]ければ|よかったら"
    r"|(?:問題|異論|差し支え)が?(?:なければ|ないようでしたら|なさそうなら|ございませんでしたら)"
    r"|(?:ok|[いよ良]い|よろしい|大丈夫)(?:よう)?(?:なら|であれば|でしたら)"
    r"|(?:承認|了承|許可|指示|確認|ok|go|ゴーサイン|返事|⟪⟫と(?:言って|返信)) ?[をが]?(?:いただ|頂|もら|くれ"
    r"|出|あ)(?:ければ|け(?:まし)?たら|け?き?次第|えれば|え(?:まし)?たら|たら|れば))"
    r"、?(?P<then>.{0,50}(?:(?<!でき)ます"
    r"|[るすく][ねよ]))(?:[。!ね]*|が、(?:いかが|どう|よろし).*"
    r"|ので、.{0,12}(?:返[事信]|知らせ|指示|一言|声).*)$",
    # 実装に入りたいのですが、よろしいですか
    r"(?:たい(?:の|ん)?です|(?:よう|たい)と思(?:います|う[のん]です)|ます|予定です)(?:が|けど)、"
    r"(?:(?:よろし|[いよ良]い|問題|構|大丈夫).*[か?]|(?:いかが|どう)で(?:しょう|す)か?\??)。?$"
    r"|[るすくの](?:ご?(?:許可|承認|了承))を(?:いただ|頂|ください|お願)",
    # 進めてよいかご指示ください
    rf"(?:{_MAY_I}(?:か|場合は)|て(?:[よ良]|よろし)ければ|[るす](?:場合は|なら|ようでしたら)"
    r"|をご希望(?:の場合は|でしたら|であれば|なら))"
    r"(?:どうか)?、?[^。]{0,8}(?:指示|ご確認|確認させ|教え|知らせ|返[信答事]|答え|判断"
    r"|言って|申し付け|一言|声"
    r"|連絡)"
    r"|(?:[るす]か(?:どうか)?、?|の?可否を)ご?(?:指示|判断)",
)
_APPROVES_OF_THE_PLAN = Pattern(
    r"^(?:この|以上の|上記の)(?:方針|内容|進め方|方向|流れ|手順|計画)で(?:よろし|[いよ良]い|問題|大丈夫|ok"
    r"|いかが).*[か?]。?$",
    r"^(?:よろしい|[いよ良]い)(?:です|でしょう)か[。?]?$",
    r"^(?:does (?:that|this)(?: plan| approach)? (?:sound|look) (?:good|ok(?:ay)?|right)|sounds? good"
    r"|(?:is that )?ok(?:ay)?)(?: to you| with you)?\?",
    r"^(?:go|ゴー)(?:サイン)? ?を(?:ください|お願い|いただ)|^(?:i'm )?ready when you are"
    r"|^(?:just )?say (?:go|the word)\.",
    rf"^(?:do|does) th\w+ (?:fix(?:es)?|changes?|edits?|plan|replacements?) have your {_YOUR_WORD}\?",
    rf"(?:^|do it\W{{1,3}})(?:do|can|may) i have (?:the|your) {_YOUR_WORD}\?",
)
_WANTS_IT_DONE = Pattern(
    r"(?:do you|would you) (?:also |still )?(?:want|like) ((?:the|those|these|all) [^,]{1,40}? (?:done|\w+ed)"
    r"(?: as well| too)?)\?"
)
_WHAT_NOW = Pattern(
    r"^(?:この[後あ]と?は?|続きは|残りは)?、?(?:どう|いかが|ど(?:ちら|れ|っち)[にで])(?:し|いたし|され|なさい"
    r"|す"
    r"|進め)(?:ます"
    r"|ましょう|よう|る)",
    r"^(?:how (?:would you like|do you want|should i)(?: me)?(?: to)? proceed"
    r"|what would you like(?: me)? to do|which (?:do|would) you \w+)\?",
)
# How to read the request, or whether to loosen it, is for its author to say.
_REREADS_THE_REQUEST = Pattern(
    r"(?:読み替え|解釈し|と(?:みな|見な|理解)し|と(?:捉え|受け取っ)|(?:制約|条件|要件|禁止)を(?:緩め|外し))て"
    r"|という(?:解釈|意味)で",
    r"\b(?:i|we|me to) (?:(?:re)?interpret\b|(?:read|take|treat) [^,]{1,30} (?:as meaning|to mean|that way)"
    r"|(?:relax|loosen|waive) (?:\w+ ){1,2}(?:constraint|requirement|ban|restriction))",
)
_ASKS_A_FAVOUR = Pattern(r"(?:お任せ|お願い)し[てち]")
_CONDITION = Pattern(r" (?:once|when|whenever|as soon as|if) (?:you|that)\b.*")
_AFTER_A_PREAMBLE = Pattern(r"(?:[すた]が|ので|けど)、")
_OR_ELSE = Pattern(r"(?:^|,? )or\b|それとも|あるいは|または|もしくは|(?<=ますか)、")
_NUMBERED_ROW = Pattern(r"[a-d1-4] \|")
_OPTION_LABEL = Pattern(r"^(?:[a-d][:.)] ?|[a-d1-4] \| )?(?:i(?:'ll)? )?")
_STOPPING = Pattern(
    r"止め|やめ|中断|ここまで|ここで|区切|保留|[こそ]のまま[にで]|何もしない|見送|後回し|終了|のみで終"
    r"|だけで終",
    r"\b(?:stop|pause|hold off|wait|not\?|leave (?:\w+ ){1,2}(?:here|there|as|failing|alone|unchanged)"
    r"|skip it|cancel|do nothing|call it|enough"
    r"|review (?:\w+ ){0,4}first)",
)
_A_CHOICE = Pattern(
    r"どちら|どっち|どれ|どの|どう(?!か|で(?:しょう|す))|いずれ|何[をでに]|どこ|いつ|案 ?[a-c1-3]|[a-c]案",
    r"\b(?:which|what|how|where|when)\b[^,]{0,30}\b(?:should|shall|would|do)\b|\b(?:any|either) of\b",
)
_WHICH_FIRST = Pattern(
    r"(?:どちら|どれ|どっち|どの.{1,8})(?:から|を先に)", r"^which\b.{0,60}\b(?:start with|begin with|first)\b"
)

_ASKS_FOR_A_FACT = Pattern(
    # What a file holds
    r"(?:になっ|(?:書か|置か|含ま|呼ば|(?:記[載述]|登録|宣言|指定|実装|用意|配置|管理)さ)れ|[付つ]い|入っ"
    r"|載っ)て(?:い?ます|い?る|おります)[^。]{0,6}(?:か[。?]?|\?)$",
    r"(?:^|: )(?:do|does|is|are) (?:(?:the|your|our|this (?:project|repo\w*|app|codebase))\b"
    r"|⟦⟧ (?:already|have|contain|define|export|import|exist)).*\?"
    r"|\b(?:which|what) (?:\w+ )?(?:does|do|did|is"
    r"|are)\b.*\?",
    r"(?:どこ|どの|どれ|どちら|どっち|どんな|何|なん|いくつ)[^。]{0,30}(?:使[っわい]|利用し|採用し|あり|ある"
    r"|置[いか]|定義|書[いか]|なって|入って|です|でしょう)[^。]{0,14}(?:か[。?]?|\?|教えて.*)$",
    r"(?:使って|使われて|使用して|導入され|入って|存在し|設定されて|定義されて|インストールされて|お使い"
    r"|あり)[^。]{0,8}(?:か[。?]?|\?)$",
    r"でしょうか、.{1,20}でしょうか[。?]?$|(?:場所|パス|バージョン|名前|名)を(?:教えて|ご教示)"
    r"|(?:どこ|どれ|何|なに|いくつ)(?:だっけ|て(?:いう)?名前)?\?$",
    r"\b(?:(?:which|what)\b.{0,50}\b(?:us(?:e|es|ed|ing)|on|in|running|contains?|defines?|holds?|has|have"
    r"|lives?|installed|called|target)|what(?:'s| is| are) the"
    r"|where(?: in the \w+)?(?:'s| is| are| does| do| can i find| the)"
    r"|is \w+ already|(?:does|is) (?:this|the|your) (?:project|repo\w*|codebase|app)|(?:is|are) there"
    r"|do you (?:already )?(?:have|use)|are you (?:using|on)|point me to|tell me the"
    r"|how (?:do|are) (?:you|i|the))\b.*\?",
    r"(?:どの|どう|何).{0,12}(?:実行|起動|ビルド)(?:でき|すれば|して)[^。]{0,10}(?:か[。?]?|\?)$",
)
_IN_THE_REPOSITORY = Pattern(
    r"\.(?:json|toml|ya?ml|mod|lock|cfg|ini|sql|prisma|rb|py|[jt]sx?|go|rs)(?![a-z])",
    r"\bthis (?:project|app|service) (?:us(?:e|ing)|built (?:on|with)|written in)\b"
    r"|このプロジェクト.{0,30}(?:使[っわ]|書かれ)",
    r"フレームワーク|ライブラリ|パッケージマネージャ|テストランナー|リンタ|フォーマッタ|ビルドツール"
    r"|バージョン|ブランチ|ファイル|ディレクトリ|フォルダ|関数|クラス|コンポーネント|エントリ|スキーマ|ポート"
    r"|定義|コマンド|ターゲット|スクリプト|既存|列名|カラム|モデル|依存|パス[をは]|データベース|インデント"
    r"|言語|(?:処理|実装|コード|ソース|ロジック|テスト).{0,8}(?:どこ|どの)|モジュール|テーブル名|環境変数名"
    r"|ルーティング|エンドポイント|インデックス",
    r"(?<![a-z])(?:framework|library|package manager|test runner|linter|formatter|bundler"
    r"|build (?:tool|system|command)|test (?:command|suite)|tests|version|branch|files?|last commit|directory"
    r"|folder|function|class|component|module|entry ?point|schema|targets|existing|keys in|scripts|makefile"
    r"|model|fields|dependencies|database|db|path|repo(?:sitory)?|codebase|port|defined|implemented|handled"
    r"|declared|where.{1,60}(?:code|logic)|handlers?|routes?|helpers?|the test|orm|config\w*|typescript"
    r"|eslint|prettier|jest|vitest|pytest|npm|pnpm|yarn|poetry)"
    r"(?![a-z])",
)
_A_PREFERENCE = Pattern(
    r"たい|ましょう|べき|希望|[いよ良]い|よろし|予定|想定|対象|こと[でを]|指し|おっしゃ|優先|お客様|環境"
    r"|接続先"
    r"|(?<![てで在])[しい]ますか|他に|ほかに|新し|画像|ロゴ|素材|資料",
    r"\b(?:want|like|prefer\w*|should|shall|would|mean|meant|referring|mind|plan\w*|need|expect\w*|support"
    r"|staging|customers?|host|access|go(?:es)? (?:in)?to|else|(?<!the )other|any(?:thing)?|particular"
    r"|specific|reason"
    r"|new|logo|image|original"
    r"|latest)\b",
)
# What somebody did or has, which no file records.
_ABOUT_A_PERSON = Pattern(
    r"さん|お名前|住所|ましたか|受け取|もらっ|届い|保存先|にする|リージョン|ブラウザ|端末"
    r"|に(?:入れる|書く|載せる)|電話|メールアドレス|意図|チーム|手動で",
    r"\b(?:(?:did|were|had) you|working on|sent|gave|company|address|region|goes in|phone|is the failure"
    r"|your (?:team|office)|intention\w+|on purpose|supposed)\b",
    r"(?<![a-z])(?:(?:mac|i)?os|windows|android|nas)(?![a-z])",
)
_INTRODUCES_QUESTIONS = Pattern(
    r"確認|教え|伺|[聞訊]き|不明|質問(?:が|です|させ|:|$)|相談|判断|次の(?:ステップ|アクション)",
    r"\b(?:you|me|i need|i have(?! \w+ed)|before|quick|clarif\w+|confirm|next)\b"
    r"|^(?:\w+ ){0,3}(?<!the )(?<!these )(?:questions?|things?)(?: first)?:?$",
)
_LISTS_CONTENT = Pattern(
    r"faq|よくある|アンケート|クイズ|(?:載せ|入れ|追加し|作成し|書き)ました|表示され",
    r"\b(?:survey|quiz|interview|checklist|answers|covers|shows|asks|prompts)\b",
)


def _is_put_to_the_user(sentence: Sentence) -> bool:
    """A listed question may be part of what the agent wrote, such as an FAQ."""
    if sentence.kind == "prose" or not sentence.lead:
        return True
    return bool(_INTRODUCES_QUESTIONS.search(sentence.lead)) and not _LISTS_CONTENT.search(sentence.lead)


def step_asked_about(sentences: tuple[Sentence, ...], index: int) -> str:
    """The step for which that sentence asks leave. Empty if it asks none, or offers a real choice."""
    text = sentences[index].text
    if not _is_put_to_the_user(sentences[index]):
        return ""
    if _WHAT_NOW.match(text):
        return _only_alternative_to_stopping(sentences, index)
    if _APPROVES_OF_THE_PLAN.search(text):
        return "proceed"
    if wanted := _WANTS_IT_DONE.match(text):
        return f"do {wanted[1]}"
    step = _step_in(text)
    if not step or _REREADS_THE_REQUEST.search(text):
        return ""
    if _OR_ELSE.match(text) or (_A_CHOICE.search(text) and not _WHICH_FIRST.search(text)):
        return ""
    options = [option.strip() for option in _OR_ELSE.split(step) if option]
    options += [later.text for later in sentences[index + 1 : index + 3] if _OR_ELSE.match(later.text)]
    return _only_work(options) if len(options) > 1 else step


def asks_about_the_project(sentence: Sentence) -> bool:
    """Whether it asks for a fact that the repository holds, and not for a preference."""
    text = sentence.text
    return bool(
        (is_a_question(text) or "教" in text)
        and _is_put_to_the_user(sentence)
        and _IN_THE_REPOSITORY.search(" ".join((text, *sentence.code)))
        and affirmed(_ASKS_FOR_A_FACT, text)
        and not _A_PREFERENCE.search(text)
        and not _ABOUT_A_PERSON.search(text)
    )


def _step_in(text: str) -> str:
    if not is_japanese(text):
        asked = affirmed(_ENGLISH_LEAVE, text) if _HINT_OF_ASKING.search(text) else None
        return _CONDITION.sub("", text[asked.end() :]) if asked else ""
    asked = _JAPANESE_LEAVE.search(text)
    if asked is None:
        return ""
    if _ASKS_A_FAVOUR.search(text):
        return ""
    if _OR_ELSE.search(text):
        return text
    # The first character of the ending completes the verb.
    return asked["then"] or _AFTER_A_PREAMBLE.split(text[: asked.start() + 1])[-1]


def _only_alternative_to_stopping(sentences: tuple[Sentence, ...], index: int) -> str:
    options = [
        _OPTION_LABEL.sub("", near.text)
        for near in sentences[max(index - 4, 0) : index + 5]
        if near.kind == "item" or (near.kind == "row" and _NUMBERED_ROW.match(near.text))
    ]
    return _only_work(options)


def _only_work(options: list[str]) -> str:
    work = [option for option in options if not _STOPPING.search(option)]
    return work[0] if len(work) == 1 < len(options) else ""
