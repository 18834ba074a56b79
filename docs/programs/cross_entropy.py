import numpy as np

from semigrad.algorithms.cross_entropy import cross_entropy
from semigrad.algorithms.frozen import play_greedy
from semigrad.environments.cart_pole import CartPole


class Scores:  # a weighted sum of the state's values, each divided by its range
    actions = 2

    def encode(self, state):
        return np.divide(state, [2.4, 3, 0.21, 3.5])

    def value(self, s, a, w):
        return s @ w[a::2]


env, q, w, rng = CartPole(max_steps=200), Scores(), np.zeros(8), np.random.default_rng(0)
cross_entropy(env, q, w, rng, episodes=200, noise=1, population=20)
steps = [play_greedy(env, q, w, rng) for _ in range(50)]
print(f"On 50 fresh episodes: {np.mean(steps):.0f} steps")
