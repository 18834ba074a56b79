"""Ever richer estimates of the cart-pole, each given the same learner and the same steps."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.figure import Figure

import semigrad as sg
from scripts.figures import Table, experiment, figure, video
from scripts.figures._episodes import exceeds, film_episodes, median_run
from scripts.figures._tables import whiskers
from semigrad.environments.cart_pole import TRACK_LIMIT, CartPole
from semigrad.estimates.situations import Situations
from semigrad.plotting.bars import plot_bars
from semigrad.plotting.palette import LIGHT, Theme
from semigrad.protocols import State, Vector

RUNS, NETWORK_RUNS, STEPS, LIMIT = 50, 20, 500_000, 1000
FRESH, CAP, MARATHON = 10, 10_000, 100_000
FILMED = 1000  # steps
WIDE, NARROW = Situations.edges, (-6, -1, 0, 1, 6)
BOXES = [[-0.8, 0.8], [-0.5, 0.5], np.radians(NARROW), np.radians([-50, 50])]
RUNGS = {
    "angle": ("Angle alone", sg.grid([1, 1, np.radians(WIDE), 1])),
    "wide": ("12 situations", sg.grid([1, 1, np.radians(WIDE), [0]])),
    "narrow": ("Narrow edges", sg.grid([1, 1, np.radians(NARROW), [0]])),
    "boxes": ("162 boxes", sg.grid(BOXES)),
    "tiles": ("Tiles", sg.tiles(tilings=2, tiles=12, together=2)),
    "network": ("Network", sg.network(32)),
}


@dataclass(frozen=True)
class Judged:
    """The cart-pole with half a point for leaving the track: a return then tells how it ended."""

    task: CartPole
    max_steps: int
    actions = CartPole.actions
    ranges = CartPole.ranges

    def reset(self, rng: np.random.Generator) -> State:
        return self.task.reset(rng)

    def step(self, state: State, a: int, rng: np.random.Generator) -> tuple[State, float, bool]:
        state, reward, terminal = self.task.step(state, a, rng)
        return state, reward + 0.5 * (abs(state[0]) > TRACK_LIMIT), terminal


def settings(rung: str) -> dict[str, Any]:
    """The network takes the library's α and ε."""
    shared = {"n": 8, "gamma": 0.995}
    if rung == "network":
        return shared
    active = 12 if rung == "tiles" else 1  # how many features are 1 at a time
    return shared | {
        "alpha": sg.Decay(0.5 / active, 100),  # halved after 100 episodes
        "epsilon": sg.Decay(0.2, 100),
        "initial": 200 / active,  # optimistic: every value starts at 1 / (1 - gamma)
    }


@experiment
def trained(rung: str) -> sg.Runs:
    task = sg.CartPole(LIMIT), RUNGS[rung][1]
    seeds = range(NETWORK_RUNS if rung == "network" else RUNS)
    return sg.run(sg.n_step_sarsa, *task, seeds=seeds, steps=STEPS, **settings(rung))


@experiment
def judged(rung: str, episodes: int = FRESH, cap: int = CAP) -> dict[str, Vector]:
    """Return each run's mean length, frozen, and the share of its episodes with each ending."""
    steps, half = np.divmod(trained(rung).evaluate(episodes, env=Judged(CartPole(), cap)), 1)
    cart = half > 0
    lasted = (steps == cap) & ~cart
    columns = {"steps": steps, "pole": ~cart & ~lasted, "cart": cart, "lasted": lasted}
    return {name: column.mean(axis=1) for name, column in columns.items()}


def marathon() -> Vector:
    return judged("tiles", 1, MARATHON)["lasted"]


def numbers() -> dict[str, Any]:
    rungs = {rung: {"weights": trained(rung).weights.shape[1]} for rung in RUNGS}
    rungs["network"]["runs"] = NETWORK_RUNS
    budget = {"runs": RUNS, "steps": STEPS, "limit": LIMIT, "fresh": FRESH, "cap": CAP}
    return rungs | budget | {"marathon": {"steps": MARATHON, "runs": int(marathon().sum())}}


def claims() -> dict[str, bool]:
    steps = {rung: judged(rung)["steps"] for rung in RUNGS}
    climb = list(RUNGS)[:5]
    return {
        "each rung up to the tiles beats the last": all(
            exceeds(steps[high], steps[low]) for low, high in zip(climb, climb[1:], strict=False)
        ),
        "the network beats narrow edges": exceeds(steps["network"], steps["narrow"]),
        "it comes close to the tiles": steps["network"].mean() > 0.7 * steps["tiles"].mean(),
        "only those that see the cart often last": all(
            (judged(rung)["lasted"].mean() > 0.3) == (rung in ("boxes", "tiles", "network"))
            for rung in RUNGS
        ),
        "with the angle alone the pole falls": judged("angle")["pole"].mean() > 0.95,
        "blind to the cart, both situations mostly lose it": all(
            judged(rung)["cart"].mean() > 0.5 for rung in ("wide", "narrow")
        ),
        "nine in ten tile-coded agents last the marathon": marathon().mean() >= 0.9,
    }


@figure("fig-features")
def lengths(fig: Figure, narrow: bool) -> Table:
    fig.set_figheight(2.9)
    ax, samples = fig.subplots(), {RUNGS[rung][0]: judged(rung)["steps"] for rung in RUNGS}
    plot_bars(ax, samples, within=(0, CAP), color=LIGHT["estimate"])
    ax.set(xlabel="Mean steps", xlim=(0, CAP * (1.45 if narrow else 1.2)))
    ax.set_xticks([0, CAP / 2, CAP], ["0", f"{CAP // 2:,}", f"{CAP:,}"])
    return {"Estimate": list(samples), **whiskers("Mean steps", samples.values(), (0, CAP))}


@figure("fig-failures")
def failures(fig: Figure, narrow: bool) -> Table:
    fig.set_figheight(6.6 if narrow else 2.9)
    axes = fig.subplots(*(3, 1) if narrow else (1, 3), sharex=True, sharey=True)
    endings = {
        "pole": ("The pole fell", "target"),
        "cart": ("The cart ran off", "orange"),
        "lasted": ("It lasted", "update"),
    }
    table: dict[str, Any] = {"Estimate": [label for label, _ in RUNGS.values()]}
    for ax, (ending, (title, role)) in zip(axes, endings.items(), strict=True):
        samples = {RUNGS[rung][0]: 100 * judged(rung)[ending] for rung in RUNGS}
        plot_bars(ax, samples, within=(0, 100), color=LIGHT[role])
        ax.set(title=title, xlim=(0, 130), xticks=[0, 50, 100])
        table |= whiskers(f"{title}: % of episodes", samples.values(), (0, 100))
    axes[2 if narrow else 1].set_xlabel("% of episodes")
    return table


@video("fig-balanced")
def agents(path: Path, poster: Path, theme: Theme) -> None:
    episodes = [
        trained(rung).episode(median_run(judged(rung)["steps"]), max_steps=FILMED)
        for rung in ("wide", "tiles")
    ]
    film_episodes(path, poster, theme, episodes, speed=2)
