"""The defaults follow from what a task does."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
import pytest

import semigrad as sg
from scripts.benchmarks.tuned_on import Bucket, Guess, House, Tag
from semigrad.environments.tasks import prepare
from semigrad.experiments.design import design

HERE = {"workers": 1, "progress": False}


@dataclass
class Hall:
    """Walk between 0 and 10 to an exit at 5, which pays `prize`. Any other step pays `wage`."""

    ranges: Any = None
    stride: float = 1
    wage: float = -1.0
    prize: float = -1.0
    max_steps: int = 50
    actions = 2

    def reset(self, rng):
        return 10 * rng.integers(0, 2) if self.stride == 1 else rng.uniform(0, 10)

    def step(self, x, action, rng):
        x = min(max(x + self.stride * (2 * action - 1), 0), 10)
        out = abs(x - 5) < 0.5
        return x, self.prize if out else self.wage, out


def chosen(env, algorithm=sg.sarsa_lambda, estimate=None, **options):
    return design(algorithm, prepare(env), estimate, **options)


def first_value(env, **options):
    setup = chosen(env, **options)
    w = np.full(setup.q.size, setup.parts[0].initial or 0.0)
    return setup.q.value(setup.q.encode(prepare(env).first_state), 0, w)


@pytest.mark.parametrize(
    ("stated", "used"),
    [
        ((0, 10), (0, 10)),
        ((-50, 50), (-50, 50)),
        ((-1e10, 1e10), (-2.5, 12.5)),
        ((0, 1000), (0, 12.5)),
        ((0, math.inf), (0, 12.5)),
        ((0, 1), (0, 12.5)),
    ],
)
def test_a_stated_range_is_kept_unless_it_is_far_too_wide_or_contradicted(stated, used):
    assert chosen(Hall([stated], stride=0.7)).parts[0].ranges == (used,)


def test_tiles_are_no_coarser_for_a_range_that_is_mostly_unused():
    assert chosen(Hall([(0, 300)], stride=0.7)).recipe.options["tiles"] == 100


@pytest.mark.parametrize("stated", [range(4), (0, 1), (-1e10, 1e10), range(10**12)])
def test_few_states_are_all_told_apart_whatever_is_stated(stated):
    q = chosen(Hall([stated])).q
    assert len({tuple(q.encode((x,))) for x in range(100)}) == 100


@pytest.mark.parametrize(
    ("wage", "prize", "value"),
    [(0, 1, 1), (0, 1e-6, 1e-6), (-1, -1, 0), (-1, 30, 30), (2, 0, 102), (0, 0, 1)],
)
def test_values_start_at_the_best_that_can_be_hoped_for(wage, prize, value):
    assert first_value(Hall([range(11)], wage=wage, prize=prize)) == pytest.approx(value)


class Toll(Hall):
    def step(self, x, action, rng):
        return x, self.wage + action, False


@pytest.mark.parametrize("wage", [-1000.0, 1000.0])
def test_the_start_moves_with_an_offset_in_the_rewards(wage):
    assert 20 * (wage + 0.5) < first_value(Toll(wage=wage)) <= 20 * (wage + 2) + 1e-6


@pytest.mark.parametrize(
    ("env", "gamma"),
    [
        (Hall(), 0.98),
        (House(), 0.995),
        (Hall(max_steps=3), 0.95),
        (sg.CartPole(500), 0.995),
        (Toll(max_steps=200), 0.98),
    ],
)
def test_the_discount_looks_as_far_as_an_episode_lasts(env, gamma):
    assert chosen(env).settings["gamma"] == gamma


def test_the_printed_runs_say_where_the_weights_started():
    options = {"seeds": 0, "episodes": 1, "compiled": False}
    env = Hall([range(11)], wage=0.0, prize=4.0)
    assert "first weights 4" in repr(sg.run(sg.sarsa, env, **options))
    assert "first weights 0" in repr(sg.run(sg.sarsa, env, epsilon=0.1, **options))


@pytest.mark.parametrize(
    "algorithm", [sg.sarsa_lambda, sg.expected_sarsa, sg.actor_critic, sg.reinforce]
)
def test_the_unit_of_reward_makes_no_difference(algorithm):
    options = {"seeds": 0, "episodes": 15, "compiled": False}
    cents, dollars = (Hall([range(11)], wage=-c, prize=8 * c) for c in (128.0, 1.0))
    assert (
        sg.run(algorithm, cents, **options).steps.tolist()
        == sg.run(algorithm, dollars, **options).steps.tolist()
    )


@pytest.mark.parametrize("task", [Tag, Guess, Bucket])
def test_a_goal_a_single_step_and_a_board_are_learned(task):
    runs = sg.run(sg.sarsa_lambda, task(), seeds=range(4), episodes=task.episodes, **HERE)
    assert runs.evaluate(200, **HERE).mean() > 0.95


def test_actor_critic_balances_the_pole():
    runs = sg.run(sg.actor_critic, sg.CartPole(500), seeds=range(3), episodes=400, **HERE)
    assert np.median(runs.evaluate(20, **HERE).mean(axis=1)) >= 475


@dataclass
class Cloud:
    """States are drawn afresh at each step, with a standard deviation of 0.1."""

    variables: int
    actions, max_steps = 2, 20

    @property
    def ranges(self):
        return [(-1, 1)] * self.variables

    def reset(self, rng):
        return rng.normal(0, 0.1, self.variables)

    def step(self, state, action, rng):
        return self.reset(rng), -1.0, False


@pytest.mark.parametrize(("variables", "across"), [(6, 10), (7, 2 / 0.075)])
def test_tiles_follow_the_states_spread_where_no_tiling_covers_every_variable(variables, across):
    tiles = design(sg.sarsa, prepare(Cloud(variables))).recipe.options["tiles"]
    assert tiles == pytest.approx(np.broadcast_to(across, np.shape(tiles)), abs=1.5)
