"""Runs code that a model wrote, inside bubblewrap and nowhere else."""
