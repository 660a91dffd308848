"""What can go wrong around the game, as opposed to in it."""


class SetupError(Exception):
    """This machine cannot do what was asked. The message says why, and the way out."""
