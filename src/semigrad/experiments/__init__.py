"""Running algorithms over many seeds and settings, and what comes back."""
