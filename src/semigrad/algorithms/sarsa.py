"""Episodic semi-gradient Sarsa (Sutton and Barto, section 10.1)."""

import numpy as np

from semigrad.algorithms.policies import epsilon_greedy
from semigrad.protocols import Environment, Estimate, Vector


def sarsa(
    env: Environment,
    q: Estimate,
    w: Vector,
    rng: np.random.Generator,
    alpha: float,
    epsilon: float,
    gamma: float,
) -> int:
    """Play one episode, moving each value towards the reward plus the next value.

    Updates `w` in place and returns the number of steps.
    """
    state = env.reset(rng)
    s = q.encode(state)
    a = epsilon_greedy(q, s, w, epsilon, rng)  # [choose]
    t = 0
    while t < env.max_steps:
        t += 1
        state, r, terminal = env.step(state, a, rng)  # [act]
        if terminal:
            w += alpha * (r - q.value(s, a, w)) * q.gradient(s, a, w)  # [last update]
            break
        s_next = q.encode(state)
        a_next = epsilon_greedy(q, s_next, w, epsilon, rng)  # [choose next]
        g = r + gamma * q.value(s_next, a_next, w)  # [target]
        w += alpha * (g - q.value(s, a, w)) * q.gradient(s, a, w)  # [update]
        s, a = s_next, a_next
    return t
