"""Timings, beside the peers'. `python -m scripts.benchmarks` records them for the site."""
