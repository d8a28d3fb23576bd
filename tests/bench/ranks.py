#!/usr/bin/env python3
"""Seats one bot at each ranked table, on seeds that the calibration never saw, and prints its mean places in Markdown."""

import argparse
import json
import os
import subprocess
import tempfile
from pathlib import Path
from typing import Any

FIRST_SEED = 7_000_000
MODES = ("classic", "augments")
# A bot that nearly always wins, or nearly always loses, cannot tell two tables apart.
TABLES_OF_PROBE = {"normal": range(1, 8), "hard": range(4, 11)}


def report(binary: Path, *arguments: str) -> Any:
    with tempfile.TemporaryDirectory() as home:
        environment = os.environ | {"ELEMENTS_HOME": home}
        done = subprocess.run([binary, *arguments, "--json"], env=environment, check=True, stdout=subprocess.PIPE)
    return json.loads(done.stdout)


def mean_place(binary: Path, mode: str, probe: str, bots: list[str], games: int) -> str:
    table = ["--mode", mode, "--policy", probe, "--against", ",".join(bots)]
    played = report(binary, "sim", *table, "--games", str(games), "--seed", str(FIRST_SEED))
    return f"{played['mean_placement']:.2f} +/- {played['placement_ci95']:.2f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path)
    parser.add_argument("--games", type=int, default=300, help="for each figure (default: 300)")
    parser.add_argument("--mode", choices=MODES, help="measure only this mode")
    arguments = parser.parse_args()
    binary = arguments.binary.resolve()
    modes = [arguments.mode] if arguments.mode else MODES
    tables = {mode: report(binary, "ranks", "--mode", mode)["tables"] for mode in modes}
    columns = [(mode, probe) for mode in modes for probe in TABLES_OF_PROBE]

    def cell(rank: int, mode: str, probe: str) -> str:
        if rank not in TABLES_OF_PROBE[probe]:
            return ""
        return mean_place(binary, mode, probe, tables[mode][rank - 1]["bots"], arguments.games)

    print("| Table |", " | ".join(f"{mode.title()}, {probe} bot" for mode, probe in columns), "|")
    print("| --- " * (1 + len(columns)) + "|")
    for rank in range(1, len(tables[modes[0]]) + 1):
        print(f"| {rank} |", " | ".join(cell(rank, *column) for column in columns), "|", flush=True)


if __name__ == "__main__":
    main()
