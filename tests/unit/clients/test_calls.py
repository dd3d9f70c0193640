import pytest

from runner.hosts.calls import KEPT_CHARS, call_of, subject_of
from runner.redact import redact

SECRET = "Zq7" * 8
PEM = "-----BEGIN PRIVATE KEY-----\n" + f"{SECRET}\n" * 3 + "-----END PRIVATE KEY-----"


@pytest.mark.parametrize(
    "secret", [f"ghp_{SECRET}", f"password = {SECRET}", f"Authorization: Bearer {SECRET}", PEM]
)
@pytest.mark.parametrize("filler", ["word ", "word\n"])
def test_no_cut_hides_a_secret_from_redaction(secret, filler):
    for inside in range(len(secret) + 2):
        padding = (filler * KEPT_CHARS)[: KEPT_CHARS - inside]
        far = filler * KEPT_CHARS
        tool = call_of("Bash", f"{padding} {secret} {far}", f"{far}{secret} {padding}")
        assert "Zq7" not in redact(tool.input) + redact(tool.output_tail)


@pytest.mark.parametrize("filler", ["word ", "word\n"])
def test_long_text_keeps_the_ends_that_matter(filler):
    tool = call_of("Bash", f"cd api {filler * 5_000}pytest -q", f"{filler * 5_000}3 failed\n")
    assert (tool.input[:6], tool.input[-9:], tool.output_tail[-9:]) == ("cd api", "pytest -q", "3 failed\n")
    assert len(tool.input) < 2 * KEPT_CHARS + 5
    assert len(tool.output_tail) <= KEPT_CHARS


def test_one_endless_word_is_dropped():
    assert call_of("Bash", "x", "Z" * 5_000).output_tail == ""


def test_a_refusal_with_a_long_reason_is_denied():
    assert call_of("Edit", "a.py", "The user doesn't want to proceed.\n" + "why\n" * 2_000, True).denied


@pytest.mark.parametrize(
    ("arguments", "subject"),
    [
        ({"description": "Test", "command": "pytest"}, "pytest"),
        ({"command": ["pwsh.exe", "-Command", "npm test"]}, "npm test"),
        ({"task_id": "7"}, '{"task_id":"7"}'),
        ("raw", "raw"),
        (7, ""),
    ],
)
def test_subject(arguments, subject):
    assert subject_of(arguments) == subject


def test_arguments_nested_too_deeply_have_no_subject():
    nested = {}
    for _ in range(200_000):
        nested = {"a": nested}
    assert subject_of(nested) == ""
