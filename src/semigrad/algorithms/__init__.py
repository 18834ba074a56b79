"""The algorithms: one plain function each, shown, traced and compiled as it stands."""
