#!/usr/bin/env python3
"""Measures the bots and the balance, and rewrites the tables in docs/balance.md. Usage: balance.py PATH_TO_ELEMENTS

Every figure follows from fixed seeds, so it is the same on any machine.
"""

import json
import random
import re
import sqlite3
import statistics
import subprocess
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any, Iterable

import tricks

Json = dict[str, Any]
Squad = list[tuple[str, str, str]]  # Each avatar's hex, role and elements.

PAGE = Path(__file__).parents[2] / "docs" / "balance.md"
HOME = [f"{column}{row}" for row in "1234" for column in "abcdefg"]
TRICK_GAMES = 200


def elements(binary: str, *arguments: object) -> Json:
    command = [binary, *map(str, arguments), "--json"]
    return dict(json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout))


def sim(binary: str, policy: str, against: str, games: int) -> Json:
    return elements(binary, "sim", "--policy", policy, "--against", against, "--games", games)


def place(row: Json) -> str:
    return f"{row['mean_placement']:.2f} ± {row['placement_ci95']:.2f}"


def table(heading: list[str], rows: Iterable[list[object]]) -> str:
    lines: list[list[Any]] = [heading, ["---"] * len(heading), *rows]
    return "\n".join("| " + " | ".join(map(str, line)) + " |" for line in lines)


def difficulties(binary: str, normal: Json) -> str:
    ladder = [
        ("hard", "normal", 700, "2.8 or better"),
        ("normal", "easy", 1000, "2.8 or better"),
        ("econ", "hard", 100, "6 or worse"),
        ("random", "easy", 500, "7 or worse"),
        ("afk", "easy", 500, "7 or worse"),
    ]
    rows: list[list[object]] = [[one, seven, games, place(sim(binary, one, seven, games)), aim] for one, seven, games, aim in ladder]
    seats = sorted(normal["seats"], key=lambda seat: seat["mean_placement"])
    rows.insert(2, ["normal", "normal", normal["games"], f"{place(seats[0])} to {place(seats[-1])}", "4.3 to 4.7 in every seat"])
    return table(["One seat", "Against seven", "Games", "Mean place", "Aim"], rows)


def cheap_tricks(binary: str) -> str:
    def row(trick: str) -> list[object]:
        with ProcessPoolExecutor() as pool:
            places = list(pool.map(partial(tricks.play, binary, trick), range(1, TRICK_GAMES + 1)))
        interval = 1.96 * statistics.stdev(places) / len(places) ** 0.5
        return [trick, len(places), f"{statistics.mean(places):.2f} ± {interval:.2f}"]

    return table(["Trick", "Games", "Mean place"], map(row, tricks.TRICKS))


def strategies(binary: str, normal: Json) -> str:
    policies = [f"mono:{element}" for element in tricks.ELEMENTS] + ["narrow", "wide"]
    rows: list[list[object]] = [[f"`{policy}`", 2000, place(sim(binary, policy, "normal", 2000))] for policy in policies]
    rows += [[f"style: {style['name']}", style["boards"], place(style)] for style in normal["styles"]]
    return table(["Way of playing", "Boards", "Mean place"], rows)


def shape(normal: Json) -> str:
    games, top = normal["games"], normal["levels"][-1]
    wins = [combination["wins"] / games for combination in normal["combinations"]]
    rows: list[list[object]] = [
        ["Median game", f"{normal['median_rounds']:.0f} rounds", "18 to 28"],
        ["Median fight between players", f"{normal['median_fight_seconds']:.1f} s", "10 to 20"],
        ["Fights that reach the time limit", f"{normal['time_limit_share']:.2%}", "under 2%"],
        ["Scarcest element's low point, median", f"{normal['pool_low_median']:.0f} tokens", "10 to 40"],
        ["Games in which an element runs dry", f"{normal['pool_dry_share']:.1%}", "under 10%"],
        ["Winners with a three-star avatar", f"{normal['three_star_winner_share']:.0%}", "most"],
        [f"Players who reach level {top['name']}", f"{top['boards'] / games / 8:.1%}; {top['wins'] / games:.0%} of winners", "real but costly"],
        ["Winning boards with a given combination", f"{min(wins):.0%} to {max(wins):.0%}", "some, for each"],
    ]
    return table(["Measure", "Value", "Aim"], rows)


def all_one_role(role: str, squad: Squad) -> Squad:
    """The same elements and stars in one role, from the middle of the row that suits it outwards."""
    row = 4 if role == "tank" else 2
    hexes = sorted(HOME, key=lambda at: 5 * abs(int(at[1]) - row) + 2 * abs(ord(at[0]) - ord("d")))
    return [(at, role, avatar[2]) for at, avatar in zip(hexes, squad)]


def scattered(squad: Squad) -> Squad:
    return [(at, role, own) for at, (_, role, own) in zip(random.Random(str(squad)).sample(HOME, len(squad)), squad)]


def win_share(binary: str, pairs: list[tuple[Squad, Squad]]) -> str:
    def turned(at: str) -> str:
        return HOME[27 - HOME.index(at)][0] + str(9 - int(at[1]))

    wins, runs = 0, 20
    for first, second in pairs:
        sides = [", ".join(f"{at} {role} {own}" for at, role, own in first)]
        sides.append(", ".join(f"{turned(at)} {role} {own}" for at, role, own in second))
        wins += elements(binary, "fight", f"a: {sides[0]}; b: {sides[1]}", "--runs", runs)["wins"]["a"]
    return f"{wins / runs / len(pairs):.0%}"


def duels(binary: str) -> str:
    with tempfile.TemporaryDirectory() as folder:
        elements(binary, "sim", "--games", 50, "--db", f"{folder}/games.db")
        boards = sqlite3.connect(f"{folder}/games.db").execute("SELECT board FROM seats").fetchall()
    squads: list[Squad] = [re.findall(r"(\w\d) (\w+) ([\w+]+)", board) for (board,) in boards]
    rows: list[list[object]] = [
        [f"the same avatars, all {role}s", win_share(binary, [(squad, all_one_role(role, squad)) for squad in squads]), "over 50%"]
        for role in ["tank", "archer", "healer"]
    ]
    rows.append(["the same avatars on random hexes", win_share(binary, [(squad, scattered(squad)) for squad in squads]), "65% or more"])
    return table(["A bot's end board against", "Wins", "Aim"], rows)


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    binary = sys.argv[1]
    normal = sim(binary, "normal", "normal", 10_000)
    tables = {
        "difficulties": difficulties(binary, normal),
        "strategies": strategies(binary, normal),
        "shape": shape(normal),
        "duels": duels(binary),
        "tricks": cheap_tricks(binary),
    }
    page = PAGE.read_text()
    for name, text in tables.items():
        page = re.sub(f"(<!-- {name} -->\n).*?(<!-- end -->)", lambda found: f"{found[1]}{text}\n{found[2]}", page, flags=re.S)
        print(text, end="\n\n")
    PAGE.write_text(page)


if __name__ == "__main__":
    main()
