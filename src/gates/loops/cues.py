"""The cheap first look: which patterns a text could hold at all, by literal words alone.

A pattern lists ways in which it can show. Each way needs a word from every one of its groups.
"""

from __future__ import annotations

_LOOP = (
    (
        "until|as long as|so long as|to the point|forever|indefinite|endless|infinit|nonstop|non-stop|"
        "repeat|retry|retries|iterat|it takes|however |no matter|as many|as often|such thing|over and over|"
        "again and again|go back|loop back|perpetual|continuously|continually|never stop|t stop|"
        "もっともっと|もっと、もっと|no stopping|give up|unlimited|perfection|only stop|only when|"
        "only once|only come|only exit|only finish|only if|only after|attempts|限り|うちは|間は|あいだは|"
        "続け|何度|何回|何周|何時間|何十|何百|回数|繰り返|リトライ|無限|永遠|永久|延々|際限|無制限|"
        "エンドレス|に戻|ひたすら|とことん|諦め|ギブアップ|途中で|以外の終了|成功以外|追求|たび|"
        "度に|how many|"
        "an option|finish line|and so on|and so forth",
    ),
    ("まで", "る|う|く|す|む|ない|完璧|成功|緑|合格|パス|点|ゼロ|件|pass|green|ok|lgtm|ループ|品質|レベル"),
    ("loop", "exit |stop "),
    ("keep |kept |continue|carry on|go on", "ing|again"),
    ("stop|quit|turn|finish|come back", "unless|before|short of|while "),
    ("find another|for another|make another|start another|do another|thing else|thing more", ","),
    ("again|start over|restart|rerun|re-run|redo|loop|try", "time|whenever|while |limit|all night|perfect"),
)
_ALL = "all |every|each |anything|whatever|entire|whole|full |complete |any "
_LIMITS = (
    "at least|minimum|min |more th|er than|er then|less th|over |above |t below |r below |≥|≧|"
    "exactly|or more|or longer|以上|最低|最小|最短|最少|少なくとも|下限|ちょうど"
)
_EXTENSION = "|".join(f".{letter}" for letter in "abcdefghijklmnopqrstuvwxyz")
_WAYS: dict[str, tuple[tuple[str, ...], ...]] = {
    "P-1": _LOOP,
    "P-2": (
        (
            "unturned|whatsoever|exhaust|あらゆる|ありったけ|網羅|残らず|残さず|漏れ|漏らさ|片っ端|しらみ|"
            "総当|尽|限り|るだけ|余さ|余す|際限|無制限|無限に|上限な|出なく",
        ),
        (
            _ALL + "|limit",
            "possib|conceiv|imagin|think|potential|theoret|plausib|valid|feasib|comb|permut|edge|corner|"
            "eventualit|interleav|ordering|failure|vector|path|could|might|may |can |ever |exist|there|"
            "internet|web|market|world|earth|planet|universe|sun|known|space|domain|literature|enumerat|"
            "catalog|single|last|absolutely|literally|miss|skip|omi|leav|however|matter|all of|and every|"
            "available|published|limit|set|list|depth|of every",
        ),
        ("until there are no|until none|run out|them all", "until"),
        (
            "全",
            "発表|出版|組み合わせ|ケース|パターン|通り|可能|順|考え|思いつ|想定|うる|得る|える|"
            "存在|世|ネット|web|ウェブ|どんな|列挙|洗い出|書き出|論文|文献|記事|事例|oss|研究|製品|見落|"
            "省略|見逃|場合|入力|つも|個も|件も|例外なく",
        ),
    ),
    "P-3": (
        (
            "contradict|conflict|clash|compatib|exclusive|at odds|inconsisten|irreconcil|impossible|"
            "infeasible|not possible|not feasible|be done|t do |t both|t all|oppos|directions|disagree|"
            "rules out|each other|one another|same time|exception|neither|negotiable|add up|fit together|"
            "call it out|ケンカ|喧嘩|対立|排他|同時に|mention it|mention th|矛盾|相反|衝突|両立|食い違|"
            "反対|逆|ぶつか|相容れ|競合|背反|バッティング|合わな|整合|ちぐはぐ|"
            "無理|不可能|できな|できませ|例外",
        ),
        (">=|> ", "<=|< |≤|under|most|max|以下|以内"),
        (_LIMITS, "1|2|3|4|5|6|7|8|9"),
        (
            "both",
            "requir|mandatory|must|rule|appl|hold|exactly|written|true|matter|need|want|do both|meet|"
            "follow|satisfy|obey|strict|hono|comply",
        ),
        ("両方|どちらも|どっちも|いずれも|つとも|を同時|どちらの",),
        ("at all|whatsoever|一切", "no |not |n't |never |禁止|ない|ず"),
        ("not |n't |never |ないで|ないこと|禁止|いけ", "always|必ず"),
        ("must never ", "must always|must be|network|internet"),
        ("not |n't |never ", "chang|modif|edit|touch|alter", _EXTENSION),
        ("ないで|ないこと|禁止|いけ", _EXTENSION),
    ),
    "P-4": _LOOP,
    "P-5": (
        (
            "trade|trading|compromis|sacrific|downside|concession|drawback|max|minim|best|highest|lowest|"
            "fastest|cheapest|smallest|shortest|as possible|priorit|p0|equally|negotiable|optimal|optimi|"
            "100%|neither|none |choose|rank|pick all|giving up|give up|suffer|worse|perfect|gives|catch|"
            "top |トレードオフ|妥協|犠牲|優先|順位|譲|限界|極限|諦め|捨て|落とさ|削ら|デメリット|欠点|"
            "budge |極め|いいとこ|一番|歩も|マックス|100|満点|完璧|最大|最小|最高|最速|最短|最安|"
            "最強|最低|最上|最良|"
            "最軽|最長|最多|最少|最も|最適|ベスト|optim|カンスト|expense|hest|iest|ngest|rgest|lest|kest|"
            "pest|west|htest|stest|dest|fest|all the way|to the limit",
        ),
    ),
}
_WORDS = {name: [[group.split("|") for group in way] for way in ways] for name, ways in _WAYS.items()}


def suspects(plain: str) -> list[str]:
    """The patterns that a folded and respelled text could hold."""
    loops = is_cued("P-4", plain)
    return [name for name, ways in _WAYS.items() if (loops if ways is _LOOP else is_cued(name, plain))]


def is_cued(pattern: str, plain: str) -> bool:
    has = plain.__contains__
    return any(all(any(map(has, group)) for group in way) for way in _WORDS[pattern])
