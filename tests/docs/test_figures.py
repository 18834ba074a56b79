"""What the figures' own code must keep in step with."""

from scripts.site.excerpts import excerpt


def test_the_strict_climber_differs_from_the_librarys_in_one_sign():
    strict = excerpt("scripts.figures.hill_climbing.strict_climb").replace("strict_", "hill_")
    assert strict == excerpt("semigrad.algorithms.hill_climb.hill_climb").replace(">=", ">")
