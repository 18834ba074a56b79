import itertools

import numpy as np

from semigrad.algorithms.actor_critic import actor_critic
from semigrad.environments.cart_pole import CartPole


class Preferences:
    """The climber's policy: each push's preference is a weighted sum of the state's values."""

    actions = 2

    def encode(self, state):
        return np.array(state)

    def value(self, s, a, theta):
        return s @ theta[:, a]

    def gradient(self, s, a, theta):
        x = np.zeros((4, 2))
        x[:, a] = s
        return x


class Critic:
    """Tiles on each of the six pairs of state variables. The weights are w[tiling, row, column]."""

    limits = np.array([2.4, 3, 0.21, 3.5])  # about as far as x, v, θ and ω go
    pairs = list(itertools.combinations(range(4), 2))
    shifts = [(0, 0), (0.25, 0.75), (0.5, 0.5), (0.75, 0.25)]  # in tiles
    tilings = list(itertools.product(pairs, shifts))  # 6 × 4 = 24

    def encode(self, state):
        u = np.clip((state / self.limits + 1) / 2, 0, 1)
        place = 6 * u  # six tiles span a range; a shift reaches into a seventh
        s = np.zeros((24, 7, 7), dtype=bool)  # true at each tiling's active tile
        for k, ((i, j), (row_shift, column_shift)) in enumerate(self.tilings):
            row, column = int(place[i] + row_shift), int(place[j] + column_shift)
            s[k, row, column] = True
        return s

    def value(self, s, w):
        return w[s].sum()

    def gradient(self, s, w):
        x = np.zeros_like(w)
        x[s] = 1
        return x


env, h, v = CartPole(max_steps=200), Preferences(), Critic()
theta, w = np.zeros((4, 2)), np.zeros((24, 7, 7))
rng = np.random.default_rng(0)
for first in range(1, 81, 20):
    steps = [
        actor_critic(env, h, theta, rng, v, w, alpha=0.2, alpha_w=0.5 / 24, gamma=0.99)
        for _ in range(20)
    ]
    print(f"Episodes {first:2} to {first + 19}: {np.mean(steps):3.0f} steps")
print("Right minus left:", (theta[:, 1] - theta[:, 0]).round(1).tolist())
