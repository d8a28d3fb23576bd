#!/usr/bin/env python3
"""Loads a server of its own with OpenSSH clients over loopback, on Linux, and prints a Markdown table."""

import argparse
import os
import resource
import statistics
import time
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path

from crowd import PLAN, STILL, Crowd, Player, Server

Figures = dict[str, str]

IDLE_SECONDS = 5
NO_CLOCK: dict[str, object] = {"clock": "off"}
# Just under what the server lets one player send in a second.
INPUT_RATE = 4000
BURSTS_A_SECOND = 10
WINDOWS = 4
LOWEST_PRIORITY = 19


def is_still(player: Player) -> bool:
    return time.perf_counter() - player.heard > 2 * STILL


def milliseconds(seconds: float) -> str:
    return f"{seconds * 1000:.1f} ms"


def keys(binary: Path, count: int, seconds: float, stack: ExitStack) -> Figures:
    """A quarter of the players watch fights, and the others press cursor keys."""
    server = Server(binary, count, NO_CLOCK, stack)
    crowd = server.fill(b"\r")
    crowd.wait("every screen to be still", is_still)
    for player in crowd.players[3::4]:
        player.watches = True

    before = server.cpu_seconds()
    time.sleep(IDLE_SECONDS)
    rested = server.cpu_seconds()
    watching = crowd.play(seconds)
    percentiles = statistics.quantiles(crowd.delays, n=100, method="inclusive")
    return {
        "Players": str(count),
        "Watching a fight, on average": f"{watching:.1f}",
        "Frames that each of them saw": f"{crowd.fight_frames / max(watching, 1) / seconds:.1f} a second",
        "Cursor keys timed": str(len(crowd.delays)),
        "Key to frame, median": milliseconds(percentiles[49]),
        "Key to frame, p99": milliseconds(percentiles[98]),
        "Server memory": f"{server.resident_mib():.0f} MiB",
        "Server CPU, all playing": f"{(server.cpu_seconds() - rested) / seconds:.1%} of a core",
        "Server CPU, all idle": f"{(rested - before) / IDLE_SECONDS:.1%} of a core",
    }


def press_together(crowd: Crowd, players: list[Player], pressed: bytes, bystander: Player) -> None:
    """They all press the same keys at once. The bystander presses cursor keys until their screens are still."""
    for player in players:
        player.press(pressed)
        player.heard = time.perf_counter()
    while not all(map(is_still, players)):
        bystander.act(time.perf_counter())
        crowd.listen()


def rounds(binary: Path, count: int, seconds: float, stack: ExitStack, niceness: int = 0) -> Figures:
    """The players end each round against masters at the same moment, while one more presses cursor keys."""
    server = Server(binary, count + 1, NO_CLOCK | {"difficulty": "master"}, stack)
    crowd = server.fill(b"\r")
    crowd.wait("every screen to be still", is_still)
    bystander, *players = crowd.players
    for player in players if niceness else []:
        os.setpriority(os.PRIO_PROCESS, player.process.pid, niceness)

    end, played, told = time.perf_counter() + seconds, 0, 0
    while time.perf_counter() < end:
        # Space ends the round, and Enter skips its fight.
        press_together(crowd, players, PLAN + b" \r", bystander)
        played += 1
        told = max(told, sum(b"thinking" in player.seen for player in players))
    return {
        "Games against masters": str(count),
        "Rounds ended together": str(played),
        "The bystander's keys": str(len(crowd.delays)),
        "Key to frame, median": milliseconds(statistics.median(crowd.delays)),
        "Key to frame, worst": milliseconds(max(crowd.delays)),
        "Players told in one round that the bots are thinking": str(told),
    }


def rounds_control(binary: Path, count: int, seconds: float, stack: ExitStack) -> Figures:
    """The same, but the players' clients give way to the server, as if they were on other machines."""
    return rounds(binary, count, seconds, stack, LOWEST_PRIORITY)


def flood(crowd: Crowd, seconds: float) -> None:
    """The first player moves an avatar on and off the board at the input limit. Every 3 s, all end the round."""
    for burst in range(round(seconds * BURSTS_A_SECOND)):
        end = time.perf_counter() + 1 / BURSTS_A_SECOND
        crowd.players[0].press(b"w" * (INPUT_RATE // BURSTS_A_SECOND - 2))
        if burst % (3 * BURSTS_A_SECOND) == 0:
            for player in crowd.players:
                player.press(PLAN + b" \r")
        while time.perf_counter() < end:
            crowd.listen()


def writes(binary: Path, count: int, seconds: float, stack: ExitStack) -> Figures:
    """One player of a shared game sends moves as fast as the server takes them."""
    server = Server(binary, min(count, 8), NO_CLOCK, stack)
    crowd = server.fill(b"p")
    figures: Figures = {}
    for window in range(1, WINDOWS + 1):
        before = server.bytes_written()
        flood(crowd, seconds / WINDOWS)
        rate = (server.bytes_written() - before) / (seconds / WINDOWS)
        figures[f"Written in part {window} of {WINDOWS}"] = f"{rate / 1000:.0f} KB a second"
    return figures


SCENARIOS: dict[str, Callable[[Path, int, float, ExitStack], Figures]] = {
    scenario.__name__: scenario for scenario in (keys, rounds, rounds_control, writes)
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path)
    parser.add_argument("players", type=int, nargs="?", default=200)
    parser.add_argument("--seconds", type=float, default=30, help="how long they play (default: 30)")
    described = " ".join(f"{name}: {scenario.__doc__}" for name, scenario in SCENARIOS.items())
    parser.add_argument("--scenario", choices=SCENARIOS, default="keys", help=described)
    arguments = parser.parse_args()
    if arguments.players < 1 or arguments.seconds < 2:
        parser.error("it takes at least one player and two seconds")
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    with ExitStack() as stack:
        scenario = SCENARIOS[arguments.scenario]
        figures = scenario(arguments.binary.resolve(), arguments.players, arguments.seconds, stack)
    print("| Measure | Result |\n| --- | --- |")
    for name, figure in figures.items():
        print(f"| {name} | {figure} |")


if __name__ == "__main__":
    main()
