"""Tasks. An environment holds no state: `step` takes a state and returns the next."""
