"""Figures from independent implementations, on seeds that the site does not use."""

import numpy as np
import pytest

import semigrad as sg
from semigrad.algorithms.frozen import play_greedy, play_softmax

NOTE = {"alpha": 0.1, "gamma": 1, "epsilon": 0, "initial": 300}
PUBLISHED = [[8.52, 7.95], [9.14, 10.48], [9.68, 12.51], [8.81, 14.59]]


def seeds(count):
    return range(10_000, 10_000 + count)


def cart_pole(algorithm, estimate=None, runs=100, **options):
    estimate = estimate or sg.situations()
    return sg.run(algorithm, sg.CartPole(), estimate, seeds=seeds(runs), **NOTE | options)


def test_random_pushes():
    assert cart_pole(sg.monte_carlo, epsilon=1).steps.mean() == pytest.approx(22.25, abs=0.2)


@pytest.mark.parametrize(
    ("options", "steps"),
    [({}, 182), ({"alpha": sg.Decay(0.1, 5)}, 27), ({"alpha": sg.Decay(0.1, 20)}, 71)],
)
def test_sarsa(options, steps):
    late = cart_pole(sg.sarsa, runs=400, **options).steps[:, -100:]
    assert late.mean() == pytest.approx(steps, abs=4)


def test_sarsa_on_the_angle_alone():
    angle = sg.grid([1, 1, np.radians([-8, -4, 0, 4, 8]), 1])
    assert cart_pole(sg.sarsa, angle).steps[:, -100:].mean() == pytest.approx(42, abs=1)


def test_n_step_sarsa():
    runs = [cart_pole(sg.n_step_sarsa, runs=400, episodes=100, n=n) for n in (1, 4, 16, 128)]
    assert [r.steps.mean() for r in runs] == pytest.approx([45, 112, 160, 134], abs=5)


def test_the_continuing_cart_pole():
    options = {"steps": 200_000, "n": 4, "alpha": 0.1, "beta": 1e-4, "epsilon": 0}
    env = sg.Continuing(sg.CartPole())
    rates = sg.run(sg.differential_sarsa, env, sg.situations(), seeds=seeds(100), **options).rates
    assert rates.shape == (100, 1000)
    assert -1 / rates[:, 500:].mean() == pytest.approx(183, abs=6)


def test_access_control():
    options = {"steps": 2e6, "alpha": 0.01, "beta": 0.01, "epsilon": 0.1}
    rates = sg.run(sg.differential_sarsa, sg.AccessControl(), seeds=seeds(4), **options).rates
    assert rates[:, 500:].mean() == pytest.approx(2.635, abs=0.012)


def test_the_published_weights():
    options = {"initial": PUBLISHED, "seeds": seeds(10), "episodes": 100}
    sampled = sg.run(play_softmax, sg.CartPole(200), sg.linear(), **options)
    assert sampled.steps.mean() == pytest.approx(197.4, abs=1.5)
    assert sg.run(play_greedy, sg.CartPole(200), sg.linear(), **options).steps.mean() > 199.9
    scores = sampled.values([0.018, -0.012, 0.046, -0.02])[0]
    assert sg.softmax(scores) == pytest.approx([0.503, 0.497], abs=5e-4)


def test_hill_climbing_solves_about_half():
    runs = sg.run(sg.hill_climb, sg.CartPole(200), seeds=seeds(400), episodes=1000, goal=195)
    solved = np.array([row.compressed()[-100:].mean() >= 195 for row in runs.returns])
    assert solved.mean() == pytest.approx(0.53, abs=0.09)
    assert (runs.returns.count(axis=1)[~solved] == 1000).all()
    assert (runs.evaluate().mean(axis=1)[solved] < 195).mean() == pytest.approx(0.47, abs=0.13)


def test_the_network_learns_the_cart_pole():
    runs = sg.run(sg.n_step_sarsa, sg.CartPole(500), sg.network(), seeds=range(10), episodes=1000)
    assert runs.steps[:, :20].mean() < 100 and runs.evaluate(20).mean() > 350
