"""The words that tell one piece of work from another."""

from __future__ import annotations

from gates.pattern import Pattern
from gates.steps.work import JAPANESE_VERB, english_kind
from gates.text import fold

_TOPIC = Pattern(r"[a-z][a-z0-9]{2,}|(?<![a-z])ui|[ァ-ー]{2,}|(?!(?<=\d).目)[一-鿿]{2,}")
_FILE_NAME = Pattern(r"[a-z0-9_/-]{1,60}\.[a-z]{2,4}(?![a-z])")
_EMPTY_WORDS = frozenset(
    """the this that these those them they its your our you and for with from into onto now next then too
    also well all any both each every other others one ones rest remaining same way here there out ahead
    first just right away please still not yet more some are was will would can could should like want have
    has two three four five six seven eight nine ten eleven twelve different how what which proposed above
    described outlined accordingly really actually thing things file files code step steps task approach plan
    part started going done before after about off over back last final remainder shortly again once soon
    quick quickly diff through fixed changed updated applied added implemented
    差分 一括 実際 許可 承認 必要 以下 上記 内容 方針 方向 残り 同様 全部 今回 一旦 箇所 部分 大丈夫 問題
    ファイル コード ステップ 後半 調子 手順 最後 順番 順次 一度 一回 再度 少々 早速""".split()  # noqa: SIM905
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


def topics(text: str) -> set[str]:
    """The words of `text` that say what it is about, cut short enough to be found in any inflection."""
    return {
        word.removesuffix("s")[:5] if word.isascii() else word
        for word in _TOPIC.findall(fold(text))
        if word not in _EMPTY_WORDS and not _fits_any_task(word)
    }


def without_file_names(text: str) -> str:
    return _FILE_NAME.sub("", text)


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
