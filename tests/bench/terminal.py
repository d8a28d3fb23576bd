#!/usr/bin/env python3
"""Measures what a release build costs in an 80x24 pseudo-terminal, on Linux, and prints a Markdown table."""

import argparse
import fcntl
import json
import os
import select
import statistics
import struct
import subprocess
import tempfile
import termios
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

IDLE_SECONDS = 5
FIGHT_ROUND = 9
FIGHT_SEEDS = range(1, 6)
# Buy three cards, upgrade if possible, buy XP and arrange. A spare Enter only picks an avatar up or puts it down.
PLAN = b"1\r2\r3\ru\r\r\rxa"
UP, DOWN, RIGHT, LEFT = b"\x1b[A", b"\x1b[B", b"\x1b[C", b"\x1b[D"


class Setup(NamedTuple):
    binary: Path
    theme: str


class Game:
    """A running game and the terminal's end of its line."""

    def __init__(self, process: subprocess.Popen[bytes], line: int, home: Path, started: float) -> None:
        self.process, self.line, self.home = process, line, home
        self.read_until(b"help")
        self.start_seconds = time.perf_counter() - started

    def read(self, timeout: float) -> bytes:
        ready, _, _ = select.select([self.line], [], [], max(timeout, 0))
        return os.read(self.line, 1 << 16) if ready else b""

    def read_until(self, text: bytes) -> None:
        seen = b""
        while text not in seen:
            if not (more := self.read(10)):
                raise SystemExit(f"the game never showed {text!r}")
            seen += more

    def press(self, keys: bytes, quiet: float = 0.05) -> int:
        """Returns the bytes that arrive before the line goes quiet."""
        os.write(self.line, keys)
        total = len(self.read(2))
        while more := self.read(quiet):
            total += len(more)
        return total

    def listen(self, seconds: float) -> int:
        end, total = time.perf_counter() + seconds, 0
        while (left := end - time.perf_counter()) > 0:
            total += len(self.read(left))
        return total

    def status(self, field: str, task: str = ".") -> int:
        lines = Path(f"/proc/{self.process.pid}", task, "status").read_text().splitlines()
        return next(int(line.split()[1]) for line in lines if line.startswith(f"{field}:"))

    def wake_ups(self) -> int:
        tasks = os.listdir(f"/proc/{self.process.pid}/task")
        kinds = ("voluntary_ctxt_switches", "nonvoluntary_ctxt_switches")
        return sum(self.status(kind, f"task/{task}") for task in tasks for kind in kinds)

    def saved_round(self) -> int | None:
        """None once the player is out, which removes the save."""
        try:
            return int(json.loads((self.home / "save.json").read_text())["game"]["round"])
        except FileNotFoundError:
            return None


@contextmanager
def play(setup: Setup, seed: int = 7, clock: str = "off", reduced_motion: bool = False) -> Iterator[Game]:
    with tempfile.TemporaryDirectory() as home:
        Path(home, "settings.json").write_text(json.dumps({"reduced_motion": reduced_motion, "tips": False, "theme": setup.theme}))
        line, far = os.openpty()
        fcntl.ioctl(far, termios.TIOCSWINSZ, struct.pack("HHHH", 24, 80, 0, 0))
        environment = {"TERM": "xterm-256color", "LANG": "C.UTF-8", "ELEMENTS_HOME": home}
        command = [str(setup.binary), "play", "--seed", str(seed), "--clock", clock]
        started = time.perf_counter()
        process = subprocess.Popen(command, stdin=far, stdout=far, stderr=far, env=environment, start_new_session=True)
        os.close(far)
        try:
            yield Game(process, line, Path(home), started)
        finally:
            process.kill()
            process.wait()
            os.close(line)


def start_milliseconds(setup: Setup) -> float:
    with play(setup) as game:
        return game.start_seconds * 1000


def idle(setup: Setup, clock: str) -> tuple[int, int]:
    """The bytes and the wake-ups of a game left alone."""
    with play(setup, clock=clock) as game:
        game.listen(0.5)
        before = game.wake_ups()
        return game.listen(IDLE_SECONDS), game.wake_ups() - before


def cursor_bytes(setup: Setup) -> list[int]:
    """The cost of each step of a walk over the player's half and the bench, past three avatars."""
    with play(setup) as game:
        game.press(b"11w22w35w41ga4", quiet=0.3)
        walk = ([RIGHT] * 6 + [DOWN] + [LEFT] * 6 + [DOWN]) * 2 + [RIGHT] * 3 + [UP] * 4
        return [game.press(key) for key in walk]


def fight(setup: Setup, seed: int, reduced_motion: bool) -> tuple[float, int]:
    """The bytes a second of one whole fight, and the most memory that the game has held, in KiB."""
    with play(setup, seed, reduced_motion=reduced_motion) as game:
        game.press((PLAN + b" \r") * (FIGHT_ROUND - 1) + PLAN, quiet=1)
        if game.saved_round() != FIGHT_ROUND:
            raise SystemExit(f"seed {seed} no longer reaches round {FIGHT_ROUND}")
        os.write(game.line, b" ")
        started, total = time.perf_counter(), 0
        while game.saved_round() == FIGHT_ROUND:
            total += game.listen(0.1)
        return total / (time.perf_counter() - started), game.status("VmHWM")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    default = Path(__file__).resolve().parents[2] / "target/release/elements"
    parser.add_argument("binary", nargs="?", type=Path, default=default)
    parser.add_argument("--theme", choices=["truecolor", "256", "16"], default="truecolor")
    arguments = parser.parse_args()
    setup = Setup(arguments.binary.resolve(), arguments.theme)
    if not setup.binary.is_file():
        raise SystemExit(f"there is no {setup.binary}; run `cargo build --release`")

    starts = [start_milliseconds(setup) for _ in range(21)]
    steps = cursor_bytes(setup)
    # These mostly sleep, so they can share the machine.
    with ThreadPoolExecutor(2 + 2 * len(FIGHT_SEEDS)) as pool:
        idling = pool.map(lambda clock: idle(setup, clock), ["off", "30"])
        fighting = [[pool.submit(fight, setup, seed, calm) for seed in FIGHT_SEEDS] for calm in (False, True)]
        (still_bytes, still_wakes), (ticking_bytes, _) = idling
        normal, reduced = ([job.result() for job in jobs] for jobs in fighting)

    def rate(fights: list[tuple[float, int]]) -> str:
        rates = [bytes_a_second / 1000 for bytes_a_second, _ in fights]
        return f"{statistics.median(rates):.1f} KB a second (median of {len(rates)}; most {max(rates):.1f})"

    rows = [
        ("Start to first frame", "20 ms", f"{statistics.median(starts):.1f} ms (median of {len(starts)})"),
        ("Idle, clock off", "no bytes, no wake-ups", f"{still_bytes} bytes, {still_wakes} wake-ups in {IDLE_SECONDS} s"),
        ("Idle, clock on", "100 bytes a second", f"{ticking_bytes / IDLE_SECONDS:.0f} bytes a second"),
        ("A cursor key, median", "150 bytes; 2 KB at most", f"{statistics.median(steps):.0f} bytes (most {max(steps)})"),
        (f"A fight in round {FIGHT_ROUND}", "6 KB a second", rate(normal)),
        ("The same with reduced motion", "3 KB a second", rate(reduced)),
        ("Resident memory, peak", "12 MiB", f"{max(memory for _, memory in normal + reduced) / 1024:.1f} MiB"),
    ]
    for row in [("Cost", "Target", "Measured"), ("---",) * 3, *rows]:
        print(f"| {' | '.join(row)} |")


if __name__ == "__main__":
    main()
