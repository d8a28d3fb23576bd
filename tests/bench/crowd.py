"""A server on loopback and OpenSSH clients that play on it, for load.py. Linux only."""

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

# So many log in at once, which is well within what the server admits.
BATCH = 25
PATIENCE = 120
KEY_PAUSE = (0.15, 0.45)
# How often the script looks for players whose key is due. It shares the cores, so it must not spin.
TURN = 0.005
# A watcher whose screen has been still for this long has seen the end of a fight, and starts the next.
STILL = 1.0
# Output that comes closer together than this is one frame.
FRAME_GAP = 0.02
LEFT, RIGHT = b"\x1b[D", b"\x1b[C"
# Buy three cards and arrange the board. A spare Enter only picks an avatar up or puts it down.
PLAN = b"1\r2\r3\ra"


def stop(process: subprocess.Popen[bytes]) -> None:
    process.kill()
    process.wait()


def make_key(home: Path, number: int, settings: dict[str, object]) -> Path:
    """A new key, with its settings already on the server."""
    key = home / f"key{number}"
    subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", key], check=True)
    blob = base64.b64decode(key.with_suffix(".pub").read_text().split()[1])
    folder = home / "server" / "players" / hashlib.sha256(blob).hexdigest()
    folder.mkdir(parents=True)
    (folder / "settings.json").write_text(json.dumps(settings))
    return key


class Player:
    """One `ssh` in a true-colour 80x24 pseudo-terminal."""

    def __init__(self, key: Path, port: int) -> None:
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
        self.watches = False
        # The output since the last key.
        self.seen = bytearray()
        self.heard = time.perf_counter()
        self.due = 0.0
        self.pressed: float | None = None
        self.presses = 0

    def press(self, keys: bytes) -> None:
        self.seen.clear()
        os.write(self.line, keys)

    def act(self, now: float) -> None:
        """A watcher starts the next fight when the last is over. Anybody else presses a cursor key now and then."""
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
        self.fight_frames = 0
        self.selector = selectors.DefaultSelector()

    def add(self, player: Player) -> None:
        self.players.append(player)
        self.selector.register(player.line, selectors.EVENT_READ, player)

    def listen(self) -> None:
        for ready, _ in self.selector.select(TURN):
            player: Player = ready.data
            try:
                player.seen += os.read(player.line, 1 << 16)
            except OSError:
                raise SystemExit(f"a client ended after {bytes(player.seen[-300:])!r}") from None
            now = time.perf_counter()
            self.fight_frames += player.watches and now - player.heard > FRAME_GAP
            player.heard = now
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
        next_turn = start
        while (now := time.perf_counter()) < start + seconds:
            if now >= next_turn:
                next_turn = now + TURN
                for player in self.players:
                    player.act(now)
                watching.append(sum(player.watches and now - player.heard < STILL / 2 for player in self.players))
            self.listen()
        self.wait("a frame for every key", lambda player: player.pressed is None)
        return statistics.mean(watching)


class Server:
    """A server in a folder of its own. It and its clients end with the stack."""

    def __init__(self, binary: Path, players: int, settings: dict[str, object], stack: ExitStack) -> None:
        self.stack = stack
        home = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        self.keys = [make_key(home, number, settings) for number in range(players)]
        self.process = subprocess.Popen(
            [binary, "serve", "--listen", "127.0.0.1:0", "--max-players", str(max(players, 8))],
            env={"ELEMENTS_HOME": str(home)},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        stack.callback(stop, self.process)
        if self.process.stdout is None or not (greeting := self.process.stdout.readline()):
            raise SystemExit("the server did not start")
        self.port = int(greeting.rpartition(b":")[2])

    def fill(self, start: bytes) -> Crowd:
        """Connects every key, and has each press `start` on the title screen to get into a game."""
        crowd = Crowd()
        for number, key in enumerate(self.keys, 1):
            crowd.add(player := Player(key, self.port))
            self.stack.callback(stop, player.process)
            if number % BATCH == 0 or number == len(self.keys):
                crowd.wait("the title", lambda player: b"quit" in player.seen)
        for player in crowd.players:
            player.press(start)
        crowd.wait("the first round", lambda player: b"PLAYERS" in player.seen)
        return crowd

    def read(self, name: str) -> str:
        return Path(f"/proc/{self.process.pid}/{name}").read_text()

    def cpu_seconds(self) -> float:
        fields = self.read("stat").rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    def resident_mib(self) -> float:
        return int(self.read("statm").split()[1]) * resource.getpagesize() / (1 << 20)

    def bytes_written(self) -> int:
        return int(dict(line.split(": ") for line in self.read("io").splitlines())["wchar"])
