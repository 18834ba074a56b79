import numpy as np

from semigrad.algorithms.monte_carlo import monte_carlo
from semigrad.environments.cart_pole import CartPole
from semigrad.estimates.situations import Situations

env, q, w, rng = CartPole(), Situations(), np.zeros(24), np.random.default_rng(0)
for episode in range(3000):
    monte_carlo(env, q, w, rng, alpha=0.1 * 100 / (100 + episode), epsilon=1, gamma=1)
print("angle          swinging left   swinging right")
print("                left  right     left  right")
for i, (a, b, c, d) in enumerate(w.reshape(6, 4)):
    print(f"{4 * i - 12:3}° to {4 * i - 8:3}° {a:7.1f}{b:7.1f}  {c:7.1f}{d:7.1f}")
