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
    inputs = "r = 2, v_next = 10, gamma = 0.5, terminated = {}, truncated = {}"
    bootstrapped = 7, t("You bootstrapped from a terminal state. Nothing follows it.")
    for flags, right, mistake in [
        ((False, False), 7, (12, t("You left out the discount."))),
        ((True, False), 2, bootstrapped),
        ((False, True), 7, (2, t("You took the time limit for a fall. That state has a value."))),
        ((True, True), 2, bootstrapped),
    ]:
        expect(inputs.format(*flags), td_target(2.0, 10.0, 0.5, *flags), right, mistake)
    expect("r = -2, v_next = 6, gamma = 0.9", td_target(-2.0, 6.0, 0.9, False, False), 3.4)
