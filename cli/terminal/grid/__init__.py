"""Building a grid by keys and mouse. Start at `controller`."""
