"""Guests: what those on ssh are told, and whoever serves them or phones."""

import errno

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
HOW_PHONES_JOIN = Phrase("Scan it on this Wi-Fi, with mobile data off.")
CODE = Phrase("Code: {code}")
FIREWALL_MAY_BLOCK = Phrase("A firewall here may block phones: allow TCP port {port}.")
BUNDLE_DIGEST = Phrase("SHA-256 of the download:")
ABOUT_PLAIN_HTTP = Phrase(
    "Phones join by a code, on plain http. The password is never sent, but anyone who overhears "
    "the code on this network can take a seat, and read what phones send."
)
SERVE_THE_PAGE = Phrase("Let phones play through this machine")
SHOW_ANOTHER_PAGE = Phrase("Show another machine's QR code")
IN_A_BROWSER = Phrase("this view in a browser: {url}")
NOT_NOW = Phrase("Not now")
PORT_IN_USE = Phrase("it is already in use")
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


def why_port_fails(error: OSError) -> Text:
    return PORT_IN_USE if error.errno == errno.EADDRINUSE else system_cause(error)
