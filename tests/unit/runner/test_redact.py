import pytest

from runner.redact import clip, excerpt, redact

# Assembled here, so that secret scanners do not take this file for a leak.
BODY = "a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("use ghp_" + "a" * 36 + " now", "use [redacted] now"),
        ("トークンghp_" + BODY + "を使う", "トークン[redacted]を使う"),
        ("sk-" + "ant-api03-" + BODY, "[redacted]"),
        ("id AKIA" + "Q" * 16 + ".", "id [redacted]."),
        ("xoxb" + "-1234567890-abcdefghij", "[redacted]"),
        ("eyJ" + "hbGciOiJI.eyJzdWIiOiIx.c2ln-_x", "[redacted]"),
        ("curl -H 'Authorization: Bearer abc.def-123'", "curl -H 'Authorization: Bearer [redacted]'"),
        ("Authorization: Basic dXNlcjpodW50ZXIy", "Authorization: Basic [redacted]"),
        ("postgres://app:p@ss@db/shop", "postgres://app:[redacted]@db/shop"),
        ("DB_PASSWORD=swordfish make", "DB_PASSWORD=[redacted] make"),
        ("STRIPE_KEY=abcd1234efgh make", "STRIPE_KEY=[redacted] make"),
        ('{"api_key": "two words"}', '{"api_key": [redacted]}'),
        ("mysql --password hunter2 shop", "mysql --password [redacted] shop"),
        ("the password is hunter2", "the password is [redacted]"),
        ("パスワードは hunter2 です", "パスワードは [redacted] です"),
        ("パスワードは「hunter2」です", "パスワードは[redacted]です"),
        (
            "a\n-----BEGIN RSA " + "PRIVATE KEY-----\nabc\n-----END RSA PRIVATE KEY-----\nb",
            "a\n[redacted]\nb",
        ),
        ("-----BEGIN " + "PRIVATE KEY-----\nnever ended", "[redacted]"),
        ("it is " + BODY, "it is [redacted]"),
        ("aws wJa1rXUt9FEMI/K7MDENG/bPxRfiCY3XAMPL8KEY", "aws [redacted]"),
    ],
)
def test_secrets_are_masked(text, expected):
    assert redact(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "Please paste the token into the form.",
        "The token is expired, and the password is wrong.",
        "トークンは `localStorage` に保存します。",
        "commit 3d3c42e5aac5ba805825da76410c181273ba90b1",
        "src/components/UserProfile2/AbstractSingletonProxyFactoryBean.tsx",
        "a task-runner-with-a-very-long-name and a bearer token",
        "http://localhost:8080/a@b",
        "max_tokens=4096 and sort key: name",
    ],
)
def test_ordinary_text_stays(text):
    assert redact(text) == text


def test_clipping_keeps_both_ends_within_the_limit():
    clipped = clip("start " + "middle " * 100_000 + "end", 60)

    assert (len(clipped), clipped[:5], clipped[-3:]) == (60, "start", "end")


def test_no_half_of_a_secret_slides_into_view_when_masking_shrinks_the_text():
    secrets = " ".join(["ghp_" + "Zq" * 300] * 200)

    assert "Zq" not in clip(secrets, 200)


def test_an_excerpt_is_one_line_without_control_codes():
    assert excerpt("a\r\n\x1b[31mb\u202e\ud800　c") == "a [31mb c"


@pytest.mark.parametrize(
    ("word", "masked"),
    [("Aa1b2c3", True), ("Aa1b2cc", False), ("aa1b2c3", False), ("AA1B2C3", False)],
)
def test_a_long_word_is_a_key_when_it_has_both_cases_and_three_scattered_digits(word, masked):
    word += word[1] * 30

    assert redact(word) == ("[redacted]" if masked else word)


def test_text_is_cut_only_past_its_limit_and_a_third_of_the_way_in():
    assert [clip("abcdefghij", limit) for limit in (10, 9)] == ["abcdefghij", "abc…fghij"]
    assert len(excerpt("so" * 101)) == 200


@pytest.mark.parametrize("padding", [0, 1_000, 3_000, 5_000, 100_000])
def test_a_key_is_masked_wherever_the_cuts_fall(padding):
    key = "-----BEGIN " + "PRIVATE KEY-----\n" + "zq zq\n" * 500 + "-----END PRIVATE KEY-----"

    clipped = clip(f"start {key} {'so ' * padding}{key} end", 90)

    assert (clipped[:16], clipped[-14:]) == ("start [redacted]", "[redacted] end")


@pytest.mark.parametrize("limit", [90, 4_000, 5_000])
def test_skipping_the_middle_of_a_huge_text_does_not_change_what_is_kept(limit):
    text = " ".join(map(str, range(20_000)))

    head, tail = clip(text, limit).split("…")

    assert (head, tail) == (text[: limit // 3], text[len(head) + 1 - limit :])
