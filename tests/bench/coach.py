#!/usr/bin/env python3
"""Holds the coach's claims about real losses against many more fights on other dice, and prints a Markdown table."""

import argparse
import itertools
import json
import re
import statistics
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple, Optional

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "docs" / "examples"))
import bot  # noqa: E402

LOSSES = 300
FRESH_FIGHTS = 2000
# Far from the few thousand seeds after a fight's own, which are all that the coach uses.
FRESH_OFFSET = 10**9


class Loss(NamedTuple):
    code: str
    side: str


class Check(NamedTuple):
    verdict: str
    stated: float
    fresh: float
    move_overstated: Optional[float]
    causes: int


def losses(binary: str, first_seed: int) -> Iterator[Loss]:
    """The example bot's losses against hard bots, in the two modes by turns."""
    for seed in itertools.count(first_seed):
        game = bot.Game(binary, seed, "hard", ["classic", "augments"][seed % 2])
        while game.state["placement"] is None:
            bot.play_round(game)
            fight = game.state["last_fight"]
            if fight["result"] == "loss":
                yield Loss(fight["code"], fight["group"])
        game.process.communicate()


def ask(binary: str, *arguments: str) -> bot.Json:
    reply: bot.Json = json.loads(subprocess.check_output([binary, *arguments, "--json"]))
    return reply


def fresh_odds(binary: str, loss: Loss) -> float:
    own_seed = re.search(r"seed: (\d+)", loss.code)
    seed = (int(own_seed[1]) if own_seed else 0) + FRESH_OFFSET
    odds = ask(binary, "fight", loss.code, "--runs", str(FRESH_FIGHTS), "--seed", str(seed % 2**64))
    return float(odds["wins"].get(loss.side, 0)) / FRESH_FIGHTS


def after_move(loss: Loss, move: bot.Json) -> Loss:
    swapped = {move["from"]: move["to"], move["to"]: move["from"]}
    return loss._replace(code=re.sub(r"\b[a-g][1-8]\b", lambda place: swapped.get(place[0], place[0]), loss.code))


def check(binary: str, loss: Loss) -> Check:
    review = ask(binary, "review", loss.code, "--side", loss.side)
    move = review["best_move"]
    overstated = move["odds"] - fresh_odds(binary, after_move(loss, move)) if move else None
    return Check(review["verdict"], review["odds"], fresh_odds(binary, loss), overstated, len(review["causes"]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary")
    parser.add_argument("--seed", type=int, default=1, help="of the first game")
    arguments = parser.parse_args()
    checks = [check(arguments.binary, loss) for loss in itertools.islice(losses(arguments.binary, arguments.seed), LOSSES)]

    errors = [abs(each.stated - each.fresh) for each in checks]
    moves = [each.move_overstated for each in checks if each.move_overstated is not None]
    margin = 1.96 * statistics.stdev(moves) / len(moves) ** 0.5
    favourites = [each for each in checks if each.fresh >= 0.7]
    outmatched = [each for each in checks if each.verdict == "outmatched"]
    verdicts = Counter(each.verdict for each in checks)
    rows = [
        ("Stated odds within 8 points", f"{sum(error <= 0.08 for error in errors)} of {LOSSES}; the worst is off by {max(errors) * 100:.1f}"),
        ("A best move is overstated by", f"{statistics.mean(moves) * 100:.1f} +/- {margin * 100:.1f} points, over {len(moves)} moves"),
        ("Favourites of 70% called outmatched", f"{sum(each.verdict == 'outmatched' for each in favourites)} of {len(favourites)}"),
        ("Outmatched, with a cause named", f"{sum(each.causes > 0 for each in outmatched)} of {len(outmatched)}"),
        ("Verdicts", ", ".join(f"{count} {verdict}" for verdict, count in verdicts.most_common())),
    ]
    for row in [("Claim", "Measured"), ("---", "---"), *rows]:
        print(f"| {' | '.join(row)} |")


if __name__ == "__main__":
    main()
