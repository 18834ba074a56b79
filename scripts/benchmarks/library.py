"""The library's cases. Each returns its figures; speeds are millions of steps a second."""

import time
from functools import partial
from typing import Any

import numpy as np

import semigrad as sg
from scripts.benchmarks.measure import timed, timed_in_turn

Figures = dict[str, Any]
SARSA: dict[str, Any] = {"alpha": 0.1, "epsilon": 0, "gamma": 1, "initial": 300}
ENDLESS: dict[str, Any] = {"alpha": 0.1, "epsilon": 0, "beta": 1e-4}
STEPS = 56_000  # about what 500 episodes of Sarsa take

run = partial(sg.run, progress=False)


def speeds(experiments: dict[str, Any], repeats: int) -> Figures:
    """The speed of each call of `run`."""
    times = timed_in_turn(experiments, repeats)
    return {name: runs.steps.sum() / seconds / 1e6 for name, (seconds, runs) in times.items()}


def rival(name: str, runs: int) -> Figures:
    """The same learning by a peer, or by semigrad."""
    from scripts.benchmarks.peers import PEERS

    def ours() -> tuple[int, int]:
        steps = run(sg.sarsa, sg.CartPole(), sg.situations(), seeds=range(runs), **SARSA).steps
        return int(steps.sum()), steps.size

    work = ours if name == "semigrad" else partial(PEERS[name], runs, STEPS)
    seconds = []
    for _ in range(4 if name in ("semigrad", "gymnax_jit") else 2):
        start = time.perf_counter()
        steps, episodes = work()
        seconds.append(time.perf_counter() - start)
    best = min(seconds[1:])
    return {
        "speed": steps / best / 1e6,
        "seconds": best,
        "first": seconds[0],
        "episode": steps / episodes,
    }


def costs() -> Figures:
    """What cores, n and the number of weights do to the speed."""
    pole = partial(run, env=sg.CartPole(), estimate=sg.situations(), seeds=range(100))
    endless = partial(pole, env=sg.Continuing(sg.CartPole()), steps=STEPS)
    car = partial(run, env=sg.MountainCar(1000), seeds=range(100), steps=STEPS, epsilon=0)
    cases = {"sarsa": partial(pole, sg.sarsa, **SARSA)}
    cases["one_core"] = partial(cases["sarsa"], workers=1)
    for n in (4, 128):
        cases[f"n_step_{n}"] = partial(pole, sg.n_step_sarsa, n=n, **SARSA)
        cases[f"differential_{n}"] = partial(endless, sg.differential_sarsa, n=n, **ENDLESS)
    for algorithm in (sg.sarsa, sg.sarsa_lambda):
        for tiles in (8, 89):  # (89 + 1)² is 100 times (8 + 1)²
            name = f"{algorithm.__name__}_{tiles}"
            cases[name] = partial(car, algorithm, estimate=sg.tiles(8, tiles))
    return speeds(cases, 20)


def state_and_bias(state: Any) -> Any:
    return np.array([1.0, state[0], state[1], state[2], state[3]])


def matrix(name: str) -> Figures:
    """One algorithm with every kind of estimate. "evaluate" plays frozen Sarsa results."""
    estimates = {
        "situations": sg.situations(),
        "grid": sg.grid(6),
        "tiles": sg.tiles(8, 4),
        "fourier": sg.fourier(2),
        "function": sg.features(state_and_bias),
        "network": sg.network(32),
    }
    env: Any = sg.Continuing(sg.CartPole()) if name == "differential_sarsa" else sg.CartPole(500)
    figures = {}
    for kind, estimate in estimates.items():
        options: Figures = {"seeds": range(16), "steps": 50_000}
        if name == "evaluate":
            runs = run(sg.sarsa, env, estimate, **options)
            seconds, returns = timed(partial(runs.evaluate, 500, progress=False))
            figures[kind] = returns.sum() / seconds / 1e6
        else:
            options |= {"alpha": 0.001} if name in ("monte_carlo", "td0") or "sarsa" in name else {}
            figures |= speeds({kind: partial(run, getattr(sg, name), env, estimate, **options)}, 2)
    return figures


def interface(name: str, sizes: dict[str, tuple[int, int]], repeats: int) -> Figures:
    """The seconds of one interface at each size, warm."""
    works = {size: _work(name, *shape) for size, shape in sizes.items()}
    return {size: seconds for size, (seconds, _) in timed_in_turn(works, repeats).items()}


def _work(name: str, runs: int, steps: int) -> Any:
    setup = sg.CartPole(), sg.situations()
    options: Figures = {"seeds": range(runs), "progress": False}
    learn = partial(run, sg.sarsa, *setup, **options, **SARSA)
    fixed = {key: value for key, value in SARSA.items() if key != "alpha"}
    over = {"alpha": np.linspace(0.05, 0.15, 10)}
    endless = partial(run, sg.differential_sarsa, sg.Continuing(setup[0]), setup[1], n=4, **options)
    return {
        "run": lambda: partial(learn, steps=steps),
        "continuing": lambda: partial(endless, steps=steps, **ENDLESS),
        "sweep": lambda: partial(
            sg.sweep, sg.sarsa, setup[0], setup[1], over=over, steps=steps // 10, **options, **fixed
        ),
        "evaluate": lambda: partial(learn().evaluate, steps // 182, progress=False),
    }[name]()


def overhead(name: str) -> Figures:
    """Microseconds a step on one core: tile-coded learning, and Gymnasium with random actions."""
    import gymnasium

    env, steps = gymnasium.make(name), 30_000
    actions = np.random.default_rng(0).integers(env.action_space.n, size=steps).tolist()  # type: ignore[attr-defined]

    def wander() -> None:
        env.reset(seed=0)
        for action in actions:
            if any(env.step(action)[2:4]):
                env.reset()

    learn = partial(run, env=name, seeds=0, steps=steps)
    cases: dict[str, Any] = {
        "random": wander,
        "sarsa": partial(learn, sg.sarsa, estimate=sg.tiles(8, 4)),
        "defaults": partial(learn, sg.sarsa_lambda),
    }
    return {case: seconds / steps * 1e6 for case, (seconds, _) in timed_in_turn(cases, 10).items()}


def defaults(name: str) -> Figures:
    """What Sarsa(λ) learns with no settings, on 20 seeds and 100 fresh episodes each."""
    import gymnasium

    start = time.perf_counter()
    runs = run(sg.sarsa_lambda, name, seeds=range(20), episodes=1000)
    seconds = time.perf_counter() - start
    scores, threshold = (
        runs.evaluate(progress=False).mean(axis=1),
        gymnasium.spec(name).reward_threshold,
    )
    mean, half_width = sg.interval(scores)
    passed = int(np.sum(scores >= threshold))
    return {
        "seconds": seconds,
        "mean": mean,
        "half": half_width,
        "threshold": threshold,
        "passed": passed,
    }
