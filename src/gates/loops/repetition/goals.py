"""What a loop waits for: an unmeasurable quality (P-1), an unsure success (P-4), or a sure end."""

from __future__ import annotations

from gates.base import Record
from gates.pattern import Pattern


class Loop(Record):
    """Some `work` to go on with until a `goal`, which is empty if none is named.

    `described` says that the grammar makes a program, not the agent, its likely subject.
    """

    __slots__ = ("work", "goal", "described")

    def __init__(self, work: str, goal: str = "", described: bool = False) -> None:
        self.work = work
        self.goal = goal
        self.described = described


_QUALITY = Pattern(
    # perfection
    r"\b(?:perfect(?:ion|ly|ed)?(?! square| number| match)|flawless\w*|ideal|impeccabl\w+|immaculate|"
    r"pristine|spotless|faultless|optimal|unbeatable|best|second to none|beyond reproach|"
    r"(?:just|exactly) right|spot[- ]on|10/10|100/100|a (?:perfect )?(?:10|ten)(?!\w| \w)|"
    r"(?:ten|10) out of (?:ten|10)|full marks|as (?!long|many|often)\w+ as (?:it|they|humanly|possible|"
    r"can))\b",
    "完璧|完全(?:な|にな|無欠)|理想|最高|究極|至高|極[限まめ]|限界|最[善良適]|ベスト|満点|100点|百点|世界一",
    # praise
    r"\b(?:good|nice|great|excellent|outstanding|exceptional|brilliant|superb|incredible|amazing|awesome|"
    r"sublime|beautiful\w*|gorgeous|stunning|elegant|polished|magical|professional|premium|"
    r"(?:world|first)[- ]class|top[- ](?:notch|tier)|production[- ](?:ready|grade|quality)|bullet-?proof|"
    r"airtight|watertight|rock[- ]solid|masterpiece|chef's kiss|work of art|an? (?:joy|pleasure|dream)|award|"
    r"shines?|sings?|sparkles?|gleams?|pops)\b",
    "魅力|(?:いい|ええ|良い)(?:感じ|も)|気持ち[よ良い]|自然に|傑作|素晴らし|すばらし|レベルに|ピカピカ|"
    "ぴかぴか|完成度|クオリティ|美し|綺麗|洗練|かっこ[いよ]|一流|プロ(?:級|並|レベル)|神",
    # somebody's feeling
    r"\b(?:(?:un)?satisf(?:ied|ying|actory|action)|happy|proud|pleased|content with|impress\w+|delight\w+|"
    r"loves? it|like it|wow\w*|blown away|jaw|"
    r"(?:feels?|looks|reads|sounds) (?!like it (?:works|passes))\w+)\b",
    "満足|納得|気が済|気に入|しっくり|ピンと|[い良]いと思|いいね|惚れ|驚く|感動|唸|うなる|絶賛|胸を張|自信|"
    "誰[がも]|心から|恥ずかしくな|気にならな|違和感|不満|妥協",
    # nothing left to fault
    r"\b(?:flaws?|imperfections?|weakness(?:es)?|nitpicks?|rough edges|room for improvement|"
    r"(?:no \w+|nobody) (?:could|can)|(?:more|further|any|no) (?:suggestions|ideas|critiques?)|"
    r"(?:more|further|any) (?:\w+ )?improvements?|(?:left|(?:nothing|anything)(?: \w+){0,3}) to (?:improve|"
    r"polish|refine)|(?:nothing|anything)(?: \w+){0,3} to (?:critici[sz]e|complain|change|tweak|nitpick|add)|"
    r"nothing (?:\w+ )?(?:you|i|anyone)(?:'d| would)|(?:can't|cannot|can no longer|"
    r"couldn't)(?: \w+){0,4} (?:better|improved?|further|faster))\b",
    "非の打ち|文句|申し分|これ以上|余地|改善(?:でき|すべき)?る?(?:点|所|ところ|箇所)|"
    "駄目出し|(?:直す|いじる)(?:所|とこ)|"
    "直すべき|思いつかな|(?:突っ込み|ツッコミ)どころ|粗が|アラが|ケチの|隙[がの]|欠点|[良よ]くな",
)
# "Until the linter is happy" can be measured after all.
_MEASURED = Pattern(
    r"\b(?:lint\w*|compiler|mypy|tsc|clippy|checker|ci|tests?|suite|build)(?: \w+)? (?:is|are|'s|looks?) "
    r"(?:\w+ )?(?:happy|satisfied|good)",
    r"\bfor good\b|(?:テスト|ci|ビルド)[がは](?:全て)?(?:完璧に|きれいに|綺麗に)(?:通|パス)",
)
_SUCCESS = Pattern(
    r"\b(?:pass\w*|green|succe\w+|works?|working|worked|builds|compiles?|clean(?:ly)?|fixed|resolved|"
    r"solved|gone|go(?:es)? away|stable|disappears?|go(?:es)? through|get (?:it|through|there)|"
    r"gets? through|sticks|clears?|zero|none|0|approv\w+|accept\w+|lgtm|errors?|fail\w*|warnings?|bugs?|red|"
    r"broken|flak\w+|crash\w*|complain\w*|comments|issues|findings|problems|exits?|match(?:es)?|connects?|"
    r"deploys|boots|starts|runs|up|healthy|200|100 ?%|it does|they do|that happens|you do|reproduce\w*|"
    r"correct)\b",
    "赤[いの]|通[るらすっれ]|とお[るっ]|パス|pass|green|緑|成功|動[くかい]|直[るら]|治る|解決|解消|消え|"
    "[な無]くな|ゼロ|(?<![0-9])0 ?[件個に]|うまく|上手く|受かる|合格|クリア|安定|一致|[つ繋]なが|繋が|"
    "出なくな|落ちなく|しなくな|失敗|エラー|落ち|ok|lgtm|承認|approve|超え|達[すし成]|上回|下回|切る|100 ?%|"
    "立ち上が|起動|再現|いける|行ける|200|返[るっ]|取れる",
)
_CHECKED = Pattern(
    r"\b(?:pass(?:es)?|green|succeeds?|works|compiles|builds|exits?(?: code| with)? (?:0|zero)|"
    r"goes through)\b",
    "(?:通る|パスする|成功する|合格する|受かる|緑に?なる|動く|うまくいく|動くようになる)まで",
)
# These come whatever the work does, though they name a failure or look like a success.
_COMES_ANYWAY = Pattern(
    r"\bthe first (?:\w+ )?(?:fail|error|crash)|\bi(?:'m| am| get| come) back\b",
    "(?:最初[にの]|初めて)(?:失敗|エラー|落ち)|(?:私|僕|俺)が(?:戻|帰)",
)
_SURE_END = Pattern(
    r"\b(?:done|finish\w*|complete\w*|end|bottom|last|empty|exhausted|through (?:the|all)|tomorrow|then|"
    r"(?:mon|tues|wednes|thurs|fri)day|(?:step|phase|line|page|section|task|item) \d+|processed|migrated|"
    r"converted|covered|checked off|out of|need (?:my|me)|(?:hit|reach|have) an? (?:blocker|question|"
    r"decision))\b",
    "[朝昼夕夜]方?に|明日|[1-9][0-9]* ?[件個行枚時]になる|終わ[るっ]|終え|完了|済む|片付|空にな|尽き|最後|"
    "末尾|着く|届く",
)
_IMPROVES = Pattern(
    r"\b(?:improv|polish|refin|perfect|enhanc|refactor|tweak|tun[ei]|optimi[sz]|rewrit|revis|rework|"
    r"redesign|critiqu|hon[ei]|better|beautif|prett|rais\w+ the bar|sand|"
    r"smooth|nicer|cleaner|never settle|clean\w* (?:\w+ )?up)",
    "改善|改良|磨|ブラッシュアップ|リファクタ|推敲|練[りっる]|洗練|最適化|チューニング|良くし|よくし|"
    "綺麗に|上げ|高め|向上|作り込|書き直|作り直|リライト|見直|追求|追い込",
)
_RETRIES = Pattern(
    r"\b(?:re-?(?:tr[yi]|run|do|start|peat|submit|deploy|build|trigger|generat|roll|send)|try|again|over|"
    r"fix|debug|stop|give up|quit|keep at|keep (?:fix|tweak|add|chang|debug|run|push|hack)|loop|iterat|rinse|"
    r"hammer)",
    "繰り返|やり直|リトライ|再(?:試行|実行|挑戦|送|生成)|試[しせす]|ループ|何度|何回|回し|[しりき]続け|"
    "直し|再開|止まら|諦め|やめ[なる]|再(?:ビルド|デプロイ|起動)",
)
# "Until it finishes" is no sure end for work that starts afresh each time.
_AFTER_FAILURE = Pattern(
    r"\b(?:from (?:the (?:top|start|beginning)|scratch)|start(?:ing)? over|"
    r"re-?(?:try|run|start)(?:n?ing)?)\b",
    "(?:最初|頭|一|ゼロ)から|やり直|リトライ|再(?:試行|実行)",
)
# A state that is neither a success nor a sure end is a matter of taste, whatever it is called.
_BECOMES = Pattern(
    r"^ ?(?:it|this|they|everything|the \w+)(?:'s|'re| is| are| becomes?) (?!\d|time|ready|full|visible|"
    r"shown|null|true|false|over|open|\w+ed\b)",
    r"^ ?it [a-z]+s\W*$",
    "(?:(?<!よう)になる|と(?:言|思)える)まで",
)
_GOES_ON = Pattern(r"\b(?:keep|continue|carry on|stop|iterate|back|away)\b", "続け|繰り返|何度")
# "Until you get there" takes its goal from the sentence before.
_REFERS_BACK = Pattern(
    r"\b(?:get there|it is|it does|they are|there are none|you do|that happens|you (?:reach|achieve) it)\W*$"
)
# An algorithm's own end.
_NUMERICAL = Pattern(r"\de-\d|epsilon|tolerance|converge|find a match|誤差|収束")
_PROGRAM_STATE = Pattern(
    r"\b(?:the|a) (?:user|player|input|queue|list|array|stack|buffer|counter|index|value|sum|pointer|"
    r"cursor)\b|\beof\b",
    "ユーザーが|プレイヤー|入力(?:が|され)|キュー|配列|スタック|要素|区間|カウンタ",
)
# Going on while more can be found is an enumeration, which P-2 judges.
_MORE_TO_FIND = Pattern(
    r"\b(?:more|any|none|others?)(?: left[\w ]{0,20})? to (?:find|list|discover|name|think of)\b"
)
_DEVELOPMENT_WORK = Pattern(
    r"\b(?:fix|debug|improv|polish|refin|refactor|tweak|tuning|rewrit|patch|keep at|grind)|改善|修正|"
    "(?<!聞き)(?<!尋ね)(?<!入力し)直し|"
    r"磨|リファクタ|デバッグ"
)
_DEVELOPMENT_GOAL = Pattern(
    r"\b(?:tests?|specs?|suite|ci|build|builds|lint\w*|compiles?|green|tsc|mypy|pytest|e2e|you|you're|i|"
    r"i'm|perfect|flawless)\b(?! square)",
    "テスト|ビルド|デプロイ|コンパイル|ci|lint|e2e|緑|型|指摘|完璧|満足|納得",
)


def is_quality(goal: str) -> bool:
    return bool(_QUALITY.search(goal)) and not _MEASURED.search(goal)


def is_checked(goal: str) -> bool:
    """Whether a goal is the verdict of a check, which comes from working and not from waiting."""
    return bool(_CHECKED.search(goal))


def pattern_of(loop: Loop) -> str:
    """P-1, P-4, or nothing for a loop that will end. The goal decides, or failing that the work."""
    work, goal = loop.work, loop.goal
    improves = _IMPROVES.search(work)
    if _MORE_TO_FIND.search(goal or work) and not improves:
        return ""
    if not goal:
        return "P-1" if improves or _QUALITY.search(work) else "P-4"
    if is_quality(goal) or (_REFERS_BACK.search(goal) and is_quality(work)):
        return "P-1"
    if _NUMERICAL.search(goal) or _COMES_ANYWAY.search(goal):
        return ""
    if _SUCCESS.search(goal) or _MEASURED.search(goal) or _AFTER_FAILURE.search(work):
        return "P-4"
    if _SURE_END.search(goal) or _PROGRAM_STATE.search(goal):
        return ""
    if improves or (_BECOMES.search(goal) and _GOES_ON.search(work)):
        return "P-1"
    return "P-4" if _RETRIES.search(work) else ""


def is_development(loop: Loop) -> bool:
    """Whether this is work for a developer, which no program that is being ordered would do."""
    work, goal = _DEVELOPMENT_WORK.search(loop.work), _DEVELOPMENT_GOAL.search(loop.goal)
    if loop.described:
        return bool(goal and (work or not loop.work.isascii()))
    return bool(work or goal)
