import gc
import importlib
import pkgutil
import re
import sys
from types import SimpleNamespace

import pytest

import gates
from gates.pattern import Pattern
from runner import pattern_cache
from runner.pattern_cache import PatternCache


@pytest.fixture(autouse=True)
def built(sandbox, monkeypatch):
    """Where the package's own programs are. Unless a test writes them, it has none."""
    monkeypatch.setattr(pattern_cache, "BUILT", str(sandbox.root / "patterns.bin"))
    return sandbox.root / "patterns.bin"


@pytest.fixture
def compiled(monkeypatch):
    """The sources that had to be compiled anew."""
    sources, program = [], pattern_cache._program
    monkeypatch.setattr(pattern_cache, "_program", lambda source: sources.append(source) or program(source))
    monkeypatch.setattr(pattern_cache, "compile_with_re", None)
    return sources


def use(home, *sources):
    with PatternCache(home):
        return [Pattern(source).compiled for source in sources]


def built_in_sources():
    for module in pkgutil.walk_packages(gates.__path__, "gates."):
        importlib.import_module(module.name)
    return sorted({found.source for found in gc.get_objects() if type(found) is Pattern})


def cache_file(sandbox):
    (path,) = (sandbox.root / sandbox.home.file("cache")).glob("patterns*")
    return path


def test_a_remembered_program_is_the_one_that_re_compiles(sandbox, compiled):
    sources = [*built_in_sources(), r"(?i)(?P<n>あ+)(b)?\ud83d?", "\ud83d"]
    use(sandbox.home, *sources[::2])
    use(sandbox.home, *sources[1::2])
    compiled.clear()

    patterns = use(sandbox.home, *sources)

    assert compiled == []
    # Patterns are equal when their source, flags and compiled code are.
    assert [pattern.pattern for pattern in patterns if pattern != re.compile(pattern.pattern)] == []
    match = patterns[-2].search("xああ")
    assert (match.groups(), match["n"], match.lastgroup) == (("ああ", None), "ああ", "n")


def test_the_home_keeps_only_what_was_not_built_into_the_package(sandbox, built, compiled):
    built.write_bytes(pattern_cache.packed(["a+", "b+"]))
    compiled.clear()

    assert use(sandbox.home, "b+", "mine") == [re.compile("b+"), re.compile("mine")]
    built.unlink()
    use(sandbox.home, "b+", "mine")

    assert compiled == ["mine", "b+"]


def test_patterns_of_nearly_the_same_letters_keep_their_own_programs(sandbox):
    for source in ("aca", "bab", "aac"):
        assert use(sandbox.home, source) == [re.compile(source)]


def test_the_cache_has_room_for_two_releases():
    assert 2 * len(built_in_sources()) < pattern_cache.MAX_PROGRAMS


def test_no_pattern_has_a_repeat_that_an_f_string_took_for_a_tuple():
    assert [source for source in built_in_sources() if re.search(r"[({]\d+, \d+[)}]", source)] == []


def test_patterns_compile_as_usual_afterwards(sandbox, compiled):
    use(sandbox.home, "inside")
    assert Pattern("outside").search("outside")
    assert compiled == ["inside"]


def test_a_cache_that_gained_nothing_is_not_written(sandbox, monkeypatch):
    use(sandbox.home, "a+")
    monkeypatch.setattr(pattern_cache, "write_atomically", None)
    assert use(sandbox.home, "a+") == [re.compile("a+")]


def test_a_cache_that_is_entered_again_goes_on_and_writes_only_what_is_new(sandbox, compiled, monkeypatch):
    cache = PatternCache(sandbox.home)
    for source in ("a+", "b+"):
        with cache:
            Pattern(source).search("")
    monkeypatch.setattr(pattern_cache, "write_atomically", None)
    with cache:
        use(sandbox.home, "a+", "b+")
    assert compiled == ["a+", "b+"]


@pytest.mark.parametrize("platform", sorted({sys.platform, "win32"}))
def test_each_program_is_found_among_the_others(sandbox, compiled, monkeypatch, platform):
    monkeypatch.setattr(pattern_cache, "sys", SimpleNamespace(**vars(sys) | {"platform": platform}))
    for _ in range(2):
        assert use(sandbox.home, "a+", "b+", "c+") == list(map(re.compile, ["a+", "b+", "c+"]))
    assert compiled == ["a+", "b+", "c+"]


def test_any_damaged_byte_costs_only_time(sandbox):
    use(sandbox.home, "a+", "(?P<n>b)c")
    path = cache_file(sandbox)
    whole = path.read_bytes()
    for place in range(len(whole)):
        for damaged in (whole[:place], whole[:place] + bytes([whole[place] ^ 1]) + whole[place + 1 :]):
            path.write_bytes(damaged)
            assert use(sandbox.home, "a+", "(?P<n>b)c") == [re.compile("a+"), re.compile("(?P<n>b)c")]


def test_a_damaged_program_is_replaced(sandbox, compiled):
    use(sandbox.home, "a+")
    cache_file(sandbox).write_bytes(cache_file(sandbox).read_bytes()[:-1])
    use(sandbox.home, "a+")
    use(sandbox.home, "a+")
    assert compiled == ["a+", "a+"]


def test_another_build_of_python_compiles_for_itself(sandbox, compiled, monkeypatch):
    use(sandbox.home, "a+")
    monkeypatch.setattr("sys.version", "another build")
    use(sandbox.home, "a+")
    assert compiled == ["a+", "a+"]


def test_a_home_that_cannot_be_used_costs_only_time(sandbox):
    sandbox.write(sandbox.home.file("cache"), "not a folder")
    assert use(sandbox.home, "a+") == [re.compile("a+")]


def test_a_cache_that_cannot_be_read_costs_only_time(sandbox):
    use(sandbox.home, "a+")
    path = cache_file(sandbox)
    path.unlink()
    path.mkdir()
    assert use(sandbox.home, "a+") == [re.compile("a+")]


def test_a_python_whose_internals_differ_falls_back_on_re(sandbox, monkeypatch):
    monkeypatch.setattr(pattern_cache, "_program", lambda source: ("another", "shape"))
    assert use(sandbox.home, "a+") == [re.compile("a+")]


def test_a_bad_pattern_raises_as_it_does_in_re(sandbox):
    with pytest.raises(re.error):
        use(sandbox.home, "(")


def test_a_full_cache_keeps_only_what_is_new(sandbox, compiled, monkeypatch):
    monkeypatch.setattr(pattern_cache, "MAX_PROGRAMS", 2)
    for sources in (["first"], ["second"], ["first", "second", "third"], ["third", "first"]):
        use(sandbox.home, *sources)
    assert compiled == ["first", "second", "third", "first"]
