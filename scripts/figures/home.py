"""An agent before and after learning."""

from pathlib import Path

from scripts.figures import video
from scripts.figures._episodes import film_episodes
from scripts.figures.sarsa import EPISODES, recorded
from semigrad.plotting.palette import Theme


@video("fig-hero")
def hero(path: Path, poster: Path, theme: Theme) -> None:
    first, *_, last = recorded("situations")[0]
    film_episodes(path, poster, theme, [first, last], labels=["#1", f"#{EPISODES}"])
