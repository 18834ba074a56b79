"""On-policy control with function approximation."""
