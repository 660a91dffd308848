"""Wiring: each flow opens connections or the database, and shows pages until it is over."""
