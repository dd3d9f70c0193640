import json

import pytest

from runner.clipped import closed


@pytest.mark.parametrize(
    ("head", "expected"),
    [
        (r'{"a":"one two thr', {"a": "one two […]"}),
        (r'{"a" : "one two thr', {"a": "one two […]"}),
        (r'{"a b":"unbroken', {"a b": " […]"}),
        (r'{"a":"x y', {"a": "x […]"}),
        (r'{"a":" y', {"a": " […]"}),
        (r'{"a":"whole"', {"a": "whole"}),
        (r'{"a":"say \"hi\" in C:\\","b":"and \"so', {"a": 'say "hi" in C:\\', "b": "and […]"}),
        (r'{"a":[{"b":"c"},"d","e f', {"a": [{"b": "c"}, "d", "e […]"]}),
        (r'{"a":{"b":["c","d e', {"a": {"b": ["c", "d […]"]}}),
        (r'{"a":[{"b":"c","a key that is cu', {"a": [{"b": "c"}]}),
        (r'{"a":["b"],"c":{"d":"e"},"f":[1,2', {"a": ["b"], "c": {"d": "e"}}),
    ],
)
def test_a_head_keeps_its_whole_values_and_marks_the_one_that_was_cut(head, expected):
    assert json.loads(closed(head.encode())) == expected


def test_a_head_without_a_string_value_is_nothing():
    assert closed(b'{"a":[1,2') == b""
