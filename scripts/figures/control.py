"""The question that opens the control chapters."""

import math
from typing import Any

from matplotlib.figure import Figure
from matplotlib.patches import FancyArrow, FancyArrowPatch

from scripts.figures import figure
from scripts.figures.values import random_values
from semigrad.estimates.situations import Situations
from semigrad.plotting.palette import LIGHT
from semigrad.plotting.scenes import CartPoleScene

LEAN = 7  # degrees
STATE = (0.0, 0.0, math.radians(LEAN), 0.5)


def numbers() -> dict[str, Any]:
    q = Situations()
    left, right = (q.value(q.encode(STATE), a, random_values()) for a in range(q.actions))
    return {"lean": LEAN, "left": left, "right": right}


def claims() -> dict[str, bool]:
    return {"pushing right is clearly better": numbers()["right"] > numbers()["left"] + 2}


@figure("fig-which-push")
def which_push(fig: Figure, narrow: bool) -> None:
    fig.set_figheight(2.5)
    ax = fig.subplots()
    CartPoleScene(ax, reach=1.5).show(STATE)
    ax.plot([0, 0], [0.35, 1.65], ls=":", lw=1, color=LIGHT["muted"])
    swing = FancyArrowPatch((0.24, 1.52), (0.72, 1.36), color=LIGHT["ink"], lw=1.5)
    swing.set(arrowstyle="-|>", connectionstyle="arc3,rad=-0.2", mutation_scale=14)
    ax.add_patch(swing)
    ax.text(0.72, 1.14, "Swing", ha="center")
    for side, label in (-1, "Push left?"), (1, "Push right?"):
        shape: dict[str, Any] = {"width": 0.09, "head_width": 0.24, "head_length": 0.2}
        arrow = FancyArrow(0.45 * side, 0.2, 0.5 * side, 0, **shape)
        ax.add_patch(arrow).set(facecolor=LIGHT["push"], edgecolor=LIGHT["push-ink"])
        ax.text(0.85 * side, 0.45, label, ha="center", color=LIGHT["push-ink"])
