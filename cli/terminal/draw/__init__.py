"""Tiles, grids, hands and panels, drawn on a canvas."""
