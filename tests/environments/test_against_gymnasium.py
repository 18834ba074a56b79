import gymnasium
import numpy as np
import pytest

import semigrad as sg

RNG = np.random.default_rng(0)


@pytest.mark.parametrize(
    ("state", "action", "expected"),
    [
        ((0, 0, 0, 0), 1, (0, 0.195122, 0, -0.292683)),
        ((0, 0, 0.1, 1), 0, (0, -0.196306, 0.12, 1.322339)),
    ],
)
def test_cart_pole_by_hand(state, action, expected):
    assert sg.CartPole().step(state, action, RNG)[0] == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize(
    ("ours", "name", "policy"),
    [
        (sg.CartPole(), "CartPole-v1", lambda state, rng: int(rng.integers(2))),
        (sg.CartPole(), "CartPole-v1", lambda state, rng: int(state[3] > 0)),  # loses the cart
        (sg.MountainCar(), "MountainCar-v0", lambda state, rng: 2 * int(state[1] > 0)),
    ],
)
def test_every_step_equals_gymnasiums(ours, name, policy):
    theirs, rng = gymnasium.make(name).unwrapped, np.random.default_rng(1)
    for seed in range(20):
        theirs.reset(seed=seed)
        state, terminal = ours.reset(np.random.default_rng(seed)), False
        assert state == pytest.approx(tuple(theirs.state), abs=1e-15)
        while not terminal:
            action, theirs.state = policy(state, rng), np.array(state)
            state, reward, terminal = ours.step(state, action, rng)
            assert (reward, terminal) == theirs.step(action)[1:3]
            if not (terminal and name == "MountainCar-v0"):  # the book stops the car at the goal
                assert state == pytest.approx(tuple(theirs.state), abs=1e-13)


def test_continuing_restarts_and_charges_for_a_failure():
    env = sg.Continuing(sg.CartPole())
    state, reward, terminal = env.step((0, 0, 0.2, 3), 0, RNG)
    assert (reward, terminal) == (-1, False)
    assert np.abs(state).max() <= 0.05
    assert env.step(state, 0, RNG)[1:] == (0, False)


def test_access_control_frees_servers_after_the_decision():
    env, rng = sg.AccessControl(), np.random.default_rng(2)
    assert env.step((0, 3), 1, rng)[1] == 0
    steps = [env.step((1, 3), 1, rng) for _ in range(5000)]
    assert {reward for _, reward, _ in steps} == {8}
    assert np.mean([state for state, _, _ in steps], axis=0) == pytest.approx([0.6, 1.5], abs=0.06)
