import numpy as np

from semigrad import CartPole

env, rng = CartPole(), np.random.default_rng(0)
state, terminal = env.reset(rng), False
while not terminal:
    state, reward, terminal = env.step(state, 1, rng)  # always push right
    print(f"cart at {state[0]:5.2f} m, pole at {np.degrees(state[2]):5.1f}°, reward {reward}")
