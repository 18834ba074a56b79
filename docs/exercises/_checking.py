"""What every checker shares. An exercise's file is named after the function that it asks for."""


def t(text):
    """Mark a message. The build puts its translation in place of the call."""
    return text


# %% shared
import numpy as np


class Mistake(Exception):
    pass


def same(got, value):
    try:
        return np.shape(got) == np.shape(value) and np.allclose(got, value, atol=1e-6)
    except (TypeError, ValueError):
        return False


def expect(inputs, got, right, *mistakes):
    """Accept the right value. Each of `mistakes` is a wrong value, and what causes it."""
    if same(got, right):
        return
    if got is None or got is ...:
        raise Mistake(t("Your function returns nothing yet."))
    for wrong, cause in mistakes:
        if same(got, wrong):
            raise Mistake(cause)
    message = t("For {inputs} you gave {got}, but the answer is {right}.")
    raise Mistake(message.format(inputs=inputs, got=got, right=right))


def verdict(check, answer, name):
    if not callable(answer.get(name)):
        return False, t("Keep the function's name: {name}.").format(name=name)
    try:
        check(answer[name])
    except Mistake as mistake:
        return False, str(mistake)
    return True, t("That's right.")
