#!/usr/bin/env python3
"""Loads a server of its own with OpenSSH clients over loopback, on Linux, and prints a Markdown table."""

import argparse
import base64
import fcntl
import hashlib
import json
import os
import random
import resource
import selectors
import statistics
import struct
import subprocess
import tempfile
import termios
import time
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path

# The server admits 64 logins at once.
BATCH = 25
PATIENCE = 60
IDLE_SECONDS = 5
KEY_PAUSE = (0.15, 0.45)
# A watcher whose screen has been still for this long has seen the end of a fight, and starts the next.
STILL = 1.0
LEFT, RIGHT = b"\x1b[D", b"\x1b[C"
# Buy three cards and arrange the board. A spare Enter only picks an avatar up or puts it down.
PLAN = b"1\r2\r3\ra"


def stop(process: subprocess.Popen[bytes]) -> None:
    process.kill()
    process.wait()


def make_key(home: Path, number: int) -> Path:
    """A new key, whose settings on the server turn the clock off."""
    key = home / f"key{number}"
    subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", key], check=True)
    blob = base64.b64decode(key.with_suffix(".pub").read_text().split()[1])
    folder = home / "server" / "players" / hashlib.sha256(blob).hexdigest()
    folder.mkdir(parents=True)
    (folder / "settings.json").write_text(json.dumps({"clock": "off"}))
    return key


class Player:
    """One `ssh` in a true-colour 80x24 pseudo-terminal."""

    def __init__(self, key: Path, port: int, watches: bool) -> None:
        self.line, far = os.openpty()
        fcntl.ioctl(far, termios.TIOCSWINSZ, struct.pack("4H", 24, 80, 0, 0))
        options = [
            f"UserKnownHostsFile={key}.hosts",
            "GlobalKnownHostsFile=/dev/null",
            "StrictHostKeyChecking=accept-new",
            "IdentityAgent=none",
            "IdentitiesOnly=yes",
            "BatchMode=yes",
            # Newer clients hold each key back for up to 20 ms and send decoys, which is no cost of the server's.
            "IgnoreUnknown=ObscureKeystrokeTiming",
            "ObscureKeystrokeTiming=no",
        ]
        command = ["ssh", "-F", "/dev/null", "-i", str(key), "-p", str(port), *(f"-o{option}" for option in options)]
        environment = {"PATH": os.environ["PATH"], "TERM": "xterm-direct"}
        self.process = subprocess.Popen(
            [*command, f"{key.name}@127.0.0.1"], stdin=far, stdout=far, stderr=far, env=environment
        )
        os.close(far)
        self.watches = watches
        self.seen = b""
        self.heard = time.perf_counter()
        self.due = 0.0
        self.pressed: float | None = None
        self.presses = 0

    def press(self, keys: bytes) -> None:
        self.seen = b""
        os.write(self.line, keys)

    def act(self, now: float) -> None:
        if self.watches and now - self.heard > STILL:
            self.heard = now
            self.press(PLAN + b" ")
        elif not self.watches and self.pressed is None and now >= self.due:
            self.presses += 1
            self.pressed, self.due = time.perf_counter(), now + random.uniform(*KEY_PAUSE)
            self.press(RIGHT if self.presses % 2 else LEFT)


class Crowd:
    """Every player, and the time from each cursor key to the first byte of its frame."""

    def __init__(self) -> None:
        self.players: list[Player] = []
        self.delays: list[float] = []
        self.selector = selectors.DefaultSelector()

    def add(self, player: Player) -> None:
        self.players.append(player)
        self.selector.register(player.line, selectors.EVENT_READ, player)

    def listen(self) -> None:
        for ready, _ in self.selector.select(0.005):
            player: Player = ready.data
            try:
                player.seen = player.seen[-(1 << 14) :] + os.read(player.line, 1 << 16)
            except OSError:
                raise SystemExit(f"a client ended after {player.seen[-300:]!r}") from None
            player.heard = time.perf_counter()
            if player.pressed is not None:
                self.delays.append(player.heard - player.pressed)
                player.pressed = None

    def wait(self, what: str, holds: Callable[[Player], bool]) -> None:
        deadline = time.perf_counter() + PATIENCE
        while not all(map(holds, self.players)):
            if time.perf_counter() > deadline:
                raise SystemExit(f"waited in vain for {what}")
            self.listen()

    def play(self, seconds: float) -> float:
        """Returns the mean number of players whose fight was on screen."""
        start, watching = time.perf_counter(), []
        for player in self.players:
            player.due = start + random.uniform(0, KEY_PAUSE[1])
        while (now := time.perf_counter()) < start + seconds:
            for player in self.players:
                player.act(now)
            watching.append(sum(player.watches and now - player.heard < STILL / 4 for player in self.players))
            self.listen()
        self.wait("a frame for every key", lambda player: player.pressed is None)
        return statistics.mean(watching)


def cpu_seconds(pid: int) -> float:
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def resident_mib(pid: int) -> float:
    return int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * resource.getpagesize() / (1 << 20)


def measure(binary: Path, count: int, seconds: float, stack: ExitStack) -> dict[str, str]:
    home = Path(stack.enter_context(tempfile.TemporaryDirectory()))
    keys = [make_key(home, number) for number in range(count)]
    server = subprocess.Popen(
        [binary, "serve", "--listen", "127.0.0.1:0", "--max-players", str(count)],
        env={"ELEMENTS_HOME": str(home)},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
    )
    stack.callback(stop, server)
    if server.stdout is None or not (greeting := server.stdout.readline()):
        raise SystemExit("the server did not start")
    port, empty, crowd = int(greeting.rpartition(b":")[2]), resident_mib(server.pid), Crowd()

    for number, key in enumerate(keys, 1):
        crowd.add(player := Player(key, port, watches=number % 4 == 0))
        stack.callback(stop, player.process)
        if number % BATCH == 0 or number == count:
            crowd.wait("the title", lambda player: b"quit" in player.seen)
    for player in crowd.players:
        player.press(b"\r")
    crowd.wait("the first round", lambda player: b"PLAYERS" in player.seen)
    crowd.wait("every screen to be still", lambda player: time.perf_counter() - player.heard > 2 * STILL)

    before = cpu_seconds(server.pid)
    time.sleep(IDLE_SECONDS)
    rested = cpu_seconds(server.pid)
    watching = crowd.play(seconds)
    percentiles = statistics.quantiles(crowd.delays, n=100, method="inclusive")
    return {
        "Players": str(count),
        "Watching a fight, on average": f"{watching:.1f}",
        "Cursor keys timed": str(len(crowd.delays)),
        "Key to frame, median": f"{percentiles[49] * 1000:.1f} ms",
        "Key to frame, p99": f"{percentiles[98] * 1000:.1f} ms",
        "Server memory per player": f"{(resident_mib(server.pid) - empty) / count:.2f} MiB",
        "Server CPU, all playing": f"{(cpu_seconds(server.pid) - rested) / seconds:.1%} of a core",
        "Server CPU, all idle": f"{(rested - before) / IDLE_SECONDS:.1%} of a core",
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path)
    parser.add_argument("players", type=int, nargs="?", default=200)
    parser.add_argument("--seconds", type=float, default=30, help="how long they play (default: 30)")
    arguments = parser.parse_args()
    if arguments.players < 1 or arguments.seconds < 2:
        parser.error("it takes at least one player and two seconds")
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    with ExitStack() as stack:
        figures = measure(arguments.binary.resolve(), arguments.players, arguments.seconds, stack)
    print("| Measure | Result |\n| --- | --- |")
    for name, figure in figures.items():
        print(f"| {name} | {figure} |")


if __name__ == "__main__":
    main()
