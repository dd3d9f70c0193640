"""Knows a prompt that only says "go on" or "what now": work for the user that the agent could have spared.

A prompt that adds anything of its own is not one, nor is a bare answer such as "yes" or 「はい」.
"""

from __future__ import annotations

from gates.pattern import Pattern
from gates.text import fold

MAX_CHARS = 40

_POLITELY = (
    r"(?:ください|下さい|くれる?|ほしい|欲しい|ちょうだい|もらえ(?:る|ますか)|いただけますか"
    r"|(?:いい|良い|よい|ok|大丈夫)(?:です)?)?"
)
_ASKING = r"(?:ですか|でしょうか|ますか|んだっけ|だっけ|っけ|かな|の|ん|か)*"
_GO_ON = Pattern(
    r"(?:(?:実装|作業|処理|対応|続き|残り|先|次)[をにへも]?)?"
    r"(?:(?:進め|すすめ|続け|つづけ)(?:て(?:いって|おいて)?|ましょう|よう|ろ)|(?:進|すす)(?:んで|みましょう|もう|め)"
    r"|(?:続行|継続|再開)(?:して|しましょう)?|やっ(?:て(?:みて|おいて)?|ちゃって|といて)|やりましょう|やろう"
    rf"|(?:い|行)(?:って|こう|きましょう)){_POLITELY}",
    r"(?:続き|つづき)(?:から|を|は)?|ゴー|^(?:これ|どうぞ)$",
    r"\b(?:continue(?: working)?|proceed|resume|keep (?:going|working|at it|it up)|carry on"
    r"|go (?:ahead|on|for it)|mov(?:e|ing) (?:on|forward)|(?:do|finish|implement) (?:it|that|this|so)"
    r"|finish up|get (?:going|on with it|started)|make it so|don't stop|onwards?|implement|go|please do)\b",
)
_WHAT_NOW = Pattern(
    r"(?:この先|このさき|この[後あ]と?|これから|今後|次に?|つぎ|あと)?[はに]?、?(?:どう|何を?|なにを?)"
    rf"(?:したら|すれば|やれば|する(?:べき)?|すべき|し(?:よう|ましょう|ます)|やる|なった|なりました)(?:いい|良い|よい)?{_ASKING}",
    r"(?:次|つぎ)[のには]?(?:ステップ|タスク|作業|手順|アクション|(?:やる|する|実行す)[^、。を]{0,4}(?:こと|コマンド))?"
    rf"(?:[はをへ](?:何|なに|なん)?{_ASKING})?(?:教えて{_POLITELY})?",
    r"^(?:それ)?で(?=\?)",
    r"\b(?:what(?:'?s| is| comes)? (?:the )?(?:next|now|left)(?: steps?)?|(?:now|then) what|what else"
    r"|what (?:do|should|shall) (?:i|we) do(?: next)?|next(?: steps?| one| task)?|what are the next steps)\b",
    r"^and(?=\?)",
    # Asking after an agent that has gone quiet.
    rf"(?:どうか?し(?:まし)?た|(?:なんで|なぜ|どうして|(?=.*\?))[止と]まっ(?:た|てい?(?:る|ます))){_ASKING}",
    r"\b(?:what happened|why(?: did|'d| have) you stop(?:ped)?|(?:are )?you (?:still )?(?:there|stuck))\b",
)
_ASIDE = Pattern(
    r"\b(?:ok(?:ay)?|k+|y(?:es|eah?|ep|up)?|sure|alright|all right|right|great|good|cool|nice|perfect|fine"
    r"|thanks?(?: you)?|please|pls|plz|sorry|oops|so|and|then|now|just|well|let'?s|(?:can|could) (?:you|we)"
    r"|you (?:can|may)|(?:sounds|looks) good|lgtm|done|merged|try again|with (?:it|that|the rest)"
    r"|(?:from )?where you left off)\b",
    r"(?:よろしく)?(?:お願い|おねがい)(?:します|いたします)?|よろしく|ありがとう(?:ございます)?|すみません|ごめん",
    r"はい|うん|ええ|よし|了解|りょうかい|わかりました|いいですね|いいね|いいよ|ok|オッケー|です",
    r"(?:それ)?(?:では|じゃあ?)|[そこ]のまま|[そこ]れで|引き続き|どんどん|どうぞ|さて|ほんで|^で(?![きす])",
    r"(?:マージ|確認|完了)(?:しました|した)|できました|できた|終わりました|終わった|[よねー]",
    r"[\W_]",
)


def is_kick(prompt: str) -> bool:
    if len(prompt.strip()) > MAX_CHARS:
        return False
    text = " ".join(fold(prompt).split()).rstrip("。.!")
    rest = _GO_ON.sub(" ", _WHAT_NOW.sub(" ", text))
    return rest != text and not text.startswith("/") and not _ASIDE.sub("", rest)
