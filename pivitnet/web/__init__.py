"""The page through which phones play. `docs/phones.md` has its routes and its limits."""
