"""The page: its labels, its refusals, and its names for tiles."""

from ..game.tiles import WILD, Tile
from ..words import Phrase, Text, Why
from . import building, help, lobby, menus, practice, rounds, tournament

BUNDLE = Phrase("Get the terminal game")
ABOUT_THE_BUNDLE = Phrase(
    "One file, for a laptop with Python 3.11 or later. Once you have it, compare its SHA-256 with "
    "the one that appears beside the QR code. Then, in its folder, run:"
)
GET_THE_RESULTS = Phrase("Get the results")

# Before the page has loaded
LOADING = Phrase("Loading Pivit…")
RETRYING = Phrase("The connection is poor: trying again. Are you on the party's Wi-Fi?")
NEEDS_SCRIPTS = Phrase("Pivit needs JavaScript, which is turned off in this browser.")
BROWSER_TOO_OLD = Phrase("This browser is too old for Pivit. The oldest that work are: {browsers}.")

# Refusals
WRONG_CODE = Phrase("That is not the party's code. It is on the screen that shows the QR code.")
TOO_MANY_GUESSES = Phrase("Too many wrong codes. Wait a moment, then try again.")
TOO_FAST = Phrase("Too fast: a page may send {most} requests a second.")
TOO_LARGE = Phrase("Too large: a request may have {most} bytes.")
NOT_JSON = Phrase("The request is not a JSON object.")
BAD_FIELD = Phrase("The request has a bad `{field}`.")
NOT_FOUND = Phrase("There is nothing at this address.")
USE_THE_ADDRESS = Phrase("Open this page by its IP address, {ip}, and not by a name.")
TOO_MANY_PROJECTORS = Phrase("There are {most} projectors already.")
FOREIGN_PAGE = Phrase("Only the party's own pages may ask that.")

LABELS: dict[str, Text] = {
    "tagline": Phrase("Fit all 24 tiles into one grid, before anyone else does."),
    "name": Phrase("Name"),
    "code": Phrase("Code"),
    "join": Phrase("Join"),
    "howToPlay": Phrase("How to play"),
    "projector": Phrase("Projector"),
    "watch": Phrase("Watch"),
    "fullScreen": Phrase("Full screen"),
    "reconnecting": Phrase("No connection: trying again."),
    "finding": menus.FINDING_A_SEAT,
    "offline": Phrase("No connection: trying again. Your grid is kept."),
    "practiceEnded": Phrase("Your practice was cut short. You can begin again from the menu."),
    "hint": menus.HINT,
    "copy": Phrase("Copy, for a chat"),
    "copied": Phrase("Copied"),
    "headStartIs": Phrase("head start"),
    "otherTab": Phrase("The game is open in another tab."),
    "playHere": Phrase("Play here"),
    "menu": menus.MENU,
    "close": Phrase("Close"),
    "cancel": Phrase("Cancel"),
    "leave": menus.LEAVE,
    "chat": menus.CHAT,
    "message": Phrase("Message"),
    "send": Phrase("Send"),
    "noChat": Phrase("Nobody has said anything yet."),
    "download": Phrase("Download"),
    "aboutDownloads": Phrase("If the browser says that the download is not secure, choose Keep."),
    "aboutResults": Phrase("One page with the evening so far: its winners, honours and grids."),
    "aboutDarkMode": Phrase(
        "This browser's dark mode can change the tiles' colours. If red looks orange, turn it off."
    ),
    "languageWaits": Phrase("The language will change when the connection is back."),
    "save": Phrase("Save"),
    "freeSeat": lobby.FREE_SEAT,
    "offerLesson": practice.OFFER_LESSON,
    "rules": help.RULES_TITLE,
    "keys": help.KEYS_TITLE,
    "controls": Phrase("Moving tiles"),
    "noTables": rounds.NO_TABLES_YET,
    "standings": tournament.STANDINGS,
    "noResults": tournament.NO_RESULTS_YET,
    "getReady": rounds.GET_READY,
    "lastMinute": Phrase("Last minute!"),
    "sticks": rounds.STICKS_LEFT,
    "didNotPlay": rounds.DID_NOT_PLAY,
    **dict(zip(("time", "stick", "tokens", "points"), rounds.SCORE_COLUMNS, strict=True)),
    "grid": building.YOUR_GRID,
    "hand": building.YOUR_HAND,
    "undo": Phrase("Undo"),
    "takeBack": Phrase("To hand"),
    "group": Phrase("Group"),
    "pivot": Phrase("Pivot"),
    "trade": menus.TRADE,
    "done": menus.DONE,
    "fit": Phrase("Show the whole grid"),
    "chooseTrade": building.CHOOSE_A_TRADE,
    "findWhich": building.FIND_WHICH,
    "colourFirst": building.COLOUR_FIRST,
    "tileKeys": building.TILE_KEYS,
    "claimSent": rounds.CLAIM_SENT,
    "claimWaits": Phrase("Your claim is waiting to be sent."),
    "takeClaimBack": menus.TAKE_CLAIM_BACK,
    "tradeIsPending": building.TRADE_IS_PENDING,
    "pastTheEdge": building.PAST_THE_EDGE,
    "chooseFirst": Phrase("Tap a tile on the grid first."),
    "noRoom": Why.NO_ROOM_FOR_GROUP(),
    "nothingToUndo": Why.NOTHING_TO_UNDO(),
    "nothingToRedo": Why.NOTHING_TO_REDO(),
    "nothingToTakeBack": Why.NOTHING_TO_TAKE_BACK(),
    "noToken": Why.NO_TOKEN(),
    # The page fills in these placeholders itself, since it cannot wait to ask.
    "cell": Phrase("row {row}, column {column}")(row="{row}", column="{column}"),
    "placed": Phrase("{placed} placed")(placed="{placed}"),
    "confirmTrade": building.CONFIRM_TRADE(tile="{tile}"),
    "tradeSent": building.TRADE_SENT(tile="{tile}"),
    "noSuchTile": Why.NO_SUCH_TILE(tile="{tile}"),
    "stillInHand": Why.STILL_IN_HAND(tile="{tile}"),
}
GESTURES = (
    Phrase("Tap a tile, then its place, or drag it there. A tile that lands on another swaps."),
    Phrase("Hold a tile, or tap it twice, to carry its whole group. Pivot turns the group."),
    Phrase("Drag a tile off the grid, onto your hand, to take it back."),
    Phrase("Pinch to zoom, and drag an empty cell to pan."),
)
TERMINAL_KEYS = "h", "Ctrl-L", Phrase("Ctrl-C")
"""The page lacks these keys of the help."""

_COLOURS = {
    "r": Phrase("red"),
    "o": Phrase("orange"),
    "y": Phrase("yellow"),
    "g": Phrase("green"),
    "b": Phrase("blue"),
    "p": Phrase("purple"),
}
_DESIGNS = {
    "1": Phrase("sun"),
    "2": Phrase("mountain"),
    "3": Phrase("window"),
    "4": Phrase("kite"),
    "5": Phrase("star"),
    "6": Phrase("heart"),
}


def browser_too_old(*, safari: str, chrome: str, samsung: str, firefox: str) -> Text:
    oldest = f"Safari {safari}, Chrome {chrome}, Samsung Internet {samsung}, Firefox {firefox}"
    return BROWSER_TOO_OLD(browsers=oldest)


def tile_name(tile: Tile) -> Text:
    """A tile's name for a screen reader."""
    if tile == WILD:
        return building.WILD
    return Phrase("{colour} {design}")(colour=_COLOURS[tile[0]], design=_DESIGNS[tile[1]])
