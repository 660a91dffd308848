"""The text of `--help` and `--version`."""

from ...words import Phrase

# The program
DESCRIPTION = Phrase("Pivit, the real-time tile race. With no command: play.")
EPILOG = Phrase("`pivit COMMAND --help` lists a command's options.")
SHOW_VERSION = Phrase("show the version and exit")
VERSION = Phrase("pivitnet {version} (protocol {protocol})")

# Its commands
PLAY = Phrase("find a table on the LAN, or open one, and play")
JOIN = Phrase("play at a typed address")
HOST = Phrase("open a new table and play at it")
PRACTICE = Phrase("play alone, against the clock or bots")
BOT = Phrase("seat computer players")
WATCH = Phrase("follow the party's tables")
TABLES = Phrase("list the tables on the LAN")
TOURNAMENT = Phrase("run a tournament for the party, or carry one on")
CHECK = Phrase("judge a grid")
SOLVE = Phrase("print a correct grid for a hand")
LOADTEST = Phrase("race simultaneous claims and audit the results")
RESULTS = Phrase("show or write the results of an evening or a season")
REPLAY = Phrase("step through a stored game")
STATS = Phrase("show standings, wins and best times")
BACKUP = Phrase("copy the store of identities and games, in use or not")
BUNDLE = Phrase("write one file that runs the game with nothing installed")
ADMIN = Phrase("command the headless host that runs from this PIVIT_HOME")
DOCTOR = Phrase("say why two machines do not see each other")

# Options that several commands share
JSON = Phrase("print JSON, one object a line")
LANGUAGE = Phrase("the language (default: PIVIT_LANG, or the system's)")
NAME = Phrase("who you are (default: the remembered name; with --json, your login)")
TABLE = Phrase("the table to sit at, opened if need be; or the one to watch")
PASSWORD = Phrase("the party's password (or PIVIT_PASSWORD)")
ADDRESS = Phrase("host or host:port")
PORT = Phrase("serve on N and N + 1; 0 for any")
SSH = Phrase("let guests play through ssh")
WEB = Phrase("serve the page for phones; 0 takes any free port")
WEB_PROJECTOR = Phrase("serve the projector to browsers; 0 takes any free port")
WIFI = Phrase("name the Wi-Fi; with PIVIT_WIFI_PASSWORD, show a code that joins it")
NO_WEB = Phrase("serve no page for phones")
SEED = Phrase("repeatable deals and draws")
SKILL = Phrase("of the bots (default: normal)")
FILE = Phrase("a text or CSV file; - for standard input")

# Rules
RULES = Phrase("rules of a table that you open")
PLAYERS = Phrase("start with exactly N")
YOUNG = Phrase("allow runs of two")
ASSIST = Phrase("mark faults while building (default: on)")
SOLVABLE = Phrase("deal only hands that need no trade")
SAME_HAND = Phrase("give everyone a copy of one hand")
TARGET = Phrase("the total that wins (24; 20 for two)")
COUNTDOWN = Phrase("seconds before the hands turn (3)")
LAST_MINUTE = Phrase("seconds in the last minute (60)")
ROUND_LIMIT = Phrase("seconds after which the race ends (none)")

# Options of one command
HEADLESS = Phrase("host any number of tables, and do not play")
BOTS = Phrase("play N bots; 0 for the clock alone")
LESSON = Phrase("take the one-minute lesson")
DAILY = Phrase("play today's hand, which is the same for everyone")
HEAD_START = Phrase("have 0, 6, 12 or 18 of your tiles laid at each deal")
HEAD_STARTS = Phrase("let players take a head start")
COUNT = Phrase("how many (default: 1)")
LIVE = Phrase("show grids while they are being built")
HEATS = Phrase("heats before the final (3)")
ENTRANTS = Phrase("start once N have entered")
PLAN = Phrase("only print the seating for players 1 to N")
HEAT_ROUNDS = Phrase("a heat ends after at most this many rounds ({rounds})")
HEAT_RULES = Phrase("rules of each table")
HEAT_TARGET = Phrase("the total that wins ({target})")
HEAT_ROUND_LIMIT = Phrase("seconds after which the race ends ({seconds})")
STATS_PARTY = Phrase("the evening's, over all of the party's tables")
RESULTS_FILE = Phrase("write a page (.html) or a workbook (.xlsx)")
UNTIL = Phrase("up to a time, or to the end of a date")
SINCE = Phrase("from today, or a date or time such as 2026-12-31")
A_TIME = Phrase("WHEN")
A_LATENCY = Phrase("MS")
LOAD_TABLES = Phrase("of four players (4)")
LOAD_ROUNDS = Phrase("at each table (50, unless --seconds)")
LOAD_SECONDS = Phrase("stop after this long")
LOAD_PROCESSES = Phrase("to share the tables (1)")
LOAD_MIX = Phrase("of {mixes}; or all")
LOAD_TIMEOUT = Phrase("after which a request counts as unanswered (20)")
KILL_HOST = Phrase("kill and restart our own host, or each elected one, three times")
LOAD_PEERS = Phrase("tables of full peers, which elect their hosts")
LOAD_STAGGER = Phrase("make a table's claims this far apart, and audit their order")
LOAD_LAG = Phrase("delay each client's link by an amount of its own, up to this")
LOAD_RAMP = Phrase("open the tables over this long")
LOAD_MAX_P99 = Phrase("fail if the p99 is above this")
LOAD_JUNIT = Phrase("write a test case for each check")
LOAD_SAMPLES = Phrase("write a CSV row for each claim")
GAME = Phrase("an id from --list (default: the latest)")
LIST = Phrase("list the stored games")
BACKUP_FILE = Phrase("the copy; named pivit.sqlite, its folder is a home")
BUNDLE_FILE = Phrase("the file to write, such as pivit.pyz")
STATS_JSON = Phrase("print JSON, one player a line")
STATS_CSV = Phrase("print CSV; for a spreadsheet, see `pivit results`")

# A headless host, and its operator's commands
CONFIG = Phrase("read options from a TOML file; the command line wins")
FOR_A_HEADLESS_HOST = Phrase("with --headless")
LOCK_RULES = Phrase("players cannot change the rules of its tables")
LOG_FORMAT = Phrase("of the log, on standard error (default: text)")
METRICS = Phrase("serve /metrics and /healthz; 0 takes any free port")
ADMIN_STATUS = Phrase("list the tables, the players, and who is banned or muted")
ADMIN_SAY = Phrase("announce something at every table")
ADMIN_KICK = Phrase("take a player's seat away; they may come back")
ADMIN_MUTE = Phrase("stop a player from chatting")
ADMIN_UNMUTE = Phrase("let a player chat again")
ADMIN_BAN = Phrase("take a player's seat away, and keep them out")
ADMIN_UNBAN = Phrase("let a player in again")
ADMIN_CLOSE = Phrase("end a table's game, and remove its players")
ADMIN_DRAIN = Phrase("finish the games in play, then exit")
ADMIN_TABLE = Phrase("only at this table")
A_TABLE = Phrase("TABLE")

# What stands for an option's value
A_COMMAND = Phrase("COMMAND")
A_NAME = Phrase("NAME")
A_TEXT = Phrase("TEXT")
AN_ADDRESS = Phrase("ADDRESS")
A_PORT = Phrase("PORT")
A_FILE = Phrase("FILE")
A_LIST = Phrase("LIST")
A_GAME = Phrase("GAME")

ARGPARSE = (
    Phrase("usage: "),
    Phrase("positional arguments"),
    Phrase("options"),
    Phrase("show this help message and exit"),
    Phrase("argument %(argument_name)s: %(message)s"),
    Phrase("the following arguments are required: %s"),
    Phrase("expected one argument"),
    Phrase("ignored explicit argument %r"),
    Phrase("not allowed with argument %s"),
    Phrase("invalid choice: %(value)r (choose from %(choices)s)"),
    Phrase("invalid choice: %(value)r, maybe you meant %(closest)r? (choose from %(choices)s)"),
    Phrase("invalid %(type)s value: %(value)r"),
    Phrase("ambiguous option: %(option)s could match %(matches)s"),
)
"""The words of argparse's own that our command line can bring out, exactly as it writes them."""
