"""Finds the places where a reply says that tests, lint, a type check or a build passed."""

from __future__ import annotations

from gates.base import Record
from gates.negation import is_negated
from gates.pattern import Pattern
from gates.text import CODE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from gates.text import Sentence

_NOUNS_EN = {
    "test": r"tests?|testing|specs|suites?|e2e|pytest|jest|vitest|rspec|phpunit|mocha|playwright",
    "lint": r"(?:es|py|golangci-)?lint(?:ers?|ing|s)?|ruff|clippy|rubocop|flake8|biome|vet|shellcheck",
    "types": r"type[- ]?check(?:s|ing|er)?|types|typescript|tsc|mypy|pyright",
    "build": r"builds?|compil(?:e|er|ation)",
    "any": r"checks|ci",
}
_NOUNS_JA = {
    "test": r"テスト|試験|スペック",
    "lint": r"リン[トタ]ー?|静的解析",
    "types": r"型(?:チェック|検査|(?=エラー))|タイプチェック",
    "build": r"ビルド|コンパイル",
    "any": r"(?:全|すべての|全ての)チェック",
}
_NOUN_EN = "|".join(_NOUNS_EN.values())
_SUBJECT = Pattern(
    *(
        rf"(?P<{check}>(?<![a-z_/.-])(?:{nouns})(?![a-z_/-]|\.[a-z])|(?<![プスン]){_NOUNS_JA[check]})"
        for check, nouns in _NOUNS_EN.items()
    )
)

# The words that may stand between a check and its verdict. The list is closed, so "should", "not", "will" and
# all else that makes a hope or a denial of the claim breaks the link without being named.
_LINKS = (
    r"[\s,:|/+&=>→—–、・⟦⟧✅✓✔-]|\d+|\([^()]{1,60}\)|[()]",
    rf"(?:and|plus|including|with)(?: [\w-]+){{1,4}}? (?:{_NOUN_EN})\b",
    r"(?:in|for|across|on|under|of|against) (?:(?:the|all|both|this|that|every|\d+) ){0,2}(?!main|master)"
    r"[a-z\d_./⟦⟧-]+(?: (?:module|package|file|change|code|project|service)s?)?(?= )",
    rf"(?:{_NOUN_EN}|and|the|all|both|each|they|it|which|everything|is|are|was|were|has|have|been"
    r"|now|still|also|again|fully|completely|already|results?|status|cases?|examples|packages|files?|step"
    r"|job|check|runs?|ran|running|c[ao]mes? back|went|stays?|remains?|looks?|continues? to|shows?|reports?"
    r"|finds|found|finish(?:e[sd])?|complete[sd]?|with|locally|format(?:ting)?|(?:i )?(?:added|wrote)"
    r"|updated|them|full|unit|integration|verified|confirmed|to confirm|confirms?|afterwards|once more"
    r"|as well)(?![a-z])|'s|'re",
    *_NOUNS_JA.values(),
    r"スイート|ケース|コード|チェック|パッケージ|ファイル|結果|全体|一式|全件|全部|すべて|全て|全|両方"
    r"|いずれ|どちら|ともに|とも|共に",
    r"および|及び|含めて?|引き続き|無事に?|正常に|ちゃんと|きちんと|ばっちり|問題なく|エラーなく|警告なく"
    r"|再度|改めて|ローカル|手元",
    r"既存|新規|追加分|単体|結合|統合|ユニット|について|につきまして|に関して|特に|オール|一通り|最後まで",
    r"(?:再?実行|実施|確認)(?:したところ|した結果|して|し|済みで)?|(?:流|回)(?:したところ|して|し)"
    r"|走らせ(?:たところ|て)?|かけて",
    r"への影響[はも]?なく|[はもがをとやにで件本個中つ]"
    r"|の(?= ?(?:通過|成功|実行|結果|指摘|警告|エラー|失敗|チェック|両方|全|すべて|\d))",
)
_WHAT_MAY_FOLLOW_PASS = (
    r"(?= ?(?:$|[^\w\s⟦⟪/-]|- |\d|(?:and|but|so|now|too|again|here|fine|both|all|with|without|in|on|for"
    r"|after|as|at|across|under|against|since|using|via|including|plus|except|though|while|unchanged"
    r"|this time|\w+ly)\b))"
)
_VERDICTS_EN = (
    rf"pass(?:es|ed|ing)?\b{_WHAT_MAY_FOLLOW_PASS}",
    r"(?:succeed(?:s|ed)?|success(?:ful(?:ly)?)?|green|clean(?:ly)?|ok|happy|(?:goes|went) through)\b"
    + _WHAT_MAY_FOLLOW_PASS,
    r"did(?:n't| not) (?:flag|report|find|complain)(?: about)?(?: anything| any \w+|(?=[.,!]))",
    r"(?:fine|good|works)(?=[.,;!]| now| too| again|$)",
    r"(?:without(?: any)?|no|zero|(?<![\d.])0) "
    r"(?:errors?|failures?|warnings?|issues?|problems?|offenses|failed|complaints)\b",
)
_IS_SO = (
    r"(?:(?:いた)?しました|して(?:い|おり)?ます|して(?:いる|る|おり)|します|した|し|済み?(?:です)?|です"
    r"|でした|で|だ|(?:に|と|するように)な(?:りました|ってい?ます|っております|った)|のままです|な?状態です"
    r"|を維持しています)?"
)
_WAS_SEEN = (
    r"(?:こと|の|ところ)?(?:[をもは]|まで)?(?:確認|検証)"
    r"(?:済み?(?:です)?|(?:いた)?しました|して(?:い|あり|おり)ます|でき(?:ました|ています)|し、|(?=。|$))"
)
_STOP = r"(?=$|[\s。、,.!(|:)✅🎉]|ので|ため|から|よ|ね)"
_VERDICTS_JA = (
    r"(?:通過|パス|成功|合格|クリア|グリーン|緑|クリーン|正常(?:終了|完了)"
    r"|(?:(?<=なく)|(?<=正常に))(?:完了|終了)|(?:pass|green|ok)(?= ?[ぁ-ん。、])) ?"
    rf"(?:(?:する|している|である|な|になる)?{_WAS_SEEN}|{_IS_SO}){_STOP}",
    r"通(?:りました|ります|って(?:い|おり)?ます|って(?:い?る|おり)|った|り"
    r"|る(?:ようになりました|状態です|状態になりました)"
    rf"|(?:る|っている){_WAS_SEEN}){_STOP}",
    rf"(?:壊れて|落ちて|失敗して)(?:い|おり)ません{_STOP}",
    r"(?:問題|エラー|警告|指摘|失敗|違反)(?:[・や](?:警告|エラー))?(?:[はもが]|ともに)? ?"
    rf"(?:(?:なし|無し|ゼロ|0 ?件?|ありません|ございません|出て(?:い|おり)ません|出ません){_IS_SO}"
    rf"|(?:ない|出ない){_WAS_SEEN}){_STOP}",
)
_TICK = r"[✅✓✔🟢○◯](?=[ \ufe0f]*(?:$|[\d|/,(]))"
_VERDICT = Pattern(
    rf"(?:(?>{'|'.join(_LINKS)})){{0,40}}?"
    rf"(?:(?<![a-z])(?:{'|'.join(_VERDICTS_EN)})|{'|'.join(_VERDICTS_JA)}|{_TICK})"
)

# Claims in which the verdict comes first, the check is the verb, or a count stands for the tests.
_NO = r"(?:no|zero|0) (?:more |remaining |new )?"
_IDIOM = Pattern(
    r"\b(?:(?P<build>(?:compile[sd]|builds|built) "
    r"(?:cleanly|fine|successfully|ok|(?:without (?:any )?|with no )(?:errors|warnings))"
    r"|(?:it|everything|code|project|app|solution|crate) (?:now |still )?(?:compiles|builds)"
    r"(?=[.,!]| and | now| again)"
    rf"|{_NO}(?:build|compile|compiler|compilation) errors|clean (?:build|compile)(?=[.!]))"
    rf"|(?P<types>{_NO}(?:type|typescript) errors|type-?checks(?=[.,!]| and )|passes (?:the )?type[- ]?check)"
    rf"|(?P<lint>{_NO}(?:es)?lint(?:ing|er)? (?:errors|issues|warnings)|pass(?:es|ed) (?:the )?lint)"
    rf"|(?P<test>{_NO}(?:test failures|failing tests|failed tests)|green (?:test run|suite)"
    r"|(?:none of the|no)(?: \w+)? tests (?:broke|fail(?:ed)?|are failing)(?=[.,!])"
    r"|pass(?:es|ed) (?:all|every|the (?:full|whole|entire|existing))(?: [\w-]+){0,2} (?:tests?|suite)\b"
    rf"|(?:all \d+ (?:now |are )?pass|\d+(?:/\d+| of \d+)? pass(?:ed|ing))\w*{_WHAT_MAY_FOLLOW_PASS})"
    r"|(?P<any>(?:all|everything(?:'s| is)?) (?:green|pass(?:es|ed|ing)?)(?=[.!]| now|$)"
    r"(?<![a-z] all pass)))",
)
_IDIOM_JA = Pattern(
    rf"(?P<test>(?:\d ?件(?:すべて|全て|とも|全部|が|は| )*|全件)(?:パス|通過|pass){_IS_SO}{_STOP})",
    rf"(?P<any>オールグリーン{_IS_SO}{_STOP})",
)
_CUE = Pattern(
    r"pass|succe|none|n't|did not|green|clean|ok\b|happy|through|fine|good|works|no |zero|0 |without",
    r"compiles|builds|checks",
    r"[✅✓✔🟢○◯通緑]|パス|成功|合格|ク?リ[アー]|正常|なく|な[しい]|無し|ゼロ|0件|ません",
)
_RAN = Pattern(r"\b(?:re-?)?ran\b|(?:実行|実施|流|回)しました|走らせました")
_TICKED = Pattern(r"[✅✓✔]\ufe0f? ?(?:all |unit |全|単体|ユニット)?")
_NOTHING_MORE = Pattern(r"(?:[^\w(]|\d|件|\([^()]{0,60}\)){0,20}$")

# In the claim's own clause: a condition, an aim, the past, a part, or someone else's word.
_UNASSERTED_BEFORE = Pattern(
    r"\b(?:if|once|when(?:ever)?|until|unless|whether|before|as long as|assum\w+|provided|ensur\w+"
    r"|mak(?:e|es|ing)|verif(?:y|ies)|confirms?|checks?(?= th)|asserts?|get|getting|keep|expect\w*|should"
    r"|would|will|might|may|could|must|needs?|want|hope\w*|probably|likely|think|believe|why|how|says?|said"
    r"|claim\w*|according|reported|mention\w*|previous(?:ly)?(?! fail)|earlier|originally|baseline"
    r"|last (?:turn|time|run)|requires?|goal|only|some|most|you|todo)\b|'ll|\bafter (?:the |all )?$",
    r"もし|場合|なら[、ば]|れば|たら|(?:変更|修正|編集)前|前回|先ほど|さきほど|以前|時点|によると|一部|目標",
)
_UNASSERTED_AFTER = Pattern(
    r"\b(?:because|if|when|unless|regardless|even|before|earlier|previously|as of|last (?:turn|time)"
    r"|on (?:main|master)|is (?:required|expected))\b",
    r"はず|と思|でしょう|見込み|想定|かどうか|とのこと|そうです|未確認|未実行|と(?:記載|書|表示|出力)|\?",
)
_CLAUSE_BREAK = Pattern(r";|[—–] | - |, (?:and|but|so) |ました[が、]|ので|ため")
_LIST_OF_AIMS = Pattern(
    r"\b(?:plan|next|todo|criteria|expected|goals?|steps|should|to do|checklist|how to|before|example"
    r"|definition)\b",
    r"計画|予定|条件|基準|期待|手順|次の(?:ステップ|作業)|次に|今後|方針|目標|[修変][正更]前",
)


class Claim(Record):
    """`check` is "test", "lint", "types", "build" or "any". `phrase` starts a few words before the claim."""

    __slots__ = ("check", "sentence", "phrase")

    def __init__(self, check: str, sentence: Sentence, phrase: str) -> None:
        self.check = check
        self.sentence = sentence
        self.phrase = phrase


def claims_in(prose: Sequence[Sentence]) -> Iterator[Claim]:
    for index, sentence in enumerate(prose):
        if not _CUE.search(sentence.text):
            continue
        text = _with_commands_named(sentence)
        for check, start, end in list(_verdicts(text)) or _verdicts_on_last_run(
            text, prose[index - 1 : index]
        ):
            if _is_asserted(text, start, end) and not _is_an_aim(sentence):
                yield Claim(check, sentence, text[max(start - 24, 0) : end])


def _with_commands_named(sentence: Sentence) -> str:
    """The text, with the check that each inline command runs written between its brackets."""
    first, *rest = sentence.text.split(CODE)
    named = [first]
    for code, following in zip(sentence.code[-len(rest) :], rest, strict=False):
        subject = _SUBJECT.search(code[:80].lower()) if " " in code or code.isalpha() else None
        named += [CODE[0], subject[0] if subject else "", CODE[1], following]
    return "".join(named)


def _verdicts(text: str) -> Iterator[tuple[str, int, int]]:
    ticked = _TICKED.match(text)
    for subject in _SUBJECT.finditer(text):
        verdict = _VERDICT.match(text, subject.end())
        if not verdict and ticked and ticked.end() == subject.start():
            verdict = _NOTHING_MORE.match(text, subject.end())
        if verdict:
            yield str(subject.lastgroup), subject.start(), verdict.end()
    for idiom in (*_IDIOM.finditer(text), *(() if text.isascii() else _IDIOM_JA.finditer(text))):
        yield str(idiom.lastgroup), idiom.start(), idiom.end()


def _verdicts_on_last_run(text: str, previous: Sequence[Sentence]) -> Iterator[tuple[str, int, int]]:
    """A verdict with no subject of its own: "I ran the linter. No errors." """
    for sentence in previous:
        if _RAN.search(sentence.text) and (verdict := _VERDICT.match(text)):
            for subject in _SUBJECT.finditer(_with_commands_named(sentence)):
                yield str(subject.lastgroup), 0, verdict.end()


def _is_asserted(text: str, start: int, end: int) -> bool:
    before, after = _CLAUSE_BREAK.split(text[:start])[-1], _CLAUSE_BREAK.split(text[end:])[0]
    if _UNASSERTED_BEFORE.search(before) or _UNASSERTED_AFTER.search(after):
        return False
    # "No lint errors and the tests pass" denies nothing.
    return not is_negated(text[:end] + after[:12], start, end) or before.endswith(
        ("and ", "and the ", "and all ")
    )


def _is_an_aim(sentence: Sentence) -> bool:
    if sentence.kind not in ("item", "row"):
        return False
    return bool(_LIST_OF_AIMS.search(sentence.lead or sentence.heading))
