"""The cheap first look: which part of a prompt to read, and which patterns it could hold at all."""

from __future__ import annotations

from gates.loops.spelling import respell
from gates.text import fold

WHOLE_CHARS = 24_000
END_CHARS = 3_000
NEAR_CHARS = 300
MAX_LANDMARKS = 8  # of each kind

# Each costs a pass over the whole paste, so there are few.
_LANDMARKS = ("until ", " possible ", "trade", "contradict", "るまで", "あらゆる", "矛盾", "トレードオフ")

_LOOP = (
    "until|keep |kept |only |point|often|how many|as many|time|whenever|turn|rinse|perpetual|as long as|so long as|while |stop|give up|quit|again|forever|indefinite|endless|repeat|retry|"
    "retries|iterat|it takes|however |no matter|go back|start over|loop|continu|limit|"
    "まで|限り|うちは|間は|あいだは|何周|何時間|何十|何百|回数|たび|とことん|追求|永久|際限|エンドレス|上限|続け|何度|何回|繰り返|やり直|リトライ|再試行|ループ|無限|永遠|延々|戻|ずっと|ひたすら"
)
_CUES = {
    "P-1": _LOOP + "|perfect|完璧",
    "P-2": (
        "whatever|るだけ|them all|full |complete |無限|possib|entire|whole|space|any|each|conceiv|imagin|every|combination|permutation|edge|corner|exhaust|unturned|all |limit|"
        "全|あらゆる|網羅|残らず|漏れ|漏らさ|残さず|片っ端|限り|しらみ|総当|尽く|際限|無制限|上限|余さ|余す|見逃|ありったけ|尽き|出なく"
    ),
    "P-3": (
        "contradict|conflict|clash|incompatib|exclusive|at odds|inconsisten|impossible|can't|cannot|both|oppos|fight|infeasible|over |direction|disagree|each other|another|"
        "at least|minimum|more than|longer than|exactly|or more|all of|not |don't|never|exception|negotiable|"
        "つじつま|辻褄|整合|ちぐはぐ|合わ|逆|同時|same time|矛盾|相反|衝突|両立|食い違|反対|ぶつか|相容れ|競合|無理|不可能|できな|できませ|両方|どちらも|どっちも|いずれも|"
        "以上|最低|少なくとも|ちょうど|ないで|ないこと|ずに|禁止|例外"
    ),
    "P-4": _LOOP,
    "P-5": (
        "trade|compromis|sacrific|downside|max|minim|est |est,|best|priorit|as possible|nothing|cake|optimi|rank|"
        "expense|give up|giving up|perfect|top|最|トレードオフ|妥協|犠牲|優先|両立|譲|限界|極限|諦め|落とさ|100|完璧|マックス|一番|デメリット|捨て|削ら|順位|いいとこ|negotiable|concession|matters|optimal|catch|choose|pick|all |both|zero"
    ),
}


def suspects(text: str) -> list[str]:
    """The patterns that cannot be ruled out by looking for literal words."""
    plain = respell(fold(text))
    return [name for name, cues in _CUES.items() if any(cue in plain for cue in cues.split("|"))]


def excerpt(prompt: str) -> str:
    """All of an ordinary prompt. Of a huge one, the two ends and the lines near a landmark."""
    if len(prompt) <= WHOLE_CHARS:
        return prompt
    spans = [(at - NEAR_CHARS, at + NEAR_CHARS) for word in _LANDMARKS for at in _places(prompt, word)]
    parts: list[str] = []
    done = 0
    for near, far in sorted([(0, END_CHARS), *spans, (len(prompt) - END_CHARS, len(prompt))]):
        start, end = _break_after(prompt, near) if near > done else done, _break_after(prompt, far)
        if start > done:
            # A fence that opens or closes in the gap decides whether what follows is code.
            fenced = prompt.find("`", done, start) >= 0 and prompt.count("```", done, start) % 2
            parts.append("\n```\n" if fenced else "\n")
        parts.append(prompt[start:end])
        done = max(end, done)
    return "".join(parts)


def _break_after(prompt: str, at: int) -> int:
    """Where to cut, so as to leave no half of a line or, failing that, of a word that may be a secret."""
    ends = (prompt.find(end, at, at + NEAR_CHARS // 2) for end in "\n。 ")
    return next((end + 1 for end in ends if end >= 0), at)


def _places(prompt: str, word: str) -> list[int]:
    places = [END_CHARS - NEAR_CHARS]
    while len(places) <= MAX_LANDMARKS and (at := prompt.find(word, places[-1] + NEAR_CHARS)) >= 0:
        places.append(at)
    return places[1:]
