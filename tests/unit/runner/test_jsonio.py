import pytest

from runner import jsonio

DEEP = "[" * 600 + "]" * 600


@pytest.mark.parametrize("value", [DEEP, "Infinity", '"\\ud800"'], ids=["deep", "infinite", "surrogate"])
def test_what_can_be_read_can_be_written_back(value):
    data = f'{{"a":{value}}}'.encode()

    assert jsonio.dump(jsonio.parse_object(data)) == data


def test_what_is_not_json_is_refused():
    with pytest.raises(TypeError, match="set is not JSON"):
        jsonio.dump({"a": set()})


def test_stored_japanese_stays_readable():
    assert jsonio.dump({"b": "関所", "a": 1}) == '{"b":"関所","a":1}'.encode()
