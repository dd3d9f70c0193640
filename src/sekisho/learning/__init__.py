"""The learning loop: corrections become candidates, and only the owner turns those into rules.

The files at this level are the hook's, and keep to its few imports.

    record    on_prompt -> corrections, private_file, reminders
    group     on_end    -> upkeep -> candidates/, meaning/
    approve   terminal/ -> rules/
    brief     on_start  -> briefing, precedence
"""

import zlib


def short_id(text: str) -> str:
    return f"{zlib.crc32(text.encode('utf-8', 'replace')):08x}"
