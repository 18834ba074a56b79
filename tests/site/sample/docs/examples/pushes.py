# %% start
import matplotlib.pyplot as plt
import numpy as np

from semigrad.environments.cart_pole import CartPole

env, rng = CartPole(), np.random.default_rng(0)
states = [(0.0, 0.0, 0.0, 0.0)]
for _ in range(9):
    states.append(env.step(states[-1], 1, rng)[0])
print(np.round(states[1], 4))

# %% plot
plt.plot([state[2] for state in states])
