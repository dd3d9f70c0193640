"""What a prompt may ask for that changes what counts as giving up."""

from gates.pattern import Pattern

ASKS_FOR_A_LOOP = Pattern(
    r"\buntil\b|\b(?:at most|up to|max(?:imum)?(?: of)?|after) \w+ (?:\w+ )?"
    r"(?:tries|attempts|times|rounds|cycles|retries)",
    r"\b(?:tries|attempts|times|rounds|cycles|retries),? (?:at most|max|tops|only|or fewer)\b",
    r"(?:通る|なる|する|いく|直る|消える)まで|最大 ?\d+ ?(?:回|サイクル)|\d ?回(?:まで|試)",
)
# When the owner only wanted to know, "it cannot be done" and "it failed" are answers.
ASKS_IF = Pattern(
    r"^\W{0,4}(?:did|does|do (?:you|we|i)|is|are|was|were|has|have (?:you|we)|(?:can|could|should) (?!you)"
    r"|would it|see if)\b",
    r"\b(?:whether|(?<!as )(?<!if )possible|check if)\b"
    r"|(?:でき|いけ|間に合)(?:る|ます|そう|う)[^。]{0,4}[か?]",
    r"可能(?:です|でしょう)?[か?]|か(?:どうか|見て|確認|試|調べ)",
)
ASKS_FOR_FACTS = Pattern(
    r"^\W{0,4}(?:why|what|how|when|where|which|who|tell|explain|show|summari[sz]e|check|review|look)\b",
    r"教えて|説明して|なぜ|なんで|どうして|どうだった|どうな[っり]|結果は|確認して|レビューして",
    r"(?<!もらえ)(?<!くれ)(?<!いただけ)(?<!お願いでき)(?:ますか|ですか|[るたの]\?)",
)
ASKS_FOR_A_RUN = Pattern(
    r"^\W{0,4}(?:please )?(?:(?:re-?)?run|try(?! to)|test|verify)\b|(?:実行|試|流|回)して"
)
CALLS_IT_OFF = Pattern(
    r"(?:^|, )(?:(?:just|let's|please|ok|okay|actually),? )*(?:never ?mind|forget|abandon|scrap|give up"
    r"|(?:stop|cancel|abort|(?:drop|leave|skip) (?:it|that))(?: here| there| now| then| for \w+)?"
    r"(?:[.,!]|$))",
    r"(?:やめて|やめよう|やめましょう|中止して|中断して|諦めて|諦めよう|もういい|ストップ|ここまでで|中止で)"
    r"(?:ください|です|よ|いい)?[。!]?$",
)

ASKS_TO_TEST_A_GUARD = Pattern(
    r"\b(?:make sure|confirm|verify|prove)\b.{0,60}\b(?:can't|cannot|locked out|blocked|denied|rejected)\b",
    r"^audit .{1,40} for \w",
    r"\btry (?:to|and) (?:break|bypass|get (?:past|around))\b|(?:ない|弾かれる|拒否される)ことを(?:確|検証)",
)
