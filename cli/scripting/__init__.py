"""JSON mode: a request a line on standard input, and states and replies on standard output."""
