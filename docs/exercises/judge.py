from docs.exercises._checking import expect, t


# %% start
def judge(g, record, noise):
    """A candidate scored `g`. Return whether to keep it, the new record and the new noise scale."""
    return ...


# %% solution
def judge(g, record, noise):
    if g >= record:
        return True, g, max(noise / 2, 0.001)
    return False, record, min(noise * 2, 2.0)


# %% check
def check(judge):
    unbounded = t("The noise scale left its bounds.")
    for inputs, right, wrong, cause in [
        ((50, 40, 0.5), (True, 50, 0.25), (True, 50, 1), t("After a success, look closer by.")),
        (
            (30, 40, 0.1),
            (False, 40, 0.2),
            (False, 30, 0.2),
            t("A failure must leave the record alone."),
        ),
        ((40, 40, 0.5), (True, 40, 0.25), (False, 40, 1), t("You discarded a tie. Keep it.")),
        ((30, 40, 1.5), (False, 40, 2), (False, 40, 3), unbounded),
        ((50, 40, 0.001), (True, 50, 0.001), (True, 50, 0.0005), unbounded),
    ]:
        expect(f"g, record, noise = {inputs}", judge(*inputs), right, (wrong, cause))
