import numpy as np

from semigrad.algorithms.frozen import play_softmax
from semigrad.algorithms.hill_climb import hill_climb
from semigrad.environments.cart_pole import CartPole
from semigrad.estimates.linear import Linear

env, q, w, rng = CartPole(max_steps=200), Linear(2, 4), np.zeros(8), np.random.default_rng(0)
hill_climb(env, q, w, rng, episodes=400, gamma=0.99, noise=0.01)
print("W =", w.reshape(4, 2).round(1).tolist())
print(
    f"On 50 fresh episodes: {np.mean([play_softmax(env, q, w, rng) for _ in range(50)]):.0f} steps"
)
