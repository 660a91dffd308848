"""The party on a screen that a whole room reads. Start at `page`."""
