import pytest

from gates.negation import affirmed
from gates.pattern import Pattern

RUN = Pattern(r"\brun(?:ning)?\b|実行")


@pytest.mark.parametrize(
    "text",
    [
        "you don't need to run it.",
        "no need to restart, run or paste anything.",
        "there's nothing for you to run.",
        "it works without running anything.",
        "running it again is not necessary.",
        "実行していただく必要はありません。",
        "手動での実行・ログイン・クリックはいずれも不要",
        "実行しなくて大丈夫です。",
        "実行は0回です。",
        "実行の条件を満たしたとは申し上げられません。",
        "実行はいたしません。",
        "i doubt you need to run it.",
        "実行せずに終えました。",
        "直したので、実行は不要です。",
        "you never have to run it.",
        "i cannot run it.",
        "i was unable to run it.",
        "i read it instead of running it.",
        "i read it rather than running it.",
        "nobody has to run it.",
        "running it is no longer needed.",
        "running it is unnecessary.",
        "you are unlikely to have to run it.",
        "none of you has to run it.",
        "that you must run it is not true.",
        "実行したからではありません。",
        "実行は無用です。",
        "実行の手間はゼロです。",
        "実行する必要はなかったです。",
        "手動での実行はなしです。",
        "実行は無しでした。",
    ],
)
def test_a_denied_mention_is_not_a_match(text):
    assert affirmed(RUN, text) is None


@pytest.mark.parametrize(
    "text",
    [
        "please run it.",
        "i didn't change it, so run it.",
        "no edits are needed; run it.",
        "no restart needed, just run it.",
        "don't forget to run it.",
        "no, run it.",
        "run it, and it will not fail.",
        "手作業は不要ですが、実行してください。",
        "実行しましたが、直っていません。",
        "実行していただけませんか。",
        "実行して問題ないことを確認しました。",
        "実行は10回です。",
        "実行もできたし、エラーもありません。",
        "実行の手順も書いたし、不足はありません。",
        "no problem if you run it.",
        "you should not only read but also run it.",
        "it is not just worth running.",
        "nothing changed - run it.",
        "nothing is cached because we run it.",
        "実行してもらえないですか。",
        "実行は間違いないです。",
        "実行の手間は少ないです。",
        "実行したけど直りません。",
        "実行したため警告は出ません。",
        "実行しますから心配ありません。",
        "実行は引数なしでお願いします。",
        "実行したので問題はありません。",
        "実行して、不要なファイルを消してください。",
    ],
)
def test_a_negation_reaches_no_further_than_its_clause(text):
    assert affirmed(RUN, text)


def test_a_later_match_counts_when_the_first_is_denied():
    assert affirmed(RUN, "don't run a, but run b").start() == 17
