import gymnasium
import numpy as np
import pytest
from gymnasium import spaces

import semigrad as sg

QUICK = {"seeds": [0, 1], "episodes": 10}


class Probe(gymnasium.Env):
    """Shows a random observation, pays the action, and ends after one step."""

    def __init__(self, observations=None, actions=None, ending=(True, False)):
        self.observation_space = observations or spaces.Discrete(1)
        self.action_space = actions or spaces.Discrete(3, start=-1)
        self.ending = ending

    def reset(self, seed=None, options=None):
        super().reset(seed=seed)
        self.observation_space.seed(int(self.np_random.integers(1000)))
        return self.observation_space.sample(), {}

    def step(self, action):
        if action not in self.action_space:  # no assert: pytest's version of one can't be sent
            raise ValueError(action)
        return self.observation_space.sample(), action, *self.ending, {}


def test_an_id_an_instance_and_a_factory_give_one_result_on_any_number_of_processes():
    instance = gymnasium.make("CartPole-v1")
    expected = sg.run(sg.sarsa, "CartPole-v1", workers=1, compiled=False, **QUICK).weights
    for env in ("CartPole-v1", instance, lambda: gymnasium.make("CartPole-v1")):
        assert np.array_equal(sg.run(sg.sarsa, env, workers=2, **QUICK).weights, expected)
    assert instance.unwrapped.state is None


def test_actions_keep_their_own_numbers():
    runs = sg.run(sg.sarsa, Probe(), seeds=0, episodes=200, epsilon=1)
    assert set(runs.returns[0]) == {-1, 0, 1}
    assert runs.policy()(0) == 1


@pytest.mark.parametrize(
    ("ending", "target"), [((False, True), 10), ((True, False), 1), ((True, True), 1)]
)
def test_truncation_is_not_termination(ending, target):
    env = Probe(actions=spaces.Discrete(1, start=1), ending=ending)
    runs = sg.run(sg.sarsa, env, seeds=0, episodes=1, alpha=1, gamma=0.9, initial=10)
    assert (runs.weights[0, 0], runs.steps[0, 0], runs.terminated[0, 0]) == (target, 1, ending[0])


@pytest.mark.parametrize(
    "space",
    [
        spaces.Discrete(4, start=7),
        spaces.MultiDiscrete([2, 3], start=[-1, 5]),
        spaces.MultiBinary(3),
        spaces.Tuple([spaces.Discrete(2), spaces.Tuple([spaces.Box(0, 1, (2,))])]),
        spaces.Box(-1, 1, (2, 2)),
        spaces.Box(0, 3, (2,), np.uint8),
        spaces.Box(-np.inf, np.inf, (1,)),
    ],
    ids=str,
)
def test_every_supported_observation_space_is_learned(space):
    runs = sg.run(sg.sarsa, Probe(space), seeds=0, episodes=12_000, alpha=0.02, epsilon=1)
    space.seed(0)
    assert runs.values(space.sample())[0] == pytest.approx([-1, 0, 1], abs=0.1)


@pytest.mark.parametrize("bound", [np.inf, 3e38])
def test_endless_bounds_are_measured_and_given_ones_win(bound):
    def make():
        env = gymnasium.make("CartPole-v1")
        env.observation_space = spaces.Box(-bound, bound, (4,), np.float64)
        return env

    runs = sg.run(
        sg.sarsa, make, sg.tiles(2, 2, ranges=[(-9, 9), None, None, None]), seeds=0, episodes=1
    )
    assert runs.ranges[0] == (-9, 9)
    assert all(0.2 < high < 6 and 0.2 < -low < 6 for low, high in runs.ranges[1:])


@pytest.mark.parametrize(
    ("name", "score"),
    [("CartPole-v1", 400), ("MountainCar-v0", -130), ("Acrobot-v1", -130)],
)
def test_the_defaults_learn_the_classic_tasks_in_a_few_episodes(name, score):
    runs = sg.run(sg.sarsa_lambda, name, seeds=range(2), episodes=250)
    assert runs.evaluate(10).mean() > score


@pytest.mark.parametrize(
    ("name", "score"),
    [("FrozenLake-v1", 0.4), ("CliffWalking-v1", -25), ("Taxi-v4", -20), ("Blackjack-v1", -0.25)],
)
def test_the_defaults_learn_the_small_discrete_tasks(name, score):
    runs = sg.run(sg.sarsa_lambda, name, seeds=range(2), episodes=1000)
    assert runs.evaluate(500 if name == "Blackjack-v1" else 50).mean() > score


def test_a_gymnasium_task_can_be_made_continuing():
    runs = sg.run(
        sg.differential_sarsa, sg.Continuing("CartPole-v1"), seeds=0, steps=3000, epsilon=1
    )
    assert runs.rates.mean() == pytest.approx(-1 / 22.25, rel=0.2)


class OldStep(Probe):
    def step(self, action):
        return 0, 0.0, True, {}


@pytest.mark.parametrize(
    ("env", "message"),
    [
        ("Pendulum-v1", "must have Discrete actions"),
        ("CartPole-v9", "CartPole-v9"),
        (Probe(spaces.Box(0, 255, (8, 8, 3), np.uint8)), "no image"),
        (Probe(spaces.Dict({"a": spaces.Text(2)})), "supported are"),
        (OldStep(), "returned 4 values"),
        (gymnasium.make_vec("CartPole-v1", 2), "vector environments"),
    ],
)
def test_what_is_not_supported_is_named(env, message):
    with pytest.raises((ValueError, TypeError), match=message):
        sg.run(sg.sarsa, env)


class Breaks(Probe):
    played = 0

    def step(self, action):
        self.played += 1
        if self.played > 6000:
            raise KeyError("a fault of its own")
        return super().step(action)


@pytest.mark.parametrize("workers", [1, 2])
def test_an_environments_own_error_comes_back_with_its_place(workers):
    with pytest.raises(RuntimeError, match=r"a fault of its own.*episode 6001"):
        sg.run(sg.sarsa, Breaks(), seeds=[0, 1], episodes=7000, epsilon=1, workers=workers)


def test_an_episode_holds_the_actions_that_were_sent():
    runs = sg.run(sg.sarsa, Probe(), workers=1, **QUICK)
    _, actions, rewards = runs.episode()
    assert actions.tolist() == rewards.tolist()
    with pytest.raises(ValueError, match="run must be a row from 0 to 1"):
        runs.policy(2)
