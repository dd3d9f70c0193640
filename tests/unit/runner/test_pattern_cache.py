import gc
import re

import pytest

import gates.loops  # noqa: F401 - so that its patterns are among those compared
from gates.pattern import Pattern
from runner import pattern_cache
from runner.pattern_cache import PatternCache


def test_a_remembered_program_is_the_one_that_re_compiles(sandbox, monkeypatch):
    sources = {found.source for found in gc.get_objects() if type(found) is Pattern} | {r"(?i)(?P<n>あ+)(b)?"}
    first = PatternCache(sandbox.home, "test")
    for source in sources:
        first.compile(source)
    first.save()
    monkeypatch.setattr(pattern_cache, "_program", None)
    monkeypatch.setattr(pattern_cache, "compile_with_re", None)

    second = PatternCache(sandbox.home, "test")

    # Patterns are equal when their source, flags and compiled code are.
    assert [source for source in sources if second.compile(source) != re.compile(source)] == []
    assert second.compile(r"(?i)(?P<n>あ+)(b)?").search("xああB").group("n", 2) == ("ああ", "B")


def test_a_python_whose_internals_differ_falls_back_on_re(sandbox, monkeypatch):
    monkeypatch.setattr(pattern_cache, "_program", lambda source: ("another", "shape"))

    assert PatternCache(sandbox.home, "test").compile("a+") == re.compile("a+")


def test_a_bad_pattern_raises_as_it_does_in_re(sandbox):
    with pytest.raises(re.error):
        PatternCache(sandbox.home, "test").compile("(")


def test_a_full_cache_starts_afresh(sandbox, monkeypatch):
    monkeypatch.setattr(pattern_cache, "MAX_PROGRAMS", 1)
    cache = PatternCache(sandbox.home, "test")
    cache.compile("first")
    cache.compile("second")

    cache.save()

    assert "first" not in sandbox.stored_text()
