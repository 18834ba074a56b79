import numpy as np

from semigrad.algorithms.td0 import td0
from semigrad.environments.cart_pole import CartPole


class AngleRanges:  # one weight for each range of the angle; the action is ignored
    def encode(self, state):
        return int(np.degrees(state[2]) + 12) // 4

    def value(self, s, a, w):
        return w[s]

    def gradient(self, s, a, w):
        return np.arange(6) == s


env, v, w, rng = CartPole(), AngleRanges(), np.zeros(6), np.random.default_rng(0)
for episode in range(3000):
    td0(env, v, w, rng, alpha=0.1 * 100 / (100 + episode), gamma=1)
for s, value in enumerate(w):
    print(f"{4 * s - 12:3}° to {4 * s - 8:3}°: {value:4.1f} steps to come")
