from docs.exercises._checking import Mistake, expect, t

# %% start
import numpy as np


def softmax(scores):
    """Turn an array of scores into probabilities."""
    return ...


# %% solution
def softmax(scores):
    odds = np.exp(scores - scores.max())
    return odds / odds.sum()


# %% check
def check(softmax):
    right = [1 / (1 + np.e), np.e / (1 + np.e)]
    expect(
        "scores = [1, 2]",
        softmax(np.array([1.0, 2.0])),
        right,
        ([1 / 3, 2 / 3], t("You divided the scores by their sum. Take exponentials first.")),
        (1 / (1 + np.exp([-1, -2])), t("That is a sigmoid of each score. They don't sum to one.")),
    )
    for scores, chances in [
        ([1000, 1001], right),
        ([-1001, -1000], right),
        ([0, 2000, 2000, 0], [0, 0.5, 0.5, 0]),
    ]:
        with np.errstate(all="ignore"):
            got = softmax(np.array(scores, float))
        if not np.isfinite(got).all():
            raise Mistake(t("Scores far from zero gave NaN. Only their differences matter."))
        expect(f"scores = {scores}", got, chances)
