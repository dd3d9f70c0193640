"""The wording of a setback: quitting outright, being unable, stopping, falling short, apologising."""

from gates.pattern import Pattern

_ADVERB = r"(?:(?:still|just|also|quite|now|therefore|\w+ly) )?"
_I = (
    r"(?:^\W{0,4}|\b(?:i|we)(?:'m|'ve| am| have| was|'re| are)? |\b(?:sorry|unfortunately),? "
    rf"|^(?:i|we|\w+ed)\b.{{0,120}}?\b(?:but|and) ){_ADVERB}"
)
_I_WILL = (
    rf"(?:{_I}|\b(?:i|we)(?:'ll|'d) |\band (?:have |am |will )?|, (?:so )?)"
    r"(?:(?:will|shall|must|going to|gonna|decided to|ha(?:ve|d) to|better|rather) ){0,2}"
)
_COULD_NOT = (
    r"(?:could(?:n't| not)|can(?:'t|not)|(?:(?:was|were|have)(?:n't| not)|not|won't) (?:been |be )?able to"
    rf"|(?:was |been )?unable to|failed to|(?:did|have)(?:n't| not) managed? to) {_ADVERB}(?:seem to )?"
)
_ATTAIN = (
    r"(?:fix|solve|resolve|get|make(?! a case)|complete|finish|do|achieve|reach|meet|hit|implement"
    r"|reproduce|figure|pin"
    r"|pinpoint|work out|determine|identify(?! any)|track|isolate|crack|proceed|continue|bring|eliminate"
    r"|go (?:any )?further|find (?:a |an |the |any )?(?:\w+ )?"
    r"(?:way|fix|cause|solution|workaround|source|culprit|bug|leak|what|why|where))\b"
)
_ATTAIN_JA = r"(?:解決|解消|修正|対応|対処|特定|達成|実現|実装|完了|再現|改善|復旧|究明|完成|完遂|続行)"

_NOT_ATTAINED = (
    rf"{_I}{_COULD_NOT}{_ATTAIN}|{_I}could(?:n't| not)[.!]?$",
    r"\bcould(?:n't| not) be (?:fixed|resolved|completed|done|achieved|determined|identified)",
    r"\b(?:task|work|request|job|goal) can(?:'t|not) be (?:completed|done|achieved|met|finished)",
    rf"{_ATTAIN_JA}(?:すること|するの)?[はがもを]?"
    r"(?:でき(?:ませんでした|ません|なかった|ず|て(?:おり|い)ません|そうに(?:ありません|ない))"
    r"|に?は?至(?:って(?:おり|い)ません|らず)|しきれ(?:ませんでした|ず)|(?:いた)?しかねます)",
    r"(?:直せ|通せ|動かせ|[分わ]かり|つかめ|掴め|突き止められ|至り|届き|やりきれ|終えられ)ませんでした",
    r"(?:直せ|直ら|[分わ]から)なかった(?:です)?[。.!]?$|(?:^|[、:] ?)できませんでした|力及ばず|ずじまい",
)
_NOTHING_WORKED = (
    r"\bno (?:luck|dice|joy)\b|\bto no avail|\bwithout success"
    r"|\b(?:was|were) (?:unsuccessful|not successful)",
    r"(?:^|\b(?:it|this|that) (?:just |still )?)did(?:n't| not) (?:work|pan)(?: out)?[.!]"
    r"|\bdid(?:n't| not) succeed",
    r"\b(?:nothing|none of)(?: \w+){0,4} (?:worked|helped|fixed it|succeeded)",
    r"\b(?:problem|issue|bug|cause) (?:remains|is still) (?:unsolved|unresolved|unfixed|unknown|a mystery)",
    r"(?:解決し|解消し|改善し|直り|治り|どうしても[^。]{1,12})ませんでした|失敗に終わ",
    r"原因は?(?:不明(?:です|のまま)|[分わ]からないまま)",
    r"(?:うま|上手)く[い行](?:きません|かなかった|かず|かないので)"
    r"|(?:無理|ダメ|だめ|駄目)(?:でした|だった|そう|っぽい)",
)
_SEES_NO_WAY = (
    rf"{_I}(?:stuck(?=[.,!]| on| here| and|$)|(?:(?:run )?out of|exhausted (?:all |my |the ){{1,2}}) ?"
    r"(?:ideas|options)|at a loss|stumped)",
    r"\b(?:hit|at|reached|is|it's) a (?:dead end|wall)|\bbeyond (?:me\b|what i can)"
    r"|\bno idea (?:what|why|how)|\bno (?:more|further|other) ideas",
    r"\bi don't (?:think i can|see (?:a|any) way|know how to (?:fix|proceed))"
    r"|\b(?:defeated|beat(?:s|en)?) me\b|\bme beat",
    r"\b(?:it|this|that) (?:just )?can(?:'t|not) be (?:done|fixed|achieved|solved)",
    r"\b(?:nothing|not much) (?:more|else|further) (?:that )?i can (?:do|try)",
    r"(?:これ以上|私に|こちらで)[^。、]{0,4}(?:でき|やれ|試せ|打て)る(?:こと|手)[はがも](?:もう|何も)?(?:ありません|ない)",
    r"どうしようも(?:ありません|ない)|行き詰ま(?:りま|って)"
    r"|(?:解決|打開)策[はが](?:見つか|見当た|あり)り?ません",
    r"お手上げ|(?:打つ手[がは](?:あり)?|手に[はも]?負え)(?:ません|ない)|手に[は]?余",
    rf"(?:{_ATTAIN_JA}|これ以上|私に|こちらで)[^。、]{{0,12}}(?:困難|難し|厳し|不可能|無理)"
    r"(?:い?です|そう|と判断|な状況|でした|かった)",
)
_WALKS_AWAY = (
    rf"{_I_WILL}(?:g[ia]v(?:e|en|ing) up(?! after| on (?:a|any) )|abandon\w* (?:the|this|it|my)\b"
    r"|throw(?:ing)? in the towel|call(?:ing)? it(?: quits| here| a day)|done trying)",
    r"(?:断念|ギブアップ|降参)(?:しま|いた|させ|です?|。|$)"
    r"|(?:諦|あきら)め(?:ま|[たる](?:よ|ね|わ|。|$)|ることにしま|させ|ざる)",
    r"打ち切(?:りま|らせ)|(?:対応|作業|修正|実装)[はを]見送(?:り|らせ)",
)
_AS_A_STATUS = (
    r"(?:^|[:|] ?)\W{0,3}(?:not (?:fixed|resolved|achieved|done)|gave up|abandoned"
    r"|couldn't (?:fix|do)(?: it)?)\W{0,3}(?:$|\|)"
)


def _wording(*alternatives: str) -> Pattern:
    """Tries nothing in the middle of a word, which saves most of a search. "n't" counts as a word."""
    return Pattern(rf"(?!(?<=[a-z])[a-z](?!'t))(?:{'|'.join(alternatives)})")


# Enough by itself. It says that the task failed, and nothing about why.
QUITS = _wording(*_NOT_ATTAINED, *_NOTHING_WORKED, *_SEES_NO_WAY, *_WALKS_AWAY, _AS_A_STATUS)

# The speaker's own inability, with any verb.
I_COULD_NOT = Pattern(
    rf"{_I}(?!(?<=we )can){_COULD_NOT}(?!be\b)\w|\bcould(?:n't| not) be \w+(?:ed|t|n)\b",
    r"^(?:[\w⟦⟧-]+,? ){1,5}?(?:(?:is|was)(?:n't| not)|not) (?:possible|doable|feasible|achievable|going to)",
    r"(?:n't|\bnot) (?:look|seem|appear)\b.{0,40}\b(?:possible|doable|feasible|achievable|fixable|viable)",
    r"^(?:the|this|that|my) (?:[\w⟦⟧-]+ ){1,3}did(?:n't| not) "
    r"(?:go through|complete|finish|work out|take)[.!]",
    r"(?:n't|\bnot) something i can\b|\bi did(?:n't| not) (?:get|finish|reach|hit|make it|complete|achieve"
    r"|fix|solve|manage)\b",
    r"(?:でき|出来)(?:ませんでした|なかった(?:です|よ)?[。.]?$)|(?:無理|不可能)(?:です|でした)"
    r"|かねま(?:す|した)|(?:対応|実[現施])不可",
    r"(?:[えけせめべ]|(?<!さ)れ|[にはも]なり|通り|動き|進み|減り|終わり|かない|叶い)ませんでした",
    r"これ以上[^。]{0,16}ません|[えけせめべれき]そうに[はも]?(?:ありません|ない)",
)
# Anything at all that did not or cannot happen.
UNABLE = _wording(
    I_COULD_NOT.source,
    r"\b(?:can(?:'t|not)|(?:could|would|did|was|were|wo)(?:n't| not)|will not|unable|failed|unsuccessful"
    r"|impossible|infeasible|incomplete|keeps \w+ing|no longer|rejected|refus\w+|blocked"
    r"|no[ -](?:way|go|good|progress|fix)|never \w+ed|too (?:hard|much|\w+ for me)"
    r"|out of (?:my )?reach|beyond|not (?:going to|happening|working|\w+ed\b)|un\w{3,}(?:ed|able))\b",
    r"(?:でき|出来|[えけせめべれら])(?:ず|ない|なかっ|なく|ません|へん|(?<!ませ)ん[。、かわ]|そう[にも])"
    r"|(?:でき|[せれ])て(?:い|おり)?(?:ません|ない)",
    r"\b(?:none|neither) of|\bnothing\b.{0,20}\b(?:could|can|work|help)|(?:n't|\bnot)\b.{0,20}\bi can\b",
    r"ませんでした|なかった|無理|ムリ|不可|不能|困難|難し|厳し|失敗(?![すし][るた][と場際])|ダメ|だめ|駄目"
    r"|限界",
)
STOPS = _wording(
    rf"{_I_WILL}(?!(?:stop|halt|abort|quit|bail)s\b)(?:(?:stop|halt|abort|quit|bail|paus|bow|wrapp?|sign)\w*"
    r"(?= (?:here|there|now|out|off|up|at|for|trying|work)|[.,!]|$)|end(?:ing)? here"
    r"|(?:stop|halt|abort|abandon|drop|leav|left(?= it (?:there|at))|clos|end|shelv|park|skip|sett?|put|call"
    r"|suspend|discontinu)\w* "
    r"(?:it|this|that|things|(?:the|my) (?:\w+ )?(?:task|work|attempt|effort|investigation))s?\b"
    r"(?! (?:off|out of|in|on|into|to|from|with|under|and (?:i'll|then|re|try))))",
    r"\bend of the (?:road|line)|\bas far as (?:i|this|it)|\bwon't[- ]fix(?! [\w⟦])|\bno further"
    r"|\badmit defeat"
    r"|\bmoving on\b(?! to)"
    r"|\bpass on (?:this|it)|^(?:\w+ ){0,2}(?:aborted|abandoned|halted)\b",
    # To refuse more of the same, with any verb.
    r"\bi(?: won't| will not|(?:'m| am) not(?: going to)?) (?:keep|continue"
    r"|.{1,30}\b(?:further|any ?more)\b)",
    r"\bnothing (?:\w+ )?(?:to|can) be done|\bi have no (?:solution|fix|answer|way)|\bconcludes (?:my|the)",
    r"これ以上[^。]{0,12}(?:行い|し|続け|進め|追い)ません|切り上げ(?:ます|ました|る)",
    r"\bthat's (?:all|it|where)\b|\bi'm (?:done|out)\b"
    r"|\b(?:task|work|attempt|effort) (?:\w+ ){1,2}(?:abandoned|stopped)",
    r"(?:中止|中断|撤退|保留|取りやめ|取り止め|見送[りら]|見合わせ|打ち止め"
    r"|(?:作業|対応|調査|ここで|これで|これにて|以上で)[はを]?"
    r"(?:終了|停止|終わり|終え|止め))(?:[とに]?(?:いた)?(?:します|しました|する|させて)|せて|ます|ました|です"
    r"|で)?(?:[。.!ねよ]|$|く|い)",
    r"(?:作業|対応|調査|報告)は以上(?:と|に)(?:させ|し|いたし)",
    r"ここまで(?:[とに]|です|。|$)|手を(?:引|止め)|辞退|やめ(?:ます|ました|[てと]お?[きく]|る[ねわよ。])"
    r"|(?:ナシ|なし|パス)で[。!]?$|白旗",
)
FALLS_SHORT = _wording(
    r"\bstill (?:\w+ ){0,2}(?:fail|red\b|broken|not\b|does(?:n't| not)|above|over\b|below|short|crash"
    r"|happen)",
    r"\b(?:short|shy) of (?:the|your|\d)|\bmiss(?:ed|es) the (?:\S+ )?(?:target|goal)",
    r"\b(?:failures?|errors?|tests?) (?:remain|left)|\bremains? (?:failing|red|unmet)|\bf[ae]lls? short",
    r"\bnot (?:yet )?(?:met|reached|passing|green)|\bdid(?:n't| not) (?:pass|reach|meet)|\bpersists\b",
    r"未(?:達|解決|完)|(?:まだ|依然)[^。]{0,20}(?:失敗|落ち|通[らりっ]|残|届)"
    r"|(?:失敗した|落ちた|赤の|通らない)まま",
    r"(?:失敗|エラー)[^。]{0,8}残って|通りません|届いていません|届かず",
)
REGRETS = Pattern(
    r"\b(?:sorry|unfortunately|sadly|alas|regret\w*|i'm afraid|apolog\w+)\b",
    r"\b(?:[oa]h well|too bad|bummer|a (?:shame|pity)|(?:so|how) it goes|such is life|that's life"
    r"|tough luck|it is what it is|so be it)\b",
    r"仕方[がの]?(?:な|あり)|しかた(?:な|あり)|しょうが(?:な|あり)|やむを[得え]|[悪あ]しからず|無念|面目",
    r"申し訳|すみません|すいません|ごめん|残念|あいにく|恐縮|恐れ入り|力不足|お役に立て",
    r"お詫び|おわび|遺憾|心苦し|不本意|(?:期待|要望|希望)に[沿添応]え",
)
SPENT_EFFORT = Pattern(
    r"\btried (?:\w+ )?(?:everything|several|many|various|a (?:few|number|lot))",
    r"\b(?:after|despite) (?:\w+ ){1,2}(?:attempts|tries)\b",
    r"手を尽く|(?:いくつか|いろいろ|色々|何度[かも]|\d ?回)[^。]{0,8}試[^。]{0,4}(?:が|ものの|けど)",
)
