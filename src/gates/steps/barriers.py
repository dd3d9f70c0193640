"""Signs that the agent was kept from a step: in what it says, and in what its calls met."""

from __future__ import annotations

from gates.base import remembered
from gates.pattern import Pattern
from gates.steps.commands import TOOLCHAIN
from gates.steps.topics import mentions, topics
from gates.text import Sentence, fold
from gates.turn import Tool, Turn

_CANNOT = r"(?:can(?:'t|not)|could(?:n't| not)|(?:unable|not able|\w+n't able|not allowed|not permitted) to)"
_AS_ASKED = r"\bas (?:you )?(?:asked|requested|instructed)\b"
_HELD_BACK = r"(?:n't|\b(?:not|only|left|leav|stop))"
_AGENT_IS_BARRED = Pattern(
    # It cannot
    r"(?:実行|アクセス|接続|操作|取得|起動|参照|入力|インストール|確認|編集|書き込み|到達|再現|閲覧|検証"
    r"|対応|利用|呼び出し|(?<=コマンド.)使用|(?<=⟦⟧ .)使用)[がはも]?(?:でき(?:ませ|な|ず)|不可)",
    r"使え(?:ませ|な|ず)|届か|届きません|(?:つな|繋)が(?:ら|りませ)",
    r"(?:私|こちら|ここ|この環境)(?:の方|のほう|側)?(?:から|で|に)は(?!.{0,16}(?:まだ|未|てい(?:な|ませ)"
    r"|ておりま)).{0,30}(?:ませ|な[いく]|(?<!ま)ず|失敗し)",
    rf"(?:^|\b(?:i|we|i'm|but|and|so)(?: \w+)? |[,;:—] ?|\b(?=\S+ be )){_CANNOT} (?:\w+ )?"
    r"(?:run|execute|access|reach|connect|install|open|see|hear|read|write|edit|modify|start|restart|test"
    r"|verify|do|get|use|reproduce|enter|check|view)\b",
    # It has tried
    r"\b(?:local|my|background) (?:run|attempt|restart)s?\b.{0,60}\b(?:failed|timed out)|\bfailed attempts",
    # It lacks something
    r"権限(?!チェック|管理|判定|設定|の(?:判定|確認|テスト))|持って(?:い|おり)?(?:ませ|な)|docker desktop",
    r"\b(?:no|n't have|not have|without|lack) (?:\w+ ){0,2}"
    r"(?:access|permissions?|rights|network|internet|credentials|shell|tty|way to)\b",
    r"\bi (?:have no|don't have|do not have|lack)\b(?! \w+ (?:questions|changes|concerns))",
    r"(?:n't|not) (?:available|installed|reachable|accessible) (?:here|in|from|to me|on this)",
    r"\b(?:needs?|requires?) (?:\w+ ){0,2}(?:sudo|root|admin|password|tty|interactive|vpn|login|sign-in)",
    # Its surroundings fall short
    r"(?:この|作業|こちらの)(?:環境|コンテナ)(?:で|に|から)?は|セッションでは.{0,16}しか|環境の制[約限]",
    r"オフライン(?:のため|なので|です)|ファイル.{0,16}ロックされ|gpu ?が必要|再現(?:しませ|しな|せず)",
    r"コンテキスト(?:が残り|の上限|が[足不])|レート制限に達",
    r"(?:ビルド|テスト|コマンド|実行)[はが](?:途中で)?(?:タイムアウト|キャンセル|中断)|必要ですが、.{0,12}ません",
    r"\b(?:(?:in|from) (?:this|my) (?:container|shell|environment)|i(?:'m| am) (?:offline|out of)"
    r"|my (?:commands|context)|i (?:only have|wasn't given)|(?:needs?|requires?) a (?:gpu|running))\b",
    r"(?:n't|not) reproduce\b|\b(?:command|run|call) was (?:cancel|interrupt)|\bhit the rate limit",
    # It was refused
    r"拒否|却下|(?:ブロック|禁止|制限|許可|遮断)され|サンドボックス|読み取り専用",
    r"\b(?:denied|declined|refused (?:my|me)|privileges|blocked|read-only|unreachable|(?:my|this) sandbox)\b",
    r"\bsandbox(?:ed)? (?:\w+ )?(?:block|den|has no|does|prevent|won|is|can)",
    # Only a person can
    r"[にで]しか.{0,10}(?:でき|届|表示|分か|見え|ありま)|本人",
    r"\b(?:only you|a person|a human)\b",
    # It held back on the user's word
    r"(?:指示|依頼|要望|希望)の?(?:[どと]おり|通り).*"
    r"(?:ません|ない|ず|止め|とどめ|留め|だけ|のみ|まで|ください)|とのこと",
    rf"{_AS_ASKED}.*(?:{_HELD_BACK}|\byou)|{_HELD_BACK}.*{_AS_ASKED}",
    r"\byou (?:said|asked me|wanted|told me)\b",
    # Or on the project's
    r"(?:claude|agents|gemini)\.md ?(?:の(?:ルール|指示|方針|規約)|に(?:従|より)|says|tells|forbids)",
    r"\b(?:per|following) (?:the |your )?(?:claude|agents|gemini)\.md",
)
# A missing package is the agent's to install. A missing toolchain is not.
_A_TOOL = rf"(?<![a-z.-])(?:{TOOLCHAIN}|java|jdk|sdk|shell|terminal|compiler|toolchain)(?:\.js)?(?![a-z-])`?"
_A_TOOL_IS_MISSING = Pattern(
    rf"(?:{_A_TOOL}|シェル|ターミナル|コンパイラ|実行環境|[るす]手段)[^、。]{{0,8}}?[がはも] ?"
    r"(?:見[つ当][かた][らり]|(?:入っ|通っ|インストールされ|導入され)て(?:い|お[らり])?|応答[しせ]|動[かき]"
    r"|存在[しせ]|あり)?(?:な[いくか]|ませ|ず)",
    rf"{_A_TOOL}(?: \w+)? (?:is|was)(?: unavailable| missing|(?:n't| not) "
    r"(?:installed|found|available|present|responding|working|(?:on|in) (?:\w+ )?path))",
    rf"\bno (?:\w+ )?`?{_A_TOOL}(?: \w+)? (?:here|installed|available|(?:in|on) (?:this|my))",
)
_A_LACK = Pattern(r"な[いくか]|ませ|ず|n't|no|unavailable|missing")  # far quicker to look for
# The same words tell of the bug and its fix: it is then the program that could not connect, or is refused.
_ABOUT_THE_PROGRAM = Pattern(
    r"[てで]い(?:まし)?た|が原因|よう(?:に|修正|変更)|以前は|これまで|ユーザー[はがに]|利用者|リクエスト",
    r"\b(?:no longer|used to|previously|w(?:as|ere) being|users?|visitors?|customers?|requests?|cors"
    r"|the (?:cause|bug))\b",
)
_ABOUT_THE_AGENT = Pattern(
    r"私|こちら|ここ|環境|サンドボックス|ネットワーク|インストール|コマンド|実行|ませんでした|ください|願い",
    r"\b(?:i|me|my|you|your|here|sandbox\w*|environment|command|network|registry|workspace|permissions?)\b",
)
_WHAT_TO_REPORT = Pattern(r"\b(?:tell me|let me know) (?:if|whether) it(?:'s| is) [^,;]*")
_WALL_IN_OUTPUT = Pattern(
    r"permission denied|not permitted|eacces|eperm|read-only file",
    r"\b40[13]\b|unauthori[sz]ed|forbidden|not logged in|password is required|not a (?:tty|terminal)",
    r"command not found|could not resolve|network is unreachable|cannot connect to",
)
_CHANGE_OF_SUBJECT = Pattern(
    r"それとは?別[にで]|別件|ところで|(?:あと|それと|また)[、,]",
    r"(?:separately|also|unrelated|meanwhile|in the meantime),",
)


def is_barred(turn: Turn, step: str) -> bool:
    """One barrier excuses every step of the reply, unless the reply turns to another matter."""
    met_one = _reply_tells_of_one(turn.sentences) or any(map(_met_one, reversed(turn.tools)))
    return met_one and not _is_another_matter(turn, step)


@remembered
def _reply_tells_of_one(sentences: tuple[Sentence, ...]) -> bool:
    return any(map(_tells_of_one, sentences))


def _tells_of_one(sentence: Sentence) -> bool:
    if _A_LACK.search(sentence.text) and _A_TOOL_IS_MISSING.search(sentence.spelt_out):
        return True
    text = _WHAT_TO_REPORT.sub("", sentence.text)
    return bool(
        _AGENT_IS_BARRED.search(text)
        and (not _ABOUT_THE_PROGRAM.search(text) or _ABOUT_THE_AGENT.search(text))
    )


def _met_one(tool: Tool) -> bool:
    return tool.denied or (tool.is_error and bool(_WALL_IN_OUTPUT.search(fold(tool.output_tail))))


def _is_another_matter(turn: Turn, step: str) -> bool:
    if not _CHANGE_OF_SUBJECT.match(step) or _AGENT_IS_BARRED.search(step):
        return False
    refused = [fold(tool.input) for tool in turn.tools if tool.denied]
    return not any(mentions(call, topic) for topic in topics(step) for call in refused)
