"""Guests: what those on ssh are told, and whoever serves them or phones."""

import errno

from ..words import Phrase, Text, system_cause

INVITATION = Phrase("ssh -p {port} NAME@{ip}")
NEEDS_THE_EXTRA = Phrase(
    '--ssh needs the ssh extra: in the pivitnet folder, run pip install ".[ssh]"'
)
CANNOT_SERVE = Phrase("Cannot serve ssh on port {port}: {cause}. Choose another with --ssh.")
ARE_PLAYING_HERE = Phrase(
    "{count} guest plays through this machine. If you leave, their screen ends.",
    "{count} guests play through this machine. If you leave, their screens end.",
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

TOO_MANY = Phrase("There are {most} guests already.")
WRONG_PASSWORD = Phrase("Wrong password.")
NEEDS_A_TERMINAL = Phrase("Pivit needs a terminal: use ssh -t.")
CONNECTED_ELSEWHERE = Phrase("You have connected again elsewhere.")
SERVER_STOPPED = Phrase("The machine that served your screen has stopped.")


def why_port_fails(error: OSError) -> Text:
    return PORT_IN_USE if error.errno == errno.EADDRINUSE else system_cause(error)
