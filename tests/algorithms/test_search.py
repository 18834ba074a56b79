"""The searches that judge greedy policies."""

import numpy as np
import pytest

import semigrad as sg
from semigrad.estimates.linear import Linear


class Scripted:
    """Pays the next of some returns, and as an estimate notes the weights that were played."""

    actions, max_steps = 1, 1

    def __init__(self, returns):
        self.returns, self.played = iter(returns), []

    def reset(self, rng):
        return 0

    def step(self, state, action, rng):
        return 0, next(self.returns), True

    def encode(self, state):
        return state

    def value(self, s, a, w):
        self.played.append(w.copy())
        return 0.0


def search(algorithm, returns, *settings):
    task, w = Scripted(returns), np.zeros(3)
    algorithm(task, task, w, np.random.default_rng(0), len(returns), *settings)
    return w, np.array(task.played)


def test_a_bad_first_guess_is_reversed_and_every_candidate_has_length_one():
    w, played = search(sg.robust_climb, [5, 9, 1], 1.0, 100)
    assert np.array_equal(played[1], -played[0]) and np.array_equal(w, played[1])
    assert np.linalg.norm(played, axis=1) == pytest.approx(1)


def test_a_replay_replaces_a_lucky_record():
    w, played = search(sg.robust_climb, [90, *[20] * 9, 10, 15], 1.0, 100)
    assert np.array_equal(played[10], played[0])
    assert np.array_equal(w, played[11])


def test_a_perfect_score_is_replayed_until_it_fails():
    _, played = search(sg.robust_climb, [100, 100, 100, 40, 0], 1.0, 100)
    assert (played[:4] == played[0]).all() and (played[4] != played[0]).all()


def test_cross_entropy_moves_to_the_best_quarter_of_a_whole_population():
    w, played = search(sg.cross_entropy, [1, 8, 2, 3, 7, 4, 5, 6, 99], 1.0, 8)
    assert w == pytest.approx(played[[1, 4]].mean(axis=0))


@pytest.mark.parametrize("algorithm", [sg.robust_climb, sg.cross_entropy])
def test_compiled_and_interpreted_searches_agree(algorithm):
    options = {"seeds": range(2), "episodes": 60, "workers": 1}
    fast, slow = (sg.run(algorithm, sg.CartPole(50), compiled=c, **options) for c in (True, False))
    assert np.array_equal(fast.steps, slow.steps) and fast.weights == pytest.approx(slow.weights)


@pytest.mark.parametrize(("limit", "goal", "wait"), [(200, 195, 4), (500, 475, 8)])
def test_the_robust_climber_solves_the_cart_pole_at_once(limit, goal, wait):
    seeds = range(500_000, 500_400)
    runs = sg.run(sg.robust_climb, sg.CartPole(limit), seeds=seeds, episodes=1000, goal=goal)
    played = np.ma.count(runs.steps, axis=1)
    assert np.mean(played < 1000) >= 0.99 and np.median(played) - 100 <= wait
    assert np.mean(runs.evaluate().mean(axis=1) >= goal) >= 0.98


def test_a_task_with_no_known_perfect_score_is_saved_and_loaded(tmp_path):
    options = {"seeds": 0, "episodes": 3, "compiled": False}
    sg.run(sg.robust_climb, sg.MountainCar(20), Linear(3, 2), **options).save(tmp_path / "runs.npz")
    assert sg.load(tmp_path / "runs.npz").settings["perfect"] == np.inf


@pytest.mark.parametrize("population", [3, 7.5, 10**12])
def test_a_bad_population_is_named(population):
    with pytest.raises((ValueError, TypeError), match="population"):
        sg.run(sg.cross_entropy, sg.CartPole(), population=population)
