"""The access-control task as matrices, solved exactly. A state is (free servers, priority)."""

import numpy as np
from scipy.stats import binom

from semigrad.environments.access_control import AccessControl
from semigrad.protocols import Vector

TASK = AccessControl()
SHAPE = TASK.servers + 1, len(TASK.payments)


def model() -> tuple[Vector, Vector]:
    """Return the rewards, (states, actions), and the transitions, (states, actions, states)."""
    free, priority, action = np.indices((*SHAPE, 2))
    served = (action == 1) & (free > 0)
    left = (free - served)[..., None]
    free_next = binom.pmf(np.arange(SHAPE[0]) - left, TASK.servers - left, TASK.release)
    moves = np.repeat(free_next, SHAPE[1], axis=-1) / SHAPE[1]
    rewards = served * np.array(TASK.payments)[priority]
    return rewards.reshape(-1, 2), moves.reshape(-1, 2, moves.shape[-1])


def best_values(epsilon: float = 0, gamma: float = 1) -> Vector:
    """Return the action values of the best ε-greedy policy, by relative value iteration."""
    r, p = model()  # r[s, a] and p[s, a, s_next]
    q = np.zeros_like(r)
    while True:
        v = (1 - epsilon) * q.max(axis=1) + epsilon * q.mean(axis=1)  # v[s], if ε-greedy for q
        v = v - v[0]  # values may grow for ever, so measure them from any one state
        q_new = r + gamma * (p @ v)
        if abs(q_new - q).max() < 1e-11:
            return q_new  # right up to a constant, which changes no choice
        q = q_new


def greedy(q: Vector) -> Vector:
    """Return each action's chance under the greedy policy, which breaks ties at random."""
    best = q == q.max(axis=-1, keepdims=True)
    return best / best.sum(axis=-1, keepdims=True)


def chain(q: Vector, epsilon: float = 0) -> tuple[Vector, Vector, Vector]:
    """Return each state's reward, transitions and share of the time, when ε-greedy for `q`."""
    rewards, moves = model()
    policy = epsilon / 2 + (1 - epsilon) * greedy(q)
    step = np.einsum("sa,sat->st", policy, moves)
    share = np.linalg.solve((np.eye(len(step)) - step + 1).T, np.ones(len(step)))
    return (policy * rewards).sum(axis=1), step, share


def rate(q: Vector, epsilon: float = 0) -> float:
    """Return the average reward of the policy that is ε-greedy for `q`."""
    rewards, _, share = chain(q, epsilon)
    return float(share @ rewards)


def discounted_worth(q: Vector, gamma: float) -> float:
    """Return the greedy policy's discounted values, averaged over the states that it visits."""
    rewards, step, share = chain(q)
    return float(share @ np.linalg.solve(np.eye(len(step)) - gamma * step, rewards))
