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
    a = epsilon_greedy(q, s, w, epsilon, rng)  # [choose]
    pairs, rewards = [], []  # the window, oldest first
    t, over = 0, False
    while not over:
        t += 1
        state, r, terminal = env.step(state, a, rng)  # [act]
        pairs.append((s, a))
        rewards.append(r)  # [remember]
        over = terminal or t >= env.max_steps
        if not terminal:
            s = q.encode(state)
            a = epsilon_greedy(q, s, w, epsilon, rng)  # [choose next]
        # Update the oldest pair if the window is full; at the end, every pair that is left.
        while len(pairs) == n or (over and len(pairs) > 0):
            g = 0.0 if terminal else q.value(s, a, w)  # [estimate]
            for reward in reversed(rewards):  # newest first
                g = reward + gamma * g  # [target]
            s_tau, a_tau = pairs[0]
            w += alpha * (g - q.value(s_tau, a_tau, w)) * q.gradient(s_tau, a_tau, w)  # [update]
            del pairs[0], rewards[0]  # [forget]
    return t
