"""Running a headless host: its log, its metrics, and what `pivit admin` prints."""

from ...words import Phrase

# The log
JOINS_FROM = Phrase("{name} joins from {ip}")
TURNED_AWAY = Phrase("{name} from {ip} is turned away: {why}")
RULES_CHANGED_BY = Phrase("{name} changes the rules: {changes}")
SSH_CONNECTS = Phrase("ssh guest {name} connects from {ip}")
SSH_DISCONNECTS = Phrase("ssh guest {name} disconnects")
PAGE_CONNECTS = Phrase("{name} connects through the page from {ip}")
PAGE_DISCONNECTS = Phrase("{name} disconnects from the page")
SSH_WRONG_PASSWORD = Phrase("refused a wrong password for ssh from {ip}")
PAGE_WRONG_CODE = Phrase("refused a wrong code for the page from {ip}")
WRONG_PASSWORDS = Phrase(
    "refused {count} connection with a wrong password",
    "refused {count} connections with a wrong password",
)
OPERATOR_COMMANDS = Phrase("the operator commands: {command}")
METRICS_AT = Phrase("metrics are at {url}")

# Starting
CANNOT_SERVE_METRICS = Phrase(
    "Cannot serve metrics on port {port}: {cause}. Choose another with --metrics."
)
ANOTHER_HOST_HAS_ADMIN = Phrase(
    "Another host runs from this home, so `pivit admin` commands that one until it stops."
)
ADMIN_IS_OFF = Phrase("`pivit admin` cannot reach this host: {folder}: {cause}.")
NOT_OUR_FOLDER = Phrase("it belongs to another user")
CANNOT_BE_PRIVATE = Phrase("this disk cannot keep other users out of a folder")

# pivit admin
NO_HOST_RUNS = Phrase(
    "No headless host is running from {home}. If one has another home, set PIVIT_HOME to that."
)
NOT_THE_HOSTS_USER = Phrase("Only the user who runs the host in {home} can command it.")
CANNOT_COMMAND = Phrase("Cannot leave a command in {folder}: {cause}.")
HOST_IS_SILENT = Phrase("The host did not answer within {seconds} s: it may be frozen.")
UNKNOWN_COMMAND = "The running host does not know that command: restart it to upgrade it."
"""This travels in English, since only a refusal of the library's can cross in any language."""
SAID = Phrase("Announced at {count} table.", "Announced at {count} tables.")
KICKED = Phrase("{name} is removed from table {table}.")
MUTED = Phrase("{name} is muted.")
UNMUTED = Phrase("{name} can chat again.")
BANNED = Phrase("{name} is banned.")
UNBANNED = Phrase("{name} can play here again.")
NOT_STORED = Phrase("The store cannot be written, so a restart may undo this. See the host's log.")
CLOSED = Phrase("Table {table} is closed.")
DRAINING_NOW = Phrase("No game is in play, so the host is stopping.")
DRAINING_AFTER = Phrase(
    "The host will stop after the game at {tables}.",
    "The host will stop after the games at {tables}.",
)
HOST_RUNS = Phrase("The host at {address} is running, as process {pid}.")
PAGE_IS_AT = Phrase("Phones play at {url}")
PAGE_WITH_A_CODE = Phrase("Phones play at {url} (the code is {code}).")
NO_PAGE = Phrase("It serves no phones: for those, start it with --web 7400.")
HOST_DRAINS = Phrase("It is draining: it takes no new players, and stops after the games in play.")
RULES_ARE_LOCKED = Phrase("Its rules are locked.")
NO_PLAYERS = Phrase("Nobody is playing.")
COLUMNS = (Phrase("table"), Phrase("phase"), Phrase("player"), Phrase("address"))
MARKS = {
    "bot": Phrase("bot"),
    "away": Phrase("away"),
    "waiting": Phrase("the table waits for its peers"),
    "muted": Phrase("muted"),
}
BANS = Phrase("Banned: {names}")
MUTES = Phrase("Muted: {names}")

METRIC_HELP = {
    "tables": "Tables that are open.",
    "games_in_play": "Tables whose game has begun and is not over.",
    "players": "Seats that are taken, by whether their player is present or away.",
    "unsaved": "1 while the store cannot be written.",
    "guests": "Players on ssh or the page.",
    "bans": "Keys that are banned.",
    "draining": "1 if the host will stop after the games in play.",
    "claims": "Claims that took a stick.",
    "wrong_claims": "Claims that were refused for a wrong grid.",
    "rounds": "Rounds that were scored.",
    "games": "Games that ended.",
    "chat_lines": "Lines of chat.",
    "turned_away": "Newcomers who were refused by a ban, a drain or a table's closing.",
    "wrong_passwords": "Connections that were refused for a wrong password or code.",
}
"""Prometheus reads these, so they are not translated."""
