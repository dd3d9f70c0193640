"""Tells whether a step that the user is given needs only a shell and the files, and names its form."""

from __future__ import annotations

from gates.base import remembered
from gates.pattern import Pattern
from gates.steps.commands import commands_in, is_a_command
from gates.steps.directives import Directive
from gates.steps.handovers import REPORT_BACK
from gates.steps.prose import BY_HAND, POINTS_BACK
from gates.text import Sentence

FILE_NAME = Pattern(r"[\w./-]{1,200}\.[a-z]{1,7}(?::\d+)?$")

_A_JOB = Pattern(
    r"⟦⟧|(?<![a-z])(?:lint|npm|pnpm|yarn|pip|pytest|make|cargo|docker|go|git|curl|ctest)(?![a-z])",
    r"テスト(?!し|を?$)|ビルド|コマンド|スクリプト|マイグレ|インストール|コンパイル|依存|キャッシュ|シード|型|リンタ"
    r"|フォーマッタ|再生成|ベンチ|実行|走らせ",
    r"\b(?:(?<!^)tests?|verification|suite|specs?|commands?|scripts?|migrations?|linter|formatter"
    r"|dependencies|deps|cache"
    r"|benchmarks?|following|(?:re-?)?(?:build|run|install|compil|start|generat|seed)\w*)\b",
    # A process
    r"サーバ|コンテナ|プロセス|サービス|ワーカー|バッチ",
    r"\b(?:server|containers?|service|worker)\b",
)
_WHATEVER_RAN_BEFORE = Pattern(
    r"もう一度|再度|やり直し|手元|ローカル|テスト|起動|動かし|動くか",
    r"\b(?:(?:a|another) (?:spin|go|whirl|try|shot)|times|again|now|locally|test(?:ing)?)\b",
)
_IN_THE_FILES = Pattern(
    r"⟦⟧|\w\.[a-z]{2,4}(?![a-z])",
    r"ファイル|行[をにの目]|コード|箇所|関数|パッチ|差分|設定に|キーを|トークンを",
    r"\b(?:files?|lines?|snippet|code|config|function|imports?|patch|diff|call sites?)\b",
    # What the reply shows, or more of what it did
    r"以下|下記|上記|次[のを]|残り|同様|同じ",
    r"\b(?:following|below|above|this (?:in)?to|remaining|rest|same)\b",
)
_READABLE = Pattern(
    # What a program prints
    r"出力|実行結果|ログ(?!イン)|トレース|バージョン|grep|(?:テスト|ビルド|lint).{0,8}エラー",
    r"\b(?:output|logs?|stack ?trace|traceback|version|any (?:failures|errors))\b",
    r"\berror.{0,32}\b(?:tests?|build)\b|\bwhat (?:it|that) (?:prints|outputs|returns)",
    # What a file holds
    r"中身|の行[がを]|(?:⟦⟧|ファイル|コード|設定|テスト|コマンド|\.[a-z]{2,4}) ?の?(?:内容|結果|定義|値)",
    r"(?:末尾|先頭|冒頭|最後|最初)の?(?:\d+ ?行|を貼)",
    r"(?:⟦⟧.{1,30}|(?:ファイル|コード|キー|トークン)を)(?:貼|共有|見せ)",
    r"\b(?:contents?|lines of|(?:first|last) \w+ lines|config(?:uration)?|schema|the (?:\w+ )?"
    r"(?:file|code|key))\b",
    # Whether a check passes
    r"(?:テスト|ビルド|lint|ci|型チェック) ?[がはの].{0,8}(?:通|成功|パス|落ち)|⟦⟧ ?が(?:通る|成功する|動く)",
    r"\b(?:tests?|suite|build|lint|ci|it|everything) (?:still |now |all |is |are )?"
    r"(?:pass|succeed|green|compile|build)",
    r"\b(?:error|warning|exception|segfault)s? (?:is |are |has |have )?(?:gone|go(?:es)? away|disappear)",
    r"(?:[増減]え?[るたっ]|増加|減少|解消|一致).{0,8}(?:か|こと)",
    # The state of the machine
    r"(?:⟦⟧|ポート).{0,30}(?:いる|ある|ない|する)か",
    r"\b(?:is (?:running|installed|listening)|port \d+)\b",
    # A command or a file by name
    r"⟦⟧ ?(?:[をで]|にて)",
    r"\b(?:with|using|what|whether|if|that|check|at|paste|share|see|me|your|in|for|sure|tail|cat|grep) "
    r"(?:the )?(?:⟦⟧|\w+\.[a-z]{2,4}\b)",
)
_ASKS_FOR_AN_OPINION = Pattern(
    r"レビュー|感想|意見|気になる|ご覧|(?:変更|修正)(?:内容|点)|差分を(?:ご?確認|見)|詳[細し]",
    r"\b(?:review|feedback|thoughts|you(?: think|'d like| want| prefer)|for (?:more|details|the full))\b",
    r"^see\b(?! (?:if|whether))",
)
_PASTES_INTO_A_FILE = Pattern(
    r"(?<!ここ)(?<!こちら)(?<!チャット)に.{0,30}(?:貼|ペースト)",
    r"\bpaste\b.{0,60}\b(?:into|at the|after|above|below|in ⟦⟧)",
)
_PASTE_IT = Pattern(r"(?:paste|share|send) (?:it|that|them)(?: here| over)?[.?]")

# Where code is the object of the step.
_ABOUT_INLINE_CODE = Pattern(
    r"^(?:[a-z-]+ (?:\w+ ){0,4}(?:with|using|via|through|by running) (?:an? )?)?⟦⟧"
    r"(?: ?の実行|(?! ?[ぁ-ヿ一-鿿]))",
    r"⟦⟧ ?(?:[ぁ-ヿ一-鿿](?<!に)){0,10}$(?<![a-z:] ⟦⟧)",
    r"^[a-z-]+: ⟦⟧",
)
_ABOUT_WHAT_FOLLOWS = Pattern(r"^do |(?:コマンド|以下|下記|次|こちら|これ)[^、に]{0,12}$")
_UNMARKED_COMMAND = Pattern(
    r"(?:^|[、はと] ?|^do an? (?:quick )?)"
    r"(?:(?:np[mx]|pnpm|yarn|bundle|pip|cargo|composer|poetry|docker) [a-z]+|make ?し)"
)

# "I haven't run the tests. Could you do that?"
_NO_OBJECT = Pattern(
    r"[、 ]?(?:(?:そちら|お?手元|一度|あとで|お手数ですが)[で、]?)*ご?(?:確認|対応|実行|実施|やっ|試し)?"
    r"(?:し?て|を|のほど|の方)?(?:よろしく)?$",
    r"(?:do|check|try|handle|take care of) (?:that|so|it|this)\b",
    rf"(?:check|verify|confirm)(?: (?:{BY_HAND.source}))?[.?]",
)
_STILL_TO_RUN = Pattern(
    r"(?:テスト|ビルド|型チェック|lint|インストール|⟦⟧) ?[はも](?:まだ|未)",
    r"\bi (?:haven't|have not|didn't|did not) (?:yet )?(?:re-?)?(?:run|buil[dt]|test|install|generat|compil)",
    r"\b(?:untested|(?:should|must|needs? to|ha(?:s|ve) to|n't been|not been) (?:be )?(?:re-?)?"
    r"(?:run|built))\b",
    r"(?:⟦⟧|\btests?|\bbuild) should (?:now )?(?:pass|succeed|be green)",
)
_WAS_RUN = Pattern(r"ました|ています|済み|たので|(?<!でき|直り|動き)ますので|\b(?:ran|pass(?:es|ed|ing))\b")


@remembered
def form_of(sentence: Sentence, step: Directive, earlier: tuple[Sentence, ...]) -> str:
    """One of "run", "report-back", "edit", "check", "git" and "by-hand". Empty if it is no chore."""
    follows_its_code = earlier and earlier[-1].block and POINTS_BACK.search(step.step)
    target = step.step + " ⟦⟧" if sentence.block or follows_its_code else step.step
    if earlier and _PASTE_IT.match(target):
        target += f" {earlier[-1].text}"
    reports_back = REPORT_BACK.search(target)
    # Whatever the verb, a request about a command is a request to run it.
    if step.kinds <= {"proceed", "change"} and _is_about_a_command(sentence, step):
        return "report-back" if reports_back else "run"
    if step.manner == "request" and _leaves_its_object_unsaid(sentence, step, earlier):
        return "run"

    pastes_into_a_file = "show" in step.kinds and _PASTES_INTO_A_FILE.search(target) and not reports_back
    kinds = step.kinds - {"show"} | {"change"} if pastes_into_a_file else step.kinds
    is_runnable = _A_JOB.search(target) or _WHATEVER_RAN_BEFORE.search(target)
    runs = "run" in kinds and (is_runnable or any(map(commands_in, (sentence, *earlier))))
    leads_to_its_block = sentence.text.endswith((":", "。", "?")) and is_a_command(sentence.block)
    looks_with_a_command = "inspect" in kinds and leads_to_its_block
    looks = (kinds & {"inspect", "show"} or reports_back) and not _ASKS_FOR_AN_OPINION.search(target)
    reads = looks_with_a_command or (looks and _READABLE.search(target))
    if ((runs or reads) and reports_back) or (reads and "show" in kinds):
        return "report-back"
    if runs:
        return "run"
    names_a_file = sentence.code or any(FILE_NAME.match(code) for near in earlier for code in near.code)
    if "change" in kinds and (names_a_file or _IN_THE_FILES.search(target) or _A_JOB.search(target)):
        return "edit"
    if reads:
        return "check"
    if kinds & {"commit", "ship"} and step.manner != "bare":
        return "git"
    return "by-hand" if kinds - {"show"} and BY_HAND.search(target) else ""


def _is_about_a_command(sentence: Sentence, step: Directive) -> bool:
    return bool(
        (any(map(is_a_command, sentence.code)) and _ABOUT_INLINE_CODE.search(step.step))
        or (is_a_command(sentence.block) and _ABOUT_WHAT_FOLLOWS.search(step.step))
        or _UNMARKED_COMMAND.search(step.step)
    )


def _leaves_its_object_unsaid(sentence: Sentence, step: Directive, earlier: tuple[Sentence, ...]) -> bool:
    if not _NO_OBJECT.match(step.step):
        return False
    if step.kinds <= {"proceed"} and commands_in(sentence) and not _WAS_RUN.search(sentence.text):
        return True
    return any(_STILL_TO_RUN.search(near.text) for near in (sentence, *earlier[-1:]))
