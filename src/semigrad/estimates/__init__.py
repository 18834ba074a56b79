"""Estimates of action values: `encode` a state once, then ask its `value` and `gradient`."""
