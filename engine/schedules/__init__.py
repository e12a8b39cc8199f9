"""Runs that start by themselves, at times that a person chose."""
