#!/usr/bin/env python3
"""Seats two kinds of bot at one table and prints their placements. Usage: table.py [PATH_TO_ELEMENTS [SEED]]

All shop as bot.py does. Those in even seats also ask for the odds of a few swaps before each fight.
"""

import subprocess
import sys
from typing import Any

from bot import Game, Json, best_action

SEATS = 4  # Built-in bots take the other four.
RUNS = 20


class Seat(Game):
    """One seat of a game that is already open."""

    def __init__(self, process: "subprocess.Popen[str]", game: int, number: int) -> None:
        self.process = process
        self.id = game
        self.number = number

    def request(self, **fields: Any) -> Json:
        if "game" in fields:
            fields["seat"] = self.number
        return super().request(**fields)

    def refresh(self) -> None:
        self.state = self.request(op="state", game=self.id)["state"]


def turned(at: str) -> str:
    """A hex as it is named from the other end of the board."""
    return "gfedcba"["abcdefg".index(at[0])] + str(9 - int(at[1]))


def side(board: list[Json]) -> str:
    """A board as one side of a fight code."""
    return ", ".join(f"{unit['at']} {unit['role']} {'+'.join(unit['elements'])}" for unit in board) or "nobody"


def wins_after(seat: Seat, swaps: list[Json]) -> int:
    """How many of RUNS fights the squad would win against the next opponent's board, as far as that is known."""
    moved = {swap["from"]: swap["to"] for swap in swaps} | {swap["to"]: swap["from"] for swap in swaps}
    own = [unit | {"at": moved.get(unit["at"], unit["at"])} for unit in seat.state["board"]]
    theirs = [unit | {"at": turned(unit["at"])} for unit in seat.state["next_board"]]
    return int(seat.request(op="odds", code=f"a: {side(own)}; b: {side(theirs)}", runs=RUNS)["wins"]["a"])


def best_swap(seat: Seat) -> list[Json]:
    """The swap that wins most often, as a list of one move. It is empty if none helps."""
    hexes = [unit["at"] for unit in seat.state["board"]]
    choices: list[list[Json]] = [[]]
    choices += [[{"type": "move", "from": first, "to": second}] for first, second in zip(hexes, hexes[1:])]
    return max(choices, key=lambda swaps: wins_after(seat, swaps))


def play_round(seat: Seat) -> None:
    seat.refresh()
    while action := best_action(seat):
        seat.act(action)
        if len(seat.state["board"]) < seat.state["places"]:
            seat.act({"type": "arrange"})
    seat.act({"type": "arrange"})
    moves = best_swap(seat) if seat.number % 2 == 0 else []
    seat.state = seat.request(op="act", game=seat.id, actions=[*moves, {"type": "fight"}])["state"]


def main() -> None:
    binary = sys.argv[1] if len(sys.argv) > 1 else "elements"
    seed = int(sys.argv[2]) if len(sys.argv) > 2 else 1
    process = subprocess.Popen([binary, "api"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
    opened = Seat(process, game=0, number=0).request(op="new", seed=seed, seats=SEATS)
    seats = [Seat(process, opened["game"], number) for number in range(SEATS)]
    waiting_for = opened["state"]["waiting_for"]
    while waiting_for:
        seat = seats[waiting_for[0]]
        play_round(seat)
        waiting_for = seat.state["waiting_for"]
    for seat in seats:
        seat.refresh()
        print(f"{seat.state['name']}: {seat.state['placement']}")
    process.communicate()


if __name__ == "__main__":
    main()
