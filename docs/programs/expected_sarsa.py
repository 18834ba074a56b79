import itertools

import numpy as np

from semigrad.algorithms.expected_sarsa import expected_sarsa
from semigrad.environments.cart_pole import CartPole


class Waves:
    """The Fourier basis of order 1: 16 cosines, each with a weight for each push."""

    actions = 2
    limits = np.array([2.4, 3, 0.21, 3.5])  # about as far as x, v, θ and ω go
    # A row for each wave, from (0, 0, 0, 0) to (1, 1, 1, 1): its frequency along x, v, θ and ω.
    c = np.array(list(itertools.product([0, 1], repeat=4)))

    def encode(self, state):
        u = np.clip((state / self.limits + 1) / 2, 0, 1)
        return np.cos(np.pi * self.c @ u)

    def value(self, s, a, w):
        return s @ w[:, a]

    def gradient(self, s, a, w):
        x = np.zeros((16, 2))
        x[:, a] = s
        return x


env, q = CartPole(max_steps=300), Waves()
w = np.zeros((16, 2))
rng = np.random.default_rng(0)
at_rest = q.encode((0, 0, 0, 0))
for episode in range(1, 401):
    expected_sarsa(env, q, w, rng, alpha=0.03, epsilon=0.7, gamma=0.99)
    if episode % 100 == 0:
        print(f"After {episode} episodes, a push from rest is worth {q.value(at_rest, 1, w):.0f}")
