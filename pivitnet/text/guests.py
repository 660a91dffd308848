"""Guests: what those on ssh are told, and whoever serves them or phones."""

import errno

from ..play.way_in import PageOffer
from ..words import Phrase, Text, system_cause

INVITATION = Phrase("ssh -p {port} NAME@{ip}")
NEEDS_THE_EXTRA = Phrase(
    '--ssh needs the ssh extra: in the pivitnet folder, run pip install ".[ssh]"'
)
CANNOT_SERVE = Phrase("Cannot serve ssh on port {port}: {cause}. Choose another with --ssh.")
ARE_PLAYING_HERE = Phrase(
    "{count} guest plays through this machine. If you leave, a phone goes on at another laptop, or "
    "waits for this one. A screen over ssh ends.",
    "{count} guests play through this machine. If you leave, phones go on at another laptop, or "
    "wait for this one. Screens over ssh end.",
)
STAY_AND_SERVE = Phrase("Give up my seat, but stay and serve")
LEAVE_ANYWAY = Phrase("Leave anyway")
ONLY_SERVING = Phrase("You have left the table. Keep this window open for your guests.")
WERE_CUT_OFF = Phrase("{count} guest was cut off", "{count} guests were cut off")

PHONES = Phrase("Phones")
PHONES_PLAY_AT = Phrase("phones play at {url}")
PHONES_SCAN = Phrase("Phones: p shows the QR code.")
SCAN_TO_PLAY = Phrase("Scan to play")
FIRST_JOIN_THE_WIFI = Phrase("1. Join the Wi-Fi")
THEN_SCAN_TO_PLAY = Phrase("2. Scan to play")
HOW_PHONES_JOIN = Phrase("Be on the party's Wi-Fi, with mobile data off.")
WIFI_IS = Phrase("Wi-Fi: {name}")
NO_NETWORK = Phrase("This laptop is on no network that phones could reach. Join the party's Wi-Fi.")
CODE = Phrase("Code: {code}")
FIREWALL_BLOCKS = Phrase("A firewall here blocks others. For phones, allow TCP port {port}.")
FIREWALL_MAY_BLOCK = Phrase("No phone has got in. If one has tried, allow TCP port {port} here.")
BUNDLE_DIGEST = Phrase("SHA-256 of the download:")
ABOUT_PLAIN_HTTP = Phrase(
    "Phones join by a code, on plain http. The password is never sent, but anyone who overhears "
    "the code on this network can take a seat, and read what phones send."
)
SERVE_THE_PAGE = Phrase("Let phones play through this machine")
SHOW_ANOTHER_PAGE = Phrase("Show another machine's QR code")
IN_A_BROWSER = Phrase("this view in a browser: {url}")
CODE_NEEDS_ROOM = Phrase("Make the window taller to see its code.")
NAME_THE_WIFI = Phrase("Show the Wi-Fi")
WIFI = Phrase("Wi-Fi")
ASK_WIFI_NAME = Phrase("Type the network's name, exactly as phones list it.")
ASK_WIFI_PASSWORD = Phrase(
    "Type its password, for a code that joins it. It is not stored, but anyone who can see the "
    "screen can scan it."
)
OPEN_THE_PROJECTOR = Phrase("Open the projector in a browser")
PROJECTOR_IS_AT = Phrase("The projector is at {url}")
NO_BROWSER_OPENED = Phrase("No browser would open. Open one yourself, at {url}")
NOT_NOW = Phrase("Not now")
PORT_IN_USE = Phrase("it is already in use")
PORT_IS_BLOCKED = Phrase("browsers refuse to use it")
CANNOT_SERVE_THE_PAGE = Phrase(
    "Cannot serve the page on port {port}: {cause}. Choose another with --web."
)

IS_THAT_YOU = Phrase("Is that you?")
HAS_PLAYED_TONIGHT = Phrase(
    "{name} is one of tonight's players. If that is you, you get your seat and your points back."
)
THAT_IS_ME = Phrase("That is me")
SOMEONE_ELSE = Phrase("I am someone else")
AWAITS_A_VOUCH = Phrase("Ask any player to confirm on their screen that you are {name}.")
AWAITS_A_VOUCH_FROM = Phrase(
    "Ask someone at your table to confirm on their screen that you are {name}."
)
SOMEONE_IS_BACK = Phrase("A player needs your help")
SAYS_THEY_ARE = Phrase(
    "Someone in a new browser says they are {name}. If that is true, confirm it in the menu."
)
SAYS_THEY_ARE_YOU = Phrase("Someone in a new browser says they are you. If not, tell your table.")
VOUCH = Phrase("Yes, that is {name}")
ARE_ASLEEP = Phrase(
    "The table waits for {names}, whose phone is asleep.",
    "The table waits for {names}, whose phones are asleep.",
)
GAME_WAITS_FOR = Phrase("Your game is waiting for the machine of {names}.")
GAME_OUT_OF_REACH = Phrase("No machine here has your game. It goes on if its laptop comes back.")
SIT_ELSEWHERE = Phrase("Sit at another table")

TOO_MANY = Phrase("There are {most} guests already.")
WRONG_PASSWORD = Phrase("Wrong password.")
NEEDS_A_TERMINAL = Phrase("Pivit needs a terminal: use ssh -t.")


def title_of(offer: PageOffer) -> Text:
    return PHONES if not offer.url else THEN_SCAN_TO_PLAY if offer.wifi else SCAN_TO_PLAY


def advice_for(offer: PageOffer, *, has_waited: bool = False) -> Text | None:
    """What keeps phones out. `has_waited` says that someone has had time to scan the code."""
    if not offer.url:
        return NO_NETWORK
    if (port := offer.unproven_port) and offer.is_blocked:
        return FIREWALL_BLOCKS(port=port)
    return FIREWALL_MAY_BLOCK(port=port) if port and has_waited else None


def why_port_fails(error: OSError) -> Text:
    return PORT_IN_USE if error.errno == errno.EADDRINUSE else system_cause(error)
