import numpy as np

from docs.exercises._checking import expect, t


# %% start
def sarsa_update(w, x, r, x_next, terminal, alpha, gamma):
    """Return the new weights. `w`, `x` and `x_next` are arrays."""
    return ...


# %% solution
def sarsa_update(w, x, r, x_next, terminal, alpha, gamma):
    g = r if terminal else r + gamma * (w @ x_next)
    return w + alpha * (g - w @ x) * x


# %% check
def check(sarsa_update):
    def attempt(x, terminal, right, *mistakes, r=1.0):
        inputs = f"w = [2, 5], x = {x}, r = {r}, x_next = [0, 1], terminal = {terminal}"
        w, x, x_next = np.array([[2, 5], x, [0, 1]], float)
        got = sarsa_update(w, x, r, x_next, terminal, 0.1, 0.9)
        expect(f"{inputs}, alpha = 0.1, gamma = 0.9", got, right, *mistakes)

    attempt(
        [1, 0],
        False,
        [2.35, 5],
        ([2.35, 5.35], t("Every weight moved. Multiply by the features.")),
        ([2.35, 4.685], t("You differentiated the target too. A semi-gradient holds it still.")),
        ([1.65, 5], t("The value moved away from its target. Check the sign.")),
        ([2.4, 5], t("You left out the discount.")),
    )
    bootstrapped = t("You bootstrapped from a terminal state. Nothing follows it.")
    attempt([1, 0], True, [1.9, 5], ([2.35, 5], bootstrapped))
    attempt([2, 1], False, [0.9, 4.45], r=-1.0)
    attempt([2, 1], True, [0.0, 4.0], r=-1.0)
