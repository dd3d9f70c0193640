"""The ways in which a reply asks for a fact that the repository holds."""

from __future__ import annotations

from gates.base import remembered
from gates.negation import affirmed
from gates.pattern import Pattern
from gates.steps.questions import is_put_to_the_user
from gates.text import Sentence, is_a_question

_ASKS = r"(?:か[。?]?|\?)$"
_THIS_PROJECT = r"(?:project|repo\w*|codebase|app)"
_ASKS_FOR_A_FACT = Pattern(
    # Whether something is so
    r"(?:になっ|(?:書か|置か|含ま|呼ば|(?:記[載述]|登録|宣言|指定|実装|用意|配置|管理)さ)れ|[付つ]い|入っ"
    r"|載っ)"
    rf"て(?:い?ます|い?る|おります)[^。]{{0,6}}{_ASKS}",
    r"(?:使(?:っ|われ|用し)て|(?:導入|設定|定義|インストール)され|入って|存在し|お使い"
    rf"|あり)[^。]{{0,8}}{_ASKS}",
    r"でしょうか、.{1,20}でしょうか[。?]?$",
    r"(?:^|: )(?:do|does|is|are) "
    r"(?:(?:the|your|our)\b|⟦⟧ (?:already|have|contain|define|export|import|exist)).*\?",
    rf"\b(?:(?:does|is) (?:this|the|your) {_THIS_PROJECT}|is \w+ already|(?:is|are) there)\b.*\?",
    r"\b(?:do you (?:already )?(?:have|use)|are you (?:using|on))\b.*\?",
    # Which, what or where
    r"(?:どこ|どの|どれ|どちら|どっち|どんな|何|なん|いくつ)[^。]{0,30}"
    r"(?:使[っわい]|利用し|採用し|あ[りる]|置[いか]|定義|書[いか]|なって|入って|です|でしょう)"
    rf"[^。]{{0,14}}(?:{_ASKS}|教えて)",
    r"(?:どこ|どれ|何|なに|いくつ)(?:だっけ|て(?:いう)?名前)?\?$",
    r"(?:場所|パス|バージョン|名前|名)を(?:教えて|ご教示)",
    r"\b(?:which|what)(?:'s the| (?:\w+ )?(?:does|do|did|is|are))\b.*\?",
    r"\b(?:which|what)\b.{0,50}\b(?:us(?:e|es|ed|ing)|on|in|running|contains?|defines?|holds?|has|have|lives?"
    r"|installed|called|target)\b.*\?",
    r"\b(?:where(?: in the \w+)?(?:'s| is| are| does| do| can i find| the)|point me to|tell me the)\b.*\?",
    # How it is run
    rf"(?:どの|どう|何).{{0,12}}(?:実行|起動|ビルド)(?:でき|すれば|して)[^。]{{0,10}}{_ASKS}",
    r"\bhow (?:do|are) (?:you|i|the)\b.*\?",
)
_IN_THE_REPOSITORY = Pattern(
    # Its tools
    r"フレームワーク|ライブラリ|パッケージマネージャ|テストランナー|リンタ|フォーマッタ|ビルドツール"
    r"|バージョン|言語|依存|データベース|コマンド|ターゲット|スクリプト|インデント|このプロジェクト.{0,30}"
    r"(?:使[っわ]|書かれ)",
    r"(?<![a-z])(?:framework|library|package manager|linter|formatter|bundler|build (?:tool|system|command)"
    r"|test (?:runner|command|suite)|tests|the test|version|dependencies|database|db|orm|targets|scripts"
    r"|typescript|eslint|prettier|jest|vitest|pytest|npm|pnpm|yarn|poetry)(?![a-z])",
    r"\bthis (?:project|app|service) (?:us(?:e|ing)|built (?:on|with)|written in)\b",
    # Its files
    r"\.(?:json|toml|ya?ml|mod|lock|cfg|ini|sql|prisma|rb|py|[jt]sx?|go|rs)(?![a-z])",
    r"ブランチ|ファイル|ディレクトリ|フォルダ|パス[をは]|既存",
    r"(?<![a-z])(?:branch|last commit|(?:make)?files?|directory|folder|path|repo(?:sitory)?|codebase|existing"
    r"|config\w*)(?![a-z])",
    # Its code
    r"関数|クラス|コンポーネント|モジュール|エントリ|スキーマ|モデル|列名|カラム|テーブル名|インデックス"
    r"|ポート|環境変数名|ルーティング|エンドポイント|定義|(?:処理|実装|コード|ソース|ロジック|テスト).{0,8}"
    r"(?:どこ|どの)",
    r"(?<![a-z])(?:function|class|component|module|entry ?point|schema|model|fields|keys in|port|handlers?"
    r"|routes?|helpers?|defined|implemented|handled|declared|where.{1,60}(?:code|logic))(?![a-z])",
)
_NO_FILE_RECORDS_IT = Pattern(
    # A wish or a plan
    r"たい|ましょう|べき|希望|[いよ良]い|よろし|予定|想定|対象|優先|にする|(?<![てで在])[しい]ますか|新し",
    r"に(?:入れる|書く|載せる)|保存先",
    r"\b(?:want|like|prefer\w*|should|shall|would|plan\w*|need|expect\w*|support|go(?:es)? (?:in)?to|goes in"
    r"|new)\b",
    # What the user meant
    r"こと[でを]|指し|おっしゃ|意図|他に|ほかに",
    r"\b(?:meant?|referring|mind|else|(?<!the )other|any(?:thing)?|particular|specific|reason|intention\w+"
    r"|on purpose|supposed|original|latest|working on|is the failure)\b",
    # What somebody did, or who they are
    r"さん|お名前|住所|電話|メールアドレス|チーム|お客様|ましたか|受け取|もらっ|届い|手動で",
    r"\b(?:(?:did|were|had) you|sent|gave|company|address|phone|customers?|your (?:team|office))\b",
    # Another machine
    r"環境|接続先|リージョン|ブラウザ|端末",
    r"(?<![a-z])(?:staging|host|access|region|(?:mac|i)?os|windows|android|nas)(?![a-z])",
    # Material that is yet to be supplied
    r"画像|ロゴ|素材|資料|\b(?:logo|image)\b",
)


@remembered
def asks_about_the_project(sentence: Sentence) -> bool:
    text = sentence.text
    return bool(
        (is_a_question(text) or "教" in text)
        and _IN_THE_REPOSITORY.search(" ".join((text, *sentence.code)))
        and not _NO_FILE_RECORDS_IT.search(text)
        and affirmed(_ASKS_FOR_A_FACT, text)
        and is_put_to_the_user(sentence)
    )
