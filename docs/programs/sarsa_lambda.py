import numpy as np

from semigrad.algorithms.sarsa_lambda import sarsa_lambda
from semigrad.environments.mountain_car import MountainCar


class Tiles:  # 8 shifted grids of 9 × 9 tiles, with 3 weights to a tile
    actions = 3

    def encode(self, state):
        k = np.arange(8)
        column = (8 * (state[0] + 1.2) / 1.7 + k / 8).astype(int)
        row = (8 * (state[1] + 0.07) / 0.14 + 3 * k % 8 / 8).astype(int)
        return 3 * (81 * k + 9 * row + column)

    def value(self, s, a, w):
        return w[s + a].sum()

    def gradient(self, s, a, w):
        return np.bincount(s + a, minlength=len(w))


env, q, w, rng = MountainCar(), Tiles(), np.zeros(8 * 81 * 3), np.random.default_rng(0)
for first in range(1, 51, 10):
    steps = [sarsa_lambda(env, q, w, rng, 1 / 8, epsilon=0, gamma=1, lam=0.9) for _ in range(10)]
    print(f"Episodes {first:2} to {first + 9}: {np.mean(steps):3.0f} steps")
