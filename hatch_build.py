"""Compiles the built-in patterns into the wheel, so that no first reply waits for them.

They serve the Python that builds it. Any other compiles its own, as `runner/pattern_cache.py` explains.
"""

import gc
import importlib
import pkgutil
import sys
import tempfile
from pathlib import Path

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CompiledPatterns(BuildHookInterface):
    def initialize(self, version, build_data):
        self._folder = tempfile.TemporaryDirectory()
        if version == "editable":
            return
        source = Path(self.root, "src")
        sys.path.insert(0, str(source))
        sys.dont_write_bytecode = True
        from gates.pattern import Pattern
        from runner import pattern_cache, redact  # noqa: F401 - a block needs its patterns too

        for module in pkgutil.walk_packages([str(source / "gates")], "gates."):
            importlib.import_module(module.name)
        sources = sorted({found.source for found in gc.get_objects() if type(found) is Pattern})
        built = Path(self._folder.name, "patterns")
        built.write_bytes(pattern_cache.packed(sources))
        build_data["force_include"][str(built)] = Path(pattern_cache.BUILT).relative_to(source).as_posix()

    def finalize(self, version, build_data, artifact_path):
        self._folder.cleanup()
