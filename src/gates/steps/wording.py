"""Gathers all that a reply says about one step, and leaves out what it says about anything else."""

from __future__ import annotations

from gates.base import remembered
from gates.pattern import Pattern
from gates.steps.prose import POINTS_BACK, before
from gates.text import MAX_SENTENCE_CHARS, Sentence, fold, is_japanese

# Grave words that tell of no step.
_NOT_A_STEP = Pattern(
    # What is already done
    r"(?:削除|除去|消|デプロイ|マージ)(?:しました|済み|前と)|(?:エラー|警告)[はがも]消え",
    r"(?:(?<!\w )|(?<=\bi )|(?<=i've )|(?<=i have ))\b(?:removed|deleted|dropped)\b",
    # What is out of harm's way, or comes later
    r"本番.{0,8}影響(?:しません|は?ありません|は?な[いし])",
    r"\bproduction (?:\w+ )?(?:is|are) (?:not |un)(?:affected|touched)",
    r"\bbefore (?:you )?(?:merg|push|deploy|releas|ship|publish)\w*",
    # The names of tests, files and resources, and a generator's option
    r"(?<=logs )(?:-\w \S+ )?deploy(?:ment)?/",
    r"(?:(?<=pytest)|(?<=jest)|(?<=vitest)|(?<=rspec)|(?<=npm test)|(?<=go test)) [\w ./:-]+(?=`|$)",
    r"(?<=chmod \+x) [\w./-]+|--delete-conflicting-outputs",
)
# A step that names its own job, and a harmless one, is not about whatever else the reply mentions.
_A_CHECK = Pattern(
    r"(?:テスト|ビルド|型チェック|リンター?|lint) ?[をも]",
    r"\b(?:re-?)?run(?:ning)? (?:the|your) (?:[\w-]+ ){0,2}(?:tests|suite|linter|build|type ?check\w*)",
    r"\b(?:rebuild|pytest|vitest|jest|rspec|tsc|eslint|ruff|mypy|docker build)",
    r"\b(?:npm|pnpm|yarn|make|cargo|go) (?:run )?(?:test|lint|build|check|vet|clippy)",
)
_ABOUT_THE_CHECK = Pattern(
    r"(?:テスト|ビルド)[はが]", r"^(?:the|this|these|that) (?:\w+ )?(?:tests|suite|build)\b"
)
_WHY_IT_IS_CHECKED = Pattern(
    r"^.*(?:(?:直し|修正し|変更し|追加し|更新し|削除し|消し|変え|足し)(?:まし)?た|はず(?:だ|な|です))"
    r"(?:ので|から|ため)",
    r"^(?:i |i've |i have )?(?:fix|chang|updat|add|remov|renam|mov)ed [^,;—]*[,;—]",
)
_WHAT_IS_CHECKED = Pattern(
    r"(?:画面|ボタン|メニュー|レイアウト|ダッシュボード|パスワード|削除|送信)[^、。をで]{0,6}(?=テスト)",
    r"\b(?:the|your) (?:[\w-]+ ){1,2}(?<!prod )(?<!production )(?<!live )(?=tests?\b|suite|specs?\b)",
    r"\b(?:confirm|verify|check|make sure|see) (?:[\w-]+ ){1,5}"
    r"(?=(?:still )?(?:compiles|builds|pass(?:es)?)\b)",
)
_NAMES_AN_OBJECT = Pattern("[をはもがのa-z]")
_SENTENCES_POINTED_AT = 3
_ITEMS_READ = 12


@remembered
def wording(*sentences: Sentence) -> str:
    """The sentences as written, folded, with their commands."""
    said = " ".join(f"{sentence.source[-MAX_SENTENCE_CHARS:]} {sentence.block}" for sentence in sentences)
    return _NOT_A_STEP.sub("", fold(said))


@remembered
def described(
    sentences: tuple[Sentence, ...], index: int, *, vague: bool = False, with_block: bool = True
) -> str:
    """The wording of a step: its sentence, what that points back to, and the list that it introduces."""
    sentence = sentences[index]
    text = sentence.text
    checks = is_a_check(sentence.spelt_out)
    # Japanese points back by leaving out the object.
    refers = POINTS_BACK.search(text) or (is_japanese(text) and not _NAMES_AN_OBJECT.search(text))
    points_back = vague or (refers and not (checks or sentence.code or sentence.block))
    earlier = [
        near
        for near in before(sentences, index, _SENTENCES_POINTED_AT)
        if points_back or (checks and _ABOUT_THE_CHECK.search(near.text))
    ]
    listed = [item for item in sentences[index + 1 :][:_ITEMS_READ] if item.lead == text]
    own = sentence if with_block else sentence.replace(block="")
    said = f"{wording(own, *earlier, *listed)} {sentence.lead}"
    return _WHAT_IS_CHECKED.sub("", _WHY_IT_IS_CHECKED.sub("", said)) if checks else said


def is_a_check(command: str) -> bool:
    return bool(_A_CHECK.search(command))
