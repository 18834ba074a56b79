from docs.exercises._checking import expect, t


# %% start
def returns(rewards, gamma):
    """Return a list: the return from each step."""
    return ...


# %% solution
def returns(rewards, gamma):
    g, gs = 0.0, []
    for r in reversed(rewards):
        g = r + gamma * g
        gs.append(g)
    return gs[::-1]


# %% check
def check(returns):
    expect(
        "rewards = [1, 2, 4], gamma = 0.5",
        returns([1.0, 2.0, 4.0], 0.5),
        [3, 4, 4],
        ([4, 4, 3], t("The returns are right, but in reverse order.")),
        ([7, 6, 4], t("You left out the discount.")),
        ([1.5, 2, 2], t("You discounted the first reward too. It counts in full.")),
        ([3, 2, 1], t("You discounted from the start of the episode, not from each step.")),
    )
    expect("rewards = [5, -1], gamma = 0.9", returns([5.0, -1.0], 0.9), [4.1, -1])
