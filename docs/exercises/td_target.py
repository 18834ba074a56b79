from docs.exercises._checking import expect, t


# %% start
def td_target(r, v_next, gamma, terminated, truncated):
    """`truncated` is true when the time limit has been reached."""
    return ...


# %% solution
def td_target(r, v_next, gamma, terminated, truncated):
    return r if terminated else r + gamma * v_next


# %% check
def check(td_target):
    inputs = "r = 1, v_next = 10, gamma = 0.9, terminated = {}, truncated = {}"
    bootstrapped = 10, t("You bootstrapped from a terminal state. Nothing follows it.")
    for flags, right, mistake in [
        ((False, False), 10, (11, t("You left out the discount."))),
        ((True, False), 1, bootstrapped),
        ((False, True), 10, (1, t("You took the time limit for a fall. That state has a value."))),
        ((True, True), 1, bootstrapped),
    ]:
        expect(inputs.format(*flags), td_target(1.0, 10.0, 0.9, *flags), right, mistake)
    expect("r = -2, v_next = 6, gamma = 0.5", td_target(-2.0, 6.0, 0.5, False, False), 1)
