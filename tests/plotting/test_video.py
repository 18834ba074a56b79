import av
import numpy as np
import pytest
from matplotlib.colors import to_rgb
from matplotlib.image import imread

from semigrad.environments.access_control import AccessControl
from semigrad.environments.cart_pole import CartPole
from semigrad.environments.continuing import Continuing
from semigrad.environments.mountain_car import MountainCar
from semigrad.plotting.palette import LIGHT, PALETTES
from semigrad.plotting.video import film, write_video


def decode(path):
    with av.open(path) as file:
        assert file.streams.video[0].codec.name == "h264"
        return [frame.to_ndarray(format="rgb24") / 255 for frame in file.decode()]


def columns_of(picture, role):
    """Return where a colour is, as shares of the picture's width."""
    return np.nonzero(np.abs(picture[..., :3] - to_rgb(LIGHT[role])).max(axis=2) < 0.05)[1] / 960


def push_right(env, steps):
    rng = np.random.default_rng(0)
    states = [env.reset(rng)]
    for _ in range(steps):
        states.append(env.step(states[-1], env.actions - 1, rng)[0])
    return states, [env.actions - 1] * steps


def test_frames_of_odd_size_come_back_in_their_colours(tmp_path):
    colours = np.array([(200, 30, 30), (30, 200, 30), (30, 30, 200)], np.uint8)
    frames = decode(write_video(tmp_path / "v.mp4", (np.tile(c, (33, 51, 1)) for c in colours), 30))
    assert np.shape(frames) == (3, 32, 50, 3)
    assert np.mean(frames, axis=(1, 2)) == pytest.approx(colours / 255, abs=0.02)


def test_an_interrupted_video_leaves_the_old_file_and_nothing_else(tmp_path):
    def frames():
        yield np.zeros((16, 16, 3), np.uint8)
        raise KeyboardInterrupt

    (path := tmp_path / "v.mp4").write_text("old")
    with pytest.raises(KeyboardInterrupt):
        write_video(path, frames(), 30)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


@pytest.mark.parametrize(
    ("env", "theme"),
    [(CartPole(), "light"), (Continuing(CartPole()), "dark"), (MountainCar(), "dark")],
)
def test_a_film_moves_on_its_themes_paper_then_rests(tmp_path, env, theme):
    states, actions = push_right(env, 20)
    frames = decode(film(tmp_path / "v.mp4", env, [states], [actions], theme=theme, fps=5))
    assert len(frames) == 2 + 5  # 20 steps at 50 a second, and a second's rest
    assert frames[0][0, 0] == pytest.approx(to_rgb(PALETTES[theme]["paper"]), abs=0.015)
    assert np.abs(frames[0] - frames[1]).max() > 0.5 > np.abs(frames[-2] - frames[-1]).max()


def test_each_panel_shows_its_own_episode_and_the_poster_shows_the_end(tmp_path):
    upright, fallen = np.zeros((11, 4)), np.linspace([0, 0, 0, 0], [0, 0, 0.3, 0], 3)
    poster, actions = tmp_path / "p.png", np.array([np.zeros(10), np.ones(10)])
    path = film(tmp_path / "v.mp4", CartPole(), [upright, fallen], actions, fps=5, poster=poster)
    first = decode(path)[0]
    pushes = columns_of(first, "push")
    assert pushes.min() < 0.25 and pushes.max() > 0.75 and not any(abs(pushes - 0.5) < 0.25)
    assert not columns_of(first, "target").size
    assert columns_of(imread(poster), "target").min() > 0.7


def test_bad_input_is_named(tmp_path):
    with pytest.raises(ValueError, match="frames is empty"):
        write_video(tmp_path / "v.mp4", [], 30)
    with pytest.raises(TypeError, match="CartPole, a MountainCar"):
        film(tmp_path / "v.mp4", AccessControl(), [np.zeros((3, 2))])
