"""Uploaded tables with typed columns, to calculate on."""
