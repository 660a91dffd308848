"""What came of an evening or a season. Start at `summary`."""
