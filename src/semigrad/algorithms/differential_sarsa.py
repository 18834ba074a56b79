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
    pairs, rewards = [(s, a)] * n, np.zeros(n)  # step t is kept at t % n
    total, r_bar = 0.0, 0.0  # the window's rewards, and the average
    for t in range(steps):
        state, r, _ = env.step(state, a, rng)  # [act]
        total += r - rewards[t % n]
        pairs[t % n], rewards[t % n] = (s, a), r
        s = q.encode(state)
        a = epsilon_greedy(q, s, w, epsilon(t), rng)  # [choose next]
        if t + 1 >= n:
            s_tau, a_tau = pairs[(t + 1) % n]
            delta = total - n * r_bar + q.value(s, a, w) - q.value(s_tau, a_tau, w)  # [error]
            r_bar += beta(t) * delta  # [average]
            w += alpha(t) * delta * q.gradient(s_tau, a_tau, w)  # [update]
    return r_bar
