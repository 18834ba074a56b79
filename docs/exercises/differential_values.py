from docs.exercises._checking import Mistake, expect, same, t

# %% start
import numpy as np


def differential_values(P, r):
    """`P[i, j]` is the chance of going from i to j, and `r[i]` the reward for leaving i."""
    return ...


# %% solution
def differential_values(P, r):
    identity, ones = np.eye(len(r)), np.ones(len(r))
    mu = np.linalg.solve((identity - P + 1).T, ones)  # mu @ P = mu, and mu sums to 1
    return np.linalg.solve(identity - P + np.outer(ones, mu), r - mu @ r)


# %% check
def check(differential_values):
    def attempt(P, r, right, *mistakes):
        try:
            got = differential_values(np.array(P, float), np.array(r, float))
        except np.linalg.LinAlgError:
            raise Mistake(
                t("The equations leave a constant free. Add another that fixes it.")
            ) from None
        if got is not ... and np.shape(got) == np.shape(right) and not same(got, right):
            shift = np.subtract(got, right)
            if same(shift - shift[0], 0 * shift):
                raise Mistake(t("Right up to a constant. Make their long-run average zero."))
        expect(f"P = {P}, r = {r}", got, right, *mistakes)

    attempt([[0, 1], [1, 0]], [1, 0], [1 / 4, -1 / 4])
    transposed = (
        [0, -1 / 3, 1 / 3],
        t("You went round the ring backwards. Check which index is which."),
    )
    attempt([[0, 1, 0], [0, 0, 1], [1, 0, 0]], [0, 0, 1], [-1 / 3, 0, 1 / 3], transposed)
    attempt([[0.75, 0.25], [0.75, 0.25]], [0, 4], [-1, 3])
    attempt([[0.9, 0.1], [0.4, 0.6]], [1, 0], [0.4, -1.6])
