"""Why the angle is not enough to choose by, and what the random policy's values advise."""

import math
from typing import Any

import numpy as np

import semigrad as sg
from scripts.figures import experiment
from scripts.figures._episodes import exceeds, summary
from scripts.figures.cart_pole import random_steps
from scripts.figures.control import STATE
from scripts.figures.sarsa import LATE, late_steps, recorded
from scripts.figures.values import better_pushes, random_values
from semigrad.algorithms.frozen import play_greedy
from semigrad.environments.cart_pole import DT
from semigrad.protocols import Vector


@experiment
def towards_the_lean() -> Vector:
    """Return the steps of a fixed rule: the score of a push right is the angle."""
    weights = [[0, 0], [0, 0], [0, 1], [0, 0]]
    task = sg.CartPole(), sg.linear()
    runs = sg.run(play_greedy, *task, episodes=100, initial=weights, epsilon=0, progress=False)
    return runs.steps.mean(axis=1)


def angle_alone() -> Vector:
    return np.array([np.mean([len(e.actions) for e in run[-LATE:]]) for run in recorded("angle")])


def after_each_push() -> Vector:
    """Return the state that each push leads to."""
    return np.array([sg.CartPole().step(STATE, a, np.random.default_rng(0))[0] for a in (0, 1)])


def numbers() -> dict[str, Any]:
    _, _, angles, swings = np.degrees(after_each_push().T)
    return {
        "before": {"angle": math.degrees(STATE[2]), "swing": math.degrees(STATE[3])},
        "angle": angles,
        "swing": swings,
        "semi_implicit": DT * np.ptp(swings),
        "angle_alone": summary(angle_alone()),
        "rule": summary(towards_the_lean()),
    }


def claims() -> dict[str, bool]:
    left, right = after_each_push()
    w = random_values()
    return {
        "a push changes the next swing, not the next angle": left[2] == right[2]
        and left[3] > right[3],
        "the angle alone beats chance": exceeds(angle_alone(), random_steps()),
        "but does about as well as pushing towards the lean": math.isclose(
            angle_alone().mean(), towards_the_lean().mean(), rel_tol=0.15
        ),
        "the swing more than triples that": late_steps().mean() > 3 * angle_alone().mean(),
        "beyond 4° follow the lean, and within it the swing": better_pushes().tolist()
        == [0, 0, 0, 0, 0, 1, 0, 1, 1, 1, 1, 1],
        "the values are near mirror images": np.allclose(w, w[::-1], rtol=0.15),
        "the lowest value is a wrong push on a falling pole": w.argmin() in (1, 22),
    }
