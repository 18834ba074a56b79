from docs.exercises._checking import Mistake, expect, t


# %% start
def n_step_target(rewards, values, t, n, gamma):
    """`rewards[i]` follows step i, and `values[i]` is the estimate at step i.

    Both lists cover a whole episode, which ended in a terminal state.
    """
    return ...


# %% solution
def n_step_target(rewards, values, t, n, gamma):
    g = sum(gamma**k * r for k, r in enumerate(rewards[t : t + n]))
    return g + gamma**n * values[t + n] if t + n < len(rewards) else g


# %% check
def check(n_step_target):
    def attempt(step, n, right, *mistakes, gamma=0.5):
        rewards, values = [1.0, 2.0, 4.0, 8.0], [100.0, 200.0, 300.0, 400.0]
        inputs = f"rewards = {rewards}, values = {values}, t = {step}, n = {n}, gamma = {gamma}"
        try:
            expect(inputs, n_step_target(rewards, values, step, n, gamma), right, *mistakes)
        except IndexError:
            raise Mistake(t("The window ran past the end of the episode.")) from None

    attempt(
        0,
        2,
        77,
        (101, t("The window is one step short.")),
        (76, t("The window is one step short.")),
        (53, t("The window is one step too long.")),
        (152, t("The borrowed value needs a discount for every step of the window.")),
        (2, t("You left out the value that follows the window.")),
    )
    attempt(1, 2, 104, (52, t("You discounted from the start of the episode, not from each step.")))
    attempt(2, 2, 8, (108, t("You bootstrapped from a terminal state. Nothing follows it.")))
    attempt(1, 16, 6)
    attempt(0, 3, 297.64, gamma=0.9)
    attempt(2, 1, 364, gamma=0.9)
