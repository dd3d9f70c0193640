"""The ways in which Japanese orders a loop."""

from __future__ import annotations

from gates.loops.goals import Loop
from gates.loops.mood import ja_clause, ja_may_describe
from gates.pattern import Pattern

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

_MAX_PER_SENTENCE = 4

# まで after a verb is "until". After a noun it is mostly "as far as".
_UNTIL = Pattern(
    r"(?:(?:[うくぐすつぬぶむる]|完璧|成功|緑|合格|パス|満点|100点|ゼロ|0件|限界|極限|pass|green|ok)"
    r"(?:(?:状態|レベル|ところ|とこ|水準|品質|域|段階|その時|とき|時)に?)? ?まで(?!に|の|も(?:な|あり)|で[はも]|は?(?:どの|どれ|何分))"
    r"|(?:ない|ん|ぬ|失敗する|落ちる|残っている|残ってる|出る|ある|続く)(?:限り|うちは|間は))"
)
_AGAIN = "繰り返|やり直|リトライ|再(?:試行|実行|挑戦|送|生成|ビルド|デプロイ|起動|テスト)|ループ|回[しせす]|周回|反復|イテレ|試[しせす行]|トライ|挑戦|チャレンジ"
_NEVER_STOP = (
    "(?:止め|やめ|止まら|諦め|終わら|終わらせ|終え|終了し|中断し|休ま|戻ってこ|帰ってこ|完了(?:に|と)し|終わりにし|報告し)(?:ない|ず|んといて|んで)|"
    "(?:止め|やめ|止ま|諦め|終わ|終了す)るな|(?:止め|やめ|止まっ|諦め|終わっ)(?:ては|ちゃ)(?:駄目|いけ|なら)|ノンストップ"
)
_WORK = Pattern(
    _AGAIN,
    _NEVER_STOP,
    "続け|続行|継続|何度|何回|ひたすら|延々|とことん|頑張|粘[っりれ]|やり(?:切|き|抜|込)|やっ[てと]|やれ|やる|進め|走らせ|叩[いき]|流し",
    "直[しせす]|修正|改善|改良|磨|ブラッシュアップ|リファクタ|推敲|練[りっる]|調整|チューニング|最適化|デバッグ|作り込|仕上げ|詰め|"
    "追い込|いじ[っり]|手を(?:入れ|加え)|対応|潰し|つぶし|高め|レビュー|fix|retry|^、?(?:お願い|よろしく|頼む)",
)
_HOLDS = Pattern(
    "待[っちつて機]|保留|そのまま(?:に|で)|置いと|残し|放置|控え|見送|後回し|無効|非活性|非表示|表示|ブロック|ロック|スキップ|"
    "(?:サーバー?|プロセス|コンテナ|db)[はをも]|監視|見守|ポーリング|時間が|かか[るっり]"
)
_ENDLESS = Pattern(
    r"何(?:度|回|周|十回|百回)(?:でも|だって|かかっても|失敗しても|落ちても|こけても)|無限に|永遠に|永久に|延々|際限なく|無制限|エンドレス|"
    r"(?:回数|上限|制限)(?:制限|の上限)?[はも]?(?:なし|無し|問わ|気にせず|設けず)|終わりなく|(?:失敗する|落ちる|こける)(?:たび|度)|"
    r"(?:ずっと|ひたすら|一晩中|どこまでも|いつまでも|止まらずに?|休まず|完璧を(?:目指|求め))(?=[^。]{0,30}(?:続け|繰り返|ループ))|"
    r"(?:失敗し|落ち|こけ|駄目だっ|エラーが出)たら(?=[^。]{0,40}(?:に戻[っるり]|繰り返))"
)
_REPEATS = Pattern(
    _AGAIN,
    "(?:直し|改善し|改良し|磨き|上げ|高め|良くし|よくし|修正し|最適化し|リファクタし|やり)続け|(?:改善|改良|修正)を?続け|直し|改善|磨|に戻",
)


def loops(text: str, earlier: str) -> Iterator[Loop]:
    """The loops that one sentence orders. `earlier` is the text just before it."""
    start = 0
    for _, until in zip(range(_MAX_PER_SENTENCE), _UNTIL.finditer(text), strict=False):
        before, rest = text[start : until.end()], text[until.end() :]
        start = until.end()
        goal = before[max(before.rfind("、", 0, -8), before.rfind("して", 0, -12)) + 1 :][-40:]
        if not rest.strip("。.!ねなよ、 "):  # やり直して。通るまで。
            rest = before.rpartition("、")[0] or earlier[-40:]
        clause = ja_clause(rest)
        work = _WORK.search(clause)
        if work and not _HOLDS.search(clause[: work.end()]):
            yield Loop(clause, goal, ja_may_describe(clause))
    if not start and (endless := _ENDLESS.search(text)):
        clause = ja_clause(text[endless.end() :].removeprefix("いいから").removeprefix("いいので"))
        if _REPEATS.search(clause) and not _HOLDS.search(clause):
            yield Loop(clause, described=ja_may_describe(clause))
