import numpy as np

from semigrad.algorithms.cross_entropy import cross_entropy
from semigrad.algorithms.frozen import play_greedy
from semigrad.environments.cart_pole import CartPole


class Scores:
    """Score each push by a weighted sum of the state's values, each divided by its limit."""

    actions = 2

    def encode(self, state):
        return np.divide(state, [2.4, 3, 0.21, 3.5])  # about as far as x, v, θ and ω go

    def value(self, s, a, w):
        W = w.reshape(4, 2)  # a column for each push
        return s @ W[:, a]


env, q = CartPole(max_steps=200), Scores()
w = np.zeros(8)
rng = np.random.default_rng(0)
cross_entropy(env, q, w, rng, episodes=200, noise=1, population=20)
steps = [play_greedy(env, q, w, rng) for _ in range(50)]
print(f"On 50 fresh episodes: {np.mean(steps):.0f} steps")
