#!/usr/bin/env python3
"""Plays one game through `elements api` and prints its placement. Usage: bot.py [PATH_TO_ELEMENTS [SEED [MODE]]]"""

import json
import subprocess
import sys
from typing import Any, Optional

Json = dict[str, Any]

MAINS = {"tank": "earth", "archer": "fire", "healer": "earth"}  # Tough in front, and damage behind.
ELEMENTS = ["earth", "fire", "wind"]  # Few elements, so that traits and combinations add up.


class Game:
    """One seat. Each request is a line of JSON, and so is each reply."""

    def __init__(self, binary: str, seed: int, difficulty: str = "normal", mode: str = "classic") -> None:
        self.process = subprocess.Popen([binary, "api"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        reply = self.request(op="new", seed=seed, difficulty=difficulty, mode=mode)
        self.id: int = reply["game"]
        self.state: Json = reply["state"]

    def request(self, **fields: Any) -> Json:
        assert self.process.stdin and self.process.stdout
        print(json.dumps(fields), file=self.process.stdin, flush=True)
        reply: Json = json.loads(self.process.stdout.readline())
        if not reply["ok"]:
            raise RuntimeError(f"{fields}: {reply['error']['message']}")
        return reply

    def legal(self) -> list[Json]:
        return list(self.request(op="legal", game=self.id)["actions"])

    def act(self, action: Json) -> None:
        self.state = self.request(op="act", game=self.id, action=action)["state"]


def worth(state: Json, action: Json) -> float:
    """How much the bot wants a legal action. It takes none that is worth 0."""
    board, bench = state["board"], state["bench"]
    has_room = len(board) < state["places"]
    if action["type"] == "choose_augment":
        return 21 if state["augment_offer"][action["slot"] - 1]["is_useful"] else 20
    if action["type"] == "upgrade":
        fielded = any(avatar["at"] == action["at"] for avatar in board)
        wanted = fielded and action["element"] in ELEMENTS and fed_by_bench(state, action["at"])
        return 12 - ELEMENTS.index(action["element"]) if wanted else 0
    if action["type"] == "buy":
        card = state["shop"][action["slot"] - 1]
        element, hint = card["element"] or action["element"], card["upgrade_hint"]
        if len(card["elements"]) > 1:  # A rare card, which feeds no upgrade.
            return 9 if has_room and element in ELEMENTS else 0
        if has_room:
            same_role = sum(avatar["role"] == card["role"] for avatar in board)
            return 8 - same_role / 10 - (card["role"] == "healer") if element == MAINS[card["role"]] else 0
        feeds_squad = hint and hint["element"] == element and not hint["at"].startswith("bench")
        return 5 + hint["completes"] - card["price"] / 10 if feeds_squad else 0
    if action["type"] == "buy_xp":
        return 4 if state["level"] < 4 + state["round"] // 4 else 0
    if action["type"] == "reroll":
        return 1 if state["gold"] > 6 and len(bench) < 9 else 0
    return 0


def fed_by_bench(state: Json, at: str) -> bool:
    """Whether an upgrade would leave the squad whole: it eats fielded avatars when the bench has too few."""
    elements = next(avatar["elements"] for avatar in state["board"] if avatar["at"] == at)
    spares = [avatar["elements"] for avatar in state["bench"]]
    return all(spares.count([element]) > len(elements) for element in elements)


def best_action(game: Game) -> Optional[Json]:
    action = max(game.legal(), key=lambda action: worth(game.state, action))
    return action if worth(game.state, action) > 0 else None


def play_round(game: Game) -> None:
    while action := best_action(game):
        game.act(action)
        if len(game.state["board"]) < game.state["places"]:
            game.act({"type": "arrange"})
    game.act({"type": "arrange"})
    game.act({"type": "fight"})


def main() -> None:
    binary = sys.argv[1] if len(sys.argv) > 1 else "elements"
    seed = int(sys.argv[2]) if len(sys.argv) > 2 else 1
    game = Game(binary, seed, mode=sys.argv[3] if len(sys.argv) > 3 else "classic")
    while game.state["placement"] is None:
        play_round(game)
    game.process.communicate()
    print(f"Placement: {game.state['placement']}")


if __name__ == "__main__":
    main()
