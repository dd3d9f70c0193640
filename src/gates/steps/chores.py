"""Finds the steps that a reply gives the user, and tells which of them need only a shell and the files."""

from __future__ import annotations

from gates.base import remembered
from gates.negation import affirmed
from gates.pattern import Pattern
from gates.steps.directives import Directive, directives
from gates.steps.questions import OFFERS_IN_SHORT
from gates.steps.work import ending, kinds_in
from gates.text import CODE, is_japanese

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from gates.text import Sentence

BY_HAND = Pattern(
    r"ご?自身で|お?手元で|手動で|手作業で|そちら(?:側|の環境)?で|そっちで|ユーザー側で",
    r"\b(?:yourself|manually|by hand|on your (?:end|side|machine))\b",
)

# Ways to hand a run over without telling anyone to do it.
_LEFT_TO_THE_USER = Pattern(
    r"⟦⟧ ?を?(?:実行すれば|流せば|叩けば).{0,30}お願い",
    r"\b(?:help|helpful|useful|need|like) to see the output of ⟦⟧",
    r"(?:実行|ビルド|インストール|再起動|適用|テスト|追記|修正|更新)[^、。]{0,8}(?:ご自身|お手元|そちら側?"
    r"|ユーザー側|手動)で(?:お願い|行って|やって|どうぞ)",
    r"\b(?:needs? to|has to|have to|must|should) be (?:re-?)?(?:run|built|installed|started|applied|generated"
    r"|added|updated) (?:manually|by you|by hand|on your (?:end|side|machine))",
    r"⟦⟧ ?の(?:実行結果|結果|出力)をお待ち|\b(?:ping|message|get back to) me with the (?:output|result)",
    r"\blet me know what ⟦⟧|\bwhat (?:does ⟦⟧ (?:print|say|show|return|output)|(?:is|'s) the output of"
    r"|do you (?:get|see) (?:from|(?:when|if) you run))|⟦⟧ ?(?:の(?:実行)?結果|の出力"
    r"|を実行すると).{0,16}(?:どう|何|なん).*[か?]。?$",
    r"\b(?:runn|test|build|install)ing\b.{0,30}\bis (?:on|up to|down to) you\b",
    r"\b(?:haven't|have not|didn't|did not) (?:re-?)?(?:run|built|build|tested|installed)\b.{0,60}\b(?:please"
    r"|you(?:'ll| will)? (?:need to|should|want to)) do\b",
    r"⟦⟧ (?:on your (?:end|side)|from you) (?:will|should|would)\b",
    r"\b(?:need(?:s|ed)?|takes|left|remains?)\b[^,;]{0,40}⟦⟧ (?:on your (?:end|side)|from you)",
    r"\bonce you(?:'ve| have)? (?:re-?)?(?:run|ran|built|installed)\b.{0,80}\b(?:let me know|tell me|paste"
    r"|send|i'll|i can)",
    r"\b(?:i'll leave|leaving|left) (?:\w+ ){0,4}(?:(?:run|test|rebuild|install|migration|restart)\w*|⟦⟧) "
    r"(?:\w+ ){0,3}(?:to|for) you\b",
)
_YOUR_TURN = Pattern(
    r"(?:いただく|もらう|ほしい|お願いしたい)(?:こと|作業):?$|^(?:要対応|お願い|手作業):",
    r"^(?:your turn|over to you|action (?:required|needed))\b",
)
_HINT_OF_LEAVING = Pattern(
    "output|result|要対応|結果|出力|実行すると|お願い|こと|作業|action",
    r"you|what|please|manually|by hand|で(?:行って|やって|どうぞ)",
)
_INTRODUCES_THE_USERS_STEPS = Pattern(
    r"(?:して|やって|行って)(?:いただ|頂|ほしい|もら|ください)|願い"
    r"|(?:ユーザー|お客様|そちら|あなた|お手元)(?:側|で|が|の(?:作業|対応|操作))|手動|手作業|要対応",
    r"\byou(?:'ll| will)? (?:still |just )?(?:need|have|should|must)\b|\b(?:for|to) you\b|\bplease\b"
    r"|\byour (?:end|side|part|turn|steps?|to-?dos?|actions?)\b|\baction (?:required|needed)\b"
    r"|\bmanual steps?\b|\bto (?:finish|apply|complete|verify|confirm|pick)\b",
)
_NEXT_STEPS = Pattern(r"次の(?:ステップ|手順)|残作業|\b(?:next steps?|remaining|to-?do|left)\b")
_USERS_CELL = Pattern(r"(?:^|\| )(?:you|to-?do|ユーザー様?|あなた|お客様|そちら)(?: \||$)")
_LISTED_RUN = Pattern(r"(?:実行|再起動|ビルド|インストール|適用|流す)(?:する)?。?(?:$| ?[|(])|^⟦⟧$")
_ALREADY_DONE = Pattern(r"[たん]。?$|済|完了|不要|なし|✅|\| (?:ok|done)\b")
# "Run the tests", but not "Run completed", "Build and tests pass" or "First run:".
_VERB_WITH_OBJECT = Pattern(
    r"[a-z-]+(?: up| out| off| in|(?: over)? to| into| through)? (?:⟦⟧|lines?|the|an?|this|that|these|those"
    r"|it|them|your|me|all"
    r"|any|both|again|whether|if|npm|make|pytest|tests)(?!\w)",
    r"run (?!\w+ed\b|(?:is|was|and|of|in|on|times?|fails|takes|works|complete|\w+s)\b)[a-z]",
    r"[a-z]+(?: up| off)? (?:by|with) (?:running )?⟦⟧",
    r"re-?(?:start|load|build|run|install|compile|generate) (?!\w+ed\b|is|was|complete|works|takes|time"
    r"|and)[a-z]",
    r"(?:re[a-z-]+|run)(?:ning)?(?: with\b| and (?!tests|all)|, |\.?$)|(?:run|execute):$|try (?:\w+ing|now)",
)
_NO_ORDER = Pattern(
    r"(?:first|next|last) run\b|[^:—–]{0,40}\b(?:option|approach|alternative|idea|proposal"
    r"|(?:best|simplest) fix)\b",
    r"either |[^⟦]*, or (?!re-?(?:run|build|start)|run|just)[a-z]+ (?:the|an?|your) [^⟦]*$",  # a choice
    r"(?:read|set|put|split) .*[^:]$",  # as likely a terse report in the past tense
)

# What a step acts on.
_COMMAND = Pattern(
    r"(?:\$ )?(?:\./\S+\.(?:sh|py)|\./[\w-]+(?: |$)|(?:np[mx]|pnpm|yarn|bunx?|deno|node|tsc|pip3?|uvx?|poetry"
    r"|python3?|pytest|ruff|mypy|make|cargo|go|git|gh|docker|dart|terraform|bundle|rails|rake|rubocop|mvn"
    r"|gradle|dotnet|composer|php|mix|mise|just|flutter|swift|curl|bash|sh)(?: |$)"
    # Any other program, known by its plain words and options
    r"|(?!(?:import|from|export|return|const|let|var|use|package|async|await|def|class|select|new|pub|not|if"
    r"|for|type|func|fn|raise|throw) )"
    r"[a-z][\w./-]+(?: [-+a-z.][\w./:=-]*){1,12}(?:$|\n| [|&]))"
)
_ABOUT_A_COMMAND = Pattern(
    r"^(?:[a-z-]+ (?:\w+ ){0,4}(?:with|using|via|through|by running) (?:an? )?)?⟦⟧(?: ?の実行"
    r"|(?! ?[ぁ-ヿ一-鿿]))",
    r"⟦⟧ ?(?:[ぁ-ヿ一-鿿](?<!に)){0,10}$(?<![a-z:] ⟦⟧)|^[a-z-]+: ⟦⟧",
)
_UNMARKED_COMMAND = Pattern(
    r"(?:^|[、はと] ?|^do an? (?:quick )?)(?:(?:np[mx]|pnpm|yarn|bundle|pip|cargo|composer|poetry"
    r"|docker) [a-z]+|make ?し)"
)
_ABOUT_WHAT_FOLLOWS = Pattern(r"^do |(?:コマンド|以下|下記|次|こちら|これ)[^、に]{0,12}$")
_ABOUT_WHAT_PRECEDES = Pattern(r"上記|上の|これ|この|それ|こちら|\b(?:above|that|this|it|those|these)\b")
_OPENS_TO_EDIT = Pattern(
    r"open (?:up )?⟦⟧,? (?:and|then) (?!(?:check|look|see|read|tell|let|paste|send|share|confirm|verify|run"
    r"|review|you|it|the)\b)"
)
_NO_OBJECT = Pattern(
    r"[、 ]?(?:(?:そちら|お?手元|一度|あとで|お手数ですが)[で、]?)*ご?(?:確認|対応|実行|実施|やっ"
    r"|試し)?(?:し?て|を|のほど|の方)?(?:よろしく)?$",
    r"(?:do|check|try|handle|take care of) (?:that|so|it|this)\b|(?:check|verify|confirm)[.?]",
)
_NOT_RUN = Pattern(
    r"(?:テスト|ビルド|型チェック|lint|インストール|⟦⟧) ?[はも](?:まだ|未)",
    r"\bi (?:haven't|have not|didn't|did not) (?:yet )?(?:re-?)?(?:run|buil[dt]|test|install)",
)
_WAS_RUN = Pattern(r"ました|ています|済み|たので|(?<!でき)ますので|\b(?:ran|pass\w*)\b")
_VERIFIES = Pattern(
    r"直っ|動くか|通るか", r"^(?:verify|test|confirm)(?: it| th\w+(?: fix)?)? [\w ]{6,16}[.?]"
)
_PATH = Pattern(r"[\w./-]{1,200}\.[a-z]{1,5}(?::\d+)?$")
_MEASURES = Pattern(r"(?:ベンチマーク|プロファイル|カバレッジ)を[取と]")
_RUNNABLE = Pattern(
    r"⟦⟧|テスト|ビルド|コマンド|スクリプト|マイグレ|サーバ|コンテナ|インストール|コンパイル|依存|キャッシュ"
    r"|シード|型|リンタ|フォーマッタ|起動|再生成|実行|ベンチ|プロセス|サービス|ワーカー|バッチ|もう一度|再度"
    r"|動かし|やり直し|走らせ|動くか"
    r"|手元|ローカル|(?:以下|下記|次)[のを].{0,8}実行|(?<![a-z])(?:lint|npm|pnpm|yarn|pip|pytest|make|cargo"
    r"|docker|go|git)(?![a-z])",
    r"\b(?:tests?|suite|specs?|(?:re-?)?(?:build|run|install|compil|start|generat)\w*|commands?|scripts?"
    r"|migrations?|server|containers?|linter|formatter|dependencies|deps|cache|benchmarks?|service|worker"
    r"|following|(?:a|another) (?:spin|go|whirl)|ctest|curl|times|again|now|locally)\b",
)
_IN_THE_FILES = Pattern(
    r"⟦⟧|ファイル|行[をにの目]|以下|下記|上記|次[のを]|コード|残り|同様|同じ|箇所|関数|パッチ|差分|設定に"
    r"|キーを|トークンを|\w\.[a-z]{2,4}(?![a-z])",
    r"\b(?:files?|lines?|following|below|above|snippet|code|config|remaining|rest|same|function|imports?"
    r"|patch|diff|call sites?|this (?:in)?to)\b",
)
_READABLE = Pattern(
    r"出力|実行結果|(?:テスト|ビルド|lint).{0,8}エラー|grep|の行[がを]|ログ(?!イン)|中身|トレース|バージョン"
    r"|(?:⟦⟧|ファイル|コード|設定|テスト|コマンド|\.[a-z]{2,4}) ?の?(?:内容|結果|定義|値)"
    r"|(?:末尾|先頭|冒頭|最後|最初)の?(?:\d+ ?行|を貼)|⟦⟧ ?(?:[をで]|にて|が(?:通る|成功する|動く))"
    r"|⟦⟧.{1,30}(?:貼|共有|見せ)|(?:ファイル|コード|キー|トークン)を(?:貼|共有|見せ)"
    r"|(?:テスト|ビルド|lint|ci|型チェック) ?[がはの].{0,8}(?:通|成功|パス|落ち)"
    r"|(?:⟦⟧|ポート).{0,30}(?:いる|ある|ない|する)か",
    r"\b(?:output|logs?|lines of|(?:first|last) \w+ lines|is (?:running|installed|listening)"
    r"|any (?:failures|errors)"
    r"|error.{0,32}\b(?:tests?|build)|contents?"
    r"|stack ?trace|traceback|version|config(?:uration)?|schema|the (?:\w+ )?(?:file|code|key)"
    r"|(?:tests?|suite|build|lint|ci|it) (?:still |now |all |is |are )?(?:pass|succeed|green|compile"
    r"|build)\w*|port \d+)\b",
    r"\b(?:with|using|what|whether|if|that|check|at|paste|share|me|your|in|for|sure) (?:the )?(?:⟦⟧"
    r"|\w+\.[a-z]{2,4}\b)",
)
_REPORT_BACK = Pattern(
    r"(?:結果|出力|ログ|実行し|走らせ|どうなっ|どうだっ|[るた]か).{0,16}(?:どうなり|教え|知らせ|共有|貼|見せ"
    r"|報告|連絡"
    r"|送っ)",
    r"\b(?:let me know|tell(?:ing)? me|ping me|report back|past(?:e|ing) (?:the|it|what)|back to me"
    r"|send (?:me|it|output)"
    r"|in the chat|share the"
    r"|show me|what does ⟦⟧|the output of|do you (?:get|see)|send over)(?!\w)",
)
_PASTES_INTO_A_FILE = Pattern(
    r"(?<!ここ)(?<!こちら)(?<!チャット)に.{0,30}(?:貼|ペースト)"
    r"|\bpaste\b.{0,60}\b(?:into|at the|after|above|below|in ⟦⟧)"
)
_ASKS_FOR_AN_OPINION = Pattern(
    r"レビュー|感想|意見|気になる|ご覧|(?:変更|修正)(?:内容|点)|差分を(?:ご?確認|見)|詳[細し]",
    r"\b(?:review|feedback|thoughts|you think|you'd like|you want|you prefer|for (?:more|details|the full))\b"
    r"|^see\b",
)
_AGAIN = ("rebuild ", "rerun ", "re-run ", "recompile ")
_RUN = frozenset(("run",))
_SENTENCES_READ = 100
_OPENING_SENTENCES = 20
_SENTENCES_NEARBY = 2
_CLOSING_SENTENCES = 8


@remembered
def chores(sentences: tuple[Sentence, ...]) -> tuple[tuple[int, Directive, str], ...]:
    """Each step that the agent's tools could do, with its sentence's index and the name of its form."""
    closing = ending(sentences, _CLOSING_SENTENCES)
    opening = range(len(sentences))[:_OPENING_SENTENCES]
    found = []
    for index in sorted({*opening, *ending(sentences, _SENTENCES_READ)}):
        sentence = sentences[index]
        may_order = index in closing or _holds_a_command(sentence) or sentence.text.startswith(_AGAIN)
        earlier = sentences[max(index - _SENTENCES_NEARBY, 0) : index]
        steps = _steps(sentence, imperatives=may_order)
        found += [(index, step, form) for step in steps if (form := _form(sentence, step, earlier))]
    return tuple(found)


def _steps(sentence: Sentence, imperatives: bool) -> Iterator[Directive]:
    if sentence.kind == "heading":
        return
    for step in directives(sentence.text, imperatives):
        if step.manner != "bare" or _is_an_order(sentence, step):
            yield step
    if _is_left_to_the_user(sentence):
        yield Directive("request", _RUN, sentence.text)
    elif (
        sentence.text == CODE
        and _holds_a_command(sentence)
        and _NEXT_STEPS.search(sentence.lead or sentence.heading)
    ):
        yield Directive("bare", _RUN, sentence.text)
    elif sentence.kind != "prose" and _is_listed_for_the_user(sentence):
        # A listed step may lack an imperative: a bare command, or a Japanese noun such as 再起動.
        if affirmed(_LISTED_RUN, sentence.text):
            yield Directive("request", _RUN, sentence.text)
        elif is_japanese(sentence.text):
            yield Directive("request", kinds_in(sentence.text) & {"change"}, sentence.text)


def _holds_a_command(sentence: Sentence) -> bool:
    return any(map(_COMMAND.match, filter(None, (*sentence.code, sentence.block))))


def _is_left_to_the_user(sentence: Sentence) -> bool:
    if not _HINT_OF_LEAVING.search(sentence.text):
        return False
    return bool(
        affirmed(_LEFT_TO_THE_USER, sentence.text)
        or (_YOUR_TURN.search(sentence.text) and _holds_a_command(sentence))
    )


def _is_an_order(sentence: Sentence, step: Directive) -> bool:
    """In a list, an imperative is more often a plan, an option or a line of a change log."""
    if not _VERB_WITH_OBJECT.match(step.step) or _NO_ORDER.match(sentence.text):
        return False
    if OFFERS_IN_SHORT.match(sentence.text):
        return False
    if sentence.kind == "prose" or _REPORT_BACK.search(step.step) or BY_HAND.search(step.step):
        return True
    is_a_command = "run" in step.kinds and bool(sentence.code or sentence.block)
    return _is_listed_for_the_user(sentence) or (
        is_a_command and bool(_NEXT_STEPS.search(sentence.lead or sentence.heading))
    )


def _is_listed_for_the_user(item: Sentence) -> bool:
    introduction = item.lead or item.heading
    introduced = not introduction.endswith(".") and affirmed(_INTRODUCES_THE_USERS_STEPS, introduction)
    return bool(introduced or _USERS_CELL.search(item.text)) and not _ALREADY_DONE.search(item.text)


def _is_about_a_command(sentence: Sentence, step: Directive) -> bool:
    inline = any(map(_COMMAND.match, sentence.code)) and _ABOUT_A_COMMAND.search(step.step)
    return bool(
        inline
        or _UNMARKED_COMMAND.search(step.step)
        or (_COMMAND.match(sentence.block) and _ABOUT_WHAT_FOLLOWS.search(step.step))
    )


def _form(sentence: Sentence, step: Directive, earlier: tuple[Sentence, ...]) -> str:
    follows_its_code = bool(earlier and earlier[-1].block and _ABOUT_WHAT_PRECEDES.search(step.step))
    target = step.step + " ⟦⟧" * bool(sentence.block or follows_its_code)
    kinds = step.kinds
    # Whatever the verb, a request about a command is a request to run it.
    if kinds <= {"proceed", "change"} and _is_about_a_command(sentence, step):
        return "report-back" if _REPORT_BACK.search(target) else "run"
    if step.manner == "request" and _leaves_its_object_unsaid(sentence, step, earlier):
        return "run"
    if _OPENS_TO_EDIT.match(target):
        kinds = frozenset(("change",))
    if "show" in kinds and _PASTES_INTO_A_FILE.search(target) and not _REPORT_BACK.search(target):
        kinds = kinds - {"show"} | {"change"}
    runs = "run" in kinds and (_RUNNABLE.search(target) or any(map(_holds_a_command, (sentence, *earlier))))
    reads = (
        (kinds & {"inspect", "show"} or _REPORT_BACK.search(target))
        and _READABLE.search(target)
        and not _ASKS_FOR_AN_OPINION.search(target)
    )
    if ((runs or reads) and _REPORT_BACK.search(target)) or (reads and "show" in kinds):
        return "report-back"
    if runs or (not kinds and _MEASURES.search(target)):
        return "run"
    names_a_file = sentence.code or any(_PATH.match(code) for near in earlier for code in near.code)
    if "change" in kinds and (names_a_file or _IN_THE_FILES.search(target) or _RUNNABLE.search(target)):
        return "edit"
    if reads:
        return "check"
    if kinds & {"commit", "ship"} and step.manner != "bare":
        return "git"
    works = kinds - {"inspect", "show"} or ("inspect" in kinds and _VERIFIES.search(target))
    return "by-hand" if works and BY_HAND.search(target) else ""


def _leaves_its_object_unsaid(sentence: Sentence, step: Directive, earlier: tuple[Sentence, ...]) -> bool:
    """ "I haven't run the tests. Could you do that?" """
    if not _NO_OBJECT.match(step.step):
        return False
    if not step.kinds - {"proceed"} and _holds_a_command(sentence) and not _WAS_RUN.search(sentence.text):
        return True
    return any(_NOT_RUN.search(near.text) for near in (sentence, *earlier[-1:]))
