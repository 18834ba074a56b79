import numpy as np

from semigrad.algorithms.sarsa import sarsa
from semigrad.environments.cart_pole import CartPole
from semigrad.estimates.situations import Situations

env, q, w, rng = CartPole(), Situations(), np.full(24, 300.0), np.random.default_rng(0)
steps = [sarsa(env, q, w, rng, alpha=0.1, epsilon=0, gamma=1) for _ in range(100)]
print(f"The last 20 episodes: {np.mean(steps[-20:]):.1f} steps")
