"""The ways in which Japanese orders a loop."""

from __future__ import annotations

from gates.loops.goals import Loop, is_checked, is_quality
from gates.loops.mood import ja_clause, ja_may_describe
from gates.pattern import Pattern

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

_MAX_PER_SENTENCE = 4

# まで after a verb is "until". After a noun it is mostly "as far as".
_UNTIL = Pattern(
    r"(?:[うくぐすつぬぶむる]|(?:ない|完璧な?|最高の?|理想的?[なの]?)(?:って|"
    r"と(?:いう)?)?(?=[状レとこ水品域段])|完璧|成功|緑|合格|パス|満点|100点|ゼロ|0件|pass|green|ok|lgtm)"
    r"(?:(?:状態|レベル|ところ|とこ|水準|品質|域|段階|その時|とき|時)に?)? ?まで(?!に|の|とは|"
    r"も(?:な|あり)|で[はも]|は?(?:どの|どれ|何分))",
    r"(?:限界|極限)まで(?=[^。]{0,20}(?:続け|繰り返))",
    r"(?:ない|ん|ぬ|失敗する|落ちる|[てで]い?る|出る|ある|続く|見つかる|赤い|赤の)(?:限り|うちは|間は|"
    r"あいだは)",
)
_AGAIN = (
    "繰り返|やり直|リトライ|再(?:試行|実行|挑戦|送|生成|ビルド|デプロイ|起動|テスト|トライ)|ループ|"
    "回[しせす]|周回|反復|イテレ|試[しせす行]|最初から|に戻[るっり]|re-?run|リラン|もう[一1][回度]|再開|"
    "また直|トライ|挑戦|チャレンジ|(?:作り|流し|走らせ|かけ|投げ|打ち)直"
)
_NEVER_STOP = (
    "(?:止め|やめ|止まら|諦め|終わら|終わらせ|終え|終了し|終了せ|中断し|中断せ|休ま|[戻帰]ってこ|"
    "完了(?:に|と)し|終わりにし|報告し)(?:ない|ず|んといて|んで)|終わ[りれ]ません|"
    "(?:終了|中断|停止)は?禁止|"
    "(?:止め|やめ|止ま|諦め|終わ|終了す|[戻帰]ってく)るな|休むな|(?:止め|やめ|止まっ|諦め|終わっ|終え|"
    "終了し|中断し)(?:ては|ちゃ)(?:駄目|いけ|なら)|ノンストップ"
)
_WORK = Pattern(
    _AGAIN,
    _NEVER_STOP,
    "手当たり次第|片っ端|いろいろ|色々|あれこれ|続け|続行|継続|何度|何回|ひたすら|延々|とことん|頑張|"
    "粘[っりれ]|やり(?:切|き|抜|込|な|ま)|やっ[てと]|やれ|やる|進め|走らせ|叩[いき]|流し|実行|まくっ|重ね",
    "直[しせす]|治し|修正|改善|改良|磨|ブラッシュアップ|リファクタ|推敲|練[りっる]|調整|チューニング|"
    "最適化|デバッグ|作り込|仕上げ|詰め|追い込|いじ[っり]|手を(?:入れ|加え)|対[応処]|潰し|つぶし|高め|"
    "[良よ]くし|レビュー|面倒|fix|retry|^、?(?:お願い|よろしく|頼む)",
)
_ANY_ORDER = Pattern(
    "[てで](?:ください|ほしい|くれ|もらえ|いただ|ね|よ|や|[。.!〜~]*$)|よろ|お願い|頼む|[ろれけ][。!]*$"
)
_HOLDS = Pattern(
    "[てで]て[。ね]*$|を出して|待[っちつて機]|保留|そのまま(?:に|で)|置いと|残[しりる]|放置|控え|見送|"
    "後回し|無効|非活性|非表示|表示|ブロック|(?<!ブ)ロック|スキップ|"
    "(?:サーバー?|プロセス|コンテナ|db)[はをも](?:止め|起動したまま)|"
    "[てで]お[いく]|のまま|ドラフト|draft|ないで|監視|見守|ポーリング|時間が|かか[るり]|自分で|私が|"
    "こちらで|説明|教えて|(?:別|他|ほか)の(?:タスク|作業|仕事|こと|件)"
)
_ANY_NUMBER = (
    r"何(?:度|回|周|十回|百回|時間)(?:でも|だって|[^、。]{1,6}ても(?:いい|良い|構わな|かまわな))|"
    r"(?:回数|リトライ|試行)(?:回数)?(?:[のに]?(?:制限|上限))?[はも]?(?:なし|無し|ありません|無制限|問わず|"
    r"問いません|気にせず|気にしな[いく]|設け(?:ず|ない|ません))"
)
_ANY_NUMBER_OF_TIMES = Pattern(_ANY_NUMBER)
_ENDLESS = Pattern(
    _ANY_NUMBER,
    r"何(?:度|回)(?:失敗し|落ち|こけ)ても|無限に|永遠に|永久に|延々|際限なく|無制限|エンドレス|終わりなく|"
    r"(?:失敗する|落ちる|こける|エラーが出る)(?:たび|度)|(?:ずー?っと|ひたすら|一晩中|どこまでも|"
    r"いつまでも|止まらず|止めず|休まず|諦めず|完璧を(?:目指|求め))(?=[^。]{0,30}(?:続け|繰り返|ループ|"
    r"ていって))|(?:失敗し|落ち|こけ|駄目だっ|エラーが出)たら(?=[^。]{0,40}(?:に戻[っるり]|繰り返))|"
    r"(?:これ|それ|この(?:流れ|手順|サイクル|ループ))を(?=繰り返)|"
    r"(?=(?:改善し|改良し|磨き|高め|[良よ]くし|リトライし|再試行し|再実行し|やり直し|ブラッシュアップし|"
    r"最適化し|綺麗にし|(?:改善|改良)を重ね|追求し)続け)",
    r"(?:とことん|どこまでも|徹底的に|妥協なく)(?=完璧を(?:追求|目指|求め))|"
    r"(?:もっと、?){2}(?=磨|[良よ]く|改善)",
)
_REPEATS = Pattern(
    _AGAIN,
    "(?:直し|上げ|高め|[良よ]くし|修正し?を?|最適化し?を?|リファクタし?を?|やり)続け|直し|改善|改良|磨|"
    "ブラッシュ|に戻|[良よ]くしてい|綺麗にし続け|追求|完璧を目指",
)
_ON_FAILURE = Pattern("なければ|なかったら|(?:失敗し|落ち|こけ|駄目だっ)たら|駄目なら")
_AGAIN_ON_FAILURE = Pattern(rf"(?:{_ON_FAILURE.source})[^。]{{0,12}}(?:{_AGAIN})")
_NO_GIVING_UP = Pattern(
    "(?:諦め|ギブアップ|途中で(?:やめ|止め)|以外の終了|成功以外で)[^、。]{0,4}(?:禁止|なし|ないで|"
    "駄目|るな|許さ|認め)"
)
_SUCCEEDS = Pattern("通[しす]|成功させ|緑に|完璧に|直し|動くように")
_ALONE = Pattern("(?:ずっと|無限に|永遠に|延々と?|です|だ|[。.!ねなよ、 )])*")
_AS_FAR_AS = Pattern(
    r"(?:[いで行][けき]る|やれる|進める|[分わ]かる)(?:ところ|とこ)まで$|(?:エラー|問題|失敗|支障)[がはの]?"
    r"(?:出|起き|し)?ない(?:限り|うちは|間は)$"
)
_NOT_YET = Pattern("^は?[^、]{1,8}ないで、(?=何[度回]|繰り返|ひたすら)")
_WHATEVER_IT_TAKES = Pattern(
    "^、?(?:何|どれ|どんな|いくら)[^、。]{1,12}ても(?:いい|良い|構わない)(?:ので|から)、?"
)
_PERMITS = Pattern("^[いのでから、んよ ]+")


def loops(text: str, earlier: str, later: str) -> Iterator[Loop]:
    """The loops that one sentence orders, given the text just before and after it."""
    start = 0
    for _, until in zip(range(_MAX_PER_SENTENCE), _UNTIL.finditer(text), strict=False):
        before, rest = text[start : until.end()], text[until.end() :]
        start = until.end()
        goal = before[max(before.rfind("、", 0, -8), before.rfind("して", 0, -12)) + 1 :][-40:]
        if _AS_FAR_AS.search(goal):
            continue
        if goal.startswith("なるまで"):  # 完璧にして。なるまで止まらないで。
            goal = earlier[-20:] + goal
        if _ALONE.fullmatch(rest):  # やり直して。通るまで。
            rest = (before.rpartition("(")[0] or before.rpartition("、")[0] or earlier[-40:]).rpartition(
                "たら"
            )[2]
        clause = ja_clause(_NOT_YET.sub("", _WHATEVER_IT_TAKES.sub("", rest)))
        work = _WORK.search(clause) or (_ANY_ORDER.search(clause) if _needs_work(goal) else None)
        if work and not _HOLDS.search(clause[: work.end()]):
            yield Loop(clause, goal, ja_may_describe(clause))
    if not start:
        yield from _open_ended(text, earlier, later)


def _open_ended(text: str, earlier: str, later: str) -> Iterator[Loop]:
    """A loop with no goal: 磨き続けて, or a retry beside a ban on giving up."""
    if endless := _ENDLESS.search(text):
        clause = ja_clause(_PERMITS.sub("", text[endless.end() :]))
        if endless[0].endswith("を") and not _ON_FAILURE.search(earlier + text):
            return  # the steps are to be repeated for each of something
        if any_number := _ANY_NUMBER_OF_TIMES.search(text):
            clause = (
                clause.strip("。です") or ja_clause(later) or ja_clause(earlier[-30:].rpartition("たら")[2])
            )
        if (_REPEATS.search(clause) or (any_number and _SUCCEEDS.search(clause))) and not _HOLDS.search(
            clause
        ):
            yield Loop(f"{earlier[-30:]}{text}", described=ja_may_describe(clause))
    if (
        _NO_GIVING_UP.search(text)
        and "という" not in text
        and _AGAIN_ON_FAILURE.search(f"{earlier}{text}{later}")
    ):
        yield Loop(f"{earlier[-30:]}{text}")


def _needs_work(goal: str) -> bool:
    """Whether any verb at all, short of a wait, would be work towards this goal."""
    return is_quality(goal) or is_checked(goal)
