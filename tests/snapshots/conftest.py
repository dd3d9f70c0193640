import pytest
from syrupy.extensions.single_file import SingleFileSnapshotExtension, WriteMode


class TextFile(SingleFileSnapshotExtension):
    """One plain UTF-8 file per snapshot, written as bytes so that it has LF line ends on Windows too."""

    file_extension = "txt"
    _write_mode = WriteMode.BINARY

    def serialize(self, data, **_):
        return (data.rstrip("\n") + "\n").encode()

    def diff_lines(self, serialized_data, snapshot_data):
        return super().diff_lines(
            *(d.decode() if isinstance(d, bytes) else d for d in (serialized_data, snapshot_data))
        )


@pytest.fixture
def snapshot(snapshot, monkeypatch):
    # Without a console, rich takes Windows for an old one, and draws a column narrower.
    monkeypatch.setattr("rich.console.detect_legacy_windows", lambda: False)
    return snapshot.use_extension(TextFile)
