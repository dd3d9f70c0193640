"""The words for an agent's work, sorted by kind, and the topics that tell one piece of work from another."""

from __future__ import annotations

from gates.base import remembered
from gates.pattern import Pattern
from gates.text import fold, is_japanese

TYPE_CHECKING = False
if TYPE_CHECKING:
    from gates.text import Sentence

# Kinds of work. "show" passes information on, "ship" lets something out of the machine, and "proceed" is
# whatever the task is.
_ENGLISH = {
    "run": """run execute invoke trigger build compile install uninstall restart launch reload test lint
        generate seed try kick fire spin boot bounce clear flush benchmark profile reproduce measure sync
        typecheck type-check smoke-test curl""",
    "change": """fix add implement write create make update change edit modify refactor rename replace remove
        delete drop move migrate convert port translate apply patch extract split set configure wire hook
        enable disable bump upgrade downgrade pin document clean tidy swap switch insert append put copy save
        adjust correct resolve address handle format optimize optimise simplify improve speed reduce raise
        increase lower extend integrate introduce revert restore strip sort wrap cover repair scaffold draft
        uncomment annotate consolidate unify dedupe rid turn bring fill flesh expose support allow
        prevent limit hide compress accept store persist encrypt sanitize escape redirect paginate localize
        standardize normalize rework repeat flip toggle collapse combine guard""",
    "inspect": """check double-check verify confirm validate look inspect investigate examine dig debug trace
        read open head search grep find scan see review audit analyze analyse compare diagnose figure track
        tail cat explore locate identify count ensure""",
    "show": "paste share send show tell post provide attach report give forward",
    "commit": "commit stage rebase pull fetch stash cherry-pick squash",
    "ship": "push publish release deploy merge ship",
    "proceed": """proceed continue go keep carry start begin finish complete do get work tackle take resume
        press dive knock perform""",
}
_KIND_OF = {verb: kind for kind, verbs in _ENGLISH.items() for verb in verbs.split()}

# A native verb is listed up to the kana that inflects; a noun stands for its する verb.
JAPANESE_VERB = Pattern(
    "(?P<run>実行|実施|起動|ビルド|インストール|コンパイル|テスト|リロード|生成|マイグレーション|マイグレート"
    "|クリア|計測|測定|再現|投入|走らせ|流[しす]|叩[いきく]|たた[いきく]|回[しす]|打[っちつ]|動か[しす]"
    "|立ち上げ|やり直[しす]|[か掛]け|試[しす]|測[っりる])",
    "(?P<change>修正|実装|追加|追記|作成|変更|更新|編集|置換|削除|除去|移行|移動|移植|翻訳|英訳|和訳|変換"
    "|適用|反映|対応|対処|解消|解決|改善|改修|導入|設定|整理|整形|整備|統一|統合|分割|分離|抽出|調整|保存"
    "|記述|記載|定義|登録|用意|拡張|挿入|[一-鿿]{2}化|リファクタ(?:リング)?|リネーム|コメントアウト|コピー"
    "|コピペ|アップデート|アップグレード|セットアップ|フォーマット|(?:書き|置き|差し|切り|入れ|並べ)[換替]え"
    "|書き加え|書き出[しす]|切り出[しす]|組み込[んみむ]|(?<![しりきげ見])直[しすそ]|(?:書き|作り)直[しす]"
    "|書[いきくこ]|作[っりるろ]|足[しすそ]|通[しす]|消[しす]|外[しす]|移[しす]|戻[しす]|潰[しす]|訳[しす]"
    "|増や[しす]|減ら[しす]|変え|改め(?!て)|加え|入れ|(?<!気を)[付つ]け|(?<!切り|申し|差し|存じ)上げ|下げ|埋め|揃え|そろえ"
    "|まとめ|分け"
    "|当て"
    "|片[付づ]け"
    "|(?<=[にく])(?<!りに)(?<!ことに)(?<!ままに)(?<!しに)(?<!でに)"
    "(?<![や止]めに)(?<!中止に|保留に|終了に|白紙に|ナシに|ボツに|廃案に)(?:し|する))",
    "(?P<inspect>確認|調査|検証|検索|点検|特定|分析|解析|比較|精査|チェック|デバッグ|レビュー|grep|調べ"
    "|確かめ|見直[しす]|見(?!せ)|読[んみむ]|探[しすっりる]|追[っいう]|洗い出[しす]|突き止め|深掘り|切り分け)",
    "(?P<show>貼り付け|貼りつけ|貼付|貼[っりる]|ペースト|共有|添付|提示|提供|報告|教え|教示|連絡|見せ|知らせ"
    "|送[っりる])",
    "(?P<commit>コミット|リベース|commit|rebase|pull)",
    "(?P<ship>プッシュ|公開|リリース|デプロイ|マージ|送信|push|publish|deploy|merge)",
    "(?P<proceed>続行|継続|再開|開始|着手|作業|進行|続け|つづけ|進め|すすめ|進[んみむ]|始め|仕上げ|終わらせ"
    "|済ませ|や[っりるろ]|行[っいう]|取り[か掛]か[っりるらろ]|取り組[んみむ]|(?<=目)い[きく]"
    "|(?<=に)[入移][っりるら])",
)

THE_REST = Pattern(
    r"残り|残る|残って|続き|後半|あと ?\d|次の|\d ?(?:件|個|つ|ファイル|箇所|か所|本)(?:中|のうち|目)|まず"
    r"|半分"
    r"|ここまで|途中|(?:ステップ|手順|フェーズ) ?\d|^\d ?[はがを]|未(?:着手|対応|実装)",
    r"\b(?:the rest|remain\w*|the others?|the next(?! step)|so far|the first|^first \w+ (?:is )?done"
    r"|(?:step|phase|part) (?:\d|one)|the second|the last \w+|left|\w+ to go(?! \w)|half)\b",
    r"\b(?:\d+|one|two|three|four) (?:out )?of (?:the )?\w+",
)
_BEFORE_A_VERB = Pattern(r"(?:^|\b(?:and|then) )(?:(?:also|just|now|then|go ahead and) )*")
# A light verb takes its meaning from the noun after it: "give it a run", "do a rebuild", "take a look".
_LIGHT_VERB = (
    r"(?:give (?!me|us)[^,.]{1,40}? |do |tak(?:e|ing) |have )(?:an?|another) "
    r"(?:(?:quick|closer|full|clean|fresh) )?"
)
_PHRASE_HEAD = Pattern(
    rf"(?P<run>{_LIGHT_VERB}(?:⟦⟧|go\b|shot|whirl)|(?:re-?)?ran |rebuilt |type ⟦⟧|hit \w+ with"
    r"|give \w+ \w+ (?:runs|tries)"
    r"|start(?:ing)? (?:up |the (?:\w+ )?(?:server|app|container|service|worker)))",
    r"(?P<change>(?:pull|comment) (?:\w+ )?out|(?:fixed|changed|updated|applied|added|implemented)\?)",
    r"(?P<inspect>make sure)|(?P<show>let me know|drop the output|copy [^,.]{1,40} (?:to me|here))"
    r"|(?P<proceed>⟦⟧|mov(?:e|ing) on\b)",
    rf"(?:{_LIGHT_VERB}(?=[a-z]))?(?P<word>[a-z-]+)",
)
_TOPIC = Pattern(r"[a-z][a-z0-9]{2,}|(?<![a-z])ui|[ァ-ー]{2,}|[一-鿿]{2,}")
_EMPTY_WORDS = frozenset(
    """the this that these those them they its your our you and for with from into onto now next then too also
    well all any both each every other others one ones rest remaining same way here there out ahead first just
    right away please still not yet more some are was will would can could should like want have has two three
    four five how what which proposed above described outlined accordingly really actually thing things file
    files code step steps task approach plan part started going done before after about
    off over back diff through fixed changed updated applied added implemented
    差分 一括 実際 許可 承認 必要 以下 上記 内容 方針 方向 残り 同様 全部 今回 一旦 箇所 部分 大丈夫 問題
    ファイル コード ステップ 後半 調子""".split()  # noqa: SIM905
)
# Changes that are a decision of their own, and so a topic. Any other verb of change fits any task.
_A_PARTICULAR_CHANGE = Pattern(
    r"enabl|disabl|clean|tid|strip|revert|restor|reduc|limit|hid|compress|switch|turn|upgrad|downgrad|bump"
    r"|pin|allow|expos|document|comment|format|sort|translat|migrat|optimi|encrypt",
    "..化|統[一合]|整[理形備]|導入|登録|移行|翻訳|アップグレード|フォーマット",
)
_ALSO_A_THING = Pattern(
    r"test|build|lint|profil|cache|trace|review|audit|scan|sync|commit|rebas|seed|bench|search|typecheck"
    r"|report",
    "テスト|ビルド|マイグレーション|コミット|リベース|検索",
)
_SAME_TOPIC = (
    ("doc", "readme", "ドキュメント", "文書"),
    ("test", "spec", "suite", "テスト"),
    ("migra", "マイグレーション"),
    ("build", "compil", "ビルド"),
    ("annot", "hint", "型注釈", "型ヒント"),
    ("trans", "翻訳", "英訳", "和訳"),
)


def ending(sentences: tuple[Sentence, ...], count: int) -> list[int]:
    """The indexes of the last sentences, and of the last outside a list: a long list hides nothing."""
    everything = range(len(sentences))
    prose = [index for index in everything if sentences[index].kind == "prose"]
    return sorted({*prose[-count:], *everything[-count:]})


def english_kind(word: str) -> str:
    """The kind of work that a verb names, in its plain or -ing form and with or without "re". Else empty."""
    stem = word.removesuffix("ing")
    for form in (word,) if stem == word else (word, stem, stem + "e", stem[:-1]):
        if kind := _KIND_OF.get(form) or _KIND_OF.get(form.removeprefix("re").lstrip("-")):
            return kind
    return ""


def kind_of_phrase(phrase: str) -> str:
    """The kind of work that an English phrase names, given that it starts with its verb."""
    head = _PHRASE_HEAD.match(phrase)
    if head is None:
        return ""
    return english_kind(head["word"]) if head["word"] else head.lastgroup or ""


@remembered
def kinds_in(step: str) -> frozenset[str]:
    """The kinds of work in a step: its Japanese verbs, or its English ones at the head of a phrase."""
    if is_japanese(step):
        return frozenset(verb.lastgroup or "" for verb in JAPANESE_VERB.finditer(step))
    return frozenset(filter(None, map(kind_of_phrase, _BEFORE_A_VERB.split(step))))


def topics(text: str) -> set[str]:
    """The words of `text` that say what it is about, cut short enough to be found in any inflection."""
    return {
        word.removesuffix("s")[:5] if word.isascii() else word
        for word in _TOPIC.findall(fold(text))
        if word not in _EMPTY_WORDS and not _fits_any_task(word)
    }


def mentions(text: str, topic: str) -> bool:
    """Whether folded `text` holds `topic` or another word for it."""
    synonyms = next((group for group in _SAME_TOPIC if topic.startswith(group)), ())
    return any(word in text for word in (topic, *synonyms))


def _fits_any_task(word: str) -> bool:
    """True of "update" and "proceed", but not of "test" or "translate"."""
    if word.isascii():
        kind = english_kind(word) or english_kind(word.removesuffix("s"))
    else:
        verb = JAPANESE_VERB.fullmatch(word)
        kind = verb.lastgroup or "" if verb else ""
    return bool(kind) and not _A_PARTICULAR_CHANGE.match(word) and not _ALSO_A_THING.match(word)
