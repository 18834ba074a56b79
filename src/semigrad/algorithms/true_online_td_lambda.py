"""True online TD(λ) for state values (Sutton and Barto, section 12.5)."""

import numpy as np

from semigrad.estimates.vectors import empty_trace
from semigrad.protocols import Environment, StateEstimate, Vector


def true_online_td_lambda(
    env: Environment,
    v: StateEstimate,
    w: Vector,
    rng: np.random.Generator,
    alpha: float,
    gamma: float,
    lam: float,
) -> int:
    """Play one episode at random, moving each value towards its λ-return so far.

    It is exact for linear estimates; a network's gradient stands in for the features.
    Updates `w` in place and returns the number of steps.
    """
    state = env.reset(rng)
    s = v.encode(state)
    z = empty_trace(w)  # a zero for each weight
    v_old = 0.0  # any number will do: it cancels on the first step
    t, terminal = 0, False
    while not terminal and t < env.max_steps:
        t += 1
        x = v.gradient(s, w)  # the features, if v is linear
        v_now = v.value(s, w)
        a = int(rng.integers(env.actions))
        state, r, terminal = env.step(state, a, rng)
        if terminal:
            v_next = 0.0
        else:
            s = v.encode(state)
            v_next = v.value(s, w)
        delta = r + gamma * v_next - v_now
        z *= gamma * lam
        z += (1 - alpha * (z @ x)) * x  # the dutch trace; this z has already faded by γλ
        w += alpha * (delta + v_now - v_old) * z
        w -= alpha * (v_now - v_old) * x
        v_old = v_next
    return t
