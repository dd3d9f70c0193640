"""A second installation of sekisho, wherever a test wants one."""

import sysconfig
import venv
from pathlib import Path


class LinkedEnvironment:
    """A virtual environment that sees this one's packages, until `link` is deleted."""

    def __init__(self, folder):
        builder = venv.EnvBuilder()
        builder.create(folder)
        self.python = Path(builder.ensure_directories(folder).env_exec_cmd)
        self.link = Path(sysconfig.get_path("purelib", "venv", {"base": folder}), "linked.pth")
        self.link.write_text(f"import site; site.addsitedir({sysconfig.get_path('purelib')!a})\n", "ascii")
