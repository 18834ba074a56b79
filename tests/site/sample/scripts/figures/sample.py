"""One of everything that a page's module can hold."""

from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

from scripts.figures import Table, experiment, figure, video
from semigrad.algorithms.sarsa import sarsa
from semigrad.environments.cart_pole import CartPole
from semigrad.estimates.situations import Situations
from semigrad.plotting.curves import plot_curve
from semigrad.plotting.palette import Theme
from semigrad.plotting.video import film

RUNS, EPISODES = 4, 100


def learn(seed: int) -> list[int]:
    env, q, w, rng = CartPole(), Situations(), np.full(24, 300.0), np.random.default_rng(seed)
    return [sarsa(env, q, w, rng, alpha=0.1, epsilon=0, gamma=1) for _ in range(EPISODES)]


@experiment
def learning() -> np.ndarray:
    return np.array([learn(seed) for seed in range(RUNS)])


def numbers() -> dict[str, object]:
    steps = learning()
    return {"runs": RUNS, "steps": {"early": steps[:, :20].mean(), "late": steps[:, -20:].mean()}}


def claims() -> dict[str, bool]:
    steps = learning()
    return {"late episodes last longer": steps[:, -20:].mean() > steps[:, :20].mean()}


@figure("fig-curve")
def curve(fig: Figure, narrow: bool) -> Table:
    episodes, ax = np.arange(1, EPISODES + 1), fig.subplots()
    plot_curve(ax, episodes, learning(), label=f"Mean of {RUNS} runs")
    ax.set(xlabel="Episode", ylabel="Steps")
    ax.legend(loc="upper left")
    return {"episode": episodes, "mean_steps": learning().mean(axis=0)}


@video("fig-fall")
def fall(path: Path, poster: Path, theme: Theme) -> None:
    env, rng = CartPole(), np.random.default_rng(0)
    states = [env.reset(rng)]
    for _ in range(8):
        states.append(env.step(states[-1], 1, rng)[0])
    film(path, env, [states], theme=theme, poster=poster)
