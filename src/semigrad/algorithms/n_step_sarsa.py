"""Episodic semi-gradient n-step Sarsa (Sutton and Barto, section 10.2)."""

import numpy as np

from semigrad.algorithms.policies import epsilon_greedy
from semigrad.protocols import Environment, Estimate, Vector


def n_step_sarsa(
    env: Environment,
    q: Estimate,
    w: Vector,
    rng: np.random.Generator,
    alpha: float,
    epsilon: float,
    gamma: float,
    n: int,
) -> int:
    """Play one episode, moving each value towards n rewards plus the value that follows them.

    Updates `w` in place and returns the number of steps.
    """
    state = env.reset(rng)
    s = q.encode(state)
    a = epsilon_greedy(q, s, w, epsilon, rng)
    pairs, returns, discounts = [(s, a)] * n, np.zeros(n), np.ones(n)  # step t is kept at t % n
    t, tau, terminal = 0, 0, False
    while (playing := not terminal and t < env.max_steps) or tau < t:
        if playing:
            state, r, terminal = env.step(state, a, rng)
            newest, t = t % n, t + 1
            pairs[newest] = s, a
            for i in range(min(t, n)):  # every pair in the window collects the reward
                so_far = returns[i], discounts[i]
                g, discount = (0.0, 1.0) if i == newest else so_far
                returns[i], discounts[i] = g + discount * r, discount * gamma
            if not terminal:
                s = q.encode(state)
                a = epsilon_greedy(q, s, w, epsilon, rng)
        if t - tau == n or not playing:  # the window is full, or it is emptying at the end
            s_tau, a_tau = pairs[tau % n]
            g = returns[tau % n] + (0.0 if terminal else discounts[tau % n] * q.value(s, a, w))
            w += alpha * (g - q.value(s_tau, a_tau, w)) * q.gradient(s_tau, a_tau, w)
            tau += 1
    return t
