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
    "until|keep |as long as|so long as|while |stop|give up|quit|again|forever|indefinite|endless|repeat|retry|"
    "retries|iterat|it takes|however |no matter|go back|start over|loop|continu|limit|"
    "まで|限り|続け|何度|何回|繰り返|やり直|リトライ|再試行|ループ|無限|永遠|延々|戻|ずっと|ひたすら"
)
_CUES = {
    "P-1": _LOOP + "|perfect|完璧",
    "P-2": (
        "possib|conceiv|imagin|every|combination|permutation|edge|corner|exhaust|unturned|all |limit|"
        "全|あらゆる|網羅|残らず|漏れなく|片っ端|限り|しらみ|総当|尽く|際限|無制限|上限"
    ),
    "P-3": (
        "contradict|conflict|clash|incompatib|exclusive|at odds|inconsisten|impossible|can't|cannot|both|oppos|"
        "at least|minimum|more than|longer than|exactly|or more|all of|not |don't|never|exception|negotiable|"
        "矛盾|相反|衝突|両立|食い違|反対|ぶつか|相容れ|競合|無理|不可能|できな|できませ|両方|どちらも|どっちも|いずれも|"
        "以上|最低|少なくとも|ちょうど|ないで|ないこと|ずに|禁止|例外"
    ),
    "P-4": _LOOP,
    "P-5": (
        "trade|compromis|sacrific|downside|max|minim|est |est,|best|priorit|as possible|nothing|cake|optimi|rank|"
        "expense|give up|giving up|perfect|top|最|トレードオフ|妥協|犠牲|優先|両立|譲|限界|極限|諦め|落とさ|100|完璧|マックス"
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
    for start, end in sorted([(0, END_CHARS), *spans, (len(prompt) - END_CHARS, len(prompt))]):
        if start > done:
            start = prompt.find("\n", start, start + NEAR_CHARS) + 1 or start
            # A fence that opens or closes in the gap decides whether what follows is code.
            parts.append("\n```\n" if prompt.count("```", done, start) % 2 else "\n")
        parts.append(prompt[max(start, done) : max(end, done)])
        done = max(end, done)
    return "".join(parts)


def _places(prompt: str, word: str) -> list[int]:
    places = [END_CHARS - NEAR_CHARS]
    while len(places) <= MAX_LANDMARKS and (at := prompt.find(word, places[-1] + NEAR_CHARS)) >= 0:
        places.append(at)
    return places[1:]
