import importlib
import os
import py_compile
import sys

import pytest

from runner.quick_import import CompiledModules

TIMESTAMP = py_compile.PycInvalidationMode.TIMESTAMP


@pytest.fixture
def source(sandbox, monkeypatch):
    """`shop.cart`, compiled, with the finder in place for its package."""
    sandbox.write("shop/__init__.py", "")
    path = sandbox.write("shop/cart.py", "TOTAL = 1")
    py_compile.compile(str(path), invalidation_mode=TIMESTAMP)
    monkeypatch.syspath_prepend(sandbox.project)
    monkeypatch.setattr(sys, "meta_path", [CompiledModules("shop"), *sys.meta_path])
    yield path
    for name in ("shop", "shop.cart"):
        sys.modules.pop(name, None)


def load():
    module = importlib.import_module("shop.cart")
    return module.TOTAL, isinstance(module.__spec__.loader, CompiledModules)


def test_current_bytecode_is_loaded_directly(source):
    assert load() == (1, True)
    assert sys.modules["shop.cart"].__file__ == str(source)


@pytest.mark.parametrize(("text", "later"), [("TOTAL = 2", 5), ("TOTAL =  2", 0)], ids=["time", "size"])
def test_an_edited_source_is_left_to_python(source, text, later):
    edited = source.stat().st_mtime + later
    source.write_text(text)
    os.utime(source, (edited, edited))

    assert load() == (2, False)


@pytest.mark.parametrize(
    "damage", [lambda data: b"", lambda data: b"\0\0" + data[2:]], ids=["empty", "foreign"]
)
def test_other_bytecode_is_left_to_python(source, damage):
    (compiled,) = source.parent.glob("__pycache__/cart.*")
    compiled.write_bytes(damage(compiled.read_bytes()))

    assert load() == (1, False)


def test_a_deleted_source_is_not_run_from_its_bytecode(source):
    source.unlink()

    with pytest.raises(ModuleNotFoundError):
        load()


def test_a_module_of_a_subpackage_is_found_too(source):
    assert CompiledModules("mall").find_spec("mall.shop.cart", [str(source.parent)]).origin == str(source)


def test_other_packages_are_left_to_python(source):
    assert CompiledModules("gates").find_spec("shop.cart", [str(source.parent)]) is None
