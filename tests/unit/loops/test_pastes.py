import pytest

from gates.loops import inspect
from gates.loops.excerpt import END_CHARS, excerpt

LOG = "".join(f"2031-05-06 10:11:12 INFO request {n} took {n % 90} ms\n" for n in range(20_000))
RETRY_LOG = "".join(f"pool {n}: no connection, retry until it works\n" for n in range(20_000))
REQUESTS = ["Keep fixing it until the tests pass.\n", "テストが通るまで直して。\n"]


@pytest.mark.parametrize("request_", REQUESTS)
@pytest.mark.parametrize("layout", ["{0}{1}", "{1}{0}", "{1}{0}{1}", "```\n{1}```\n{0}```\n{1}```\n"])
def test_a_request_is_found_wherever_it_stands_in_a_huge_paste(layout, request_):
    (hazard,) = inspect(layout.format(request_, LOG))

    assert (hazard.pattern, hazard.evidence) == ("P-4", request_.strip())


@pytest.mark.parametrize("request_", REQUESTS)
def test_words_deep_inside_a_fence_are_not_a_request(request_):
    assert inspect(f"What is this?\n```\n{LOG}{request_}{LOG}```\nThanks.") == ()


def test_lines_that_repeat_are_a_log_whatever_they_say():
    assert inspect(f"What is going on?\n{RETRY_LOG}") == ()


def test_list_items_that_start_alike_are_still_read():
    steps = "".join(f"- Then go ahead and check step {n}\n" for n in range(20))

    assert len(inspect(f"{steps}- Then go ahead and check it, and retry until it passes\n")) == 1


@pytest.mark.parametrize("closing", ["Stop after 3 attempts.", "sekisho:as-is"])
def test_what_follows_the_paste_counts_for_what_came_before(closing):
    assert inspect(f"{REQUESTS[0]}{LOG}{closing}") == ()


def test_the_excerpt_stays_small_when_every_line_holds_a_landmark():
    assert len(excerpt("until possible contradict るまで あらゆる 矛盾 " * 50_000)) < 20_000


def test_no_word_is_cut_in_half():
    secret = "ghp_" + "a1B2" * 9
    kept = excerpt(f"{'x ' * (END_CHARS // 2 - 5)}{secret} {'y ' * 50_000}")

    assert secret in kept


@pytest.mark.parametrize(
    "paste",
    [LOG, RETRY_LOG, "ERROR boom\n", "it broke\nretry until it works\n\n"],
    ids=["huge", "alike", "short", "words"],
)
@pytest.mark.parametrize("lead", ["Here is the output:", "ログはこちら："])
def test_a_request_after_an_introduced_paste_is_read_and_the_paste_is_not(lead, paste):
    assert inspect(f"{lead}\n{paste}Why?") == ()
    assert [hazard.evidence for hazard in inspect(f"{lead}\n{paste}{REQUESTS[0]}")] == [REQUESTS[0].strip()]
