"""The page through which phones play. `server.py` has its routes, and `feed.py` its protocol."""
