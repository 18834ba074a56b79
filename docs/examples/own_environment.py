# %% shuttle
import semigrad as sg


class Shuttle:
    """Stop at the dock, at 0, by thrusting left (0), coasting (1) or thrusting right (2)."""

    actions = 3
    max_steps = 200
    ranges = ((-1.0, 1.0), (-0.2, 0.2))  # position, velocity

    def reset(self, rng):
        return rng.uniform(-0.8, 0.8), 0.0

    def step(self, state, action, rng):
        x, v = state
        v += 0.01 * (action - 1) + rng.normal(0, 0.001)
        x += v
        if abs(x) > 1:
            return (x, v), -200.0, True  # lost
        return (x, v), -1.0, abs(x) < 0.05 and abs(v) < 0.015


runs = sg.run(sg.sarsa_lambda, Shuttle(), seeds=range(20), episodes=1000)
mean, half_width = sg.interval(runs.evaluate().mean(axis=1))
print(f"return on fresh episodes: {mean:.1f} ± {half_width:.1f}")
