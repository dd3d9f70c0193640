"""Takes logs, stack traces and quoted messages out of a prompt, when they were pasted without a fence."""

from __future__ import annotations

from gates.pattern import Pattern

_MACHINE_LINE = Pattern(
    r"[ \t]{0,40}(?:"
    # a time, a level or a tag
    r"\[?(?:\d{4}[-/]\d\d[-/]\d\d[T ]\d|\d\d:\d\d:\d\d|[A-Z][a-z]{2} [ \d]\d \d\d:)|"
    r"\[?(?:TRACE|DEBUG|INFO|NOTICE|WARN(?:ING)?|ERROR|ERR|FATAL|CRITICAL|FAIL(?:ED)?|PASS(?:ED)?)[\]: ]|"
    r"\[(?:trace|debug|info|warn(?:ing)?|error|fatal|[\w.]{1,20}[-:/][\w.:-]{1,20})\]|"
    # key=value pairs
    r"\[[\w.-]{1,20}\] [^=]{0,200}\w=\S|\w{1,20}=\S{1,80} \w{1,20}=|"
    # an error, or a frame of its trace
    r"(?:warning|error|fatal|npm \w+)[:!\[]|[\w.]{0,60}(?:Error|Exception|Warning):|"
    r"(?:エラー|警告|致命的|例外)[:：] ?\S|at [\w.<>$]{1,99} ?\(|File \"|[\w./\\-]{1,200}\.\w{1,4}:\d+:|E  |"
    # code, a command, a diff, a numbered listing or a chat
    r"//|/\*|\$ |[{}]|@@|\d{1,6}(?:→|\t| \|)|(?:User|Assistant|Human|AI): "
    r")"
)
# Only under a machine's line are these the machine's too.
_CONTINUES_A_MESSAGE = Pattern(
    r"[ \t=]{0,40}(?:(?:help|note|hint|info|Caused by|ヒント): |--> |\| )", r" {2,40}[A-Za-z]"
)
_INTRODUCES_A_PASTE = Pattern(
    r"(?i:\b(?:says?|said|wrote|writes|reads|replied|sent(?: me)?(?: this)?|logs?|output|message|e-?mail|"
    r"prints?|got this))[:：]$",
    r"(?:ログ|出力|メッセージ|メール|コメント|原文|引用|文面|例文)(?:です|はこちら|は以下)?[:：]$",
    r"(?:出[てまたる]|書いてあ|書かれ|言われ|表示され|届[いき])[ぁ-ん]{0,6}[:：]$",
)


def without_pastes(prompt: str) -> str:
    """A paste that "the log says:" introduces runs to the next blank, quoted or machine-made line."""
    kept: list[str] = []
    introduced = inside = by_machine = False
    for line in prompt.splitlines():
        text = line.strip()
        by_machine = bool(_MACHINE_LINE.match(line) or (by_machine and _CONTINUES_A_MESSAGE.match(line)))
        if by_machine or text.startswith((">", "```", "~~~")) or (inside and not text):
            introduced = inside = False
        elif introduced and text:
            inside = True
        elif text.endswith((":", "：")):
            introduced = bool(_INTRODUCES_A_PASTE.search(text[-40:]))
        kept.append("" if by_machine or inside else line)
    return "\n".join(kept)
