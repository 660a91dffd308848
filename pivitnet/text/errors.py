"""Why a command, a file or a script's request cannot be used."""

from ..words import Phrase

# No terminal
PLAY_NEEDS_A_TERMINAL = Phrase(
    "this needs a terminal: use --json from a script, or `pivit host --headless` on a server"
)
PRACTICE_NEEDS_A_TERMINAL = Phrase(
    "this needs a terminal: scripts can use `pivit solve` and `pivit check`"
)
TOURNAMENT_NEEDS_A_TERMINAL = Phrase("A tournament needs a terminal, or else --json.")
DROP_NEEDS_A_NAME = Phrase("drop needs a name")
NOT_A_TIME = Phrase("expected today, or a date or time such as 2026-12-31T18:00, not {text}")
WATCH_NEEDS_A_TERMINAL = Phrase("this needs a terminal: use --json from a script")
REPLAY_NEEDS_A_TERMINAL = Phrase("this needs a terminal: pipe it, or use --json")

# The command line
SEE_HELP = Phrase("{cause} (see `{command} --help`)")
COMMAND_COMES_FIRST = Phrase("the command comes before its options: pivit {command} ...")
UNKNOWN_OPTION = Phrase("unknown option {option}")
TOO_MANY_ARGUMENTS = Phrase("too many arguments")
NOT_A_WHOLE_NUMBER = Phrase("expected a whole number from {lowest} to {highest}, not {text}")
NOT_TEXT = Phrase("it has bytes that are not text in this system's encoding")
NOT_SECONDS = Phrase("expected seconds from 0 to {most}, not {text}")
NOT_A_MIX = Phrase("choose from {mixes} or all, not {text}")
NO_SUCH_LANGUAGE = Phrase("{source} must be one of {choices}, not {text}")
PLAYERS_AND_BOTS = Phrase("--players {players} means --bots {bots}: give one of them")
KILL_ONLY_OWN_HOST = Phrase(
    "--kill-host works only on the load test's own host: leave out the address"
)
HEAD_START_NEEDS_A_PLAYER = Phrase(
    "--head-start is a player's own choice, and a headless host has none"
)
HEAD_START_IS_RULED_OUT = Phrase("--head-start cannot go with --no-head-starts")
DAILY_IS_FIXED = Phrase(
    "--daily is the same for everyone, so it takes no rules, bots, lesson or head start"
)
NEEDS_HEADLESS = Phrase("{option} is for a headless host: add --headless")

# A config file
NOT_TOML = Phrase("not valid TOML: {cause}. Write one option on each line, such as {examples}")
TOML_FAULT_ON_LINE = Phrase("there is a mistake on line {line}")
UNKNOWN_KEY = Phrase("unknown key {key}: the keys are the long options of `pivit host --help`")
MISSPELT_KEY = Phrase("unknown key {key}: did you mean {guess}?")
NO_SECTIONS = Phrase("[{key}] is a section, but all options go at the top level")
KEY_TAKES_A_SWITCH = Phrase("{key} must be true or false, with no quotes")
KEY_TAKES_TEXT = Phrase("{key} must be text, in quotes")
KEY_TAKES_A_NUMBER = Phrase("{key} must be a number")

# Files
STANDARD_INPUT = Phrase("standard input")
PEERS_TAKE_NO_ADDRESS = Phrase("--peers makes tables of its own, so it takes no address.")
RAMP_TOO_LONG = Phrase("--ramp is longer than --seconds, so some tables would never open.")
NO_TIME_TO_ANSWER = Phrase("--timeout must be above 0.")
ONE_FILE_FOR_BOTH = Phrase("--junit and --samples need a file each.")
NOT_MILLISECONDS = Phrase("expected milliseconds, above 0, but got {text}")
CANNOT_WRITE = Phrase("cannot write {file}: {cause}")
CANNOT_READ = Phrase("cannot read {file}: {cause}")
FILE_TOO_LARGE = Phrase("{file} is over 1 MB, which is too large: it should be a few lines")
NOT_PLAIN_TEXT = Phrase("{file} is not plain text: save it as text or CSV")
IN_FILE = Phrase("{file}: {cause}")

# Output
CANNOT_PRINT = Phrase("cannot write to standard output: {cause}")
OUTPUT_CLOSED = Phrase("it is closed")
LINES_DROPPED = Phrase(
    "{count} line was dropped here, because it was not read in time",
    "{count} lines were dropped here, because they were not read in time",
)

# A script's requests
LINE_TOO_LONG = Phrase("a line has at most {most} bytes")
NOT_AN_OBJECT = Phrase("expected an object such as {example}")
UNKNOWN_REQUEST = Phrase('"do" is one of {known}')
LEFT_WHILE_WAITING = Phrase("You left while the table was waiting for its peers.")
GAME_NEEDS_PASSWORD = Phrase(
    "You have an unfinished game at a party with a password: give --password to go back to it."
)
