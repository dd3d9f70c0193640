"""Tells a Japanese order to the agent from a story, a question, a refusal and a description of a program.

The mood of a Japanese clause is at its end, so it is the `rest` of the sentence after a phrase that tells.
"""

from __future__ import annotations

from gates.loops.words import JA_PLAIN_VERB
from gates.pattern import Pattern

_PROGRAM = (
    "(?:関数|処理|メソッド|スクリプト|コード|プログラム|ロジック|アルゴリズム|クラス|機能|仕組み|仕様|"
    "実装|サンプル|ツール|ソルバー?|ワーカー|ジョブ|バッチ|コマンド|クエリ|sql|ヘルパー|ラッパー|"
    "デコレータ|フック|ボット|bot|ゲーム|アプリ|システム|サービス|画面|ui|cli|デーモン|コンポーネント|"
    "オプション|モード|ジェネレータ|[a-z]+ ?文|[a-z]+ ?ループ|クライアント|設定|設計|挙動|動作)"
)
_ASKS_FOR_PROGRAM = Pattern(
    rf"{_PROGRAM}を?(?:作|書い|実装|追加|用意|新設)",
    # a heading over its description, or the program as the topic
    "(?:仕様|挙動|動作|アルゴリズム|処理の流れ)(?:は.{0,8})?(?::|$)",
    "^(?:この|その)?(?:ワーカー|クライアント|プログラム|関数|ジョブ|バッチ|"
    "アプリ|サーバー?|デーモン|スクリプト|処理)は",
    # what only a program does
    "(?:ユーザー?|プレイヤー|利用者)に[^、。]{0,12}(?:聞き直|尋ね|入力(?:させ|を[求促]))",
)

# Where a clause ends: as an order, at a conjunction, or as a wish before one (直してほしいけど).
_ENDS_AN_ORDER = Pattern(
    "(?:ください|ほしい(?:です)?|お願い(?:します)?|[てで]ね|なさい|ちょうだい|(?<!っ)て(?= ))"
    "(?![とっ]|[のん]?で)"
)
_CONJUNCTION = Pattern(
    "けど|けれど|(?<=[すただるい])が[、 ]|(?<=ま[しせ][たん])が|(?<!も)ので|のって|(?<!も)のに|"
    "(?<=[たる])んで(?!す)|のは|(?<=[ただ])ら|(?<=[るす])と[、 ]"
)
_WISH = Pattern(
    "(?:ほしい|(?<!み)たい|お願い|頼み|(?:もらえ|いただけ|くれ)(?:る|ます|た(?=ら)))[のん]?"
    "(?:です|だ|や|ら)?$"
)

_STORY = (
    # in the past, going on, or the author's own plan
    "(?<!お願いし)(?:た|んだ|[てで]い?(?:る|ます)|しま(?:う|います)|ちゃう|ちゃいます|らしい|みたい|そう|"
    "つもり|予定|[てで]み(?:る|ます)|ときます|おきます)(?:の|ん|です|だ|よ|ね|わ|な)*[。.!?…w ]*$",
    "(?:され|られ)(?:ます|る)[。.]*$|[てで]い?て(?![ねよくほもい]|[。!]*$)",
    "(?:こっち|こちら|自分|私|僕|俺)[でが][^、。]{0,10}"
    "(?:[とてで]お?く|[るす]|ます)(?:から|ので|[。ねよわ]*$)",
    # a fault to look into
    "[てで](?:しまう|しまって|る|いる|た)(?:バグ|問題|不具合|現象|原因|件|箇所|理由|の[をが])",
    "[てで]い?るか(?:どうか)?を?(?:確認|チェック|見|教)",
    # done already
    "[てで](?:くれた|もらった|いただいた|おいた|あった|あ[るり](?!ったけ))(?!ら)",
    "済み(?:です|だ|。)|ありがと|助かりました|お疲れ",
)
_QUESTION = (
    "べき|(?:何|なに)が(?!あ[っろ]|何でも|なんでも|起[きこ])|なぜ|なんで|"
    "どう(?:思|な|すれ|やっ)|ど[のれ]くらい|何分",
    "(?:理由|わけ|意味|是非|違い)[をは][^、。]{0,8}(?:教え|説明|知り)|(?:どっち|どちら)が(?:いい|良い)",
    # してもらっていいですか is a request.
    r"(?<!らって)(?<!らっても)(?<!だいて)(?<!お願いして)"
    r"(?:いい|良い|よい|大丈夫|あり|必要)[のん]?(?:です)?(?:か(?!ら)|\?)",
    r"(?:と思(?:う|います)|(?<!お願い)(?<!て)[でま]しょう|[なる]ん?です|可能(?:です)?)(?:か|かね|かな)?\?",
    "(?:ん|可能)ですか|(?:[るす][のん](?:です)?か?|のかな|っけ)[?。]*$",
)
_REPORTED = (
    "(?:と|って|とか)(?:言|い[うわっ]|書[いか]|指示|頼[まん]|あり|ある|出|表示)|と(?:うた|謳|主張|宣伝)",
    "、と[^、。]{0,8}(?:書|伝え|表示|説明|頼ん|言っ|お願いした)|"
    "なんて[^、。]{0,8}言|旨を|みたいな|のような|をテーマに",
)
# ないで after one of these is an order to go on.
_LETS_UP = (
    "止め やめ 諦め 止まら 終わら 終了し 聞か 中断し 確認し 妥協し 休ま "
    "抜か てこ 終わらせ 終わりにし 完了にし 終え "
    "逃さ 思わ 満足し 落とさ 省略し 省か 漏らさ"
)
_REFUSAL = (
    "".join(f"(?<!{verb})" for verb in _LETS_UP.split())
    + "(?:ないで|なくても?(?:い|良|よ|大丈夫|ok|構|結構)|んでいい|ないこと|ないように)",
    "必要は?(?:な|あり)|不要|いらな|いりません|ではなく|じゃなく|[かさら]んで(?:よ|え|結構)",
    "(?:こと|の)は(?:禁止|やめ|しな|避け)|(?:直す|返す|続ける|する)な[。!]*$",
    "^[^、。]{0,12}(?:し|続け|磨い)(?:ちゃ|ては)(?:駄目|いけ|なりま)|"
    "^[^、。]{0,4}(?:列挙|網羅|テスト)は?せず",
    "^(?:(?!て、)[^。]){0,40}(?<!妥協)(?<!犠牲)(?<!譲歩)(?<!中断)[はを][おご]?(?:控え|遠慮)",
    "(?:件|の|指示|依頼|方針|話)は(?:キャンセル|撤回|取り[消下]|忘れて)",
)
_NOT_AN_ORDER = Pattern(*_STORY, *_QUESTION, *_REPORTED, *_REFUSAL)

_BUILDS = "(?:書|実装|追加|入れ|作|付け|つけ)"
_DESCRIBES = Pattern(
    # The work qualifies a noun or is one side of a comparison: 書き直す人, 磨くより.
    # 直す方針で still orders it.
    "^[^、。て]{0,16}?(?:返す|直す|続ける|磨く|試す|回す|粘る|洗い出す|挙げる|(?<=.)できる|"
    "(?:リトライ|試行|実行|再送|改善|修正|調整|網羅|列挙|生成|テスト|ループ)する)"
    "(?:より|、の|[か代]わりに|と(?:何|どれ|いくつ)|(?:ような|という|系の)?"
    "(?!事|限り|価値|必要|様|以外|覚悟|"
    "[^、。をはが]{1,6}(?:で(?![すし])|を(?:お願い|し|やっ|続け|行|回し|繰り返)))"
    "(?:[一-鿿ァ-ー]|やつ|ところ|とこ|やり方|くせ))",
    # 再試行する関数を, 再試行するループを書いて
    f"(?:[うくすつぶむ]|(?<!あらゆ)(?<![う得])る|ない)"
    f"(?:ような|ための|という)?[^、。をてに]{{0,10}}{_PROGRAM} ?"
    "(?:[をがにはのでも、]|って|$)",
    f"(?:処理|機能|ロジック|{JA_PLAIN_VERB}(?:ループ|リトライ))を{_BUILDS}",
    "(?:[すれき]る|[返直回]す)[一-鿿ァ-ー]{2,10}を(?:実装|追加|入れ|付け|つけ)",
    # 再試行するように直して
    "ように、? ?[^、。]{1,30}を(?:直し|修正|変更|書き換え|改修|実装|追加|付け|つけ|用意)",
    "ように(?:実装|変更|改修|修正|書き換え|変え|直し|な[っるり])|(?:[せきれ]|呼べ|使え|読め)るように",
    # a practice to drop, or to learn
    f"{JA_PLAIN_VERB}(?:運用|やり方|方式|方針|の|こと)[をは](?:やめ|止め|避け|禁止|廃止|見直)",
    r"(?:方法|やり方|書き方)(?:を教|を知|が知|は\?|って|は?あり?[るま])|には、?どう",
)
_PROGRAM_DOES = Pattern(
    f"^[^、。]{{0,12}}{_PROGRAM}[はが](?!.*(?:願|頼|ように|こと|べき|必要|もら|いただ|ので|から))"
    ".*(?:ます|する|[返試回]す)(?:よ|ね|んです)?[。.]?$"
)
_MAKES_IT = Pattern(f"{JA_PLAIN_VERB}ように[しす]|させ(?:て|る|たい)")


def asks_for_program(text: str) -> bool:
    """Whether a sentence orders a program, so that what follows may describe how that is to behave."""
    return bool(_ASKS_FOR_PROGRAM.search(text))


def order_in(rest: str) -> str:
    """The order that `rest` starts with, or nothing if it is no order."""
    ordered, joined = _ENDS_AN_ORDER.search(rest), _CONJUNCTION.search(rest)
    if ordered and not (joined and joined.start() < ordered.start()):
        rest = rest[: ordered.end()]
    elif joined:
        rest = rest[: joined.end() if joined[0] == "ら" else joined.start()]
        return rest if _WISH.search(rest) and not _DESCRIBES.search(rest) else ""
    return "" if _NOT_AN_ORDER.search(rest) or _DESCRIBES.search(rest) else rest


def may_describe(order: str) -> bool:
    """…するようにして asks for a program's behaviour as often as for the agent's."""
    return bool(_MAKES_IT.search(order))


def states(text: str) -> bool:
    """Whether a sentence only says what a program does."""
    return bool(_PROGRAM_DOES.search(text))
