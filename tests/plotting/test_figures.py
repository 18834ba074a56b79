import re
import subprocess
import sys
from xml.etree import ElementTree

import numpy as np
import pytest
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure
from scipy import stats

from semigrad.plotting.bars import plot_bars
from semigrad.plotting.curves import plot_curve
from semigrad.plotting.palette import LIGHT, PALETTES
from semigrad.plotting.style import style
from semigrad.plotting.svg import svg

RUNS = np.random.default_rng(0).normal(10, 2, (8, 5))


def luminance(colour):
    """As WCAG 2 defines it."""
    rgb = np.array(to_rgb(colour))
    linear = np.where(rgb <= 0.04045, rgb / 12.92, ((rgb + 0.055) / 1.055) ** 2.4)
    return linear @ [0.2126, 0.7152, 0.0722]


def band_at(ax, x):
    corners = np.concatenate([path.vertices for path in ax.collections[0].get_paths()])
    heights = corners[corners[:, 0] == x, 1]
    return heights.min(), heights.max()


def scipy_interval(samples):
    return stats.ttest_1samp(samples, 0).confidence_interval(0.95)


@pytest.mark.parametrize("theme", PALETTES)
@pytest.mark.parametrize("ground", ["paper", "wash"])
def test_colours_for_text_have_aa_contrast(theme, ground):
    colours = PALETTES[theme]
    for role in colours.keys() - {"paper", "wash", "grid", "push"}:
        dark, light = sorted([luminance(colours[role]), luminance(colours[ground])])
        assert (light + 0.05) / (dark + 0.05) >= 4.5, role


def test_a_curve_has_scipys_interval_as_its_band_and_leaves_masked_runs_out():
    runs = np.ma.array(RUNS)
    runs[:3, 4] = np.ma.masked
    curve = plot_curve(ax := Figure().subplots(), range(5), runs)
    assert curve.get_ydata()[4] == pytest.approx(RUNS[3:, 4].mean())
    assert band_at(ax, 0) == pytest.approx(scipy_interval(RUNS[:, 0]))
    assert band_at(ax, 4) == pytest.approx(scipy_interval(RUNS[3:, 4]))


def test_one_run_has_no_band():
    plot_curve(ax := Figure().subplots(), range(3), np.ma.masked_invalid([1, 2, np.nan]))
    assert not ax.collections[0].get_paths()


def test_bars_show_means_and_scipys_intervals():
    bars = plot_bars(ax := Figure().subplots(), {"a": RUNS[0], "b": RUNS[:, 0]})
    whisker = bars.errorbar.lines[2][0].get_segments()[1]
    assert whisker[:, 0] == pytest.approx(scipy_interval(RUNS[:, 0]))
    assert [text.get_text() for text in ax.texts] == [
        f"{RUNS[0].mean():.0f}",
        f"{RUNS[:, 0].mean():.0f}",
    ]


def test_svg_follows_the_theme_keeps_its_text_and_can_share_a_page():
    def export(name):
        with style():
            ax = (figure := Figure()).subplots()
            plot_curve(ax, range(5), RUNS, label="<b> & 0.12345 #1f5fc4")
            ax.legend()
        return svg(figure, name)

    first, second = export("first"), export("second")
    assert len(set(LIGHT.values())) == len(LIGHT)
    assert f"var(--sg-estimate, {LIGHT['estimate']})" in first
    assert not re.search(r"(fill|stroke): #", first)
    assert "<b> & 0.12345 #1f5fc4" in ElementTree.fromstring(first).itertext()
    assert "<style" not in first
    assert not set(re.findall(r' id="(.+?)"', first)) & set(re.findall(r' id="(.+?)"', second))
    assert first == export("first")


def test_drawing_leaves_the_users_settings_and_backend_alone():
    program = """
import sys, matplotlib.figure
settings = lambda: dict(dict.items(matplotlib.rcParams))
before = settings()
from semigrad.plotting import bars, curves, style, svg, video
with style.style("dark"):
    curves.plot_curve((figure := matplotlib.figure.Figure()).subplots(), [0, 1], [[1, 2], [3, 5]])
svg.svg(figure)
assert settings() == before and "matplotlib.pyplot" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", program], check=True)
