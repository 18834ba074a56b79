"""Each exercise, judged as the browser judges it."""

import nbformat
import pytest

from scripts.browser.reader import execute
from scripts.site import exercises
from scripts.site.excerpts import excerpt
from scripts.site.language import CALL, Language
from scripts.site.paths import DOCS, read

PAGE = read(DOCS / "further" / "exercises.md")
TASKS = exercises.TASK.findall(PAGE)
CODED = [name for kind, name in TASKS if kind == "exercise"]

# An edit to the solution, and the start of the message that it earns: None for the general one.
MISTAKES = {
    "returns": [
        ("gs[::-1]", "gs", "The returns are right, but in reverse"),
        ("gamma * g", "g", "You left out the discount"),
        ("r + gamma * g", "gamma * (r + g)", "You discounted the first reward"),
        ("gs[::-1]", "[gamma**t * g for t, g in enumerate(gs[::-1])]", "You discounted from the"),
    ],
    "td_target": [
        ("else r +", "else v_next if truncated else r +", None),
        ("r if terminated else ", "", "You bootstrapped from a terminal state"),
        ("if terminated", "if terminated and not truncated", "You bootstrapped from a terminal"),
        ("if terminated", "if terminated or truncated", "You took the time limit for a fall"),
        ("gamma * v_next", "v_next", "You left out the discount"),
    ],
    "greedy": [
        ("return ", "values = values + rng.random(len(values))\n    return ", None),
        ("rng.choice(", "min(", "Ties always go left"),
        ("rng.choice(", "max(", "The tied actions are not equally likely"),
        ("return ", "return values.max() or ", "You returned the best value"),
        ("return ", "return rng.integers(4) if len(values) > 3 else ", "A tie made you choose"),
    ],
    "sarsa_update": [
        ("else r +", "else 1 +", None),
        ("r if terminal else ", "", "You bootstrapped from a terminal state"),
        (") * x", ")", "Every weight moved"),
        (") * x", ") * (x - gamma * x_next)", "You differentiated the target"),
        ("w + alpha", "w - alpha", "The value moved away"),
        ("gamma * (", "(", "You left out the discount"),
    ],
    "n_step_target": [
        ("gamma**n", "gamma**2", None),
        ("gamma**n", "gamma / n", None),
        ("    g = ", "    n -= 1\n    g = ", "The window is one step short"),
        ("t : t + n]", "t : t + n - 1]", "The window is one step short"),
        ("    g = ", "    n += 1\n    g = ", "The window is one step too long"),
        ("gamma**n", "gamma", "The borrowed value needs a discount"),
        ("values[t + n]", "0", "You left out the value"),
        ("gamma**k", "gamma**(k + t)", None),
        (
            "g + gamma**n * values[t + n]",
            "gamma**t * (g + gamma**n * values[t + n])",
            "You discounted",
        ),
        (" if t + n < len(rewards) else g", "", "The window ran past the end"),
        (
            "values[t + n] if t + n < len(rewards) else g",
            "values[min(t + n, 3)]",
            "You bootstrapped",
        ),
    ],
    "differential_values": [
        (" + np.outer(ones, mu)", "", "The equations leave a constant free"),
        ("r - mu @ r", "r", "Right up to a constant"),
        ("np.outer(ones, mu)", "1", "Right up to a constant"),
        ("    identity,", "    P = P.T\n    identity,", "You went round the ring backwards"),
    ],
    "differential_update": [
        ("r - r_bar +", "r_bar +", None),
        ("delta * x", "delta * (x == x.max())", None),
        ("r - r_bar +", "r +", "You didn't subtract the average"),
        ("alpha * delta", "alpha * (delta - beta * delta)", "You changed the average first"),
        ("beta * delta", "beta * (r - r_bar)", "That is a running mean"),
        (", r_bar + beta * delta", "", "Return two things"),
    ],
    "softmax": [
        ("scores.max()", "scores[-1]", "Scores far from zero gave NaN"),
        (" - scores.max()", "", "Scores far from zero gave NaN"),
        ("scores.max()", "scores.min()", "Scores far from zero gave NaN"),
        ("np.exp(scores - scores.max())", "scores", "You divided the scores by their sum"),
        ("odds / odds.sum()", "1 / (1 + np.exp(-scores))", "That is a sigmoid"),
    ],
    "judge": [
        ("noise * 2", "noise + 0.5", None),
        (">=", ">", "You discarded a tie"),
        ("noise / 2", "noise * 2", "After a success"),
        ("False, record", "False, g", "A failure must leave the record"),
        ("2.0", "99", "The noise scale left its bounds"),
        ("0.001", "0", "The noise scale left its bounds"),
    ],
}


def solution(name):
    return f"import numpy as np\n{excerpt(f'docs.exercises.{name}.solution')}"


def judged(name, code, language="en"):
    return execute(code, exercises.checker(name, Language(language)))


@pytest.mark.parametrize("name", CODED)
def test_the_solution_passes_and_the_start_does_not(name):
    assert judged(name, solution(name)) == {"passed": True, "message": "That's right."}
    assert judged(name, exercises.start(name))["message"] == "Your function returns nothing yet."
    assert name in judged(name, "")["message"]


@pytest.mark.parametrize("name", CODED)
def test_each_named_mistake_gets_its_own_message(name):
    heard = set()
    for old, new, message in MISTAKES[name]:
        assert old in solution(name)
        verdict = judged(name, solution(name).replace(old, new))
        assert not verdict["passed"] and verdict["message"].startswith(message or "For "), new
        heard.add(f'"{verdict["message"]}"')
    assert heard >= set(CALL.findall(excerpt(f"docs.exercises.{name}.check")))


def test_a_message_is_translated():
    wrong = solution("greedy").replace("rng.choice(", "min(")
    assert judged("greedy", wrong, "es")["message"] == "Los empates siempre van a la izquierda."


@pytest.mark.parametrize("name", [name for kind, name in TASKS if kind == "guess"])
def test_a_prediction_runs_alone(name, capsys):
    assert execute(excerpt(f"docs.examples.{name}")) == {}
    assert capsys.readouterr().out


def test_the_class_notebook_runs_and_gives_no_solution_away(capsys):
    text = exercises.notebook(PAGE, Language()).decode()
    nbformat.validate(notebook := nbformat.reads(text, 4))
    assert "Solution" not in text and "@code" not in text and ".md" not in text
    assert text.count("### ") == len(TASKS) >= 12
    cells = [cell.source for cell in notebook.cells if cell.cell_type == "code"]
    answers = {exercises.start(name): solution(name) for name in CODED}
    scope = {}
    for cell in cells:
        exec(answers.get(cell, cell), scope)
    assert capsys.readouterr().out.count("That's right.") == len(CODED)
