"""The online λ-return algorithm for state values (Sutton and Barto, section 12.4)."""

import numpy as np

from semigrad.protocols import Environment, StateEstimate, Vector


def online_lambda_return(
    env: Environment,
    v: StateEstimate,
    w: Vector,
    rng: np.random.Generator,
    alpha: float,
    gamma: float,
    lam: float,
) -> int:
    """Play one episode at random, and after every step redo all its updates with longer targets.

    It defines what `true_online_td_lambda` computes, at a cost that grows with every step.
    Updates `w` in place and returns the number of steps.
    """
    state = env.reset(rng)
    w_first = w.copy()
    history: list = []
    terminal = False
    while not terminal and len(history) < env.max_steps:
        s = v.encode(state)
        a = int(rng.integers(env.actions))
        state, r, terminal = env.step(state, a, rng)
        v_next = 0.0 if terminal else v.value(v.encode(state), w)
        history.append((s, r, v_next))  # each estimate is kept as it was first made

        # Every step's λ-return so far, from the newest back.
        g = v_next  # which gives the newest step its one-step return
        lessons: list = []
        for s_k, r_k, v_next_k in reversed(history):
            g = r_k + gamma * ((1 - lam) * v_next_k + lam * g)
            lessons.insert(0, (s_k, g))

        # Start again, and learn from them in order.
        w[:] = w_first
        for s_k, g in lessons:
            w += alpha * (g - v.value(s_k, w)) * v.gradient(s_k, w)
    return len(history)
