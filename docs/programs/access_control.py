import numpy as np

from semigrad.algorithms.differential_sarsa import differential_sarsa
from semigrad.environments.access_control import AccessControl


class Table:  # a weight for each number of free servers, priority and action
    actions = 2

    def encode(self, state):
        return 8 * state[0] + 2 * state[1]

    def value(self, s, a, w):
        return w[s + a]

    def gradient(self, s, a, w):
        return np.arange(88) == s + a


env, w, rng = AccessControl(), np.zeros(88), np.random.default_rng(0)
alpha, epsilon, beta = lambda t: 0.01, lambda t: 0.1, lambda t: 0.01
differential_sarsa(env, Table(), w, rng, 200_000, alpha, epsilon, beta, n=1)
print("free servers  1 2 3 4 5 6 7 8 9 10")
for payment, values in zip(env.payments, w.reshape(11, 4, 2).swapaxes(0, 1), strict=True):
    print(f"accepts {payment:.0f}:   ", *("y" if yes > no else "." for no, yes in values[1:]))
