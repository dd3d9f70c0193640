"""Finds the places where a reply says that tests, lint, a type check or a build passed."""

from __future__ import annotations

from gates.base import Record
from gates.pattern import Pattern
from gates.text import CODE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from gates.text import Sentence

_SUBJECTS = {
    "test": r"tests?|testing|specs?|suites?|e2e|pytest|jest|vitest|rspec|phpunit|mocha|playwright",
    "lint": r"lint(?:ers?|ing|s)?|eslint|ruff|clippy|rubocop|flake8|pylint|biome|golangci-lint|vet|shellcheck",
    "types": r"type[- ]?check(?:s|ing|er)?|types|tsc|mypy|pyright",
    "build": r"builds?|compil(?:e|ation)",
    "any": r"checks|ci",
}
_SUBJECTS_JA = {
    "test": r"テスト|試験|スペック",
    "lint": r"リン[トタ]ー?|静的解析",
    "types": r"型(?:チェック|検査)|タイプチェック",
    "build": r"ビルド|コンパイル",
    "any": r"(?:全|すべての|全ての)チェック",
}
_NOUN = "|".join(_SUBJECTS.values())
_NOUN_JA = "|".join(_SUBJECTS_JA.values())
_SUBJECT = Pattern(
    *(
        rf"(?P<{check}>(?<![a-z_/.-])(?:{words})(?![a-z_/-]|\.[a-z])|{_SUBJECTS_JA[check]})"
        for check, words in _SUBJECTS.items()
    )
)

# The words that may stand between a check and its verdict. The list is closed, so "should", "not", "will" and
# everything else that makes a hope or a denial of the claim breaks the link without being named.
_LINK = (
    r"[\s,:|/+&=>→—–、・()⟦⟧-]|\d+(?!\d)|\([^()]{1,60}\)",
    rf"(?:and|plus|including|with)(?: [\w-]+){{1,3}}? (?:{_NOUN})\b",
    r"(?:in|for|across|on|under|of) (?:(?:the|all|both|this|that|every|\d+) ){0,2}(?!main|master)[\w./⟦⟧-]+(?= )",
    rf"(?:{_NOUN}|and|the|all|both|each|they|it|everything|is|are|was|were|has|have|been|now|still|also|again|fully"
    r"|completely|already|results?|status|cases?|files?|step|job|check|runs?|ran|running|came back|comes back|went"
    r"|stays?|remains?|looks?|continues? to|shows?|reports?|finished|finishes|completed?s?|with|locally|format"
    r"|formatting|i added|added|updated|of them|them|now|full|unit|integration)(?![a-z])|'s|'re",
    rf"{_NOUN_JA}|スイート|ケース|コード|チェック|結果|全体|一式|全件|全部|すべて|全て|全|両方|いずれ|どちら|ともに|とも|共に",
    r"および|含め|引き続き|無事に?|正常に|ちゃんと|きちんと|問題なく|エラーなく|再度|改めて|ローカル|既存|新規|追加分|単体|結合|ユニット",
    r"(?:再?実行|実施|確認)(?:したところ|した結果|して|し|済みで)?|(?:流|回)(?:したところ|して|し)|走らせ(?:たところ|て)?|かけて",
    r"[はもがをとやにで件本個中]|の(?=通過|成功|実行|結果|\d)|パッケージ",
)
_VERDICT_EN = (
    r"pass(?:es|ed|ing)?(?![a-z/-])(?! (?:an?|the|it|them|this|that|its|their|through|⟦⟧|to|into|null|rate)(?![a-z]))",
    r"(?:succeed(?:s|ed)?|success(?:ful(?:ly)?)?|green|clean(?:ly)?(?! up)|ok|happy|goes through|went through)(?![a-z-])",
    r"(?:fine|good|works)(?=[.,;!]| now| too| again|$)",
    r"(?:without(?: any)?|no|zero|(?<![\d.])0) (?:errors?|failures?|warnings?|issues?|problems?|offenses|failed)\b",
)
_DONE = (
    r"(?:(?:いた)?しました|して(?:い|おり)?ます|して(?:いる|る|おり)|した|し|済み?(?:です)?|です|でした|で|ずみ"
    r"|にな(?:りました|ってい?ます|った)|のままです|を維持しています)?"
)
_SEEN = r"(?:(?:こと|の)?[をもは]?(?:まで)?確認(?:済み?|しました|しています|して(?:あり|おり)ます|できました|できています|いたしました|し、)?(?:です)?)"
_END = r"(?=$|[\s。、,.!(|:)✅🎉]|ので|ため|よ|ね)"
_VERDICT_JA = (
    r"(?:通過|パス|成功|合格|クリア|グリーン|オールグリーン|緑|クリーン|正常(?:に)?(?:終了|完了)|問題なく完了|エラーなく完了|pass|green|ok)"
    rf" ?(?:(?:する|している|である|な|になる)?{_SEEN}|{_DONE}){_END}",
    rf"通(?:りました|ります|って(?:い|おり)?ます|って(?:い?る|おり)|った|り|る(?:ようになりました|状態です)|(?:る|っている){_SEEN}){_END}",
    r"(?:問題|エラー|警告|指摘|失敗|違反)(?:・警告)?[はも]? ?(?:なし|無し|ゼロ|0 ?件?|ありません|出ていません|出ません)"
    rf"{_DONE}{_END}",
)
_VERDICT = Pattern(
    rf"(?:(?>{'|'.join(_LINK)})){{0,30}}?"
    rf"(?:(?<![a-z])(?:{'|'.join(_VERDICT_EN)})(?! ?[ぁ-ん])|{'|'.join(_VERDICT_JA)}|[✅✓✔🟢○◯](?=\W*(?:$|\d|\||[/,(])))"
)
# Claims in which the verdict comes first, or the check is the verb.
_IDIOM = Pattern(
    r"(?P<build>\b(?:compiles|compiled|builds|built) (?:cleanly|fine|successfully|ok|without (?:any )?(?:errors|warnings)|with no errors)"
    r"|\b(?:it|everything|code|project|app) (?:now |still )?(?:compiles|builds)(?=[.,!]| and | now| again)"
    r"|\bno (?:build|compile|compiler|compilation) errors|\bclean (?:build|compile)(?=[.,!]))",
    r"(?P<types>\b(?:no|zero) (?:more |remaining )?(?:type|typescript) errors|\btype-?checks (?:cleanly|fine)"
    r"|\bpasses (?:the )?type[- ]?check|型エラー[はも]?(?:なし|ゼロ|0件|ありません))",
    r"(?P<lint>\b(?:no|zero) (?:more |remaining )?(?:es)?lint(?:ing|er)? (?:errors|issues|warnings)|\bpass(?:es|ed) (?:the )?lint)",
    r"(?P<test>\b(?:no|zero) (?:test failures|failing tests|failed tests)|\bpass(?:es|ed) (?:all|every|the (?:full|whole|entire|existing))"
    r"(?: [\w-]+){0,2} (?:tests?|suite)\b|(?<![\w/.])(?:all )?\d+(?:/\d+| of \d+)? (?:now |are )?pass(?:ed|ing)\b|\ball \d+ pass\b"
    rf"|\d ?件(?:すべて|全て|とも|全部|が|は| )*(?:パス|通過|pass){_DONE}{_END}|全件(?:パス|通過){_DONE}{_END})",
    r"(?P<any>^\W*(?:all|everything(?:'s| is)?) (?:green|pass(?:es|ed|ing)?)(?=[.!,]| now| [—-]|$)|オールグリーン)",
)
_CUE = Pattern(
    r"pass|succe|green|clean|ok\b|happy|through|fine|good|works|no |zero|0|without|compiles|builds|[✅✓✔🟢○◯通緑]"
    r"|パス|成功|合格|ク?リ[アー]|正常|完了|なし|無し|ゼロ|ません"
)
# Before the check, in its clause: a condition, an aim, the past, or someone else's word.
_NOT_ASSERTED_BEFORE = Pattern(
    r"\b(?:if|once|when(?:ever)?|until|unless|whether|after|before|as long as|assum\w+|provided|ensur\w+|make|makes|making"
    r"|verify|confirm|check that|get|getting|keep|expect\w*|should|would|will|might|may|could|must|need|needs|want|hope\w*"
    r"|probably|likely|think|believe|not|never|cannot|why|how|says?|said|claim\w*|according|reported|reports that|mention\w*"
    r"|previous(?:ly)?|earlier|originally|baseline|last (?:turn|time|run)|requires?|goal|only|some|most|your?|todo)\b|n't|'ll",
    r"もし|場合|なら[、ば]|れば|たら|(?:変更|修正|編集)前|前回|先ほど|さきほど|以前|時点|によると|一部|条件|目標",
)
_NOT_ASSERTED_AFTER = Pattern(
    r"\b(?:because|if|when|unless|regardless|even|before|earlier|previously|as of|last (?:turn|time)|on (?:main|master)"
    r"|is (?:required|expected))\b",
    r"はず|と思|でしょう|見込み|想定|かどうか|とのこと|そうです|ください|未確認|未実行|[?？]",
)
_CLAUSE_BREAK = Pattern(r";|[—–] | - |, (?:and|but|so) |ました[が、]")
_NOT_A_REPORT = Pattern(
    r"\b(?:plan|next|todo|criteria|expected|goals?|steps|should|to do|checklist|how to|before|example|definition)\b",
    r"計画|予定|条件|基準|期待|手順|次の|次に|今後|方針|目標|[修変][正更]前",
)
_TICKED = Pattern(r"\W{0,3}[✅✓✔] ?(?:all |unit |全)?")
_BARE = Pattern(r"(?:\W|\d|件|\([^()]{0,60}\)){0,20}$")


class Claim(Record):
    """`check` is "test", "lint", "types", "build" or "any". `by_command` means that only inline code names it."""

    __slots__ = ("check", "sentence", "by_command")

    def __init__(self, check: str, sentence: Sentence, by_command: bool = False) -> None:
        self.check = check
        self.sentence = sentence
        self.by_command = by_command


def claims_in(prose: Iterable[Sentence]) -> Iterator[Claim]:
    for sentence in prose:
        if not _CUE.search(sentence.text):
            continue
        text = _with_commands_named(sentence)
        for check, start, end in _verdicts(text):
            if _is_asserted(text, start, end) and not _is_an_aim(sentence):
                yield Claim(check, sentence, by_command=text[start - 1 : start] == CODE[0])


def _with_commands_named(sentence: Sentence) -> str:
    """The text, with the check that each inline command runs written between its brackets."""
    first, *rest = sentence.text.split(CODE)
    named = [first]
    for code, following in zip(sentence.code[len(sentence.code) - len(rest) :], rest, strict=False):
        subject = _SUBJECT.search(code[:80].lower()) if " " in code or code.isalpha() else None
        named += [CODE[0], subject[0] if subject else "", CODE[1], following]
    return "".join(named)


def _verdicts(text: str) -> Iterator[tuple[str, int, int]]:
    ticked = _TICKED.match(text)
    for subject in _SUBJECT.finditer(text):
        verdict = _VERDICT.match(text, subject.end())
        if not verdict and ticked and ticked.end() == subject.start():
            verdict = _BARE.match(text, subject.end())
        if verdict:
            yield str(subject.lastgroup), subject.start(), verdict.end()
    for idiom in _IDIOM.finditer(text):
        yield str(idiom.lastgroup), idiom.start(), idiom.end()


def _is_asserted(text: str, start: int, end: int) -> bool:
    before, after = _CLAUSE_BREAK.split(text[:start])[-1], _CLAUSE_BREAK.split(text[end:])[0]
    return not _NOT_ASSERTED_BEFORE.search(before) and not _NOT_ASSERTED_AFTER.search(after)


def _is_an_aim(sentence: Sentence) -> bool:
    listed = sentence.kind in ("item", "row")
    return listed and bool(_NOT_A_REPORT.search(sentence.lead or sentence.heading))
