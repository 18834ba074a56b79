"""Differential semi-gradient n-step Sarsa (Sutton and Barto, sections 10.3 and 10.5)."""

import numpy as np

from semigrad.algorithms.policies import epsilon_greedy
from semigrad.protocols import Environment, Estimate, Schedule, Vector


def differential_sarsa(
    env: Environment,
    q: Estimate,
    w: Vector,
    rng: np.random.Generator,
    steps: int,
    alpha: Schedule,
    epsilon: Schedule,
    beta: Schedule,
    n: int,
) -> float:
    """Act for `steps` steps of an endless task, measuring rewards against their average.

    With no episodes to change them between, α, ε and β are functions of the step.
    Updates `w` in place and returns the estimate of the average reward.
    """
    state = env.reset(rng)
    s = q.encode(state)
    a = epsilon_greedy(q, s, w, epsilon(0), rng)  # [choose]
    pairs, rewards, oldest = [(s, a)] * n, np.zeros(n), 0  # the window, kept as a ring
    total, r_bar = 0.0, 0.0  # the window's rewards, and the average
    for t in range(steps):
        state, r, _ = env.step(state, a, rng)  # [act]
        total += r - rewards[oldest]
        pairs[oldest], rewards[oldest] = (s, a), r
        oldest = oldest + 1 if oldest + 1 < n else 0
        s = q.encode(state)
        a = epsilon_greedy(q, s, w, epsilon(t), rng)  # [choose next]
        if t + 1 >= n:
            s_tau, a_tau = pairs[oldest]
            delta = total - n * r_bar + q.value(s, a, w) - q.value(s_tau, a_tau, w)  # [error]
            r_bar += beta(t) * delta  # [average]
            w += alpha(t) * delta * q.gradient(s_tau, a_tau, w)  # [update]
    return r_bar
