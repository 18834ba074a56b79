"""The sum of R − R̄ along a stretch of the differential agent's run."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from scripts.browser.replays import watch_differential
from scripts.figures import Table, experiment, figure
from scripts.figures.differential_steps import LATE, SETTINGS
from semigrad.plotting.palette import LIGHT
from semigrad.protocols import Vector

STEPS = 1100
LEVEL = 24  # the slider's positions on each side of the run's own rate


@experiment
def rewards() -> Vector:
    """Return the rewards that follow the first LATE steps of the step-through figure's run."""
    earned = []

    def observe(line: str, variables: Mapping[str, Any]) -> None:
        if line == "act":
            earned.append(variables["r"])

    watch_differential(observe, LATE + 1, LATE + STEPS, **SETTINGS)
    return np.array(earned)


def running_sum(r_bar: float) -> Vector:
    """Return the sum after 0, 1, ... STEPS steps."""
    return np.cumsum([0, *(rewards() - r_bar)])


def numbers() -> dict[str, Any]:
    return {"steps": STEPS, "failures": np.count_nonzero(rewards()), "rate": rewards().mean()}


def claims() -> dict[str, bool]:
    return {"a trained agent makes a saw of a few teeth": 4 <= numbers()["failures"] <= 8}


def live_data() -> dict[str, Any]:
    failures = np.flatnonzero(rewards()) + 1
    times = np.unique([0, *(failures - 1), *failures, STEPS])
    rates = rewards().mean() * np.arange(2 * LEVEL + 1) / LEVEL
    sums = [running_sum(rate)[times].round(6) for rate in rates]
    return {"times": times, "failures": failures, "rates": rates, "sums": sums, "level": LEVEL}


@figure("fig-running-sum", live=("running-sum", live_data))
def sums(fig: Figure, narrow: bool) -> Table:
    ax, rate = fig.subplots(), rewards().mean()
    for r_bar, role, dashes in [
        (2 * rate, "estimate", ":"),
        (rate, "update", "-"),
        (0, "muted", "--"),
    ]:
        label = f"R̄ = {r_bar:.3g}".replace("-", "−")
        ax.plot(running_sum(r_bar), dashes, color=LIGHT[role], label=label)
    ax.set(xlabel="Step", title="Sum of each reward minus the estimate", xlim=(0, STEPS))
    ax.legend(loc="upper left", labelspacing=0.2, borderaxespad=0)
    steps = np.arange(1, STEPS + 1)
    return {"step": steps, "reward": rewards(), "sum_at_own_rate": running_sum(rate)[1:]}
