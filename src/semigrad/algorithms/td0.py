"""Semi-gradient TD(0) for state values (Sutton and Barto, section 9.3)."""

import numpy as np

from semigrad.protocols import Environment, Estimate, Vector


def td0(
    env: Environment,
    v: Estimate,
    w: Vector,
    rng: np.random.Generator,
    alpha: float,
    gamma: float,
) -> int:
    """Play one episode at random, moving each state's value towards the reward plus the next.

    A state value is an action value with a single action, 0.
    Updates `w` in place and returns the number of steps.
    """
    state = env.reset(rng)
    s, t = v.encode(state), 0
    while t < env.max_steps:
        t += 1
        state, r, terminal = env.step(state, int(rng.random() * env.actions), rng)
        if terminal:
            w += alpha * (r - v.value(s, 0, w)) * v.gradient(s, 0, w)
            break
        s_next = v.encode(state)
        g = r + gamma * v.value(s_next, 0, w)
        w += alpha * (g - v.value(s, 0, w)) * v.gradient(s, 0, w)
        s = s_next
    return t
