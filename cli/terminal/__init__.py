"""The terminal client: it draws the views of `pivitnet.play`, and turns keys into its intents.

Only `terminal`, `canvas_window`, `frames` and `theme` know that prompt_toolkit shows it.
"""
