"""What `pivit bundle` says."""

from ...words import Phrase

FETCHING = Phrase("Fetching what the game needs on each system...")
WRITTEN = Phrase("Wrote {file} ({megabytes} MB). Run it with: python3 {file}")
HASH = Phrase("Its SHA-256 is {digest}")

NOT_A_BUNDLE = Phrase("{file} exists and is not a bundle, so it is left alone: choose another name")
NEEDS_PIP = Phrase("making a bundle needs pip, which this Python lacks")
NOT_INSTALLED = Phrase("making a bundle needs an installed pivitnet: run pip install . first")
CANNOT_FETCH = Phrase("making a bundle needs internet, or pip's own index. pip says: {cause}")
