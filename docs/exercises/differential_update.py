import numpy as np

from docs.exercises._checking import Mistake, expect, t


# %% start
def differential_update(w, r_bar, x, r, x_next, alpha, beta):
    """Return the new weights and the new average reward."""
    return ..., ...


# %% solution
def differential_update(w, r_bar, x, r, x_next, alpha, beta):
    delta = r - r_bar + w @ x_next - w @ x
    return w + alpha * delta * x, r_bar + beta * delta


# %% check
def check(differential_update):
    inputs = "w = [2, 5], r_bar = 0.5, x = [1, 0], r = 1, x_next = [0, 1], alpha = 0.1, beta = 0.2"
    w, x, x_next = np.array([[2, 5], [1, 0], [0, 1]], float)
    result = differential_update(w, 0.5, x, 1.0, x_next, 0.1, 0.2)
    if not isinstance(result, tuple | list) or len(result) != 2:
        raise Mistake(t("Return two things: the weights, then the average."))
    expect(
        inputs,
        result[0],
        [2.35, 5],
        ([2.4, 5], t("You didn't subtract the average from the reward.")),
        ([2.28, 5], t("You changed the average first. Both updates share one error.")),
    )
    cause = t("That is a running mean of the rewards. This algorithm moves it by the TD error.")
    expect(inputs, result[1], 1.2, (0.6, cause))
    inputs = "w = [2, 5], r_bar = 0.3, x = [2, 1], r = -1, x_next = [0, 1], alpha = 0.5, beta = 0.1"
    w, x, x_next = np.array([[2, 5], [2, 1], [0, 1]], float)
    w, r_bar = differential_update(w, 0.3, x, -1.0, x_next, 0.5, 0.1)
    expect(inputs, w, [-3.3, 2.35])
    expect(inputs, r_bar, -0.23)
