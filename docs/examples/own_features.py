# %% built_in
import numpy as np

import semigrad as sg


def report(estimate):
    runs = sg.run(sg.sarsa_lambda, sg.MountainCar(1000), estimate, seeds=range(10), episodes=300)
    mean, half_width = sg.interval(runs.steps[:, -50:].mean(axis=1))
    print(f"{runs.weights.shape[1]:5} weights: {mean:.0f} ± {half_width:.0f} steps")


report(sg.tiles(tilings=8, tiles=8))
report(sg.tiles(tilings=8, tiles=[8, 1]))  # blind to the velocity


# %% dense
X, V = np.indices((6, 6)).reshape(2, 36) / 5  # the points of a 6 × 6 grid


def bumps(state):
    """A Gaussian bump at each point."""
    x, v = (state[0] + 1.2) / 1.7, (state[1] + 0.07) / 0.14
    return np.exp(-30 * ((x - X) ** 2 + (v - V) ** 2))


report(sg.features(bumps))


# %% binary
def stripes(state):
    """Two of 20 features are on: the position's stripe, and a stripe of the velocity."""
    return min(int((state[0] + 1.2) * 6), 9), 10 + min(int((state[1] + 0.07) / 0.014), 9)


report(sg.features(stripes, size=20))
