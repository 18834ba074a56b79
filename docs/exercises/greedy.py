from docs.exercises._checking import Mistake, expect, t

# %% start
import numpy as np


def greedy(values, rng):
    """Return the index of the largest of `values`, an array. `rng` is a NumPy generator."""
    return ...


# %% solution
def greedy(values, rng):
    return rng.choice(np.flatnonzero(values == values.max()))


# %% check
def check(greedy):
    rng = np.random.default_rng(0)
    for values, best in [([1, 3, 2], 1), ([-2, -5], 0), ([0.1, 0.101], 1)] * 20:
        got = greedy(np.array(values, float), rng)
        value = max(values), t("You returned the best value. Return its index.")
        expect(f"values = {values}", got, best, value)
    choices = [int(greedy(np.array([5.0, 1.0, 5.0, 5.0]), rng)) for _ in range(1500)]
    if set(choices) == {0}:
        raise Mistake(t("Ties always go left."))
    if 1 in choices:
        raise Mistake(t("A tie made you choose among all the actions, not just the best."))
    if not np.allclose(np.bincount(choices, minlength=4), [500, 0, 500, 500], atol=90):
        raise Mistake(t("The tied actions are not equally likely."))
