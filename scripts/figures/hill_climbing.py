"""Hill climbing with adaptive noise, on the cart-pole with a time limit."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.lib.stride_tricks import sliding_window_view

import semigrad as sg
from scripts.browser.tracing import tracing
from scripts.figures import Table, experiment, figure, video
from scripts.figures._episodes import exceeds, film_episodes, summary
from scripts.figures.control import STATE
from scripts.figures.softmax import EXAMPLE, WEIGHTS
from semigrad.algorithms.frozen import play_greedy, play_softmax
from semigrad.environments.recorder import Episode, Recorder
from semigrad.plotting.palette import LIGHT, Theme
from semigrad.protocols import Environment, Estimate, Indices, Vector

RUNS, STRICT_RUNS, EPISODES = 400, 100, 1000
LIMIT, LONGER, GOAL, WINDOW = 200, 500, 195, 100
SETTINGS: dict[str, Any] = {"gamma": 0.99, "noise": 0.01}
FRESH, SHRINK = 100, 1000
TRIALS = 10  # times FRESH episodes score the worked example's weights


def strict_climb(
    env: Environment,
    h: Estimate,
    w: Vector,
    rng: np.random.Generator,
    episodes: int,
    gamma: float,
    noise: float,
) -> float:
    """The mistake that the page warns of: `hill_climb` with > in place of >=."""
    record = -np.inf
    candidate = w + 1e-4 * rng.random(len(w))  # a small random start: w itself is usually 0
    for _ in range(episodes):
        g = play_softmax(env, h, candidate, rng, gamma)
        if g > record:
            w[:] = candidate
            record = g
            noise = max(noise / 2, 0.001)
        else:
            noise = min(noise * 2, 2.0)
        # Each draw is from 0 to 1, so weights only grow. But what counts is one action's
        # weight minus the other's, and that can go either way.
        candidate = w + noise * rng.random(len(w))
    return record


@experiment
def climbing(strict: bool = False) -> sg.Runs:
    algorithm, runs = (strict_climb, STRICT_RUNS) if strict else (sg.hill_climb, RUNS)
    budget: dict[str, Any] = {"seeds": range(runs), "episodes": EPISODES, "goal": GOAL}
    return sg.run(
        algorithm, sg.CartPole(LIMIT), sg.linear(), initial=0, progress=False, **budget, **SETTINGS
    )


def waits(runs: sg.Runs, goal: float) -> Vector:
    """Count each run's episodes before its first window that reaches the goal, or give infinity."""
    means = sliding_window_view(np.ma.filled(runs.returns, 0), WINDOW, axis=1).mean(axis=2)
    full = np.arange(means.shape[1]) + WINDOW <= np.ma.count(runs.returns, axis=1)[:, None]
    reached = full & (means >= goal)
    return np.where(reached.any(axis=1), reached.argmax(axis=1), np.inf)


def solved(**which: bool) -> np.ndarray:
    """Say of each run whether a full window of its episodes reached the goal."""
    return np.isfinite(waits(climbing(**which), GOAL))


@experiment
def fresh() -> Vector:
    """Return what each run's best weights average on new episodes."""
    return climbing().evaluate(FRESH, progress=False).mean(axis=1)


@experiment
def example_steps(limit: int, greedy: bool, shrink: float = 1) -> Indices:
    """Return the lengths of episodes played with the worked example's weights."""
    settings: dict[str, Any] = {"epsilon": 0} if greedy else {"gamma": 1}
    settings |= {"seeds": range(TRIALS), "episodes": FRESH, "initial": WEIGHTS / shrink}
    player = play_greedy if greedy else play_softmax
    return sg.run(player, sg.CartPole(limit), sg.linear(), progress=False, **settings).steps.ravel()


@experiment
def traced(success: bool) -> tuple[Vector, Vector, list[Episode]]:
    """Replay the first run with this outcome: its steps, its noise, its first and last episode."""
    seed = int(np.flatnonzero(solved() == success)[0])
    task = sg.CartPole()
    env, q, rng = Recorder(task, LIMIT), sg.linear().build(task), np.random.default_rng(seed)
    episodes, noise = [], []

    def observe(line: str, variables: Mapping[str, Any]) -> None:
        if line == "play":
            episodes.append(env.episode())
            noise.append(variables["noise"])

    with tracing(sg.hill_climb, observe):
        played = np.ma.count(climbing().returns[seed])
        sg.hill_climb(env, q, np.zeros(q.size), rng, played, **SETTINGS)
    steps = np.array([len(episode.actions) for episode in episodes])
    return steps, np.array(noise), [episodes[0], episodes[-1]]


def numbers() -> dict[str, Any]:
    won, odds = solved(), np.exp([1, 2])
    return {
        "runs": RUNS,
        "episodes": EPISODES,
        "odds": [*odds, odds.sum()],
        "chances": sg.softmax(np.array([1.0, 2.0])),
        "difference": WEIGHTS[:, 1] - WEIGHTS[:, 0],
        "solved": summary(won),
        "median": np.median(np.ma.count(climbing().returns, axis=1)[won]),
        "fresh": {"short": np.mean(fresh()[won] < GOAL)},
        "mean_weight": climbing().weights[won].mean(),
        "strict": {"runs": STRICT_RUNS, "solved": solved(strict=True).sum()},
        "at_ceiling": np.mean(traced(False)[1] == 2),
        "trials": TRIALS * FRESH,
        "sampled": {limit: summary(example_steps(limit, False)) for limit in (LIMIT, LONGER)},
        "greedy": {limit: summary(example_steps(limit, True)) for limit in (LIMIT, LONGER)},
        "shrunk": {"steps": example_steps(LIMIT, False, SHRINK).mean()},
        "leaning": sg.softmax(np.array(STATE) @ WEIGHTS)[1],
        "leaning_swing": STATE[3],
    }


def claims() -> dict[str, bool]:
    quoted, chances = numbers(), sg.softmax(EXAMPLE @ WEIGHTS)
    return {
        "the example is almost a coin toss, slightly to the left": 0.5 < chances[0] < 0.51,
        "the swing counts most": quoted["difference"].argmax() == 3,
        "about half of the runs solve the task": 0.38 < solved().mean() < 0.68,
        "with > next to none do": solved(strict=True).mean() < 0.05,
        "many solved runs fall short on fresh episodes": quoted["fresh"]["short"] > 0.25,
        "the noise inflates the weights": quoted["mean_weight"] > 5,
        "the stalled run is mostly at the ceiling": quoted["at_ceiling"] > 0.5,
        "the example's weights reach the goal": quoted["sampled"][LIMIT]["mean"] > GOAL,
        "they fall well short of a longer limit": quoted["sampled"][LONGER]["mean"] < 400,
        "greedy beats sampled": all(
            exceeds(example_steps(limit, True), example_steps(limit, False))
            for limit in (LIMIT, LONGER)
        ),
        "shrunk weights are no better than chance": quoted["shrunk"]["steps"] < 26,
    }


@figure("fig-climb")
def climb(fig: Figure, narrow: bool) -> Table:
    fig.set_figheight(7 if narrow else 4.2)
    axes = fig.subplots(4, height_ratios=[2, 1] * 2) if narrow else None
    if axes is None:
        axes = fig.subplots(2, 2, height_ratios=[2, 1], sharey="row").T
    rows = []
    for success, (top, bottom) in zip((True, False), axes.reshape(2, 2), strict=True):
        steps, noise, _ = traced(success)
        _draw_run(top, bottom, steps, noise)
        title = "A run that solves the task" if success else "A run that stalls"
        top.set_title(title)
        if success or narrow:
            top.set_ylabel("Steps")
            bottom.set_ylabel("Noise scale")
        means = [None] * (WINDOW - 1) + _means(steps).tolist()
        columns = zip(steps, means, noise, strict=True)
        rows += [(title, episode, *row) for episode, row in enumerate(columns, 1)]
    fig.legend(
        *top.get_legend_handles_labels(), loc="outside lower center", ncols=2 if narrow else 3
    )
    names = "Name", "Episode", "Steps", f"Mean of {WINDOW}", "Noise scale"
    return dict(zip(names, zip(*rows, strict=True), strict=True))


def _means(steps: Vector) -> Vector:
    return sliding_window_view(steps, WINDOW).mean(axis=1)


def _draw_run(top: Axes, bottom: Axes, steps: Vector, noise: Vector) -> None:
    episodes = np.arange(1, len(steps) + 1)
    means = _means(steps)
    top.plot(episodes, steps, "-", color=LIGHT["muted"], alpha=0.45, lw=0.5, label="Episode")
    top.plot(episodes[WINDOW - 1 :], means, "-", c=LIGHT["estimate"], label=f"Mean of {WINDOW}")
    top.axhline(GOAL, ls="--", lw=1.2, color=LIGHT["ink"], label=f"Goal: {GOAL}")
    top.set(xlim=(0, len(steps)), ylim=(0, 1.05 * LIMIT))
    top.tick_params(labelbottom=False)
    bottom.plot(episodes, noise, "-", color=LIGHT["orange"], lw=1.1)
    bottom.set(xlabel="Episode", xlim=(0, len(steps)), yscale="log", ylim=(5e-4, 4))
    bottom.set_yticks([0.001, 0.05, 2], ["0.001", "0.05", "2"])
    bottom.minorticks_off()


@video("fig-climber")
def climber(path: Path, poster: Path, theme: Theme) -> None:
    steps, _, episodes = traced(True)
    film_episodes(path, poster, theme, episodes, labels=["#1", f"#{len(steps)}"])
