"""Users' own environments, features, schedules and algorithms."""

import warnings
from typing import NamedTuple

import numpy as np
import pytest

import semigrad as sg

PRIZE = 1.0
QUICK = {"seeds": [0, 1], "episodes": 30, "workers": 1}


def prize(position):
    return PRIZE * (position == 4)


class Walk:
    actions = 2
    ranges = (range(5),)

    def __init__(self, slip=0.1):
        self.slip, self.notes = slip, {"unused": object()}

    def reset(self, rng):
        return 2

    def step(self, state, action, rng):
        state += (2 * action - 1) * (-1 if rng.random() < self.slip else 1)
        return state, prize(state), state in (0, 4)


class CountingWalk(Walk):
    def step(self, state, action, rng):
        self.last = action  # compiled objects cannot change
        return super().step(state, action, rng)


class Slide(NamedTuple):
    pull: float = 0.1
    actions: int = 2
    max_steps: int = 20

    def reset(self, rng):
        return np.array([rng.normal(), 0.0])

    def step(self, state, action, rng):
        state = state + np.array([self.pull * (2 * action - 1), 1.0])
        return state, -abs(state[0]), False


@pytest.mark.parametrize("env", [Walk(), Slide()])
def test_a_plain_environment_is_compiled(env):
    with warnings.catch_warnings(action="error"):
        fast = sg.run(sg.sarsa, env, **QUICK)
    assert fast.weights.tolist() == sg.run(sg.sarsa, env, compiled=False, **QUICK).weights.tolist()


def test_the_walk_is_learned_and_scored_as_theory_says():
    runs = sg.run(sg.sarsa, Walk, seeds=range(4), episodes=2000, gamma=0.9)
    assert [runs.policy()(position) for position in (2, 3)] == [1, 1]
    assert runs.evaluate(2000).mean() == pytest.approx(0.81 / 0.82, abs=0.01)  # gambler's ruin


def test_an_environment_that_cannot_compile_says_why_and_still_runs():
    with pytest.warns(UserWarning, match="environment runs in plain Python.*test_own_code.py"):
        slow = sg.run(sg.sarsa, CountingWalk(), **QUICK)
    assert slow.weights.tolist() == sg.run(sg.sarsa, Walk(), **QUICK).weights.tolist()


def test_a_changed_global_is_not_frozen_into_the_next_run(monkeypatch):
    before = sg.run(sg.sarsa, Walk(), **QUICK).returns.max()
    monkeypatch.setitem(globals(), "PRIZE", 5.0)
    assert (before, sg.run(sg.sarsa, Walk(), **QUICK).returns.max()) == (1, 5)


def test_features_that_cannot_compile_run_in_other_processes():
    names = {position: position for position in range(5)}
    estimate = sg.features(lambda state: names[state[0]], size=5)
    options = {"seeds": [0, 1], "episodes": 30, "alpha": 0.1, "epsilon": 0.1}
    with pytest.warns(UserWarning, match="experiment runs in plain Python"):
        slow = sg.run(sg.sarsa, Walk(), estimate, workers=2, **options)
    assert slow.weights.tolist() == sg.run(sg.sarsa, Walk(), **options).weights.tolist()


def test_features_with_a_memory_are_not_lost_in_another_process():
    seen = {}
    estimate = sg.features(lambda state: seen.setdefault(round(state[0], 3), len(seen)), size=9999)
    options = {"seeds": [0, 1], "episodes": 5, "alpha": 0.1, "epsilon": 0.1, "compiled": False}
    with pytest.raises(ValueError, match="workers=1"):
        sg.run(sg.sarsa, Slide(), estimate, workers=2, **options)


def test_a_schedule_may_be_any_function_of_the_episode():
    options = {"estimate": sg.situations(), "epsilon": 0.1, **QUICK}
    ours = sg.run(sg.sarsa, sg.CartPole(), alpha=sg.Decay(0.5, 4), **options)
    theirs = sg.run(sg.sarsa, sg.CartPole(), alpha=lambda t: 0.5 / (1 + t / 4), **options)
    assert ours.weights.tolist() == theirs.weights.tolist()


def bandit(env, q, w, rng, alpha, bonus=2.0, arm=1):
    s = q.encode(env.reset(rng))
    _, r, _ = env.step((3,), arm, rng)
    w += alpha * (r + bonus - q.value(s, arm, w)) * q.gradient(s, arm, w)


def test_a_users_algorithm_gets_its_own_settings_and_pythons_checks():
    runs = sg.run(bandit, Walk(slip=0), alpha=1, bonus=4, **QUICK)
    assert runs.values(2).tolist() == [[0, 5], [0, 5]]
    with pytest.raises(ValueError, match="out of bounds"):
        sg.run(bandit, Walk(), arm=500, **QUICK)
