"""The clients' past conversations, read through the hook's own adapters and made fast on gigabytes."""

from sekisho.history.files import Transcript, find_transcripts
from sekisho.history.parallel import map_transcripts
from sekisho.history.turns import PastTurn, Reading, read_turns

__all__ = ["PastTurn", "Reading", "Transcript", "find_transcripts", "map_transcripts", "read_turns"]
