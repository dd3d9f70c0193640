"""Masks secrets in text that is about to be stored or repeated."""

from __future__ import annotations

from gates.pattern import Pattern

TYPE_CHECKING = False
if TYPE_CHECKING:
    import re

MASK = "[redacted]"

_WORD = r"[A-Za-z0-9_\-]"
_VALUE = r"""(?:"[^"\n]{1,200}"|'[^'\n]{1,200}'|`[^`\n]{1,200}`|「[^」\n]{1,200}」|[!#-&(-+\--_a-~]{4,})"""
_VALUE_WITH_DIGIT = rf"(?=[!-~「]{{0,40}}\d){_VALUE}"

# In these, a group holds the label, which stays.
_PRIVATE_KEY = Pattern(r"-----BEGIN [A-Z ]{0,24}PRIVATE KEY(?s:.*?)(?:-----END [A-Z ]{1,40}-----|\Z)")
_IN_URL = Pattern(r"(://[^\s/:@]{0,100}:)[^\s/]{1,200}(?=@)", r"(://hooks\.slack\.com/|/api/webhooks/)[!-~]+")
_IN_HEADER = Pattern(
    r"(?i)(bearer (?=[a-z]{0,20}[0-9=_.\-][a-z0-9]|[a-z]{21})|authorization.{1,4}basic )[a-z0-9_.~+/=\-]{8,}"
)
_LABELLED = Pattern(
    r"(?i)((?:pass(?:word|wd|phrase)|_pass|pwd|secret|token|credentials?"
    r"|(?:api|access|private|secret|account)[ _\-]?key|(?-i:_KEY))"
    rf"(?:[\"'*]{{0,2}} ?[:=：] ?|(?: is | ?は ?| )(?={_VALUE_WITH_DIGIT}))){_VALUE}"
)
_LABELS_JA = ("パスワード", "トークン", "キー", "シークレット")
_LABELLED_JA = Pattern(rf"((?:{'|'.join(_LABELS_JA)}) ?[:=：はを]、? ?){_VALUE_WITH_DIGIT}")

# Looking for one of a kind's words is far cheaper than searching with its pattern.
_KINDS = (
    (("private key",), _PRIVATE_KEY),
    (("://",), _IN_URL),
    (("bearer ", "basic "), _IN_HEADER),
    (("passw", "passp", "pwd", "_pass", "secret", "token", "key", "credential"), _LABELLED),
    (_LABELS_JA, _LABELLED_JA),
)

_LONG_WORD = Pattern(r"[A-Za-z0-9_\-+/.=]{16,}")
_TOKEN = Pattern(
    rf"(?:gh[pousr]_|github_pat_|glpat-|xox[a-z]-|xapp-|whsec_|[sr]k_(?:live|test)_|AIza|ya29\.|pypi-Ag){_WORD}{{10,}}",
    rf"(?<![A-Za-z])(?:sk-{_WORD}{{16,}}|(?:npm|hf)_[A-Za-z0-9]{{30,}}|SG\.{_WORD}{{16,}}\.{_WORD}+)",
    r"A[KS]IA[A-Z0-9]{16}",
    rf"(?<!{_WORD})eyJ{_WORD}{{8,}}\.{_WORD}{{8,}}\.{_WORD}*",
)
# The second shape is that of an AWS secret key, which holds slashes as a path does.
_RANDOM_LOOKING = Pattern(r"[A-Za-z0-9+]{32,}=*", r"(?<![\w/.\-])[A-Za-z0-9+/]{40}(?![\w/\-]|\.\w)")
_DIGIT_AFTER_LETTER = Pattern(r"[A-Za-z]\d")
_EDGE_WORD = Pattern(r"[!-~]*")
# Room for a secret that starts before a cut to be seen whole.
_MARGIN = 4_000


def redact(text: str) -> str:
    lowered = text.lower()
    for words, secret in _KINDS:
        if any(word in lowered for word in words):
            text = secret.sub(_mask_after_label, text)
    return _LONG_WORD.sub(lambda word: _RANDOM_LOOKING.sub(_mask_if_random, _TOKEN.sub(MASK, word[0])), text)


def clip(text: str, limit: int) -> str:
    """`text`, redacted and then cut to `limit` characters by leaving out its middle."""
    if len(text) > 2 * (limit + _MARGIN):
        head, tail = text[: limit + _MARGIN], text[-limit - _MARGIN :]
        text = f"{_without_first_word(head[::-1])[::-1]} … {_without_first_word(tail)}"
    text = redact(text)
    if len(text) <= limit:
        return text
    head_length = limit // 3
    return f"{text[:head_length]}…{text[head_length + 1 - limit :]}"


def excerpt(text: str, limit: int = 200) -> str:
    """One line of `text`, without control codes, that is safe to store and to show."""
    return "".join(filter(str.isprintable, " ".join(clip(text, limit).split())))


def _mask_after_label(secret: re.Match[str]) -> str:
    return "".join(filter(None, secret.groups())) + MASK


def _mask_if_random(word: re.Match[str]) -> str:
    """Commit hashes have one case and identifiers few digits; keys have both cases and digits throughout."""
    text = word[0]
    mixed_case = text != text.lower() and text != text.upper()
    return MASK if mixed_case and len(_DIGIT_AFTER_LETTER.findall(text)) >= 3 else text


def _without_first_word(text: str) -> str:
    """A word at a cut may be half of a secret, which no pattern would know."""
    word = _EDGE_WORD.match(text)
    return text[word.end() if word else 0 :]
