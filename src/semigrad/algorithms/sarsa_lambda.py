"""True online Sarsa(λ) (Sutton and Barto, section 12.7)."""

import numpy as np

from semigrad.algorithms.policies import epsilon_greedy
from semigrad.estimates.vectors import empty_trace
from semigrad.protocols import Environment, Estimate, Vector


def sarsa_lambda(
    env: Environment,
    q: Estimate,
    w: Vector,
    rng: np.random.Generator,
    alpha: float,
    epsilon: float,
    gamma: float,
    lam: float,
) -> int:
    """Play one episode of true online Sarsa(λ), sharing each error among the features behind it.

    It is exact for linear estimates; a network's gradient stands in for the features.
    Updates `w` in place and returns the number of steps.
    """
    state = env.reset(rng)
    s = q.encode(state)
    a = epsilon_greedy(q, s, w, epsilon, rng)
    z = empty_trace(w)  # a zero for each weight
    q_old = 0.0  # any number would do: it cancels on the first step
    t, terminal = 0, False
    while not terminal and t < env.max_steps:
        t += 1
        x = q.gradient(s, a, w)  # the features, if q is linear
        q_now = q.value(s, a, w)
        state, r, terminal = env.step(state, a, rng)
        if terminal:
            q_next = 0.0
        else:
            s = q.encode(state)
            a = epsilon_greedy(q, s, w, epsilon, rng)
            q_next = q.value(s, a, w)
        delta = r + gamma * q_next - q_now
        z *= gamma * lam
        z += (1 - alpha * (z @ x)) * x  # the dutch trace; this z has already faded by γλ
        w += alpha * (delta + q_now - q_old) * z
        w -= alpha * (q_now - q_old) * x
        q_old = q_next
    return t
