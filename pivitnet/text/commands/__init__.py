"""What the commands that have no screen say."""
