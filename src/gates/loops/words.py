"""Vocabulary that several patterns need, as pieces of regular expressions for folded and respelled text."""

from __future__ import annotations

from gates.pattern import Pattern

NUMBER = (
    r"(?:[1-9][\d,.]{0,9}k?|one|two|three|four|five|six|seven|eight|nine|ten|twelve|fifteen|twenty|thirty|"
    r"forty|fifty|a (?:single|couple(?: of)?|few|dozen|hundred|handful of))"
)
JA_NUMBER = "(?:[1-9][0-9,.]{0,9}[万千]?|[一二三四五六七八九十百数]{1,3}) ?"

NO = r"(?:don't|do not|never|must not|mustn't|may not|cannot|can't|without|no)"
JA_NO = "(?:ない|(?<![必ま])ず|ません|るな|禁止|不可|ては(?:いけ|なら|駄目))"
# Goes before a verb: "stop", but not "don't stop".
UNNEGATED = r"(?<!n't )(?<!not )(?<!never )(?<!no circumstances )"
MUST = r"(?:must|should|needs? to|ha(?:s|ve) to)"
# Follows ても, to give leave.
JA_IS_FINE = "(?:いい|良い|よい|ええ|ok|構|かま|大丈夫)"
# The last letter of a verb in its dictionary form.
JA_PLAIN_VERB = "[うくすつぶむる]"

# Where an English imperative can start. It ends just before the verb.
ORDER = (
    r"(?:^|[,;:(>→—–…]|\s-+|\.\.|\b(?:"
    r"and|then|but|so|or|just|please|now|go|ok|okay|yeah|yes|nevertheless|still|after that|afterwards|"
    r"on (?:any |each |every )?(?:error|failure)|"
    # a request
    r"let's|let us|(?:can|could|would|will|if) you(?: mind)?|kind (?:as|enough) to|"
    r"(?:want|need|like|expect|ask|asking|love|for) you to|(?:sure|free|remember) to|sure you|"
    # a duty
    r"you(?:'ll| will| should| must| can| may| need to| have to| are to|'re going to| gotta| could| would)|"
    r"(?:you|job)(?=,? (?:just |must |should )?keep)|(?:job|task|goal|mission) is to|"
    r"(?:we|i) (?:need|have|want) to|we (?:should|must)|"
    # the agent in the third person
    r"(?:agent|assistant|claude|codex|gemini) (?:shall|must|should|is to|will)|"
    r"(?:have|let|make) (?:the |a )?(?:sub)?agents?"
    r")\b) ?(?:(?:\w+ly|please|just|always|also|now|then|do(?! not)|simply|maybe) ){0,3}"
)

# Two sentences that share one of these may be about the same thing.
CONTENT_WORD = Pattern("[a-z]{4,}|[一-鿿ァ-ー]{2,}")
