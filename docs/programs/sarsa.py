import numpy as np

from semigrad.algorithms.sarsa import sarsa
from semigrad.environments.cart_pole import CartPole
from semigrad.estimates.situations import Situations

env, q, w, rng = CartPole(), Situations(), np.full(24, 300.0), np.random.default_rng(0)
steps = [sarsa(env, q, w, rng, alpha=0.1, epsilon=0, gamma=1) for _ in range(500)]
for start in range(0, 500, 100):
    print(
        f"Episodes {start + 1:3} to {start + 100}: {np.mean(steps[start : start + 100]):3.0f} steps"
    )
