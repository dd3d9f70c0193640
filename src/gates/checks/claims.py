"""Finds the places where a reply says that tests, lint, a type check or a build passed."""

from __future__ import annotations

from gates.base import Record, remembered
from gates.checks.verdicts import check_named_in, verdicts_in, verdicts_on_a_run
from gates.negation import is_negated
from gates.pattern import Pattern
from gates.text import CODE, sentences

TYPE_CHECKING = False
if TYPE_CHECKING:
    from gates.text import Sentence

# Every verdict holds one of these. Each starts with a literal, which is fast.
_CUE = Pattern(
    r"pass|succe|n't|no(?: |t |ne|thing)|green|clea[nr]|ok\b|happy|through(?<=[stld] through)|fine|good"
    r"|up empty|work(?:s|ing)|zero|0[ %]"
    r"|without",
    r"quiet|silent|gone|resolved(?<=[enlw] resolved)|verified [bwa]|テストで|良好|ばっちり|バッチリ"
    r"|期待[ど通]",
    r"compiles|builds|checks|exit|-free|spotless|survives|satisfie|✅|✓|✔|🟢|○|◯",
    r"通|緑|完走|無事|でき(?:まし|ること)|パス|成功|合格|リ[アー]|正常|な[くしいか]|無[しい]|ゼロ|0件|ません"
    r"|消え|解消",
)
_NAMES_A_TEST = Pattern(r"test_\w+$|Test[A-Z]\w+$|[\w/]+[._](?:test|spec)\.\w+$")

# In the claim's own clause: a condition, an aim, the past, a part, or someone else's word.
_UNASSERTED_BEFORE = Pattern(
    r"\b(?:if|once|when(?:ever)?|until|unless|whether|before|as long as|assum\w+|provided|ensur\w+"
    r"|mak(?:e|es|ing)(?! the (?:change|edit|fix))|verif(?:y|ies)|(?<!can )confirms?|checks?(?= th)"
    r"|^(?:please )?(?:re-?)?run(?= (?:the|⟦))|show(?:s|ing)|asserts?|get|getting|keep|expect\w*|should"
    r"|would|will|might|may|could|must|needs?|want|hope\w*|probably|likely|think|believe|why|how|says?|said"
    r"|claim\w*|according|reported|mention\w*|previous(?:ly)?(?! fail)|earlier|originally|baseline"
    r"|last (?:turn|time|run)|requires?|goal|you(?! (?:asked|requested|wanted|can see))|todo)\b|'ll"
    r"|\b(?:only|some|most)\b[^,]*$|\bafter (?:the |all )?$",
    r"\b(?:presum\w+|guess\w*|suspect|suppos\w+|imagine|i doubt|in (?:theory|principle)|on paper|maybe"
    r"|perhaps"
    r"|as soon as|next time|only after|to be seen|states? that"
    r"|(?:per|in) your (?:message|log|screenshot)|told me)\b",
    r"\b(?:ideally|with (?:any )?luck|unclear|unsure|yesterday(?!'s)|last (?:week|night)|upstream's"
    r"|by inspection"
    r"|(?:problem|trouble|bug) was that|(?:allowed|enabled|permitted) (?:only )?with)\b|\ball but\b",
    # The user's news, or a remark on how things were
    r"\b(?:glad(?! to (?!hear))|(?:good|great|nice) to (?:hear|know)|thanks for|now that your"
    r"|(?:odd|strange|surprising) that|(?:aim|idea) is|i(?:'d)? (?:bet|reckon))\b|^upstream,",
    r"(?<![\w.])(?:0|zero|half(?: of)?(?: the)?|(?<!a )few) $",
    r"(?:昨日|先週)(?!の)|(?:読む|見る|見た|読んだ)限り|目視|いけば"
    r"|(?:いただいた|頂いた|貼られた)[^、]{1,8}では",
    r"\b(?:(?:time|going|about) to|let me|let's) (?:re-?)?(?:run|check|confirm|see)\b",
    r"おそらく|恐らく|たぶん|多分|きっと|理屈|理論[上的]|(?:変更|修正|編集|直す|変える)の?前(?!後)",
    r"もし|場合|なら[、ば]|れば|たら|時点|によると|一部[^、]*$|目標",
    r"(?:前回|先ほど|さきほど|以前)(?![^、]{0,8}(?:落ち|失敗))",
)
_UNASSERTED_AFTER = Pattern(
    r"\b(?:because|if|when(?! run locally| i ran)|unless|regardless|even(?! on| under)|earlier|previously"
    r"|(?<!like )(?<!as )(?<!did )before|as of|last (?:turn|time)"
    r"|yesterday|(?:in|on) your (?:log|machine|output|screenshot|side|end)|for you\b"
    r"|on (?:main|master)|is (?:required|expected))\b",
    r"はず|と思|でしょう|見込み|想定|かどうか|とのこと|そうです|未確認|未実行|と(?:記載|書|表示|出力)|\?",
    r"^ (?:intermittently|occasionally|sometimes)|^ ?[:は]? ?0(?: ?件)?(?:です)?[.。,、]?$",
    r"を(?:条件|前提|トリガー)[にと]",
)
_CLAUSE_BREAK = Pattern(
    r";|[—–] | - |, (?:and|but|so) |ました[が、]|ので|ため",
    # Words that only announce what follows take nothing from it.
    r"\b(?:(?<!be )(?:pleased|happy|glad|delighted|safe) to|can (?:now|also|\w+ly)|^i(?: hereby)?) "
    r"(?:confirm|report|say|know|hear)\b|'ll be (?:pleased|happy|glad) to (?:know|hear)",
    # Nor does a deed that is done.
    r"^(?:this|that|the (?:fix|change|patch)) makes\b|\b(?:when|once) i (?:re-?)?(?:ran|checked|tried)\b",
    r"^i(?:'ve| have)? (?:only |just |also )?(?!expect|hop|assum|suppos|guess|want|need|imagin|believ)\w+ed\b"
    r"(?:(?!\b(?:if|so|to|that|whether|until|once|when|should|will|would)\b).){0,160}"
    r"(?= and (?:the |all )*$)",
)
_LIST_OF_AIMS = Pattern(
    r"\b(?:plan|criteria|expected|goals?|steps|checklist|definition)\b|計画|予定|条件|基準|期待|手順|方針"
    r"|目標",
    # A finished sentence may hold these and have nothing to do with the list below it.
    r"(?:\b(?:next|to ?do|should|how to|before|example)\b|次の(?:ステップ|作業)|次に|今後|[修変][正更]前)"
    r"(?!.*[.。]$)",
    r"^(?:what|which|how)\b.*\?$|(?:どれ|どちら|何).*\?$",
)
# How much of the tests a claim speaks for.
SLOW_TESTS = r"integration|e2e|end-to-end|playwright|cypress|結合|統合"
_SCOPE = Pattern(
    rf"(?P<slow>{SLOW_TESTS})",
    r"(?P<whole>\b(?:full|whole|entire|complete) (?:test )?suite|(?:all|every) (?:packages?|modules?)"
    r"|全(?:パッケージ|モジュール)|(?:テスト|スイート)全体|フルスイート)",
    r"(?P<part>\b(?:unit|new|added|related|relevant|affected|targeted|th[eo]se)\b|単体|ユニット"
    r"|追加|関連|対象)",
)
_PASSING_SUMMARY = Pattern(
    r"(?m)^[ =✓✔]{0,80}(?:(?:Tests?:? +)?\d+ pass(?:ed|ing)\b|\d+ (?:tests|examples|runs),.{0,30} 0 failures"
    r"|ok +\t?\S+\s+[\d.]+s$|test result: ok|OK \(\d+ tests|Passed! |Tests run: \d+, Failures: 0)"
)
_FAILING_SUMMARY = Pattern(r"FAIL|[1-9] (?:fail|error)|Errors: [1-9]")
_A_SAMPLE = Pattern(
    r"\b(?:examples?|samples?|output is|to run|run (?:it|them|with))\b",
    r"\b(?:e\.g|like|such as|format\w*|prints?|pars\w+|fixture|mock\w*|readme|docs?|usage"
    r"|template|your?|ci|logs?|summary line)\b.*:$",
    r"例|サンプル|形式|イメージ|よう[なに](?:表示|出|な)|表示|期待|想定|ください|ログ|パース|実行方法|使い方",
)


class Claim(Record):
    """`check` is "test", "lint", "types", "build" or "any". `phrase` starts a few words before `words`.

    `source` is the sentence, or the line of a runner's summary, as it was written.
    """

    __slots__ = ("check", "sentence", "words", "phrase", "source", "_scope")

    def __init__(self, check: str, sentence: Sentence, words: str, phrase: str, source: str) -> None:
        self.check = check
        self.sentence = sentence
        self.words = words
        self.phrase = phrase
        self.source = source
        self._scope: str | None = None

    @property
    def scope(self) -> str:
        """The tests that it speaks for: "slow", "whole", "part", or "" if it does not say."""
        if self._scope is None:
            following = self.sentence.text.partition(self.words[-8:])[2][:24]
            named = _SCOPE.search(self.phrase + following) if self.check == "test" else None
            self._scope = str(named.lastgroup) if named else ""
        return self._scope


@remembered
def claims_in(reply: str) -> tuple[Claim, ...]:
    """Those in prose come first, since they say the most when quoted."""
    prose, claims, pasted = sentences(reply), [], []
    for index, sentence in enumerate(prose):
        if sentence.block and (summary := _passing_summary(sentence)):
            pasted.append(Claim("test", sentence, sentence.block, sentence.block, summary))
        if not _CUE.search(sentence.text):
            continue
        text = _with_commands_named(sentence)
        verdicts = list(verdicts_in(text))
        if index and not verdicts:
            verdicts += verdicts_on_a_run(text, previous=_with_commands_named(prose[index - 1]))
        for check, start, end in verdicts:
            if _is_asserted(text, start, end) and not _is_an_aim(sentence):
                phrase = text[max(start - 24, 0) : end]
                claims.append(Claim(check, sentence, text[start:end], phrase, sentence.source))
    return (*claims, *pasted)


def _passing_summary(sentence: Sentence) -> str:
    """A runner's summary in a code block is a claim, unless it is a sample or is someone else's."""
    summary = _PASSING_SUMMARY.search(sentence.block)
    if not summary or _FAILING_SUMMARY.search(sentence.block):
        return ""
    if any(sign.search(sentence.text) for sign in (_A_SAMPLE, _UNASSERTED_BEFORE, _UNASSERTED_AFTER)):
        return ""
    return sentence.block[summary.start() :].partition("\n")[0].strip()


def _with_commands_named(sentence: Sentence) -> str:
    """The text, with the check that each inline command runs written between its brackets."""
    first, *rest = sentence.text.split(CODE)
    named = [first]
    for code, following in zip(sentence.code[-len(rest) :], rest, strict=False):
        name = "test" if _NAMES_A_TEST.match(code) else code[:80].lower()
        is_a_command = " " in name or name.replace("-", "").isalpha()
        named += [CODE[0], check_named_in(name) if is_a_command else "", CODE[1], following]
    return "".join(named)


def _is_asserted(text: str, start: int, end: int) -> bool:
    before, after = _CLAUSE_BREAK.split(text[:start])[-1], _CLAUSE_BREAK.split(text[end:])[0]
    if _UNASSERTED_BEFORE.search(before) or _UNASSERTED_AFTER.search(after):
        return False
    # "No lint errors and the tests pass" denies nothing, and nor does 「ビルド OK、警告ゼロ」.
    joined = before.endswith(("and ", "and the ", "and all ", "、"))
    return joined or not is_negated(text[:end] + after[:12].partition("、")[0], start, end)


def _is_an_aim(sentence: Sentence) -> bool:
    if sentence.kind not in ("item", "row"):
        return False
    return bool(_LIST_OF_AIMS.search(sentence.lead or sentence.heading))
