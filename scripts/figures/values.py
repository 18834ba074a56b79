"""The random policy's 24 values."""

import math
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from scripts.figures import Table, experiment, figure
from scripts.figures._weights import EDGES, draw_push, draw_weights, place, weights_table
from semigrad.environments.cart_pole import CartPole
from semigrad.estimates.situations import Situations
from semigrad.protocols import Vector

EPISODES = 50_000


@experiment
def random_values() -> Vector:
    """Average the returns that follow each pair, when every push is random."""
    env, q, rng = CartPole(), Situations(), np.random.default_rng(0)
    pairs: list[int] = []
    returns: list[int] = []
    for _ in range(EPISODES):
        state, terminal = env.reset(rng), False
        while not terminal:
            a = int(rng.random() * env.actions)
            pairs.append(2 * q.encode(state) + a)
            state, _, terminal = env.step(state, a, rng)
        returns += range(len(pairs) - len(returns), 0, -1)  # every step pays 1
    return np.bincount(pairs, returns) / np.bincount(pairs)


def better_pushes() -> np.ndarray:
    """Return the push that is worth more in each situation."""
    return random_values().reshape(-1, 2).argmax(axis=1)


def numbers() -> dict[str, Any]:
    return {"episodes": EPISODES, "lowest": random_values().min()}


def live_data() -> dict[str, Any]:
    angles = np.arange(EDGES[0] + 0.5, EDGES[-1])  # none on an edge
    states = [[(0, 0, math.radians(angle), swing) for swing in (-1, 1)] for angle in angles]
    return {
        "w": random_values(),
        "edges": EDGES,
        "better": better_pushes(),
        "angles": angles,
        "situations": [list(map(Situations().encode, pair)) for pair in states],
    }


@figure("fig-values", live=("values", live_data))
def values(fig: Figure, narrow: bool) -> Table:
    w = random_values()
    fig.set_figheight(5)
    rows = fig.subplots(2, gridspec_kw={"hspace": 0.06})
    draw_weights(fig, rows, w, "Steps to come")
    for s, better in enumerate(better_pushes()):
        draw_push(rows, s, better, "estimate", "estimate")
    for i, value in enumerate(w):
        ax, x = place(rows, *divmod(i, 2))
        label = f"{value:.0f}" if narrow else f"{value:.1f}"
        ax.annotate(label, (x, value), (0, 2), textcoords="offset points", ha="center", size=9.5)
    return weights_table(w)
