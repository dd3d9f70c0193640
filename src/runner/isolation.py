"""Runs owners' gates in a second process, so that none can hang, crash or print into the hook.

Only a process can be stopped in the middle of a runaway pattern on every system. One serves many turns.
"""

from __future__ import annotations

import _thread
import os
import sys
import time
from _queue import Empty, SimpleQueue

from gates.base import Finding, Message
from gates.rule import pattern_of
from runner import worker
from runner.decide import Failure, Hit, Judgement

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Mapping
    from typing import IO, Any

    from gates.turn import Turn
    from runner.panel import OwnerGate

SECONDS_PER_GATE = 1.0
SECONDS_FOR_ALL = 3.0
_TIMER_TICK = 0.02  # on Windows a wait can end this much early
# A fork costs a millisecond where a new Python costs a whole start, but only Linux does it safely.
CAN_FORK = sys.platform == "linux"


class Isolation:
    def __init__(self) -> None:
        self._process: _Process | None = None

    def judge(self, turn: Turn, gates: Mapping[str, OwnerGate]) -> Judgement:
        """Each hit has its gate's own default mode. After an overrun a new process takes the other gates."""
        give_up = time.monotonic() + SECONDS_FOR_ALL
        judgement, waiting = Judgement(), dict(gates)
        why_not = "no time was left"
        while waiting and give_up - time.monotonic() > _TIMER_TICK:
            try:
                self._process = self._process or _Process(list(waiting.values()), give_up)
            except OSError as error:
                why_not = Failure.of("", error).detail
                break
            self._process.send((worker.plain(turn), waiting))
            for gate in list(waiting):
                del waiting[gate]
                answer = self._process.receive(min(SECONDS_PER_GATE, give_up - time.monotonic()))
                judgement += _judgement(gate, *answer)
                if answer[0] == "lost":
                    self.close()
                    break
        return judgement + Judgement(failures=tuple(Failure(gate, why_not) for gate in waiting))

    def close(self) -> None:
        if self._process:
            self._process.stop()
            self._process = None


def _judgement(gate: str, outcome: str, *details: Any) -> Judgement:
    if outcome == "finding":
        mode, ja, en, evidence, form, weak = details
        return Judgement(hits=(Hit(gate, mode, Finding(Message(ja, en), evidence, form, weak)),))
    return Judgement() if outcome == "pass" else Judgement(failures=(Failure(gate, *details),))


class _Process:
    def __init__(self, gates: list[OwnerGate], give_up: float) -> None:
        self._requests, answers, self._kill = _fork(gates) if CAN_FORK else _spawn()
        self._answers: SimpleQueue[tuple[Any, ...]] = SimpleQueue()
        # Pipes cannot be read with a timeout on Windows; a queue can.
        _thread.start_new_thread(self._listen, (answers,))
        # Python's own start does not count against the first gate.
        if self.receive(give_up - time.monotonic()) != ("ready",):
            self.stop()
            raise ChildProcessError("its process did not start in time")

    def send(self, request: object) -> None:
        try:
            worker.send(self._requests, request)
        except OSError:
            self._answers.put(("lost", "its process ended"))

    def receive(self, seconds: float) -> tuple[Any, ...]:
        seconds = max(seconds, 0)
        try:
            return self._answers.get(timeout=seconds)
        except Empty:
            return ("lost", f"still running after {seconds:.2g} s")

    def stop(self) -> None:
        try:
            self._requests.close()
        except OSError:
            pass
        self._kill()

    def _listen(self, answers: IO[bytes]) -> None:
        with answers:
            while (answer := worker.receive(answers)) is not None:
                self._answers.put(answer)
        self._answers.put(("lost", "its process ended"))


def _fork(gates: list[OwnerGate]) -> tuple[IO[bytes], IO[bytes], Callable[[], None]]:
    _compile_patterns(gates)
    request_out, request_in = os.pipe()
    answer_out, answer_in = os.pipe()
    pid = os.fork()  # type: ignore[attr-defined, unused-ignore]  # not on Windows
    if pid == 0:
        try:
            os.close(request_in)
            worker.serve(request_out, answer_in)
        finally:
            os._exit(0)
    os.close(request_out)
    os.close(answer_in)

    def kill() -> None:
        os.kill(pid, 9)
        os.waitpid(pid, 0)

    return open(request_in, "wb"), open(answer_out, "rb"), kill


def _compile_patterns(gates: list[OwnerGate]) -> None:
    """Compiled before the fork, the rules' patterns reach the hook's cache."""
    for kind, source, *_ in gates:
        if kind == "rule":
            try:
                pattern_of(source).compiled  # noqa: B018
            except Exception:  # the worker meets the same error, and reports it
                pass


def _spawn() -> tuple[IO[bytes], IO[bytes], Callable[[], None]]:
    from subprocess import DEVNULL, PIPE, Popen

    child = Popen([sys.executable, "-I", "-m", worker.__name__], stdin=PIPE, stdout=PIPE, stderr=DEVNULL)
    assert child.stdin
    assert child.stdout

    def kill() -> None:
        child.kill()
        child.wait()

    return child.stdin, child.stdout, kill
