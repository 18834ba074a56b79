"""Playing without learning."""

import numpy as np

from semigrad.algorithms.policies import epsilon_greedy, softmax_choice
from semigrad.protocols import Environment, Estimate, Vector


def play_greedy(
    env: Environment,
    q: Estimate,
    w: Vector,
    rng: np.random.Generator,
    epsilon: float = 0.0,
) -> float:
    """Play one ε-greedy episode and return the sum of its rewards."""
    state, total, t, terminal = env.reset(rng), 0.0, 0, False
    while not terminal and t < env.max_steps:
        a = epsilon_greedy(q, q.encode(state), w, epsilon, rng)
        state, r, terminal = env.step(state, a, rng)
        total, t = total + r, t + 1
    return total


def play_softmax(
    env: Environment,
    q: Estimate,
    w: Vector,
    rng: np.random.Generator,
    gamma: float = 1.0,
) -> float:
    """Play one episode with actions drawn from the softmax, and return its discounted return."""
    state, g, discount, t, terminal = env.reset(rng), 0.0, 1.0, 0, False
    while not terminal and t < env.max_steps:
        state, r, terminal = env.step(state, softmax_choice(q, q.encode(state), w, rng), rng)
        g, discount, t = g + discount * r, discount * gamma, t + 1
    return g
