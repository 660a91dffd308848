"""Every reason that the library can give, and its sentence in English.

A reason's code is its name here in lower case. Those of refusals are sent and stored, so to change
one's name or arguments takes a new protocol and a migration.
"""

from collections.abc import Mapping
from enum import Enum
from string import Formatter
from typing import NamedTuple

from .language import ENGLISH, Argument, Phrase, Text


class Reason(NamedTuple):
    """Why something is so, for a front end to put into its viewer's words. `Why` makes one."""

    code: str
    arguments: Mapping[str, Argument]

    @property
    def phrase(self) -> Phrase:
        phrase: Phrase = Why[self.code.upper()].value
        return phrase(**self.arguments)

    @property
    def is_known(self) -> bool:
        """Whether there is a sentence for this code, and these arguments fill it."""
        if (why := Why.__members__.get(self.code.upper())) is None:
            return False
        needed = {name for _, name, _, _ in Formatter().parse(why.value.english) if name}
        return needed <= self.arguments.keys()

    def __str__(self) -> str:
        return ENGLISH.say(self)


class Why(Enum):
    def __call__(self, **arguments: Argument) -> Reason:
        return Reason(self.name.lower(), arguments)

    def is_given_by(self, text: Text) -> bool:
        return isinstance(text, Reason) and text.code == self.name.lower()

    # The faults of a grid
    TILE_COUNT = Phrase(
        "The grid has {count} tile: it needs all {hand} of a hand.",
        "The grid has {count} tiles: it needs all {hand} of a hand.",
    )
    IN_PIECES = Phrase("The grid is in {pieces} pieces: join {strays} to the rest.")
    RUN_OF_TWO = Phrase("{tiles} make a run of two: a run needs three.")
    RUN_TOO_LONG = Phrase("The run from {first} to {last} has {length} tiles: six is the most.")
    TILE_TWICE = Phrase("The run {run} has {tile} twice.")
    MIXED_RUN = Phrase("The run {run} is neither one colour nor one design.")
    IMPOSSIBLE_WILD = Phrase("No one face for the wild suits the runs {runs}.")
    IMPOSSIBLE_WILDS = Phrase("No faces for the wilds suit the runs {runs}.")

    # Why a hand has no grid
    FITS_NO_RUN = Phrase(
        "{tile} fits no run: there are too few different {colour} and too few {design}s."
    )
    FITS_NO_RUN_OF_THREE = Phrase(
        "{tile} fits no run of three: there are too few different {colour} and too few {design}s."
    )
    RED_TILES = Phrase("red tiles")
    ORANGE_TILES = Phrase("orange tiles")
    YELLOW_TILES = Phrase("yellow tiles")
    GREEN_TILES = Phrase("green tiles")
    BLUE_TILES = Phrase("blue tiles")
    PURPLE_TILES = Phrase("purple tiles")
    HAND_IN_PARTS = Phrase("The hand falls into two parts: no run joins {tiles} to the rest.")
    TOO_FEW_PARTNERS = Phrase(
        "Each of the {copies} copies of {tile} needs its own run, and there are partners for only "
        "{runs}."
    )
    WILD_DOES_NOT_MEND = Phrase("No face for the wild mends this hand. Leaving wilds aside: {why}")
    WILDS_DO_NOT_MEND = Phrase("No faces for the wilds mend this hand. Leaving wilds aside: {why}")
    SEARCH_EXHAUSTED = Phrase(
        "Every way of sharing these tiles among runs was tried, and none fits."
    )
    NO_GRID_FOUND = Phrase("No grid was found, though there may be one.")
    UNDECIDED = Phrase("{seconds} s were not enough to find a grid or to prove that there is none.")

    # Refusals by the rules
    ROUND_SCORED = Phrase("Too late: the round is already scored.")
    EARLIER_ROUND_SCORED = Phrase("Too late: that round is already scored.")
    ROUND_NOT_ON = Phrase("That round is not on.")
    GAME_NOT_BEGUN = Phrase("The game has not begun.")
    RACE_NOT_ON = Phrase("The race is not on.")
    NOT_DEALT_IN = Phrase("You are not in this round: you are dealt in at the next.")
    GRID_FROZEN = Phrase("You hold a stick, so your grid is frozen.")
    GAVE_UP = Phrase("You have given up this round.")
    NOT_IN_HAND = Phrase("Your hand does not hold {tiles}.")
    TILES_LEFT = Phrase(
        "You still have {count} tile to place.", "You still have {count} tiles to place."
    )
    NO_STICK = Phrase("You hold no stick to return.")
    KEPT_FOR_GOOD = Phrase("You have kept your stick for good.")
    NO_HEAD_STARTS = Phrase("This table plays without head starts.")
    HEAD_START_IN_A_ROUND = Phrase("A head start can change only between rounds.")
    NOT_A_HEAD_START = Phrase("a head start is 0, 6, 12 or 18 tiles")
    RETURN_AFTER_RACE = Phrase("Sticks cannot be returned once the race has ended.")
    NO_TOKEN = Phrase("You have spent both of your trade tokens.")
    NO_TILE_TO_TRADE = Phrase("You have no {tile} to trade.")

    # Refusals by a table or its host
    TABLE_FULL = Phrase("Table {table} has no free seat.")
    NO_SEAT = Phrase("You have no seat at this table.")
    ONLY_BETWEEN_GAMES = Phrase("Rules and bots can be changed only between games.")
    TOO_MANY_SEATED = Phrase("More than {seats} players are seated.")
    NOT_A_LOBBY_BOT = Phrase("Only a bot that was added in the lobby can be removed.")
    START_IN_A_GAME = Phrase("The game has begun already.")
    START_WHILE_PAUSED = Phrase("The table is paused: resume it first.")
    START_UNREADY = Phrase("Only a player who is ready can start the game.")
    PAUSE_IN_A_ROUND = Phrase("A table can be paused and resumed only between rounds.")
    RENAME_IN_A_GAME = Phrase("You can change your name only between games.")
    NAME_TAKEN = Phrase("Someone at this table is called {name} already.")
    CHAT_LENGTH = Phrase("Say 1 to {most} characters at a time.")
    GRID_TOO_FULL = Phrase("A grid of {tiles} tiles is far more than a hand.")
    GRID_TOO_WIDE = Phrase("A grid must fit in {most} rows and columns.")
    NO_SUCH_TABLE = Phrase("There is no table {wanted} at that address, only {table}.")
    TOO_MANY_TABLES = Phrase("The host has its {most} tables already.")
    TOO_MANY_CLIENTS = Phrase("The host has its {most} clients already.")
    TOO_FAST = Phrase("Slow down: a client may send {most} messages a second.")
    NOT_A_REQUEST = Phrase("Not a request: {cause}.")
    CANNOT_BE_DONE = Phrase("The host cannot do that.")
    INCOMPLETE_REQUEST = Phrase("{do} needs its {field}, as in {example}")
    NOT_A_SKILL = Phrase("a bot's skills are {skills}")
    NOT_WAITING = Phrase("The table is not waiting for anyone.")
    NO_OTHER_TABLE = Phrase("No other table is called {table}.")
    CANNOT_OPEN_A_TABLE = Phrase("Only a peer can open a table: name one to move to.")
    NOT_A_GRID = Phrase("Not a grid: {cause}.")
    BAD_ARGUMENT = Phrase("{cause}.")
    NOT_A_RULE = Phrase("The rule {rule} cannot be {value}.")

    # Tournaments
    TABLE_RESERVED = Phrase("Table {table} is reserved for a heat of the tournament.")
    HEAT_IS_FIXED = Phrase("The rules and the players of a tournament's table cannot be changed.")
    HEAT_IS_ONE_GAME = Phrase("This heat's game is over. The tournament starts the next.")
    DROPPED = Phrase("The organiser has dropped you from the tournament. You can enter again.")
    MOVED_FOR_A_HEAT = Phrase("The tournament has moved you to another table.")
    NO_TOURNAMENT = Phrase("No tournament is taking entries.")
    TOURNAMENT_IS_FULL = Phrase("The tournament has its {most} players already.")
    HAS_AN_ORGANISER = Phrase("The party's tournament has an organiser already.")
    ORGANISER_REPLACED = Phrase("Another organiser has carried the tournament on.")
    NOT_ORGANISING_YET = Phrase("The tournament is not open yet.")
    TOURNAMENT_HAS_BEGUN = Phrase("The tournament has begun already.")
    TOO_FEW_ENTRANTS = Phrase(
        "A tournament needs two players, and {count} is here.",
        "A tournament needs two players, and {count} are here.",
    )
    NO_SUCH_ENTRANT = Phrase("Nobody called {name} is in the tournament.")
    NOBODY_AWAITED = Phrase("The tournament is not waiting for anyone.")
    TOURNAMENT_WAITS = Phrase(
        "The tournament cannot hear {names}, and waits. Its organiser can go on without them."
    )
    TOURNAMENT_KEEPS_ITS_OPTIONS = Phrase(
        "The tournament has begun, so it keeps its own options. Stop it to open one with others."
    )
    JOINED_ANOTHER_EVENING = Phrase(
        "This machine has joined a larger gathering, and left the tournament behind."
    )
    HEAT_ENDED = Phrase("The organiser ended your last heat. Only its scored rounds count.")
    FINAL_ENDED = Phrase("The final is over, and {name} is the champion. This game is for fun.")
    TOURNAMENT_STOPPED = Phrase("The organiser has stopped the tournament. You can play on.")
    NO_HEAT_IN_PLAY = Phrase("No heat is being played.")

    # What a headless host logs of a table that it cannot run
    TABLE_WAITS = Phrase("Table {table} cannot go on without {names}, and waits.")
    TABLE_WENT_ON = Phrase("Table {table} has gone on without this host, which gives it up.")

    # What a headless host's operator has decided, and could not
    RULES_LOCKED = Phrase("The host's operator has locked the rules.")
    MUTED = Phrase("The host's operator has muted you: you can play, but not chat.")
    UNMUTED = Phrase("You can chat again.")
    KICKED = Phrase("The host's operator has removed you from table {table}.")
    BANNED = Phrase("The host's operator has banned you.")
    CLOSED_BY_OPERATOR = Phrase("The host's operator has closed table {table}.")
    DRAINING = Phrase("The host is shutting down, and takes no new players.")
    DRAINED = Phrase("The host is shutting down, and has closed your table.")
    KICK_MUST_WAIT = Phrase(
        "Table {table} is waiting for its peers, so no seat can be taken away yet. "
        "`pivit admin close` ends it."
    )
    NOBODY_SEATED = Phrase(
        "Nobody called {name} has a seat: `pivit admin status` lists the players."
    )
    NOBODY_SEEN = Phrase("Nobody called {name} has had a seat since the host started.")
    NOT_BANNED = Phrase("Nobody called {name} is banned: `pivit admin status` lists who is.")
    NOT_MUTED = Phrase("Nobody called {name} is muted: `pivit admin status` lists who is.")
    SEVERAL_PLAYERS = Phrase("More than one player is called {name}, at {tables}: add --table.")
    NO_TABLE_CALLED = Phrase("There is no table {table}: `pivit admin status` lists them.")
    SEVERAL_TABLES = Phrase("More than one table is called {table}: name one by its id, of {ids}.")

    # Finding, keeping and losing a seat
    HEADLESS_HOST = Phrase("the headless host")
    NO_TABLE_FOUND = Phrase("No table with a free seat was found on the LAN.")
    JOIN_UNANSWERED = Phrase("The table did not answer.")
    LEFT_UNANSWERED = Phrase("The table had not answered yet.")
    ANSWER_LOST = Phrase(
        "The game moved before this was answered. It may or may not have happened."
    )
    NO_HOST = Phrase("No host has answered for {seconds} s.")
    TABLE_CLOSED = Phrase("The host has closed table {table}.")
    SEAT_GIVEN_UP = Phrase("Your seat at {table} was given up.")
    TABLE_ENDED = Phrase("Your last table has ended without you.")
    LEFT_THE_TABLE = Phrase("You have left the table.")
    GAME_UNFINISHED = Phrase("You have an unfinished game: `pivit --table {table}` returns to it.")
    GAME_WENT_ON = Phrase("The game went on at table {table}, and you have your seat there.")
    MOVED_PAST_FIREWALL = Phrase(
        "The others cannot reach this machine, so you have joined table {table}."
    )
    MOVED_FOR_COMPANY = Phrase("You have moved to table {table}, where someone was alone.")
    MOVED_TO_OTHERS = Phrase("You have moved to table {table}, to play with the others there.")
    SERVER_STOPPED = Phrase("The machine that served your screen has stopped.")
    PLAYED_ELSEWHERE = Phrase("You have connected again elsewhere.")
    IN_ANOTHER_BROWSER = Phrase("{name} now plays in another browser. Join to play here again.")
    BACK_IN_ANOTHER_BROWSER = Phrase("{name} is back, in another browser.")
    NOBODY_TO_VOUCH_FOR = Phrase("Nobody is waiting for you to confirm that they are {name}.")
    TWO_SAY_THEY_ARE = Phrase("Two browsers say that they are {name}. Have one of them closed.")
    IDENTITY_COPIED = Phrase(
        "Another machine is using a copy of this home, so you are now a new player."
    )
    HOST_COPIED = Phrase(
        "Another host is running from a copy of this home. It keeps its tables, and this one is a "
        "new host."
    )
    HOST_GAVE_WAY = Phrase(
        "Another host has been running for longer from a copy of this home, so this one has "
        "stopped. Start it again, and it will be a new host."
    )
    CLIENT_FAILED = Phrase("The client has failed.")

    # Building a grid
    NOTHING_TO_TAKE_BACK = Phrase("There is no tile here to take back.")
    NOTHING_TO_LIFT = Phrase("Move to a tile first.")
    NO_ROOM_FOR_GROUP = Phrase("There is no room for the group here.")
    NOTHING_TO_UNDO = Phrase("There is nothing to undo.")
    NOTHING_TO_REDO = Phrase("There is nothing to redo.")
    NO_SUCH_TILE = Phrase("You have no {tile}.")
    STILL_IN_HAND = Phrase("{tile} is still in your hand.")
    TILE_HAS_A_PLACE = Phrase("Keep {tile}: it has a place.")
    NOT_DONE_YET = Phrase("Not yet. {fault}")

    # Text that is not a grid, a hand, a name or an address
    ON_LINE = Phrase("line {line}: {cause}")
    NOT_A_TILE = Phrase(
        "{word} is not a tile: write a colour (r o y g b p) and a design (1 to 6), or ** for a wild"
    )
    BLANK_LINE = Phrase("a blank line inside the grid: remove it, or write .. for an empty row")
    MIXED_SEPARATORS = Phrase("cells are split both by spaces and by commas: use one or the other")
    LEADING_TAB = Phrase("a leading tab could be an indent or an empty cell: write .. for one")
    AMBIGUOUS_GAP = Phrase("a gap could be spacing or an empty cell: write .. for each empty cell")
    EMPTY_GRID = Phrase("there are no tiles: write a row a line, such as r1 r2 r3 .. **")
    EMPTY_HAND = Phrase("there are no tiles: a hand is {hand} tiles, such as r1 g4 **")
    HAND_SIZE = Phrase(
        "{count} tile, but a hand has {hand}", "{count} tiles, but a hand has {hand}"
    )
    HAND_SIZE_AND_TOTAL = Phrase(
        "{count} tile ({total} in all), but a hand has {hand}",
        "{count} tiles ({total} in all), but a hand has {hand}",
    )
    SEVERAL_HANDS = Phrase("expected one hand, not {hands}")
    BAD_WIFI_NAME = Phrase("A Wi-Fi network's name is plain text, of 1 to {most} bytes.")
    BAD_WIFI_PASSWORD = Phrase("A Wi-Fi password is plain text, of 8 to 63 characters.")
    EMPTY_NAME = Phrase("a name cannot be empty")
    INVISIBLE_NAME = Phrase("a name needs a character that can be seen")
    LONG_NAME = Phrase("a name has at most {most} characters, not {length}")
    CONTROL_IN_NAME = Phrase("a name cannot hold the control character {character}")
    INVISIBLE_PASSWORD = Phrase("the password has no character that can be seen")
    NOT_IPV4 = Phrase("{text} is not host or host:port (pivitnet speaks IPv4 only)")
    NOT_AN_ADDRESS = Phrase("{text} is not an address: write host or host:port")
    NOT_FOUR_NUMBERS = Phrase(
        "{text} is not an IP address: write four numbers from 0 to 255, such as 192.168.1.20"
    )
    BAD_PORT = Phrase("the port in {text} must be a number from 1 to {most}")

    # Reaching another machine
    UNKNOWN_MACHINE = Phrase(
        "No machine called {host} was found: try the IP address that its lobby shows."
    )
    NOTHING_LISTENING = Phrase(
        "Nothing is listening at {address}: check the address, and that `pivit` is running there."
    )
    NO_ANSWER = Phrase(
        "Cannot reach {address} (no answer): check the address, or try `pivit doctor {address}`."
    )
    NO_ROUTE = Phrase(
        "Cannot reach {address} (no route to it): check the address, or try `pivit doctor "
        "{address}`."
    )
    NO_ROUTE_OR_PERMISSION = Phrase(
        "Cannot reach {address} (no route to it): check the address, and that your terminal is "
        "allowed in System Settings, under Privacy & Security, Local Network."
    )
    NOT_PIVIT = Phrase(
        "Something is at {address}, but it does not answer as Pivit does: check the port."
    )
    WRONG_PASSWORD = Phrase(
        "The host at {address} did not let us in: give the party's password with --password, or "
        "none if it has none."
    )
    PEER_WITHOUT_HOST = Phrase(
        "The peer at {address} is at no table that has a host. Its game may be waiting for other "
        "players' machines: try again when they are back."
    )
    OTHER_PROTOCOL = Phrase("This machine speaks protocol {ours}, not {theirs}.")
    OLDER_PROTOCOL = Phrase(
        "{address} has an older pivitnet (protocol {theirs}, not {ours}), and cannot play here. "
        "Upgrade it: `pip install .` there, in a copy of this release."
    )
    NEWER_PROTOCOL = Phrase(
        "{address} has a newer pivitnet (protocol {theirs}, not {ours}). To play with it, "
        "upgrade this machine: `pip install .` in a copy of that release."
    )
    TABLE_UNREACHABLE = Phrase(
        "A table at {ip} cannot be reached: allow TCP ports {port} and {next} there."
    )
    HOST_UNREACHABLE = Phrase(
        "Cannot reach {name}, who hosts. Unless their machine is asleep, frozen or offline, "
        "allow TCP ports {port} and {next} there."
    )
    PEERS_SILENT = Phrase(
        "The machine of {names} may be asleep, frozen or offline. If not, allow TCP ports {port} "
        "and {next} on this one.",
        "The machines of {names} may be asleep, frozen or offline. If not, allow TCP ports {port} "
        "and {next} on this one.",
    )

    # This machine
    BAD_INTERFACE = Phrase("PIVIT_INTERFACE must be a local IPv4 address, not {text}.")
    FOREIGN_INTERFACE = Phrase("PIVIT_INTERFACE is {ip}, which is not an address of this machine.")
    CANNOT_SERVE_ON = Phrase(
        "Cannot serve on ports {port} and {next}: {cause}. Choose another with --port, or --port 0."
    )
    CANNOT_SERVE = Phrase(
        "Cannot serve on any pair of ports: {cause}. Choose another with --port, or --port 0."
    )
    PORT_IN_USE = Phrase("one is already in use")
    PORT_NEEDED = Phrase("the host at {address} needs one of them")
    CANNOT_HEAR_BEACONS = Phrase(
        "Cannot listen on UDP port {port} ({cause}), so tables will not be found by themselves. "
        "`pivit join ADDRESS` still works."
    )
    FILE_LIMIT = Phrase(
        "The file limit allows about {clients} clients: for all {most}, raise `ulimit -n` to "
        "{files}."
    )
    STORE_UNREADABLE = Phrase("Trouble with {path}: {cause}.")
    STORE_UNWRITABLE = Phrase(
        "Trouble with {path}: {cause}. Games are not being saved: mend that, or run "
        "`pivit backup FOLDER/pivit.sqlite` and set PIVIT_HOME to that folder."
    )
    STORE_WAITS = Phrase(
        "Trouble with {path}: {cause}. Games are kept beside it, and go into it once it can be "
        "written."
    )
    STORE_MENDED = Phrase("{path} can be written again, and has caught up.")
    STORE_NOT_MADE = Phrase(
        "Trouble with {path}: {cause}. Games are not being saved: mend that, or set PIVIT_HOME to "
        "another folder."
    )
    STORE_DAMAGED = Phrase("it is damaged")
    BACKLOG_DAMAGED = Phrase("{path} is damaged, and must be moved aside")
    ROW_DAMAGED = Phrase("some of what it holds is damaged, and was skipped")
    STORE_IS_NEWER = Phrase("a newer pivitnet wrote it (format {theirs}; this one reads {ours})")
    STORE_IS_FOREIGN = Phrase("another program wrote it")
    STORE_OPEN_ELSEWHERE = Phrase(
        "an older pivitnet or another program has it open, and it is upgraded once that is closed"
    )
    NO_ROOM_TO_UPGRADE = Phrase("the disk is too full to upgrade it, which takes {megabytes} MB")
    SQLITE_TOO_OLD = Phrase("it cannot be opened, and SQLite {version} cannot read a copy of it")
    NO_HOME = Phrase("There is no home folder, so no games are kept: set PIVIT_HOME to a folder.")
    NOTHING_TO_BACK_UP = Phrase("There is nothing to back up: {path} does not exist.")
    CANNOT_BACK_UP = Phrase("Cannot back up to {path}: {cause}.")
    TARGET_IS_THE_STORE = Phrase("that is the store itself")
    TARGET_IS_NO_FILE = Phrase("that is a folder or a device, so name a file")
    TARGET_IS_IN_USE = Phrase("that is a store which is in use, or was not closed")
    TARGET_IS_A_HOME = Phrase("that is the store of another home, and not a backup")
    TARGET_IS_NO_BACKUP = Phrase("that file exists, and is not an earlier backup")

    # The load test
    OWN_HOST_FAILED = Phrase("The test's own host did not start: {log}")
    TOO_FEW_FILES = Phrase(
        "That many tables need {files} open files: raise `ulimit -n`, or use more --processes."
    )
    WORKER_DIED = Phrase("A process of the load test died: the machine may be out of memory.")
    AT_TABLE = Phrase("table {number}: {finding}")
    SCORES_DIFFER = Phrase("the clients were shown different scores for round {round}")
    STICKS_GIVEN = Phrase("sticks {sticks} were given in round {round}")
    ANSWERS_DIFFER = Phrase("claims were answered with {answers}, but the score shows {sticks}")
    MISORDERED = Phrase("{names} claimed in that order, but got the sticks {sticks}")
    TOTALS_DIFFER = Phrase("totals are {totals}, but add up to {sums}")
    CLAIMS_DROPPED = Phrase("no answer came to the claims of {names}")
    TABLES_TOO_SMALL = Phrase(
        "This host's tables seat {seats}, and the load test needs four: start it with --players 4."
    )
    TWO_ANSWERS = Phrase("one request of {name} got two different answers")
    SOUND_REQUEST_REFUSED = Phrase("a sound request was refused: {why}")
    RACE_ENDED_EARLY = Phrase("the race ended before the claims were ready")
    REQUEST_TIMED_OUT = Phrase("a request had no answer within {seconds} s")
    TABLE_STALLED = Phrase("not every client saw the table move on from {phase}")
