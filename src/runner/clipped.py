"""Makes valid JSON of the head of a line that is too long to read."""

from __future__ import annotations

from runner.hosts.common import CLIPPED

_CLOSERS = {ord("{"): b"}", ord("["): b"]"}


def closed(head: bytes) -> bytes:
    """`head` up to its last string value, with its brackets closed. A cut string ends in CLIPPED."""
    # With escaped quotes out of the way, the pieces between quotes are structure and strings by turns.
    pieces = head.replace(b"\\\\", b"__").replace(b'\\"', b"__").split(b'"')
    stack: list[bytes] = []
    end, ending, offset = 0, b"", 0
    for structure, string in zip(pieces[::2], pieces[1::2], strict=False):
        for byte in structure:
            if byte in _CLOSERS:
                stack.append(_CLOSERS[byte])
            elif byte in b"}]":
                del stack[-1:]
        start = offset + len(structure) + 1
        offset = start + len(string) + 1
        if structure.rstrip().endswith(b":") or stack[-1:] == [b"]"]:
            end, ending = offset, b"".join(stack[:-200:-1])
            if offset > len(head):
                # At a space, neither an escape, a character nor a secret is split.
                end, ending = max(head.rfind(b" ", start), start), f'{CLIPPED}"'.encode() + ending
    return head[:end] + ending
