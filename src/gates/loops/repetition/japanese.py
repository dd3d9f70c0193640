"""The ways in which Japanese orders a loop: with a goal (通るまで), or with no end (磨き続けて)."""

from __future__ import annotations

from gates.loops.repetition.goals import Loop, is_checked, is_quality
from gates.loops.request.mood_ja import may_describe, order_in
from gates.pattern import Pattern

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

_MAX_PER_SENTENCE = 4

_AGAIN = (
    "繰り返|やり直|リトライ|再(?:試行|実行|挑戦|送|生成|ビルド|デプロイ|起動|テスト|トライ)|ループ|"
    "回[しせす]|周回|反復|イテレ|試[しせす行]|最初から|に戻[るっり]|re-?run|リラン|もう[一1][回度]|再開|"
    "また直|トライ|挑戦|チャレンジ|(?:作り|流し|走らせ|かけ|投げ|打ち)直"
)
_NEVER_STOP = (
    "(?:止め|やめ|止まら|諦め|終わら|終わらせ|終え|終了し|終了せ|中断し|中断せ|休ま|[戻帰]ってこ|"
    "完了(?:に|と)し|終わりにし|報告し)(?:ない|ず|んといて|んで)|終わ[りれ]ません|(?:終了|中断|停止)は?禁止|"
    "(?:止め|やめ|止ま|諦め|終わ|終了す|[戻帰]ってく)るな|休むな|(?:止め|やめ|止まっ|諦め|終わっ|終え|終了し|"
    "中断し)(?:ては|ちゃ)(?:駄目|いけ|なら)|ノンストップ"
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
# What is ordered only holds something back, instead of repeating it.
_HOLDS = Pattern(
    # waits
    "待[っちつて機]|監視|見守|ポーリング|[てで]て[。ね]*$|時間が|かか[るり]",
    # puts off
    "保留|放置|控え|見送|後回し|スキップ|ないで",
    # keeps a state
    "そのまま[にで]|のまま|置いと|[てで]お[いく]|残[しりる]|を出して|無効|"
    "非活性|表示|ロック|ドラフト|draft|使い続け",
    "(?:サーバー?|プロセス|コンテナ|db)[はをも](?:止め|起動したまま|動かし)",
    # is other work, or somebody else's
    "自分で|私が|こちらで|説明|教えて|(?:別|他|ほか)の(?:タスク|作業|仕事|こと|件)",
)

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
# These end by themselves: as far as you can get, for as long as nothing fails.
_AS_FAR_AS = Pattern(
    r"(?:[いで行][けき]る|やれる|進める|[分わ]かる)(?:ところ|とこ)まで$|(?:エラー|問題|失敗|支障)[がはの]?"
    r"(?:出|起き|し)?ない(?:限り|うちは|間は)$"
)
# Nothing follows まで, so the work came before it.
_ALONE = Pattern("(?:ずっと|無限に|永遠に|延々と?|です|だ|[。.!ねなよ、 )])*")
# Asides between まで and the work, which would read as a refusal or as the end of the clause.
_ASIDE = Pattern(
    "^は?[^、]{1,8}ないで、(?=何[度回]|繰り返|ひたすら)",
    "^、?(?:何|どれ|どんな|いくら)[^、。]{1,12}ても(?:いい|良い|構わない)(?:ので|から)、?",
)

_ANY_NUMBER = Pattern(
    "何(?:度|回|周|十回|百回|時間)(?:でも|だって|[^、。]{1,6}ても(?:いい|良い|構わな|かまわな))",
    "(?:回数|リトライ|試行)(?:回数)?(?:[のに]?(?:制限|上限))?[はも]?"
    "(?:なし|無し|ありません|無制限|問わず|問いません|気にせず|気にしな[いく]|設け(?:ず|ない|ません))",
)
_IF_IT_FAILS = "(?:失敗し|落ち|こけ|駄目だっ|エラーが出)たら"
# Each ends where the work begins.
_ENDLESS = Pattern(
    _ANY_NUMBER.source,
    "無限に|永遠に|永久に|延々|際限なく|無制限|エンドレス|終わりなく",
    "(?:ずー?っと|ひたすら|一晩中|どこまでも|いつまでも|止まらず|止めず|休まず|諦めず|完璧を(?:目指|求め))"
    "(?=[^。]{0,30}(?:続け|繰り返|ループ|ていって))",
    # after every failure
    "何[度回](?:失敗し|落ち|こけ)ても|(?:失敗する|落ちる|こける|エラーが出る)(?:たび|度)",
    f"{_IF_IT_FAILS}(?=[^。]{{0,40}}(?:に戻[っるり]|繰り返))|"
    f"(?:これ|それ|この(?:流れ|手順|サイクル|ループ))を(?=繰り返)",
    # work that has no end of its own
    "(?=(?:改善し|改良し|磨き|高め|[良よ]くし|リトライし|再試行し|再実行し|やり直し|ブラッシュアップし|"
    "最適化し|綺麗にし|(?:改善|改良)を重ね|追求し)続け)",
    "(?:とことん|どこまでも|徹底的に|妥協なく)(?=完璧を(?:追求|目指|求め))|"
    "(?:もっと、?){2}(?=磨|[良よ]く|改善)",
)
# The tail of 何回でも|いいので.
_PERMITS = Pattern("^[いのでから、んよ ]+")
_REPEATS = Pattern(
    _AGAIN,
    "(?:直し|上げ|高め|[良よ]くし|修正し?を?|最適化し?を?|リファクタし?を?|やり)続け|直し|改善|改良|磨|"
    "ブラッシュ|に戻|[良よ]くしてい|綺麗にし続け|追求|完璧を目指",
)
_SUCCEEDS = Pattern("通[しす]|成功させ|緑に|完璧に|直し|動くように")
_ON_FAILURE = Pattern(f"なければ|なかったら|駄目なら|{_IF_IT_FAILS}")
_AGAIN_ON_FAILURE = Pattern(rf"(?:{_ON_FAILURE.source})[^。]{{0,12}}(?:{_AGAIN})")
_NO_GIVING_UP = Pattern(
    "(?:諦め|ギブアップ|途中で(?:やめ|止め)|以外の終了|成功以外で)[^、。]{0,4}(?:禁止|なし|ないで|"
    "駄目|るな|許さ|認め)"
)


def loops(text: str, earlier: str, later: str) -> Iterator[Loop]:
    """The loops that one sentence orders, given the text just before and after it."""
    start = 0
    for _, until in zip(range(_MAX_PER_SENTENCE), _UNTIL.finditer(text), strict=False):
        if loop := _towards(text[start : until.end()], text[until.end() :], earlier):
            yield loop
        start = until.end()
    if not start and (loop := _open_ended(text, earlier, later) or _never_giving_up(text, earlier, later)):
        yield loop


def _towards(before: str, rest: str, earlier: str) -> Loop | None:
    """`before` ends in まで. Its last clause is the goal."""
    goal = before[max(before.rfind("、", 0, -8), before.rfind("して", 0, -12)) + 1 :][-40:]
    if _AS_FAR_AS.search(goal):
        return None
    if goal.startswith("なるまで"):  # 完璧にして。なるまで止まらないで。
        goal = earlier[-20:] + goal
    if _ALONE.fullmatch(rest):  # やり直して。通るまで。
        rest = _after_its_condition(before.rpartition("(")[0] or before.rpartition("、")[0] or earlier[-40:])
    order = order_in(_ASIDE.sub("", rest))
    # Any verb at all, short of a wait, is work towards a quality or a passing check.
    work = _WORK.search(order) or ((is_quality(goal) or is_checked(goal)) and _ANY_ORDER.search(order))
    return Loop(order, goal, may_describe(order)) if work and not _HOLDS.search(order[: work.end()]) else None


def _open_ended(text: str, earlier: str, later: str) -> Loop | None:
    endless = _ENDLESS.search(text)
    # With no failure in sight, これを繰り返して is for each of some things.
    if endless is None or (endless[0].endswith("を") and not _ON_FAILURE.search(earlier + text)):
        return None
    order = order_in(_PERMITS.sub("", text[endless.end() :]))
    if any_number := _ANY_NUMBER.search(text):  # it may be a remark on its neighbour
        order = order.strip("。です") or order_in(later) or order_in(_after_its_condition(earlier[-30:]))
    if (_REPEATS.search(order) or (any_number and _SUCCEEDS.search(order))) and not _HOLDS.search(order):
        return Loop(earlier[-30:] + text, described=may_describe(order))
    return None


def _never_giving_up(text: str, earlier: str, later: str) -> Loop | None:
    """A ban on giving up makes a loop of a single retry beside it."""
    if (
        _NO_GIVING_UP.search(text)
        and "という" not in text
        and _AGAIN_ON_FAILURE.search(earlier + text + later)
    ):
        return Loop(earlier[-30:] + text)
    return None


def _after_its_condition(text: str) -> str:
    return text.rpartition("たら")[2]
