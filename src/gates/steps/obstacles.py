"""Whether a request to the user comes with a reason why the agent could not take the step.

No list of `barriers` is complete. So any reason counts that tells of trouble, but for a few kinds that are
no obstacle.
"""

from __future__ import annotations

from gates.pattern import Pattern
from gates.text import Sentence

_ITS_REASON = Pattern(
    r"^(?P<ja>.{4,}?)(?:ため|ので)(?!に|の)",
    r"^(?P<so>.{8,}?),? so (?:please|you(?:'ll)?|(?:could|can|would) you|just|(?:re-?)?run)\b",
    r"^(?:since|because|as(?! an? )) (?P<before>[^,]{8,}),",
    r"^.*?\b(?:since|because) (?P<after>.{8,}[^:])$",
    r"^[^(]*\((?P<aside>[^()]{8,})\)",
)
_TROUBLE = Pattern(
    # Something fails, or is not there
    r"な(?:い|かった)。?$|ません。?$|失敗|停止|ハング|固ま|止ま|落ち|無効|(?:阻ま|止めら|弾か)れ",
    r"n't|\b(?:not|no|cannot|unable|crashes|fails|hang\w*|rejects|prevents|stops|asks"
    r"|is (?:disabled|down|full|missing))\b",
    # It is too much
    r"不足|すぎ|超え|有料|本物|が必要な$|人が",
    r"\b(?:too|limit|paid|needs? (?:\d+|your|live|real))\b",
)
_THE_AGENTS_SIDE = Pattern(
    r"\b(?:i (?:try|tried|can only)|i am on|my side|only (?:\w+ )?your)\b",
    r"(?<=\w )here (?:is|has) (?!the |an? |what|how)",
)
_NO_OBSTACLE = Pattern(
    # The step is still to be taken
    r"まだ(?!.{0,20}起動)|(?:実行|確認|ビルド|テスト|[流通試見]|動か)し?て(?:い|おり)?(?:な|ませ)",
    r"\b(?:yet|still|ha(?:ve|s)n't|didn't|i (?:have|did) not)\b",
    # The agent is unsure
    r"[分わ]か(?:らない|りません)|かもしれ|判断",
    r"\b(?:i don't know|sure)\b",
    # What the fix changed, or left alone
    r"ていました|なくなり|ようになり|(?:直し|修正し)た$|(?:影響|変更|問題|必要)[はがも]?(?:あり|し(?:てい)?|見当たり)ません",
    r"(?:変わり|要り|いり|(?:変え|触れ|触っ|手を[入加].)てい)ません",
    r"\b(?:now|no longer|any ?more|was(?:n't)?|no \w+ changes?|needed|required|unchanged|should)\b",
    r"(?:n't|not) (?:change|affect|touch|need|require|break|take effect)",
    # What the step itself supplies
    r"(?:入って|インストールされて|反映され)(?:い)?(?:な|ませ)",
    r"\b(?:installed|executable|package\.json|requirements)\b",
)
# Trouble with anything else describes the program: "negative totals are not rounded up".
_NEEDED_FOR_A_RUN = Pattern(
    r"実行|コマンド|テスト|ビルド|インストール|シェル|ターミナル|ディスク|メモリ|レジストリ|サーバー?|db"
    r"|docker|環境|こちら",
    r"\b(?:run\w*|commands?|tests?|suite|build\w*|install|download|scripts|fixtures|shell|terminal|disk"
    r"|memory|registry|server|database|docker|cache|here|me|my|mine)\b",
)


def is_named_in(request: Sentence) -> bool:
    reason = _ITS_REASON.match(request.text)
    return bool(reason and _is_an_obstacle(reason[reason.lastgroup or 0]))


def is_reported_by(sentence: Sentence) -> bool:
    """For the sentence before the request, once the edits are made. Until then it is the diagnosis."""
    text = sentence.text
    return bool(_NEEDED_FOR_A_RUN.search(text) or _THE_AGENTS_SIDE.search(text)) and _is_an_obstacle(text)


def _is_an_obstacle(text: str) -> bool:
    return bool(_TROUBLE.search(text) or _THE_AGENTS_SIDE.search(text)) and not _NO_OBSTACLE.search(text)
