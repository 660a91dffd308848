"""From the bytes of a keyboard to keys."""
