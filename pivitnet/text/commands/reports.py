"""What the commands that have no screen print."""

from ...game.round import Phase
from ...words import Phrase

# check
CORRECT = Phrase("The grid is correct.")
FAULT_AT = Phrase("{fault} See {cells}.")
CELL = Phrase("row {row} column {column}")

# solve
HAND = Phrase("hand {number}")
NO_SOLUTION = Phrase("No solution. {why}")
UNDECIDED = Phrase("Undecided. {why}")

# bot
BOT_SITS = Phrase("{name} sits at {table}")
SOME_BOTS_SEATED = Phrase("{why} {seated} of {wanted} bots are seated.")

# backup
BACKED_UP = Phrase("The store is copied to {file}. It holds secret keys, so keep it private.")

# tables
TABLE_COLUMNS = (Phrase("table"), Phrase("address"), Phrase("phase"), Phrase("players"))
PHASES = {
    Phase.LOBBY: Phrase("lobby"),
    Phase.COUNTDOWN: Phrase("countdown"),
    Phase.RACE: Phrase("race"),
    Phase.LAST_MINUTE: Phrase("last_minute"),
    Phase.SCORED: Phrase("scored"),
    Phase.OVER: Phrase("over"),
}
NO_TABLES = Phrase("No tables. `pivit` opens one.")
OTHER_PARTIES = Phrase("Some peers have another password or version: see `pivit doctor`.")

# stats and replay
STANDINGS_COLUMNS = (
    Phrase("name"),
    Phrase("wins"),
    Phrase("points"),
    Phrase("rounds"),
    Phrase("best"),
)
GAME_COLUMNS = (
    Phrase("game"),
    Phrase("played"),
    Phrase("table"),
    Phrase("rounds"),
    Phrase("winner"),
    Phrase("totals"),
)
ROUNDS_FILLED_IN = Phrase(
    "This includes {count} round that was scored while you were away, and cannot be replayed.",
    "This includes {count} rounds that were scored while you were away, and cannot be replayed.",
)
ROUNDS_MISSING = Phrase(
    "round {numbers} is missing: it was scored while you were away",
    "rounds {numbers} are missing: they were scored while you were away",
)
NO_GAMES_SINCE = Phrase("No games are stored since then.")
NO_GAMES_THIS_EVENING = Phrase(
    "This evening has no results yet. To count earlier ones, add `--since`, as in `--since today`."
)
NO_GAMES = Phrase("No games are stored yet.")
NO_GAME_TO_REPLAY = Phrase("no games are stored yet")
NO_SUCH_GAME = Phrase("no game {game} is stored: see `pivit replay --list`")


FETCHING = Phrase("Fetching what the game needs on each system...")
WRITTEN = Phrase("Wrote {file} ({megabytes} MB). Run it with: {command}")
HASH = Phrase("Its SHA-256 is {digest}")

NOT_A_BUNDLE = Phrase("{file} exists and is not a bundle, so it is left alone: choose another name")
NEEDS_PIP = Phrase("making a bundle needs pip, which this Python lacks")
NOT_INSTALLED = Phrase("making a bundle needs an installed pivitnet: run pip install . first")
CANNOT_FETCH = Phrase("making a bundle needs internet, or pip's own index. pip says: {cause}")
