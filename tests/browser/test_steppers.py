"""The two step-through figures, against runs of the library that no tracer has touched."""

from dataclasses import dataclass, field

import numpy as np
import pytest
from playwright.sync_api import expect

from semigrad.algorithms.differential_sarsa import differential_sarsa
from semigrad.algorithms.sarsa import sarsa
from semigrad.environments.cart_pole import CartPole
from semigrad.environments.continuing import Continuing
from semigrad.estimates.situations import Situations
from tests.browser.reading import DEVICES, label_faults, press, rounded, shown, tab_to

SARSA, DIFFERENTIAL = "fig-sarsa-steps", "fig-differential-steps"


@dataclass(frozen=True)
class Spy(Situations):
    """Notes the pair and the weights at each update, which is when a gradient is asked for."""

    log: list = field(default_factory=list)

    def gradient(self, s, a, w):
        self.log.append((2 * s + a, w.copy()))
        return super().gradient(s, a, w)

    def updates(self):
        """Return each update's pair, and the weights before and after it."""
        return [(*now, then[1]) for now, then in zip(self.log, self.log[1:], strict=False)]


def sarsa_updates(start, seed=0, alpha=0.1, epsilon=0, initial=300):
    q, w, rng = Spy(), np.full(24, float(initial)), np.random.default_rng(seed)
    for episode in range(1, start + 10):
        sarsa(CartPole(), q if episode >= start else Situations(), w, rng, alpha, epsilon, 1)
    return [
        (i, new, {"old": old[i], "new": new[i], "target": old[i] + (new[i] - old[i]) / alpha})
        for i, old, new in q.updates()
    ]


def differential_updates(start, seed=0, alpha=0.1, epsilon=0, initial=0, n=4, beta=1e-4):
    q, w, rng = Spy(), np.full(24, float(initial)), np.random.default_rng(seed)
    schedules = (lambda _: alpha), (lambda _: epsilon), (lambda _: beta)
    differential_sarsa(Continuing(CartPole()), q, w, rng, start + 100, *schedules, n)
    expected = []
    for i, old, new in q.updates()[max(start - n, 0) :]:
        average = beta / alpha * (new - initial).sum()  # both move by multiples of the same errors
        numbers = {"old": old[i], "new": new[i], "delta": (new[i] - old[i]) / alpha}
        expected.append((i, new, numbers | {"average": average}))
    return expected


UPDATES = {SARSA: sarsa_updates, DIFFERENTIAL: differential_updates}


def line(figure):
    return figure.locator("[aria-current=step]").get_attribute("data-line")


def check_updates(figure, updates, count=8):
    """Step through some updates, comparing the numbers, the outlined bar and all 24 heights."""
    decimals = 2 if figure.get_attribute("id") == SARSA else 4
    for pair, _, numbers in updates[:count]:
        figure.evaluate("""figure => {
            for (let presses = 0; presses < 100; presses++) {
                figure.querySelector("[name=next]").click();
                if (figure.querySelector("[aria-current][data-line$=update]")) return;
            }
        }""")
        displayed = shown(figure)
        for name, value in numbers.items():
            assert displayed[name] == rounded(value, 6 if name == "average" else decimals), name
        assert figure.locator(".outline.update").get_attribute("data-pair") == str(pair)
    w = updates[count - 1][1]
    heights = figure.locator(".bar[data-pair]").evaluate_all(
        "bars => bars.map(bar => bar.height.baseVal.value)"
    )
    assert heights == pytest.approx(max(heights) * abs(w) / abs(w).max(), abs=0.51)


@pytest.mark.parametrize(
    ("id", "starts"), [(SARSA, [1, 50, 500]), (DIFFERENTIAL, [1, 1000, 50_000])]
)
def test_the_numbers_are_the_librarys_early_and_late(find, id, starts):
    figure = find(id)
    for start in starts:
        press(figure, f"start-{start}")
        check_updates(figure, UPDATES[id](start))


@pytest.mark.parametrize("device", DEVICES)
@pytest.mark.parametrize(
    ("id", "lines"),
    [
        (SARSA, ["choose", *["act", "choose next", "target", "update"] * 2]),
        (DIFFERENTIAL, ["choose", *["act", "choose next"] * 4, "error", "average", "update"]),
    ],
)
def test_a_press_is_one_line_and_back_restores_everything(find, id, lines, device):
    figure = find(id, **DEVICES[device])
    player, seen = figure.locator(".stepper"), []

    def step(name, key):
        figure.page.keyboard.press(key) if device == "keyboard" else press(figure, name, device)

    if device == "keyboard":
        figure.page.keyboard.press("ArrowRight")  # not yet in focus, so it must do nothing
        tab_to(figure.locator("[name=next]"))
    for expected in lines:
        assert line(figure) == expected
        assert not label_faults(figure)
        seen.append(player.inner_html())
        step("next", "ArrowRight")
    for before in reversed(seen):
        step("back", "ArrowLeft")
        assert player.inner_html() == before
    assert len(set(seen)) == len(seen)


def test_a_fall_is_updated_towards_its_reward_alone(find):
    figure = find(SARSA)
    press(figure, "fall")
    assert abs(shown(figure)["angle"]) > 12
    press(figure, "next")
    numbers = shown(figure)
    assert line(figure) == "last update"
    assert numbers["target"] == 1
    assert numbers["new"] == pytest.approx(0.9 * numbers["old"] + 0.1, abs=0.01)
    expect(figure.locator(".stepper-readout code")).to_contain_text("w += alpha * (r - q.value(")


def test_a_failure_passes_through_four_updates(find):
    figure = find(DIFFERENTIAL)
    press(figure, "start-50000")
    press(figure, "fall")
    totals, places = [], []
    while len(totals) < 5:
        figure.page.keyboard.press("ArrowRight")
        if line(figure) == "error":
            totals.append(shown(figure)["total"])
            places.append(figure.locator("[data-name=reward]").all_inner_texts())
            expect(figure.locator(".outline.window")).to_have_count(4)
    assert totals == [-1, -1, -1, -1, 0]
    assert [rewards.index("−1") for rewards in places[:4]] == [3, 2, 1, 0]


def test_play_goes_on_until_paused(find):
    figure = find(SARSA, fake_clock=True)
    status = figure.locator(".stepper-status")
    press(figure, "play")
    figure.page.clock.run_for(6000)
    press(figure, "play")
    paused = status.inner_text()
    figure.page.clock.run_for(6000)
    assert status.inner_text() == paused
    assert int(paused.split()[-1]) >= 3


@pytest.mark.parametrize(
    ("id", "later", "extra"), [(SARSA, 50, {}), (DIFFERENTIAL, 1000, {"n": 7, "beta": 0.002})]
)
def test_the_readers_own_run_is_traced_by_the_library(find, id, later, extra):
    figure = find(id)
    settings = {"seed": 7, "alpha": 0.35, "epsilon": 0.2, "initial": -2.5, **extra}
    press(figure, "settings")
    figure.locator("input[name=alpha]").fill("0")
    press(figure, "trace")
    expect(figure.locator("input:invalid")).to_be_focused()

    for name, value in settings.items():
        figure.locator(f"input[name={name}]").fill(str(value))
    press(figure, "trace")
    expect(figure).to_contain_text("The figure now shows your run.")
    check_updates(figure, UPDATES[id](1, **settings))
    press(figure, f"start-{later}")
    expect(figure.locator(f"[name=start-{later}]")).to_have_attribute("aria-pressed", "true")
    check_updates(figure, UPDATES[id](later, **settings))
    press(figure, "defaults")
    check_updates(figure, UPDATES[id](later), count=3)
