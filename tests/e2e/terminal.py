"""A program in a real terminal: a tmux server of the test's own."""

import shutil
import subprocess
import time
import uuid

import pytest

from tests.e2e.clients import PATIENCE


class Terminal:
    def __init__(self, command, environment):
        if not shutil.which("tmux"):
            pytest.skip("needs tmux")
        self._server = ["tmux", "-u", "-f", "/dev/null", "-L", f"sekisho-{uuid.uuid4().hex[:8]}"]
        # `env` keeps tmux from handing a command of one word to a shell.
        self._tmux("new-session", "-d", "-x", "200", "-y", "100", "env", *command, env=environment)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._tmux("kill-server")

    @property
    def screen(self):
        return self._tmux("capture-pane", "-p")

    def press(self, *keys):
        self._tmux("send-keys", *keys)

    def enter(self, text):
        self.press("-l", text)
        self.wait_for(text)  # an Enter that comes with the text counts as part of a paste
        self.press("Enter")

    def choose(self, option):
        """By its number. A menu that has only just been drawn may drop the keys, so it tries again."""

        def is_chosen():
            self.press(option[0], "Enter")
            time.sleep(3)
            return option not in self.screen

        self.wait_for(option)
        self.wait_until(is_chosen)

    def wait_for(self, text):
        self.wait_until(lambda: text in self.screen)

    def wait_until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < deadline, self.screen
            time.sleep(0.1)

    def _tmux(self, *arguments, env=None):
        return subprocess.check_output([*self._server, *arguments], env=env, encoding="utf-8")
