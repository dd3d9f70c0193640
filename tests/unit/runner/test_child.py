import os
import subprocess
import sys

import pytest

from runner import child
from runner.child import Ended

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs sh")
MORE_THAN_A_PIPE_HOLDS = b"y" * 1_000_000


def python(code):
    return [sys.executable, "-I", "-c", code]


def test_a_program_runs_with_the_given_input_environment_and_folder(sandbox):
    code = "import os, sys; print(input(), os.environ['WHO'], os.path.basename(os.getcwd()), end=''); exit(3)"

    ended = child.run(python(code), b"hello\n", 60, os.environ | {"WHO": "yamada"}, str(sandbox.user))

    assert ended == Ended(3, b"hello yamada user")


@pytest.mark.filterwarnings("error::pytest.PytestUnhandledThreadExceptionWarning")
def test_a_flood_of_output_is_cut_and_unread_input_is_no_error():
    ended = child.run(python("print('x' * 3_000_000)"), MORE_THAN_A_PIPE_HOLDS, 60, os.environ)

    assert (ended.code, len(ended.out)) == (0, child.MAX_OUTPUT_BYTES)


@posix_only
def test_output_that_comes_just_after_the_exit_is_heard():
    assert child.run(["sh", "-c", "(sleep 0.05; echo late) &"], b"", 60, os.environ).out == b"late\n"


@posix_only
def test_a_child_left_in_the_background_keeps_neither_the_run_nor_python_from_ending():
    holds_the_pipes = ["sh", "-c", "exec 3<&0; sleep 600 <&3 & echo $!"]
    code = f"""
import os
from runner import child
print(int(child.run({holds_the_pipes}, bytes(1_000_000), 600, os.environ).out))
"""
    left_behind = subprocess.run(python(code), capture_output=True, check=True, timeout=60).stdout

    assert subprocess.run(["sh", "-c", f"kill {int(left_behind)}"], check=False).returncode == 0


@posix_only
def test_a_hung_programs_children_end_with_it_though_they_ignore_requests():
    os.mkfifo("pipe")
    held = os.open("pipe", os.O_RDONLY | os.O_NONBLOCK)
    with pytest.raises(TimeoutError, match=r"still running after 0\.3 s"):
        child.run(["sh", "-c", "trap '' TERM USR1; sleep 600 > pipe & wait"], b"", 0.3, os.environ)

    os.set_blocking(held, True)
    with open(held, "rb") as pipe:
        assert pipe.read() == b""
