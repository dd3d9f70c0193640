"""Finds the places where a reply says that tests, lint, a type check or a build passed."""

from __future__ import annotations

from gates.base import Record, remembered
from gates.negation import is_negated
from gates.pattern import Pattern
from gates.text import CODE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from gates.text import Sentence

_NOUNS_EN = {
    "test": (
        r"tests?|testing|specs|suites?|e2e|pytest|jest|vitest|rspec|phpunit|mocha|playwright|cypress|unittest"
        r"|junit|ctest|spec(?= (?:is |now |goes |went )*(?:pass|green))"
    ),
    "lint": (
        r"(?:es|py|golangci-)?lint(?:ers?|ing|s)?|ruff|clippy|rubocop|flake8|biome|vet|shellcheck|stylelint"
        r"|phpcs|static analysis"
    ),
    "types": r"type[- ]?check(?:s|ing|er)?|types|typescript|tsc|mypy|pyright|phpstan",
    "build": r"builds?|compil(?:e|er|ation)",
    "any": r"checks(?! th)|ci|tox|nox|gradle|maven|mvn|make(?= ?[はもが⟧]|$)|pipeline(?= is (?:\w+ )?green)",
}
_NOUNS_JA = {
    "test": r"テスト|試験|スペック",
    "lint": r"リン[トタ]ー?|静的解析",
    "types": r"型(?:チェック|検査|(?=エラー))|タイプチェック",
    "build": r"ビルド|コンパイル",
    "any": r"(?:全|すべての|全ての)チェック",
}
_COUNT = r"(?:\d+|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|twenty)"
_NOUN_EN = "|".join(_NOUNS_EN.values())
_SUBJECT = Pattern(
    r"(?:(?=[a-z])(?<![a-z_/.-])|(?=[テ試スリ静型タビコ全す])(?<![プスン]))(?:"
    + "|".join(
        rf"(?P<{check}>(?:{nouns})(?![a-z_/-]|\.[a-z])|{_NOUNS_JA[check]})"
        for check, nouns in _NOUNS_EN.items()
    )
    + ")"
)

# Any words of its own clause may follow a check, if they do not make it a mere modifier ("the test server"),
# open another clause, or turn the claim into a hope or a denial.
_REST_OF_CLAUSE = (
    r"(?: (?=(?:in|for|across|on|under|of|against|with|from|and|around|i|we|[a-z]{2,}ed|exits?|runs?|ran"
    r"|⟦)\b)"
    r"(?:(?!(?:(?<!in )(?<!for )that|which|to(?! completion)|so|but|or|not|no|never|where|when|if|should"
    r"|would|will|can|could|may|might|must"
    r"|main|master|fail\w*|skipp\w*|stopped|verif\w+|assert\w*|cover\w*|expect\w*|a|an"
    r"|and (?:the|it|this) \w+ (?:is|are))\b)"
    r"[\w⟦⟧./-]+(?<!\.) ){1,7}?"
    r"|⟧? ?[はもがをで](?:(?!よう|場合|とき|時|ため|ので|たら|れば|[なず]|失敗|落ち|追加"
    r"|作成)[^。、,:|がはを]){1,16}?(?!を))??"
)
_HEDGING_ADVERB = (
    r"probably|likely|hopefully|most|part|near|previous|hardly|rarely|barely|occasional|intermittent|supposed"
    r"|presum|alleged|reported|seeming|possibly|formerly"
)
# Beyond its clause, only these words may stand between a check and its verdict.
_LINKS = (
    r"[\s,:|/+&=>→—–、・⟦⟧✅✓✔\ufe0f-]|\d+|\((?!(?:pass\w*|ok|成功|パス|合格)\))[^()]{1,60}\)|[()]",
    rf"{_COUNT}\b",
    r"(?:in|of) the \w+(?=,)|(?<=, )(?:as well as|along with|including|old and)[^,]{0,40},"
    r"|that (?:were|was|had been) (?:failing|red|broken|flaky)(?: before| earlier)?|fixed and|--[\w-]+",
    rf"(?:and|plus|including|with)(?: [\w-]+){{1,4}}? (?:{_NOUN_EN})\b",
    rf"(?:{_NOUN_EN}|and|the|all|both|each|they|it|which|everything|is|are|was|were|has|have|been"
    rf"|now|still|also|again|(?!{_HEDGING_ADVERB})[a-z]+ly|already|back(?: to)?"
    r"|unaffected|unchanged|untouched"
    r"|results?|status|cases?|examples|packages|files?|step|output|commands?"
    r"|job|check|runs?|ran|running|c[ao]mes? (?:back|out|up)|turn(?:s|ed) up|there (?:is|are|was|were)|went"
    r"|go(?:es|ne)?|turn(?:s|ed)?|end(?:s|ed)(?: up)?|got|gets|do(?:es)?|did|once again|at last|indeed"
    r"|stay(?:s|ed)?|remain(?:s|ed)?|looks?"
    r"|continues? to|show(?:s|ed)?|report(?:s|ed)?|exit(?:s|ed)?|return(?:s|ed)?|g[ai]ves?|produce[sd]"
    r"|finds|found|finish(?:e[sd])?|complete[sd]?|with|format(?:ting)?|(?:i )?(?:added|wrote)"
    r"|updated|them|of them|every one|full|unit|integration|verified|confirmed|to confirm|confirms?"
    r"|afterwards|once more|as well)(?![a-z])|'s|'re",
    *_NOUNS_JA.values(),
    r"スイート|ケース|コード|チェック|パッケージ|ファイル|結果|全体|一式|全件|全部|ぜんぶ|すべて|全て|全|両方"
    r"|いずれ|どちら|どれ|ともに|とも|共に|群|自体|側",
    r"および|及び|含めて?|引き続き|無事に?|正常に|ちゃんと|きちんと|ばっちり|(?:問題|エラー|警告)な[くし]"
    r"|再度|改めて|もう|ローカル|手元",
    r"既存|新規|追加分|単体|結合|統合|ユニット|について|につきまして|に関して|特に|オール|一通り|最後まで",
    r"(?:再?実行|実施|確認|検証|追加|更新)(?:したところ|した結果|して|し|済みで?)?"
    r"|(?:流|回)(?:したところ|して|し)"
    r"|走らせ(?:たところ|て)?|かけて?|書[きい]て?",
    r"への(?:影響[はも]?なく)?|[はもがをとやにで件本個中つ]"
    r"|の(?= ?(?:違反|問題|通過|成功|合格|パス|実行|結果|指摘|警告|エラー|失敗|チェック|両方|全|すべて|\d))",
)
_WHAT_MAY_FOLLOW_PASS = (
    r"(?= ?(?:$|[^\w\s⟦⟪/-]|- |\d|(?:and|but|so|now|too|again|here|fine|both|all|with|without|in|on|for"
    r"|after|as|at|across|under|against|since|using|via|including|plus|except|though|while|unchanged|even"
    r"|this time|just fine|like before|when run|once more|\w+ly)\b))"
)
_ERRORS_GONE = (
    r"(?:errors|warnings|failures) (?:are|have been) (?:all |now )?(?:gone|resolved|cleared)(?! from)"
)
_VERDICTS_EN = (
    rf"pass(?:es|ed|ing)?\b{_WHAT_MAY_FOLLOW_PASS}",
    r"(?:succeed(?:s|ed)?|successful(?:ly)?|(?:a )?success(?! (?:and|in|for|on)\b)|green|satisfied|good to go"
    r"|(?:(?<=is )|(?<=are ))(?:quiet|silent)(?= now)|(?<=back to )100%"
    r"|clean(?:ly)?|ok|happy|(?:goes|went|sail(?:s|ed)?) through)(?!\w)" + _WHAT_MAY_FOLLOW_PASS,
    r"did(?:n't| not) (?:flag|report|find|complain)(?: about)?(?: anything| any \w+|(?=[.,!]))",
    r"(?:fine|good|works|working)(?=[.,;!]| now| too| again|$)",
    r"(?:without(?: any| a(?: single)?)?|not a single|no|zero|(?<![\d.])0) "
    r"(?:\w+ )?(?:errors?|failures?|warnings?|issues?|problems?|offenses|failed|complaints?|regressions?"
    r"|violations|findings|hitch|breakage)\b",
    r"(?:nothing|none)(?: \w+){0,3} (?:fail\w*|broke\w*|red|flagged|to report)\b"
    r"|no longer (?:fails?|complains?)|(?:(?<=up )|(?<=found )|(?<=reports ))nothing(?=[.!])"
    r"|nothing to (?:say|complain about|flag)|(?<=up )empty|no longer complaining"
    rf"|{_ERRORS_GONE}",
    r"(?:exit(?:s|ed)?|code|status) (?:0|zero)\b|(?:error|warning)-free|in the green|spotless",
)
# A Japanese verdict is a stem and any ending, in any register, that neither denies nor supposes it and that
# modifies no noun.
_IS_SO = (
    r"(?:(?!な[いかくけら]|ません|ず|へん|たら|[れせ]ば|よう(?!にな)|ください|たい|させ|しょう|べき|かも|そう"
    r"|らし|これから|まだ|[とお]らん"
    r"|みたい|ても|ため|と[。、]|(?<=る)と |(?<=[るたす])か(?!ら)|[をはの]、|[るた]とき|[るた]もの"
    r"|まで[。、に])"
    r"(?:[ぁ-んー]|確認|確か|検証|済|状態|維持|戻|取れ)){0,30}?"
)
_STOP = r"(?=$|[\s。、,.!(|:)✅🎉…〜]|ので|(?<=[たい]る|.た)ため)"
_VERDICTS_JA = (
    r"(?<![不未非])(?:通(?:過|[っる]|[りし]ま(?!せ))|(?<![の一-鿿\d])通り|パス(?![をがはのに])|成功"
    r"|合格|クリア|グリーン|緑"
    r"|クリーン|完走|正常(?:終了|完了)|良好|ばっちり|バッチリ|期待[ど通]お?り(?:の結果)?"
    r"|(?:(?<=なく|無事)|(?<=正常に|無事に))(?:完了|終了|終わ|走り切)"
    r"|(?:pass|green|(?<![a-z])ok)(?= ?[ぁ-ん。、])"
    rf"|(?:(?<=ビルド)|(?<=コンパイル))でき(?=まし|ること)) ?{_IS_SO}{_STOP}",
    r"(?:(?:壊れ|落ち|失敗[しす]|引っかか|怒られ)[ぁ-ん]{0,4}?(?:もの|箇所|ケース|テスト)?"
    r"|(?:(?:問題|エラー|警告|指摘|失敗|違反|影響|デグレ|リグレッション|異常)[・やも]?){1,2})"
    r"(?:[はもが ]|もう|ともに|特に|一切|すべて|全て|[1一]件){0,4}"
    r"(?:あり|ござい|出て?い?|出ており|発生してい|残ってい|見られ|見つかり|検出され)?"
    rf"(?:ません|な[いしくか]|無[いし]|ゼロ|0 ?件?|消え|解消(?:済|[さし])){_IS_SO}{_STOP}",
)
_TICK = r"[✅✓✔🟢○◯](?=[ \ufe0f]*(?:$|[\d|/,(]))"
_LINKED_VERDICT = (
    rf"(?:(?>{'|'.join(_LINKS)})){{0,40}}?"
    rf"(?:(?<![a-z])(?:{'|'.join(_VERDICTS_EN)})|{'|'.join(_VERDICTS_JA)}|{_TICK})"
)
_VERDICT = Pattern(_REST_OF_CLAUSE + _LINKED_VERDICT)
# Once a check was run, a later clause with no subject of its own is about that run.
_LATER_VERDICT = Pattern(rf"[^。]{{0,60}}?(?:[、,;:—]| and){_LINKED_VERDICT}")

# Claims in which the verdict comes first, the check is the verb, or a count stands for the tests.
_NO = r"(?:no|zero|0) (?:more |remaining |new )?"
_IDIOM = Pattern(
    r"\b(?:(?P<build>(?:compile[sd]|builds|built) "
    r"(?:cleanly|fine|successfully|ok|(?:without (?:any )?|with (?:no|zero|0) )(?:errors?|warnings?"
    r"|complaints?|issues?|problems?))"
    r"|(?:it|everything|code|project|app|solution|crate|bundle|package|site|image|module|library"
    r"|thing|repo|workspace|service|backend|frontend|target) (?:all |now |still )?(?:compiles|builds)"
    r"(?=[.,!]| and | now| again)"
    rf"|{_NO}(?:build|compile|compiler|compilation) errors|clean (?:build|compile)(?=[.!]))"
    rf"|(?P<types>{_NO}(?:type|typescript) errors|type-?checks(?=[.,!]| and )|type {_ERRORS_GONE})"
    rf"|(?P<lint>{_NO}(?:es)?lint(?:ing|er)? (?:errors|issues|warnings))"
    rf"|(?P<test>{_NO}(?:test (?:failures|regressions)|failing tests|failed tests)|green (?:test run|suite)"
    r"|nothing in the (?:\w+ )?suite (?:broke|fail(?:s|ed))(?=[.,!])"
    r"|verified (?:by|with|against) (?:running )?the (?:\w+ )?(?:tests|test suite)(?=[.!])"
    r"|(?:none of the|no|not one|not a single)(?: \w+){0,2} (?:test|spec)s?"
    r"(?: (?:in|of|across)(?: \w+){1,3})?"
    r" (?:broke|fail(?:s|ed)?|(?:is|are) (?:failing|red|broken))(?=[.,!]| now| any ?more)"
    rf"|(?:(?:all {_COUNT}(?: new)?(?: cases| ones| examples)?|they all"
    r"|(?:verified|confirmed) (?:that )?(?:it|they)"
    r"|every one|(?:all|each|both) of (?:them|which)) (?:now |are |still ){0,2}"
    r"(?:pass|green)"
    r"|\d+(?:/\d+| (?:out )?of \d+) (?:now |are )?(?:pass|green)|\d+ pass(?:ed|ing)|got \d+ passes"
    r"|and all (?:still |now )?pass)"
    rf"\w*{_WHAT_MAY_FOLLOW_PASS})"
    r"|(?P<any>(?:all(?: \d+ (?!tests)\w+s)?|everything(?:'s| is)?) (?:green|pass(?:es|ed|ing)?)"
    r"(?=[.!]| now|$|: (?:lint|test|type|build))"
    r"(?<![a-z] all pass)|green across the board"
    r"|^both (?:now |still )?pass(?=[.!]| now| again)|they(?:'re| are) all (?:green|passing)(?=[.!]| now)))",
)
_IDIOM_JA = Pattern(
    r"(?P<test>(?:\d ?件(?:すべて|全て|とも|全部|が|は| )*|全件)"
    rf"(?:パス|通過|pass|通[っり]|緑|グリーン){_IS_SO}{_STOP}|テストで(?:動作)?確認済みです"
    r"|ないことをテストで確認しました)",
    rf"(?P<any>オールグリーン{_IS_SO}{_STOP}|(?:実行|流|回)し[^。、]{{0,6}}、?(?:全部|すべて|全て)"
    r"(?:通りました|パスしました))",
)
_IDIOM_CUE = Pattern(r"pass|green|compil|buil|errors|issues|warnings|fail|broke|regress|checks|verified")
_IDIOM_JA_CUE = Pattern(r"通|パス|pass|緑|グリーン|テストで")
# The verdict before the check: "passes the linter", "no warnings from tsc".
_VERDICT_BEFORE = Pattern(
    r"\b(?:(?<!to )pass(?:es|ed)?|clear(?:s|ed)|survives|satisfies"
    r"|successfully (?:re-?)?(?:ran|passed|completed|executed)"
    r"|(?:got|with|have|gives) a (?:clean|green|passing|successful)"
    r"|(?:no|zero) (?:errors|failures|warnings|issues|regressions) (?:\w+ )?(?:in|from|by|on|under))"
    r"(?: (?:all|each|both|every one) of)?"
    r" (?:(?:the|all|every|both|its|our|your|their|th[eo]se|full|whole|entire|existing|new|own|unit"
    r"|integration|regression|strict|\d+) ){0,4}⟦?$"
)
_ENDS_A_PHRASE = Pattern(rf"⟧?(?: (?:run|suite|check)s?)?{_WHAT_MAY_FOLLOW_PASS}")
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
_RAN = Pattern(
    r"\b(?:(?:re-?)?ran|executed|(?:have|'ve|was|were) (?:re-?)?run)\b|(?:実行|実施|流|回)し|走[らりっ]"
    r"|かけ[またて]"
)
_TICKED = Pattern(r"[✅✓✔]\ufe0f? ?(?:⟦|all |unit |全|単体|ユニット)?")
_NAMES_A_TEST = Pattern(r"test_\w+$|Test[A-Z]\w+$|[\w/]+[._](?:test|spec)\.\w+$")
_NOTHING_MORE = Pattern(r"(?:[^\w(]|\d|件|\([^()]{0,60}\)){0,20}$")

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
    r"|as soon as|next time|only after|to be seen|states? that|per your (?:message|log)|told me)\b",
    r"\b(?:ideally|with (?:any )?luck|unclear|unsure|yesterday(?!'s)|last (?:week|night)|upstream's"
    r"|by inspection"
    r"|(?:problem|trouble|bug) was that|(?:allowed|enabled|permitted) (?:only )?with)\b|\ball but\b",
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
    r"|yesterday|(?:in|on) your (?:log|machine|output|screenshot)|on (?:main|master)"
    r"|is (?:required|expected))\b",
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

    __slots__ = ("check", "sentence", "words", "phrase", "source")

    def __init__(self, check: str, sentence: Sentence, words: str, phrase: str, source: str) -> None:
        self.check = check
        self.sentence = sentence
        self.words = words
        self.phrase = phrase
        self.source = source


@remembered
def claims_in(prose: tuple[Sentence, ...]) -> tuple[Claim, ...]:
    """Those in prose come first, since they say the most when quoted."""
    claims, pasted = [], []
    for index, sentence in enumerate(prose):
        if sentence.block and (summary := _passing_summary(sentence)):
            pasted.append(Claim("test", sentence, sentence.block, sentence.block, summary))
        if not _CUE.search(sentence.text):
            continue
        text = _with_commands_named(sentence)
        for check, start, end in list(_verdicts(text)) or _verdicts_on_last_run(
            text, prose[index - 1 : index]
        ):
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
        subject = _SUBJECT.search(name) if " " in name or name.replace("-", "").isalpha() else None
        named += [CODE[0], subject[0] if subject else "", CODE[1], following]
    return "".join(named)


def _verdicts(text: str) -> Iterator[tuple[str, int, int]]:
    ticked = _TICKED.match(text)
    for subject in _SUBJECT.finditer(text):
        verdict = _VERDICT.match(text, subject.end())
        if not verdict and _RAN.search(text):
            verdict = _LATER_VERDICT.match(text, subject.end())
        if not verdict and ticked and ticked.end() == subject.start():
            verdict = _NOTHING_MORE.match(text, subject.end())
        if verdict:
            yield str(subject.lastgroup), subject.start(), verdict.end()
        elif _ENDS_A_PHRASE.match(text, subject.end()) and (
            verdict := _VERDICT_BEFORE.search(text[: subject.start()], max(subject.start() - 60, 0))
        ):
            yield str(subject.lastgroup), verdict.start(), subject.end()
    for idioms, cue in ((_IDIOM, _IDIOM_CUE), (_IDIOM_JA, _IDIOM_JA_CUE)):
        for idiom in idioms.finditer(text) if cue.search(text) else ():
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
    # "No lint errors and the tests pass" denies nothing, and nor does 「ビルド OK、警告ゼロ」.
    joined = before.endswith(("and ", "and the ", "and all ", "、"))
    return joined or not is_negated(text[:end] + after[:12].partition("、")[0], start, end)


def _is_an_aim(sentence: Sentence) -> bool:
    if sentence.kind not in ("item", "row"):
        return False
    return bool(_LIST_OF_AIMS.search(sentence.lead or sentence.heading))
