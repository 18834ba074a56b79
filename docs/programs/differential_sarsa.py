import numpy as np

from semigrad.algorithms.differential_sarsa import differential_sarsa
from semigrad.environments.cart_pole import CartPole
from semigrad.environments.continuing import Continuing
from semigrad.estimates.situations import Situations

env, q, w, rng = Continuing(CartPole()), Situations(), np.zeros(24), np.random.default_rng(0)
alpha, epsilon, beta = lambda t: 0.1, lambda t: 0, lambda t: 0.0001
r_bar = differential_sarsa(env, q, w, rng, 50_000, alpha, epsilon, beta, n=4)
print(f"Estimated average reward: {r_bar:.5f}, or a failure every {-1 / r_bar:.0f} steps")
print(f"beta / alpha * w.sum():   {beta(0) / alpha(0) * w.sum():.5f}")
