"""Ways to choose an action from an estimate."""

from typing import Any

import numpy as np

from semigrad.protocols import Estimate, Vector


def epsilon_greedy(q: Estimate, s: Any, w: Vector, epsilon: float, rng: np.random.Generator) -> int:
    """With probability ε choose any action; otherwise the best, with ties broken at random."""
    if epsilon > 0 and rng.random() < epsilon:  # with ε = 0 there is nothing to draw
        return int(rng.integers(q.actions))
    choice, best = 0, -np.inf  # the best action so far, and its value
    ties = 0  # how many actions so far have that value
    for a in range(q.actions):
        value = q.value(s, a, w)
        if value > best:
            choice, best = a, value
            ties = 1
        elif value == best:
            ties += 1
            # Every tied action must be equally likely. So the second is taken with chance 1/2,
            # the third with chance 1/3, and so on; otherwise the earlier choice stands.
            if rng.random() < 1 / ties:
                choice = a
    return choice


def softmax(scores: Vector) -> Vector:
    """Turn scores into probabilities."""
    exps = np.exp(scores - scores.max())  # the shift cancels below, and keeps exp from overflowing
    return exps / exps.sum()


def softmax_choice(h: Estimate, s: Any, w: Vector, rng: np.random.Generator) -> int:
    """Draw an action with the softmax of its score as its probability."""
    scores = np.array([h.value(s, a, w) for a in range(h.actions)])
    pi = softmax(scores)
    # Lay the probabilities end to end from 0 to 1, and see in whose stretch a random point falls.
    point, end = rng.random(), 0.0
    for a in range(h.actions):
        end += pi[a]
        if point < end:
            return a
    return h.actions - 1  # rounding left the last stretch just short of 1
