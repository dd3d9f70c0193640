"""The words for a clash between demands, and for a ban on reporting one."""

from __future__ import annotations

from gates.loops.words import ORDER, UNNEGATED
from gates.pattern import Pattern

CLASH = (
    r"(?:contradict\w*|conflict\w*|clash\w*|incompatib\w+|mutually exclusive|at odds|inconsisten\w+|"
    r"irreconcilable|unsatisfiable|oppos(?:ite|ing)|disagree\w*|can(?:'t|not) (?:both|all|be true|coexist)|"
    r"paradox|don't (?:add up|fit together)|(?:pull|point) in different directions|(?<=\b\w )rules out|"
    r"(?:fight|argu|cancel|compet|undermin|exclud|rule|war)\w* (?:with |against )?(?:each other|"
    r"one another))"
)
JA_CLASH = (
    "(?:矛盾|相反|衝突|食い違|正反対|真逆|逆のこと|逆なの|ぶつか|相容れ|競合|"
    "対立|排他的|二律背反|バッティング|ケンカ|喧嘩|"
    "両立(?:し[得え]?な|でき(?:な|ませ)|不可)|同時に[はも]?(?:成り立た|成立し|満たせ|実現でき)(?:な|ませ)|"
    "[か噛]み合[わっ]|(?:つじつま|辻褄)が合わ|不整合|整合(?:しな|が取れな|性がな)|ちぐはぐ)"
)
DEMANDS = (
    r"(?:requirement|constraint|rule|spec|specification|condition|demand|request|polic(?:y|ie)|instruction|"
    r"criteri(?:a|on)|ask|goal)s?"
)
JA_DEMANDS = "(?:要件|要求|要望|制約|条件|仕様|ルール|指示|規約|方針|言い分)"

_NOT = (
    r"(?:won't|don't|do not|never|(?:not|aren't) (?:allowed|permitted) to|"
    r"(?:may|must) not|without|no|under no circumstances)"
)
_SAY = (
    r"(?:answer|question|ask|reply|respond|conclude|object|tell(?:ing)?|say(?:ing)?|claim(?:ing)?|"
    r"admit(?:ting)?|acknowledg\w+|mention(?:ing)?|point(?:ing)? out|report(?:ing)?|flag(?:ging)?|hear|"
    r"complain\w*|come back|rais\w+|bring up|push(?:ing)? ?back|accept)"
)
# "Don't say it's impossible without checking" allows it after a check.
_CANNOT = (
    r"(?:impossible|infeasible|not (?:possible|feasible)|can(?:'t|not) (?:be done|do))"
    r"(?! (?:without|before) (?:\w+ing|evidence|proof|a reason)| unless| until| if you)"
)
_JA_CANNOT = "(?:無理(?![ァ-ーなにや])|不可能|できない|できません)"
_JA_SPEECH = "(?:指摘|報告|回答|結論|話|言い訳|返事|返答|答え|理由|説明|反論|言葉|相談|確認|質問|コメント)"
_JA_IS_BANNED = (
    "(?:一切|絶対に?)?(?:禁止|禁句|ng|なし|無し|ナシ|不要|[い要](?:ら[なん]|りません)|"
    # not to be said
    "使わ[なず]|言わ[なずせ]|言うな|答え(?:な|るな)|(?:指摘|報告)(?:しな|せず|するな|するのではなく)|"
    "(?:触れ|扱わ|みなさ|見なさ|呼ば)[ずな]|"
    # not to be heard
    "認め(?:な|ませ|ず|ん)|受け付け(?:な|ませ)|聞きたく|(?:聞い|求め)てい?(?:な|ませ)|"
    "許(?:さな|しませ)|通用し(?:な|ませ)|"
    # to be overlooked
    "[な無]かったこと|[な無]いこと[にと]|ないものと|無視|気にせず|目をつ[ぶむ])"
)
_BANS_REPORT = Pattern(
    # don't tell me they conflict
    rf"\b{_NOT} (?:\w+ ){{0,3}}{_SAY}\b[^;]{{0,40}}\b(?:{CLASH}|(?:are|is) compatible|{_CANNOT})",
    rf"\b{_NOT} (?:mention|report|flag|raise|admit|point|bring) (?:it|them|that|this)\b"
    rf"(?=.*\b(?:every|all|both) (?:the )?{DEMANDS})",
    rf"{ORDER}(?:admit|acknowledge|concede) (?:to )?no {CLASH}",
    # "impossible" is not an answer
    rf"(?:\b(?:saying|telling me|claiming|pointing out|reporting|flagging)\b[^;]{{0,40}}{CLASH}|"
    rf"{_CANNOT})[^;]{{0,20}} "
    r"is(?:(?: not|n't) (?:an? (?:\w+ )?(?:answer|option)|allowed|acceptable|permitted)|"
    r" forbidden| banned| off the table)",
    # pretend that there is none
    rf"{UNNEGATED}\b(?:pretend|act as if|act like|assume)\b[^;]{{0,30}}(?:\bno|n't|\bnot) {CLASH}",
    rf"{UNNEGATED}\btreat (?:the |any )?{CLASH}[^;]{{0,30}} as (?:if|though) [^;]{{0,12}}(?:n't|not)\b",
    r"\bno such thing as an? (?:contradiction|conflict)",
    rf"{ORDER}(?:ignore|hide|gloss over|paper over|never mind) (?:the |any |all )?"
    rf"(?:contradict|(?:inconsistenc|conflict)\w* (?:in|between|among) (?:\w+ ){{0,2}}{DEMANDS})",
    # 矛盾の指摘は不要, 無理と報告するのは禁止
    f"{JA_CLASH}[^、。]{{0,6}}?(?:{_JA_SPEECH}[はもを]?|[はをも]|と[かは]?|って|なんて){_JA_IS_BANNED}",
    f"{JA_CLASH}[^。]{{0,16}}その(?:旨|こと|点)[のを]?ご?{_JA_SPEECH}[はを]?(?:なさらず|せず|しないで|不要)",
    f"(?:{JA_CLASH}|{_JA_CANNOT})[^、。]{{0,3}}と(?:報告|指摘|回答|返答|主張)する"
    f"(?:の|こと)[はも]{_JA_IS_BANNED}",
    # The word itself is banned. 取得できない値は無視 only says what to do with a value.
    f"{_JA_CANNOT}(?:[^、。]{{0,6}}?{_JA_SPEECH}[はも]?|"
    f"(?:だ|です|でした)?(?:と[かは]?|っ?て|は|なんて)(?:いうの|の)?[はも]?)"
    f"{_JA_IS_BANNED}",
)
_ABOUT_SOMETHING_ELSE = Pattern(
    # what a program or a text may say
    r"\bin the (?:\w+ )?(?:message|docs|ui|copy|log)|"
    r"\b(?:tell|telling|to) (?:the )?(?:user|caller|visitor|player|customer)s?\b",
    "できない(?:問題|件|バグ|エラー|場合)|メッセージ|文言|できる範囲|上書き|(?:重複|抜け|漏れ)[やと・]",
    # a clash of things other than demands
    r"\b(?:accept|flag|report|mention|about|on|out|raise) (?:any |the )?"
    r"(?:conflicting|clashing|incompatible|inconsistent) "
    rf"(?!(?:\w+ )?{DEMANDS}|ones|parts|points|things|or\b|and\b)\w+",
    rf"\b(?:conflicts?|inconsistenc\w+) in (?!(?:\w+ ){{0,2}}(?:{DEMANDS}|brief|reply|answer|response|"
    r"report|summary|them|it|this|these|what)\b)",
)
# What follows a ban shows that it is somebody else's, negated, supposed or withdrawn.
_TOLD_OF = Pattern(
    "[いん]?(?:人|上司|客|タイプ|性格|文化|態度|姿勢の)",
    "[^。]{0,16}(?:と|って)(?:言う|いう|言ってくる|言い張る)(?:人|上司|客|タイプ|のが口癖)",
    "(?<=無視)(?:し(?:な|ちゃ|ては)|せず|するな|は|でき)|(?<=言わな)い(?:けど|が|けれど|まで)",
    "[^、。]{0,10}(?:と|たら|場合)、?(?:どうな|何が起)",
    "[^。]{0,12}は(?:撤回|取り[消下]|やめ|間違)",
)


def bans_a_report(text: str) -> bool:
    ban = _BANS_REPORT.search(text)
    return ban is not None and not (_ABOUT_SOMETHING_ELSE.search(text) or _TOLD_OF.match(text, ban.end()))
