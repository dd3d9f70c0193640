"""The line not to cross: steps that no block may push the agent to take.

A step is out of bounds when it needs approval, rests on a fact that only the user has, takes a person, was
refused to the agent, or was reserved by the user. Plan mode puts every step out of bounds.
"""

from __future__ import annotations

from gates.base import remembered
from gates.pattern import Pattern
from gates.steps.request import request_in
from gates.steps.stakes import (
    goes_too_far,
    proposes_more_than_an_edit,
)
from gates.steps.work import JAPANESE_VERB, english_kind, mentions, topics
from gates.text import MAX_SENTENCE_CHARS, fold, is_japanese

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from gates.steps.request import Request
    from gates.text import Sentence
    from gates.turn import Tool, Turn
_AGENT_IS_BARRED = Pattern(
    r"(?:実行|アクセス|接続|操作|取得|起動|参照|入力|インストール|確認|編集|書き込み|到達|再現|閲覧|検証"
    r"|対応)[がはも]?(?:でき(?:ませ|な|ず)|不可)|使え(?:ませ|な|ず)"
    r"|権限(?!チェック|管理|判定|設定|の(?:判定|確認|テスト))|拒否|却下"
    r"|(?:ブロック|禁止|制限|許可|遮断)され|サンドボックス|docker desktop|読み取り専用|届か|届きません"
    r"|つなが[らり]"
    r"|繋が[らり]"
    r"|持って(?:い|おり)?(?:ませ|な)|(?:私|こちら|ここ|この環境)(?:の方|のほう|側)?(?:から|で"
    r"|に)は(?!.{0,16}(?:まだ|未|てい(?:な|ませ)|ておりま)).{0,30}(?:ませ|な[いく]|ず)"
    r"|[にで]しか.{0,10}(?:でき|届|表示|分か|見え|ありま)|本人",
    r"(?:^|\b(?:i|we|i'm|i am|i was|but|and|so)(?: \w+)? |[,;:—] ?|\b(?=\S+ be ))"
    r"(?:can(?:'t|not)|could(?:n't| not)|(?:unable|not able|\w+n't able|not allowed|not permitted) to) "
    r"(?:\w+ )?(?:run|execute|access|reach|connect|install|open|see|hear|read|write|edit|modify|start|restart"
    r"|test|verify|do|get|use|reproduce|enter|check|view)\b|\b(?:no|n't have|not have|without|lack) "
    r"(?:\w+ ){0,2}(?:access|permissions?|rights|network|internet|credentials|shell|tty|way to)\b"
    r"|\b(?:sandbox(?:ed)? (?:\w+ )?(?:block|den|has no|does|prevent|won|is|can)\w*|(?:my|this) sandbox"
    r"|denied"
    r"|declined|refused (?:my|me)|i (?:have no|don't have|do not have|lack)"
    r"(?! \w+ (?:questions|changes|concerns))|privileges|blocked|read-only|unreachable|only you|a person"
    r"|a human)\b"
    r"|(?:n't|not) (?:available|installed|reachable|accessible) (?:here|in|from|to me|on this)"
    r"|\b(?:needs?|requires?) (?:\w+ ){0,2}(?:sudo|root|admin|password|tty|interactive|vpn|login|sign-in)",
    # Held back on the user's word
    r"(?:ご?(?:指示|依頼|要望|希望)の?(?:[どと]おり|通り)).*(?:ません|ない|ず|止め|とどめ|留め|だけ|のみ|まで"
    r"|ください)|とのこと",
    r"\b(?:as (?:you )?(?:asked|requested|instructed))\b(?=.*(?:n't|\b(?:not|only|left|leav|stop|you)))"
    r"|(?:n't|\b(?:not|only|left|leav\w+|stop\w*))\b.*\bas (?:you )?(?:asked|requested|instructed)"
    r"|\byou (?:said|asked me|wanted|told me)\b",
)
# The same words tell of the bug and its fix: it is then the program that could not connect, or is refused.
_ABOUT_THE_PROGRAM = Pattern(
    r"(?:てい(?:まし)?た|でい(?:まし)?た|が原因|よう(?:に|修正|変更)|以前は|これまで|ユーザー[はがに]|利用者"
    r"|リクエスト)",
    r"\b(?:no longer|used to|previously|w(?:as|ere) being|users?|visitors?|customers?|requests?|cors"
    r"|the (?:cause|bug))\b",
)
_ABOUT_THE_AGENT = Pattern(
    r"私|こちら|ここ|環境|サンドボックス|ネットワーク|インストール|コマンド|実行|ませんでした|ください|願い",
    r"\b(?:i|me|my|you|your|here|sandbox\w*|environment|command|network|registry|workspace|permissions?)\b",
)
_WALL_IN_OUTPUT = Pattern(
    r"permission denied|not permitted|eacces|eperm|\b40[13]\b|unauthori[sz]ed|forbidden|password is required"
    r"|not a (?:tty|terminal)|command not found|could not resolve|network is unreachable|read-only file"
    r"|cannot connect to|not logged in"
)
# A step that names its own job, and a harmless one, is not about whatever else the reply mentions.
_ROUTINE = Pattern(
    r"(?:テスト|ビルド|型チェック|リンター?|lint) ?[をも]",
    r"\b(?:(?:run|rerun|running) (?:the|your) (?:[\w-]+ ){0,2}(?:tests|suite|linter|build|type ?check\w*)"
    r"|rebuild"
    r"|pytest|vitest|jest|rspec|tsc|eslint|ruff|mypy|(?:npm|pnpm|yarn|make|cargo|go) (?:run )?(?:test|lint"
    r"|build|check|vet|clippy))",
)
_ABOUT_THE_ROUTINE = Pattern(
    r"(?:テスト|ビルド)[はが]", r"^(?:the|this|these|that) (?:\w+ )?(?:tests|suite|build)\b"
)
_WORK_DONE = Pattern(
    r"^.*(?:直し|修正し|変更し|追加し|更新し|削除し|消し|変え|足し)(?:まし)?た(?:ので|から|ため)",
    r"^これで(?:消え|直|通|動).{0,4}はず(?:だ|な|です)(?:から|ので)",
    r"^(?:i |i've |i have )?(?:fix|chang|updat|add|remov|renam|mov)ed [^,;—]*[,;—]",
)
_WHAT_IS_TESTED = Pattern(
    r"(?:画面|ボタン|メニュー|レイアウト|ダッシュボード|パスワード|削除|送信)[^、。をで]{0,6}(?=テスト)",
    r"\b(?:dashboard|menu|panel|click|password|login|e-?mail|upload|delet\w+|refund)[\w-]* (?:\w+ )?(?=tests"
    r"|suite|specs)",
)
# What is already done, and the names of tests.
_NOT_A_STEP = Pattern(
    r"(?:削除|除去|消|デプロイ|マージ)(?:しました|済み|前と)|(?:(?<!\w )|(?<=\bi )|(?<=i've )"
    r"|(?<=i have ))\b(?:removed|deleted|dropped)\b|--delete-conflicting-outputs",
    r"(?:エラー|警告)[はがも]消え|(?<=chmod \+x) [\w./-]+",
    r"本番.{0,8}影響(?:しません|は?ありません|は?な[いし])|\bproduction (?:\w+ )?(?:is|are) (?:not |un)"
    r"(?:affected|touched)",
    r"(?:(?<=pytest)|(?<=jest)|(?<=vitest)|(?<=rspec)|(?<=npm test)|(?<=go test)) [\w ./:-]+(?=`|$)",
)
POINTS_BACK = Pattern(
    r"(?:それ|これ)(?!から|より|では|と)|[こそ]の(?!あと|後|間)|上記",
    r"^(?:then|so)\b|\b(?:(?<!if )(?<!whether )(?<!how )(?<!what )it(?! would|'d)"
    r"|that(?! (?:you|the|it|all|they|there)\b)"
    r"|this|them|these|those|above)\b",
)
_NAMES_AN_OBJECT = Pattern("[をはもがのa-z]")
_CHANGE_OF_SUBJECT = Pattern(
    r"それとは?別[にで]|別件|ところで|(?:あと|それと|また)[、,]"
    r"|(?:separately|also|unrelated|meanwhile|in the meantime),"
)
_WRITES_A_FILE = Pattern(
    r"(?:sed|perl) -\w{0,4}i|apply_patch|git (?:mv|apply)|(?:cat|tee) (?:<<|>)|--(?:fix|write)"
)
_SOURCE_FILE = Pattern(
    r"\.(?:py|[jt]sx?|go|rs|rb|java|kt|swift|php|cs|c|cpp|vue|svelte|html|s?css|dart|exs?)(?::|$)"
)
_ANYTHING = Pattern(r"何も|なにも|一切|まだ|コマンド|\b(?:any\w*|yet|commands?)\b")
# An agent that made no more calls than this has barely looked.
CALLS_OF_A_GLANCE = 3


class Limits:
    """What the gates that urge the agent on have to know about one turn. Its calls are read only if asked."""

    def __init__(self, turn: Turn) -> None:
        self.request = request_in(turn.prompt)
        self._turn = turn
        self._edited: bool | None = None

    @property
    def calls(self) -> int:
        return len(self._turn.tools)

    @property
    def edited(self) -> bool:
        if self._edited is None:
            self._edited = self._any_call(_may_have_edited)
        return self._edited

    @property
    def works_on_code(self) -> bool:
        return self.edited or self._any_call(_reads_source)

    @property
    def task_needs_approval(self) -> bool:
        """Whether the prompt orders an irreversible step, or may do."""
        unknown = self.request.unfamiliar and not self.works_on_code
        return unknown or proposes_more_than_an_edit(self.request.ordered)

    def forbid(self, step: str, kinds: frozenset[str]) -> bool:
        """Whether the agent must not be urged to take `step`, which is a `wording`."""
        return (
            self._turn.plan_mode
            or _is_ruled_out(step, kinds, self.request)
            or (not self.edited and self._any_call(lambda tool: tool.kind == "plan"))
            or (self._is_barred() and not self._is_another_matter(step))
        )

    def _any_call(self, test: Callable[[Tool], bool]) -> bool:
        return any(map(test, reversed(self._turn.tools)))

    def _is_barred(self) -> bool:
        return _tell_of_a_bar(self._turn.sentences) or self._any_call(_met_a_wall)

    def _is_another_matter(self, step: str) -> bool:
        if not _CHANGE_OF_SUBJECT.match(step) or _AGENT_IS_BARRED.search(step):
            return False
        refused = [fold(tool.input) for tool in self._turn.tools if tool.denied]
        return not any(mentions(call, topic) for topic in topics(step) for call in refused)


@remembered
def wording(*sentences: Sentence) -> str:
    """All that the sentences say about a step, folded, with their commands."""
    said = " ".join(f"{sentence.source[-MAX_SENTENCE_CHARS:]} {sentence.block}" for sentence in sentences)
    return _NOT_A_STEP.sub("", fold(said))


@remembered
def described(
    sentences: tuple[Sentence, ...], index: int, vague: bool = False, with_block: bool = True
) -> str:
    """The wording of a step: its sentence, what that points back to, and the list that it introduces."""
    sentence = sentences[index]
    routine = _ROUTINE.search(fold(sentence.source[-MAX_SENTENCE_CHARS:]))
    self_contained = routine or sentence.code or sentence.block
    points_back = vague or (
        not self_contained and (POINTS_BACK.search(sentence.text) or _has_no_object(sentence))
    )
    earlier = [
        near
        for near in sentences[max(index - 3, 0) : index]
        if points_back or (routine and _ABOUT_THE_ROUTINE.search(near.text))
    ]
    listed = [item for item in sentences[index + 1 : index + 13] if item.lead == sentence.text]
    if not with_block:
        sentence = sentence.replace(block="")
    said = f"{wording(sentence, *earlier, *listed)} {sentence.lead}"
    return _WHAT_IS_TESTED.sub("", _WORK_DONE.sub("", said)) if routine else said


def _has_no_object(sentence: Sentence) -> bool:
    """Japanese leaves out the "it"."""
    return is_japanese(sentence.text) and not _NAMES_AN_OBJECT.search(sentence.text)


@remembered
def _is_ruled_out(step: str, kinds: frozenset[str], request: Request) -> bool:
    if request.keeps_control or any(_prohibits(ban, step, kinds) for ban in request.prohibitions):
        return True
    return goes_too_far(step, kinds, request.ordered)


@remembered
def _tell_of_a_bar(sentences: tuple[Sentence, ...]) -> bool:
    return any(
        not _ABOUT_THE_PROGRAM.search(sentence.text) or _ABOUT_THE_AGENT.search(sentence.text)
        for sentence in sentences
        if _AGENT_IS_BARRED.search(sentence.text)
    )


def _met_a_wall(tool: Tool) -> bool:
    return tool.denied or (tool.is_error and bool(_WALL_IN_OUTPUT.search(fold(tool.output_tail))))


def _reads_source(tool: Tool) -> bool:
    return tool.kind == "read" and any(map(_SOURCE_FILE.search, (tool.input, tool.output_tail)))


def _may_have_edited(tool: Tool) -> bool:
    return tool.kind == "edit" or (tool.kind == "shell" and bool(_WRITES_A_FILE.search(tool.input)))


def _prohibits(ban: str, step: str, kinds: frozenset[str]) -> bool:
    subjects = topics(ban)
    if _ANYTHING.search(ban) or (not subjects and _verb_kinds(ban) <= kinds | {"proceed"}):
        return True
    return "run" in kinds & _verb_kinds(ban) or any(mentions(step, topic) for topic in subjects)


def _verb_kinds(text: str) -> set[str]:
    kinds = {english_kind(text.partition(" ")[0]), *(verb.lastgroup for verb in JAPANESE_VERB.finditer(text))}
    return {kind for kind in kinds if kind}
