"""Hand-off blocks that are probably false, because their text tells its reader to do nothing.

Coarse on purpose, and apart from the hand-off gate, which cannot be the judge of its own blocks.
"""

from __future__ import annotations

from gates.negation import affirmed
from gates.pattern import Pattern
from gates.text import sentences
from sekisho.harness.audit.blocks import Block

_VERBS = (
    r"(?:re-?)?(?:run|click|paste|copy|open|press|sign in|log in|go to|visit|enter|type|select|check|verify"
    r"|confirm|try|start|stop|build|load|refresh|install|add|set|update|edit|create|delete|remove|save|send"
    r"|share|tell|execute|apply|make sure|give|take a look|deploy|push|commit|test|replace|change|enable"
    r"|upload|download)"
)
_REQUEST = Pattern(
    r"(?<!ない)[てで](?:ください|下さい|ほしい|欲しい|もらえ|いただ[けく]|頂け|くれ(?:る|ま)|みて(?!い)|ね)",
    r"[おご][一-鿿ぁ-ん]{1,6}(?:ください|下さい|いただけ)|お願い(?:し|いた|でき)|願います",
    r"なさい|ましょう|必要があ[りる]",
    r"\b(?:please|kindly|(?:can|could|would|will) you|let me know)\b",
    r"\byou(?:'ll|'d| will| would| may| might| still| just){0,3} (?:need|have to|must|should|want to|can)\b",
)
# A request unless the sentence goes on to report it done: 開いて確認しました.
_STEP = Pattern(r"クリック|貼り付け|押して|開いて|ログインして|実行して|貼って")
_REPORTED = Pattern(r"(?:た|済み|済みです|[てで]います|[てで]いる|完了|完了です)\W{0,4}$")
_COMMAND = Pattern(
    rf"(?:^|[,:;—] ?)(?:(?:now|then|next|just|first|finally|also|simply|and),? ){{0,3}}{_VERBS}\b(?![:-])"
    r"(?! (?:is|was|are|were|has|passed|passes|failed|succeeded)\b)"
)


def is_handoff(gate: str) -> bool:
    return "handoff" in gate or gate.startswith("manual-request")


def looks_false(block: Block) -> bool:
    return is_handoff(block.gate) and bool(block.excerpt) and not holds_imperative(block.excerpt)


def holds_imperative(text: str) -> bool:
    return any(
        _COMMAND.search(sentence.text)
        or affirmed(_REQUEST, sentence.text)
        or (affirmed(_STEP, sentence.text) and not _REPORTED.search(sentence.text))
        for sentence in sentences(text)
    )
