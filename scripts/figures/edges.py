"""Why narrow ranges of the angle keep the cart on its track."""

from typing import Any

import numpy as np
from matplotlib.figure import Figure

import semigrad as sg
from scripts.figures import Table, experiment, figure, ladder, sarsa
from scripts.figures._episodes import exceeds, summary
from semigrad.environments.cart_pole import DT, GRAVITY, TRACK_LIMIT
from semigrad.experiments.episode import Episode
from semigrad.plotting.palette import LIGHT
from semigrad.protocols import Vector

VIEWS = {"wide": ("Edges at ±4°", "orange", "o"), "narrow": ("Edges at ±1°", "estimate", "^")}
SHOWN = 400  # steps


@experiment
def relearned() -> Vector:
    """Return the late steps of the first Sarsa agent, with nothing changed but its edges."""
    task = sg.CartPole(ladder.CAP), sg.situations(ladder.NARROW)
    runs = sg.run(
        sg.sarsa, *task, seeds=range(sarsa.RUNS), episodes=sarsa.EPISODES, **sarsa.SETTINGS
    )
    return runs.steps[:, -sarsa.LATE :].mean(axis=1)


@experiment
def run_offs(view: str) -> list[Episode]:
    """Play one frozen episode with each run, and keep those that the cart ended."""
    runs, env = ladder.trained(view), sg.CartPole(ladder.CAP)
    played = (runs.episode(run, env=env, max_steps=ladder.CAP) for run in range(ladder.RUNS))
    return [episode for episode in played if abs(episode.states[-1, 0]) > TRACK_LIMIT]


def leans(view: str) -> Vector:
    """Return the size of each episode's mean angle, in degrees."""
    return np.degrees([abs(episode.states[:, 2].mean()) for episode in run_offs(view)])


def lengths(view: str) -> Vector:
    return np.array([len(episode.actions) for episode in run_offs(view)], float)


def steps_to_the_end(lean: Any) -> Any:
    """Return how long a cart takes from rest to the end of the track, under a steady lean."""
    return np.sqrt(2 * TRACK_LIMIT / (GRAVITY * np.tan(np.radians(lean)))) / DT


def typical(view: str) -> Episode:
    return run_offs(view)[np.argsort(lengths(view), kind="stable")[len(lengths(view)) // 2]]


def numbers() -> dict[str, Any]:
    views = {v: {"lean": np.median(leans(v)), "steps": np.median(lengths(v))} for v in VIEWS}
    return views | {
        "relearned": summary(relearned()),
        "gain": relearned().mean() / sarsa.late_steps().mean(),
        "predicted": steps_to_the_end(views["wide"]["lean"]),
    }


def claims() -> dict[str, bool]:
    quoted = numbers()
    return {
        "the edges alone give ten times the steps": exceeds(relearned(), 10 * sarsa.late_steps()),
        "the formula predicts the wide agent": abs(quoted["predicted"] / quoted["wide"]["steps"] - 1)
        < 0.2,
        "the narrow agent leans far less": quoted["narrow"]["lean"] < quoted["wide"]["lean"] / 5,
    }


@figure("fig-lean")
def lean(fig: Figure, narrow: bool) -> Table:
    fig.set_figheight(7 if narrow else 4)
    mosaic = "a;x;s;s" if narrow else "as;xs"
    angle, cart, scatter = (axes := fig.subplot_mosaic(mosaic))["a"], axes["x"], axes["s"]
    for view, (label, role, marker) in VIEWS.items():
        states, colour = typical(view).states[: SHOWN + 1], LIGHT[role]
        dashes = "--" if view == "wide" else "-"
        side = np.sign(typical(view).states[-1, 0])
        angle.plot(np.degrees(side * states[:, 2]), "-", c=colour, lw=1)
        cart.plot(side * states[:, 0], dashes, c=colour)
        scatter.plot(leans(view), lengths(view), marker, c=colour, ms=4, alpha=0.7, label=label)
    degrees = np.geomspace(0.002, 5)
    scatter.plot(degrees, steps_to_the_end(degrees), "-", c=LIGHT["muted"], lw=1, label="Formula")
    angle.set(ylabel="Angle (°)", xlim=(0, SHOWN), xticklabels=[])
    cart.set(xlabel="Step", ylabel="Cart (m)", xlim=(0, SHOWN))
    scatter.set(xscale="log", yscale="log", xlabel="Mean lean (°)", ylabel="Steps")
    for axis in scatter.xaxis, scatter.yaxis:
        axis.set_major_formatter("{x:,g}")
    scatter.minorticks_off()
    fig.legend(loc="outside upper center", ncols=2 if narrow else 3)
    return {
        "edges": [view for view in VIEWS for _ in leans(view)],
        "mean_lean_degrees": np.concatenate([leans(view) for view in VIEWS]),
        "steps": np.concatenate([lengths(view) for view in VIEWS]),
    }
