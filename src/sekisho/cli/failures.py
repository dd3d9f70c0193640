"""Words for what the machine does to a command: a full disk, a locked file, too little memory."""

from __future__ import annotations

import errno
import re

from gates.base import Message

# What an atomic write adds to a file's name until it is whole.
DRAFT_ENDING = re.compile(r"\.[0-9a-f]{8}\.tmp$")

_NO_MEMORY = Message(
    "メモリが足りません。ほかのプログラムを閉じるか、入力のファイルを分割してください。",
    "There is not enough memory. Close other programs, or split the input file.",
)
_DISK_FULL = Message(
    "ディスクに空きがありません。空きを作ってから、もう一度実行してください"
    "（古い記録の削除: sekisho prune）。",
    "The disk is full. Free some space, then run this again (to delete old records: sekisho prune).",
)
_BUSY = Message(
    "ほかの処理を待ちきれませんでした（{error}）。もう一度実行してください。",
    "Gave up waiting ({error}). Run the command again.",
)
_FOLDER_GONE = Message(
    "作業フォルダーがなくなっています。別のフォルダーに移ってから実行してください。",
    "The working folder is gone. Change to another, then run this again.",
)
_UNUSABLE = Message("{file} を使えません（{why}）。{fix}", "{file} cannot be used ({why}).{fix}")
_PERMISSIONS = Message(
    "このファイルと、それを含むフォルダーの所有者と権限を確認してください。",
    " Check the owner and permissions of that file and its folder.",
)


def explain(error: OSError | MemoryError) -> Message:
    if isinstance(error, MemoryError):
        return _NO_MEMORY
    if error.errno in (errno.ENOSPC, errno.EDQUOT):
        return _DISK_FULL
    if isinstance(error, TimeoutError):
        return _BUSY.format(error=error)
    if not error.filename:
        # os.getcwd() is what misses a file without naming it.
        return _FOLDER_GONE if error.errno == errno.ENOENT else Message(str(error), str(error))
    fix = _PERMISSIONS if isinstance(error, PermissionError) else ""
    return _UNUSABLE.format(file=DRAFT_ENDING.sub("", str(error.filename)), why=error.strerror, fix=fix)
