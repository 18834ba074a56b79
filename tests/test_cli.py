import pytest

import semigrad as sg
from semigrad.cli import main

TRAIN = ["train", "CartPole-v1", "--runs", "1", "--episodes", "2e1", "--out"]


def test_train_saves_what_it_scores_and_keeps_earlier_results(tmp_path, capsys):
    main([*TRAIN, str(tmp_path / "a run"), "--lam", "0.5"])
    runs = sg.load(tmp_path / "a run" / "runs.npz")
    assert (runs.steps.shape, runs.settings["lam"]) == ((1, 20), 0.5)
    assert f"Score:   {runs.evaluate().mean():.2f}" in capsys.readouterr().out
    assert (tmp_path / "a run" / "curve.png").read_bytes().startswith(b"\x89PNG")
    with pytest.raises(SystemExit, match="--overwrite"):
        main([*TRAIN, str(tmp_path / "a run")])


def test_bad_input_gets_one_line(tmp_path):
    with pytest.raises(SystemExit, match="^semigrad: alpha must be above 0, not -1.0$"):
        main([*TRAIN, str(tmp_path), "--alpha", "-1"])


def test_a_task_with_no_time_limit_is_scored_with_one(tmp_path, capsys):
    main(["train", "CliffWalking-v1", "--runs", "1", "--episodes", "1", "--out", str(tmp_path)])
    assert "of at most 1,000 steps" in capsys.readouterr().out
