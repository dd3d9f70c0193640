import builtins
import compileall
import importlib
import os
import py_compile
import sys

import pytest

from runner import quick_import

TIMESTAMP = py_compile.PycInvalidationMode.TIMESTAMP


@pytest.fixture
def source(sandbox, monkeypatch):
    """`shop.cart`, among other compiled modules, with the short cut in place for their package."""
    modules = {
        "__init__": "",
        "cart": "TOTAL = 1",
        "till/__init__": "from shop.till.drawer import COINS",
        "till/drawer": "COINS = []",
        "till/receipt": "",
        "broken": "1 / 0",
        "large": f"TEXT = '{'x' * 100_000}'",
    }
    for name, text in modules.items():
        sandbox.write(f"shop/{name}.py", text)
    compileall.compile_dir(sandbox.project / "shop", quiet=1, invalidation_mode=TIMESTAMP)
    monkeypatch.syspath_prepend(sandbox.project)
    monkeypatch.setattr(builtins, "__import__", builtins.__import__)
    quick_import.use_for("shop")
    yield sandbox.project / "shop/cart.py"
    for name in [name for name in sys.modules if name.partition(".")[0] == "shop"]:
        del sys.modules[name]


def is_direct(module):
    return module.__spec__.loader is None


def load():
    import shop.cart

    return shop.cart.TOTAL, is_direct(shop.cart)


def test_current_bytecode_is_loaded_directly(source):
    assert load() == (1, True)
    assert sys.modules["shop.cart"].__file__ == str(source)


def test_a_module_named_after_import_is_loaded_directly_at_any_depth(source):
    from shop.till import COINS, receipt

    assert (COINS, is_direct(receipt)) == ([], True)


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


def test_a_module_may_be_named_as_a_member_of_its_package(source):
    from shop import cart

    assert (cart.TOTAL, is_direct(cart)) == (1, True)


def test_a_module_that_its_package_imports_runs_once(source):
    from shop.till.drawer import COINS

    till = sys.modules["shop.till"]
    assert (till.COINS is COINS, is_direct(till), is_direct(till.drawer)) == (True, True, True)


def test_a_module_that_raises_is_not_left_half_made(source):
    for _ in range(2):
        with pytest.raises(ZeroDivisionError):
            __import__("shop.broken")


@pytest.mark.parametrize("name", ["shop.gone", "shop.cart.item"])
def test_what_does_not_exist_is_not_found(source, name):
    with pytest.raises(ModuleNotFoundError):
        __import__(name)


def test_a_large_module_is_left_to_python(source):
    from shop import large

    assert (len(large.TEXT), is_direct(large)) == (100_000, False)


def test_other_packages_are_left_to_python(source):
    builtins.__import__ = importlib.__import__
    quick_import.use_for("mall")

    assert load() == (1, False)
