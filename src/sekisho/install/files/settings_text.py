"""A client's settings file as that client reads it, and the same encoding on the way back."""

from __future__ import annotations

import codecs
import json
from typing import TYPE_CHECKING

from sekisho.errors import CommandError
from sekisho.install.files.jsontext import Document
from sekisho.writes import Change, content_of

if TYPE_CHECKING:
    from pathlib import Path

    from sekisho.install.clients import Client

_BOM = "\ufeff"


class SettingsText:
    """A missing or blank file reads as `{}`. `blank` is then what it held, and otherwise None."""

    def __init__(self, client: Client, path: Path) -> None:
        self.path = path
        self.stored = content_of(path)
        data = self.stored or b""
        # Windows PowerShell 5 saves UTF-16, and Claude Code reads it.
        is_utf16 = client.READS_BOM and data.startswith(codecs.BOM_UTF16_LE)
        self._codec = ("utf-16-le", "surrogatepass") if is_utf16 else ("utf-8", "surrogateescape")
        try:
            marked = data.decode(*self._codec)
            text = marked.removeprefix(_BOM)
            self.document = Document(text if text.strip() else "{}\n", comments=client.READS_COMMENTS)
        except (ValueError, RecursionError) as error:
            raise self._unreadable(client, error, in_other_encoding=b"\0" in data and not is_utf16) from error
        self.blank = None if text.strip() else text
        self.drops_bom = marked != text and not client.READS_BOM
        self._bom = _BOM if marked != text and client.READS_BOM else ""

    def changed_to(self, text: str | None) -> Change:
        """None deletes the file."""
        data = None if text is None else (self._bom + text).encode(*self._codec)
        return Change(self.path, self.stored, data, self._codec[0])

    def unchanged(self) -> Change:
        return Change(self.path, self.stored, self.stored)

    def _unreadable(self, client: Client, error: Exception, *, in_other_encoding: bool) -> CommandError:
        if in_other_encoding:
            ja, en = "UTF-8 ではありません", "it is not UTF-8"
        elif isinstance(error, json.JSONDecodeError):
            ja = f"{error.lineno} 行 {error.colno} 桁目: {error.msg}"
            en = f"line {error.lineno}, column {error.colno}: {error.msg}"
        elif isinstance(error, RecursionError):
            ja, en = "入れ子が深すぎます", "it is nested too deeply"
        else:
            ja = en = str(error)
        title = client.HOST.TITLE
        return CommandError(
            f"{self.path} は {title} が読める JSON ではありません（{ja}）。"
            "ファイルは変更していません。直してから、もう一度実行してください。",
            f"{self.path} is not JSON that {title} can read ({en}). "
            "The file is untouched. Fix it, then run this again.",
        )
