#!/usr/bin/env python3
"""Makes every picture in this folder from `elements frames`. Usage: regenerate.py PATH_TO_ELEMENTS

The example bot plays a game through the API, and its actions are turned into keys, so that the pictures show a real
game. It needs rsvg-convert, Pillow and the font DejaVu Sans Mono.
"""

import io
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

from PIL import Image

HERE = Path(__file__).parent
sys.path.insert(0, str(HERE.parent / "docs" / "examples"))
import bot  # noqa: E402

SEED = 5
# Each size with its colours. The small one is what most people see over SSH or in tmux.
SCREENS = {"small": ("80x24", "256"), "large": ("160x48", "truecolor")}
ELEMENTS = ["fire", "water", "wind", "lightning", "earth", "ice"]


class Round(NamedTuple):
    planning: list[str]  # The keys of each action.
    archer: str  # A hex with one of its archers on it.
    result: str


def keys_for(action: bot.Json) -> str:
    element = str(ELEMENTS.index(action["element"]) + 1) if "element" in action else ""
    if action["type"] == "buy":
        return str(action["slot"]) + element
    if action["type"] == "upgrade":
        # The second Enter is for a wizard that asks what to consume. Otherwise it picks up, and Esc puts back.
        return f"g{action['at']} u{element}<Enter><Enter><Esc>"
    return {"reroll": "d", "buy_xp": "x", "arrange": "a"}[action["type"]]


def play(binary: str) -> list[Round]:
    game, rounds = bot.Game(binary, SEED), []
    while game.state["placement"] is None:
        planning: list[str] = []
        while action := bot.best_action(game):
            for step in [action, {"type": "arrange"}]:
                planning.append(keys_for(step))
                game.act(step)
        game.act({"type": "arrange"})
        archers = [avatar["at"] for avatar in game.state["board"] if avatar["role"] == "archer"]
        game.act({"type": "fight"})
        rounds.append(Round([*planning, "a"], archers[0] if archers else "d4", game.state["last_fight"]["result"]))
    game.process.communicate()
    return rounds


def frames(binary: str, size: str, keys: str, *options: str) -> list[Image.Image]:
    command = [binary, "frames", "--format", "svg", "--size", size, "--keys", keys, *options]
    drawings = subprocess.run(command, check=True, stdout=subprocess.PIPE, env={"LANG": "C.UTF-8"}).stdout.splitlines()
    pictures = (subprocess.run(["rsvg-convert"], input=svg, check=True, stdout=subprocess.PIPE).stdout for svg in drawings)
    return [Image.open(io.BytesIO(png)).convert("RGB") for png in pictures]


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    binary, game = sys.argv[1], ["--seed", str(SEED)]
    rounds = play(binary)

    def up_to(index: int) -> str:
        return " ".join(" ".join(past.planning) + " <Space><Enter>" for past in rounds[:index])

    upgrades = [(index, step) for index, past in enumerate(rounds) for step, keys in enumerate(past.planning) if " u" in keys]
    late, step = upgrades[len(upgrades) * 3 // 4]
    before_upgrade = up_to(late) + " ".join(rounds[late].planning[:step])
    arranged = up_to(late) + " ".join(rounds[late].planning)
    lost = max(index for index, past in enumerate(rounds[:-1]) if past.result == "loss")
    scenes = {
        "planning": up_to(late + 1) + f" g{rounds[late].archer}",
        "fight": arranged + " <Space><wait 3300>",
        "wizard": before_upgrade + rounds[late].planning[step].removesuffix("<Enter><Enter><Esc>"),
        "end": up_to(len(rounds)),
        "heatmap": arranged + f" g{rounds[late].archer} vv",
        "debugger": up_to(lost + 1) + " r ccc <PageDown> <Tab>",
        "review": up_to(len(rounds)) + " g",
        "sandbox": up_to(lost + 1) + f" r n g{rounds[lost].archer} v",
    }
    for name, (size, colours) in SCREENS.items():
        pictures = {scene: frames(binary, size, keys, "--color", colours, *game)[-1] for scene, keys in scenes.items()}
        for scene, picture in {"title": frames(binary, size, "", "--color", colours)[-1], **pictures}.items():
            picture.save(HERE / f"{scene}-{name}.png", optimize=True)
    film = frames(binary, "120x36", arranged + " <Space>" + "<wait 160><snap>" * 70, *game)
    film[0].save(HERE / "fight.gif", save_all=True, append_images=film[1:], duration=160, loop=0, optimize=True)


if __name__ == "__main__":
    main()
