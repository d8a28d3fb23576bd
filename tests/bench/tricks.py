"""Cheap tricks, played through the API: each is the example bot, spending all it has, with one habit taken too far."""

import random
import sys
from pathlib import Path
from typing import Callable

sys.path.insert(0, str(Path(__file__).parents[2] / "docs" / "examples"))
import bot  # noqa: E402
from bot import Game, Json  # noqa: E402

ELEMENTS = ["fire", "water", "wind", "lightning", "earth", "ice"]
CORNER = {"tank": "a3 b2 c1 b3 c2 d1 a4 b4 c3".split(), "other": "a1 b1 a2 b2 c1 a3 b3 c2 d1".split()}

Worth = Callable[[Json, Json], float]


def rush(state: Json, action: Json) -> float:
    """Buys XP only with gold that no upgrade can use."""
    if action["type"] == "buy_xp":
        return 6 if all(len(avatar["elements"]) == 3 for avatar in state["board"]) else 0
    return bot.worth(state, action)


def never_level(state: Json, action: Json) -> float:
    return 0 if action["type"] == "buy_xp" else bot.worth(state, action)


def all_tanks(state: Json, action: Json) -> float:
    recruiting = action["type"] == "buy" and len(state["board"]) + len(state["bench"]) < state["level"]
    if recruiting and state["shop"][action["slot"] - 1]["role"] != "tank":
        return 0
    return bot.worth(state, action)


def swap_in_tanks(game: Game) -> None:
    """Replaces a one-star avatar of another role that has found its way onto the board."""
    for avatar in list(game.state["board"]):
        tank = next((spare for spare in game.state["bench"] if spare["role"] == "tank"), None)
        if tank and avatar["role"] != "tank" and len(avatar["elements"]) == 1:
            game.act({"type": "move", "from": tank["at"], "to": avatar["at"]})


def huddle(game: Game) -> None:
    """Packs the squad into the corner at a1, with the tanks on the outside."""
    placed: list[str] = []
    while waiting := [avatar for avatar in game.state["board"] if avatar["at"] not in placed]:
        avatar = min(waiting, key=lambda avatar: avatar["role"] == "tank")
        placed.append(next(at for at in CORNER.get(avatar["role"], CORNER["other"]) if at not in placed))
        if avatar["at"] != placed[-1]:
            game.act({"type": "move", "from": avatar["at"], "to": placed[-1]})


TRICKS: dict[str, Worth] = {
    "spend everything on upgrades at once": rush,
    "all tanks": all_tanks,
    "never level": never_level,
    "all in one corner": bot.worth,
}


def play(binary: str, trick: str, seed: int) -> int:
    """One game against hard bots, with three elements that the seed picks. Returns the placement."""
    bot.SAVINGS, bot.ELEMENTS = 0, random.Random(seed).sample(ELEMENTS, 3)
    game, worth = Game(binary, seed, "hard"), TRICKS[trick]
    while game.state["placement"] is None:
        while worth(game.state, action := max(game.legal(), key=lambda action: worth(game.state, action))) > 0:
            game.act(action)
            if len(game.state["board"]) < game.state["level"]:
                game.act({"type": "arrange"})
            if worth is all_tanks:
                swap_in_tanks(game)
        game.act({"type": "arrange"})
        if trick == "all in one corner":
            huddle(game)
        game.act({"type": "fight"})
    game.process.communicate()
    return int(game.state["placement"])
