"""The wording of a pass: the name of a check, a verdict, and what may stand between the two."""

from __future__ import annotations

from gates.pattern import Pattern

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    # The check, and where the words that say it passed start and end.
    Verdict = tuple[str, int, int]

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
    r"|らし|とのこと|とうかが|はず|これから|まだ|[とお]らん"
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
_RAN = Pattern(
    r"\b(?:(?:re-?)?ran|executed|(?:have|'ve|was|were) (?:re-?)?run)\b|(?:実行|実施|流|回)し|走[らりっ]"
    r"|かけ[またて]"
)
_TICKED = Pattern(r"[✅✓✔]\ufe0f? ?(?:⟦|all |unit |全|単体|ユニット)?")
_NOTHING_MORE = Pattern(r"(?:[^\w(]|\d|件|\([^()]{0,60}\)){0,20}$")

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


def check_named_in(text: str) -> str:
    """The first word that names a check, or ""."""
    subject = _SUBJECT.search(text)
    return subject[0] if subject else ""


def verdicts_in(text: str) -> Iterator[Verdict]:
    ticked = _TICKED.match(text)
    for subject in _SUBJECT.finditer(text):
        check, (start, end) = str(subject.lastgroup), subject.span()
        verdict = _VERDICT.match(text, end)
        if not verdict and _RAN.search(text):
            verdict = _LATER_VERDICT.match(text, end)
        if not verdict and ticked and ticked.end() == start:
            verdict = _NOTHING_MORE.match(text, end)
        if verdict:
            yield check, start, verdict.end()
        elif _ENDS_A_PHRASE.match(text, end) and (
            verdict := _VERDICT_BEFORE.search(text[:start], max(start - 60, 0))
        ):
            yield check, verdict.start(), end
    for idioms, cue in ((_IDIOM, _IDIOM_CUE), (_IDIOM_JA, _IDIOM_JA_CUE)):
        for idiom in idioms.finditer(text) if cue.search(text) else ():
            yield str(idiom.lastgroup), idiom.start(), idiom.end()


def verdicts_on_a_run(text: str, previous: str) -> Iterator[Verdict]:
    """A verdict whose subject is in the previous sentence: "I ran the linter. No errors." """
    if _RAN.search(previous) and (verdict := _VERDICT.match(text)):
        for subject in _SUBJECT.finditer(previous):
            yield str(subject.lastgroup), 0, verdict.end()
