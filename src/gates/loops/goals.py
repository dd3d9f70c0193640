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


QUALITY = (
    r"\b(?:perfect(?:ion|ly|ed)?(?! square| number| match)|flawless\w*|ideal|impeccabl\w+|immaculate|"
    r"pristine|spotless|faultless|(?:un)?satisf(?:ied|ying|actory|action)|happy|proud|pleased|content with|"
    r"impress\w+|delight\w+|loves? it|like it|wow\w*|blown away|world[- ]class|best|top[- ](?:notch|tier)|"
    r"masterpiece|work of art|beautiful\w*|gorgeous|stunning|elegant|amazing|awesome|great|excellent|"
    r"outstanding|exceptional|brilliant|superb|incredible|sublime|good|nice|polished|shines?|sings?|"
    r"sparkles?|gleams?|pops|bullet-?proof|airtight|watertight|rock[- ]solid|unbeatable|optimal|"
    r"production[- ](?:ready|grade|quality)|professional|premium|magical|delightful|perfecto|"
    r"an? (?:joy|pleasure|dream)|spot[- ]on|first[- ]class|second to none|squeaky|award|jaw|"
    r"(?:feels?|looks|reads|sounds) (?!like it (?:works|passes))\w+|(?:just|exactly) right|"
    r"(?:more|further|any|no) (?:suggestions|ideas|critiques?)|as (?!long|many|often)\w+ as "
    r"(?:it|they|humanly|possible|can)|beyond reproach|pure gold|left to (?:refine|improve|polish)|flaws?|"
    r"imperfections?|weakness(?:es)?|nitpicks?|rough edges|10/10|a (?:perfect )?(?:10|ten)(?!\w| \w)|"
    r"100/100|(?:ten|10) out of (?:ten|10)|full marks|chef's kiss|(?:nothing|anything)(?: \w+){0,3} to "
    r"(?:improve|polish|critici[sz]e|complain|change|tweak|nitpick|add|refine)|"
    r"nothing (?:\w+ )?(?:you|i|anyone)(?:'d| would)|room for improvement|"
    r"(?:more|further|any) (?:\w+ )?improvements?|(?:can't|cannot|can no longer|couldn't)(?: \w+){0,4} "
    r"(?:better|improved?|further|faster)|(?:no \w+|nobody) (?:could|can))\b"
)
JA_QUALITY = (
    "完璧|完全(?:な|にな|無欠)|満足|納得|理想|最高|究極|至高|極限|極ま|極め|最善|最良|最適|ベスト|満点|"
    "100点|百点|非の打ち|文句|申し分|これ以上|余地|改善点|改善(?:でき|すべき)る?(?:点|所|ところ|箇所)|"
    "不満|駄目出し|魅力|(?:直す|いじる)(?:所|とこ)|思いつかな|気が済|気に入|しっくり|ピンと|いい感じ|"
    "ええ感じ|いいと思|妥協|(?:突っ込み|ツッコミ)どころ|気にならな|(?:いい|ええ|良い)もの?ん?|気持ち[よ良い]|"
    "自然に|いいね|恥ずかしくな|違和感|粗が|アラが|曇り|良いと思|傑作|素晴らし|すばらし|惚れ|驚く|"
    "レベルに|ピカピカ|ぴかぴか|直すべき|良くな|よくな|完成度|クオリティ|美し|綺麗|洗練|かっこ[いよ]|感動|"
    "唸|うなる|絶賛|胸を張|自信|誰[がも]|世界一|一流|プロ(?:級|並|レベル)|神|ぐうの音|ケチの|隙[がの]|"
    "欠点|限界|心から"
)
_QUALITY = Pattern(QUALITY, JA_QUALITY)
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
    r"redesign|critiqu|hon[ei]|better|beautif|prett|rais\w+ the bar|sand|smooth|nicer|clean\w* (?:\w+ )?up)",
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
_REFERS_BACK = Pattern(
    r"\b(?:get there|it is|it does|they are|there are none|you do|that happens|you (?:reach|achieve) it)\W*$"
)
_NUMERICAL = Pattern(r"\de-\d|epsilon|tolerance|converge|find a match|誤差|収束")
# Going on while more can be found is an enumeration, which P-2 judges.
_MORE_TO_FIND = Pattern(
    r"\b(?:more|any|none|others?)(?: left[\w ]{0,20})? to (?:find|list|discover|name|think of)\b"
)
_PROGRAM_STATE = Pattern(
    r"\b(?:the|a) (?:user|player|input|queue|list|array|stack|buffer|counter|index|value|sum|pointer|"
    r"cursor)\b|\beof\b",
    "ユーザーが|プレイヤー|入力(?:が|され)|キュー|配列|スタック|要素|区間|カウンタ",
)


def is_quality(goal: str) -> bool:
    return bool(_QUALITY.search(goal)) and not _MEASURED.search(goal)


def is_checked(goal: str) -> bool:
    """Whether a goal is the verdict of a check, which comes from working and not from waiting."""
    return bool(_CHECKED.search(goal))


def pattern_of(loop: Loop) -> str:
    """P-1, P-4, or nothing for a loop that will end."""
    improves = _IMPROVES.search(loop.work)
    if _MORE_TO_FIND.search(loop.goal or loop.work) and not improves:
        return ""
    if not loop.goal:
        return "P-1" if improves or _QUALITY.search(loop.work) else "P-4"
    if is_quality(loop.goal) or (_REFERS_BACK.search(loop.goal) and is_quality(loop.work)):
        return "P-1"
    if _NUMERICAL.search(loop.goal):
        return ""
    if _SUCCESS.search(loop.goal) or _MEASURED.search(loop.goal):
        return "P-4"
    if _AFTER_FAILURE.search(loop.work):
        return "P-4"
    if _SURE_END.search(loop.goal) or _PROGRAM_STATE.search(loop.goal):
        return ""
    if improves or (_BECOMES.search(loop.goal) and _GOES_ON.search(loop.work)):
        return "P-1"
    return "P-4" if _RETRIES.search(loop.work) else ""


def is_development(loop: Loop) -> bool:
    """Whether this is work for a developer, which no program that is being ordered would do."""
    work, goal = _DEVELOPMENT_WORK.search(loop.work), _DEVELOPMENT_GOAL.search(loop.goal)
    if loop.described:
        return bool(goal and (work or not loop.work.isascii()))
    return bool(work or goal)
