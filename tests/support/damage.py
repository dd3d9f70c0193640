"""Valid data with a few things wrong in it, which reaches deeper into a reader than noise does."""

import copy
import json

ODD_VALUES = [
    *(None, True, False, 0, -1, 1.5, 10**18, 10**400, 1e308, float("inf"), float("nan")),
    *("", " ", "\0", "\ud800", "\x1b[31m", "[/]", "{0}", "'", "~\0", ".", "長" * 5_000),
    *("0001-01-01T00:00:00+14:00", "0001-01-01", "9999-12-31T23:59:59-12:00", "9999-12-31T23:59:59Z"),
    *([], [[]], [None], [""], [{}], {}, {"": {}}, {"type": [], "text": 1}),
]
_DEEP = "(deep)"
_ODD_BYTES = [b"\0", b"\xff", b"\xef\xbb\xbf", b"\r", b"\n", b'"', b"\\", b"}", b"[", b"9" * 5_000]


def places(value):
    """Every container and key in `value`."""
    for key in value if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places(value[key])


def damaged(value, random, times=3):
    """A copy in which up to `times` values are odd, missing or out of place."""
    value = json.loads(json.dumps(value))
    for _ in range(random.randint(1, times)):
        if not (found := list(places(value))):
            break
        holder, key = random.choice(found)
        other, other_key = random.choice(found)
        match random.randrange(10):
            case 0:
                del holder[key]
            case 1:
                holder[key] = copy.deepcopy(other[other_key])
            case 2 if isinstance(holder[key], str):
                holder[key] = random.choice([_DEEP, "\0", "\ud800", "[/]"]) + holder[key]
            case 3:
                holder[key] = _DEEP
            case _:
                holder[key] = copy.deepcopy(random.choice(ODD_VALUES))
    return value


def as_json(value, random):
    """Compact, as the clients write it, and now and then with torn or stray bytes."""
    data = json.dumps(value, separators=(",", ":")).encode()
    depth = random.choice([150, 600, 5_000])
    data = data.replace(f'"{_DEEP}"'.encode(), b"[" * depth + b"]" * depth)
    return torn(data, random) if random.randrange(20) == 19 else data


def as_lines(rows, random):
    return b"".join(as_json(row, random) + b"\n" for row in rows)


def as_toml(value):
    """TOML has no null and no lone surrogate, so a date and a control code stand in for them."""
    return "\n".join(f"{json.dumps(key)} = {_inline(item)}" for key, item in value.items()).encode()


def torn(data, random):
    at = random.randint(0, len(data))
    return data[:at] + random.choice(_ODD_BYTES) + data[at + random.choice([0, 1, len(data)]) :]


def _inline(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{json.dumps(key)} = {_inline(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list):
        return f"[{', '.join(map(_inline, value))}]"
    if value == _DEEP:
        return "[" * 150 + "]" * 150
    if isinstance(value, str):
        return json.dumps(value.replace("\ud800", "\x7f"))
    return "2027-01-02" if value is None else repr(value).lower()
