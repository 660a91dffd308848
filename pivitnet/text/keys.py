"""The foot of the screen: the names of keys, and what each does now."""

from ..words import Phrase

NAMES = {
    "enter": Phrase("Enter"),
    "escape": Phrase("Esc"),
    "arrows": Phrase("arrows"),
    "tab": Phrase("Tab"),
}
"""The label of each key, by the name that pages know it by. Any other key is shown as it is."""
BACKSPACE_IN_ASCII = Phrase("Bksp")

# In menus and on every page
CHOOSE = Phrase("choose")
SELECT = Phrase("select")
BACK = Phrase("back")
CANCEL = Phrase("cancel")
JOIN = Phrase("join")
STAY_HERE = Phrase("stay here")
ACCEPT = Phrase("accept")
SEND = Phrase("send")
MENU = Phrase("menu")
HELP = Phrase("help")
RULES = Phrase("rules")
NEXT_PAGE = Phrase("next page")
RULES_AND_KEYS = Phrase("rules and keys")
HOW_TO_PLAY = Phrase("how to play")
CHAT = Phrase("chat")
TABLES = Phrase("tables")
ANOTHER_ADDRESS = Phrase("another address")
THE_OTHER_CODE = Phrase("other code")
NAME_ALONE = Phrase("show only its name")
PHONES = Phrase("phones")
LEAVE = Phrase("leave")

# While building
OR_TYPE_TO_PLACE = Phrase("or r4 place")
OR_TYPE_IT = Phrase("or type it")
PLACE = Phrase("place")
TAKE_BACK = Phrase("back", context="take a tile back")
UNDO = Phrase("undo")
JUMP = Phrase("jump to that tile")
CARRY = Phrase("carry")
DROP = Phrase("drop")
PIVOT = Phrase("pivot")
TO_HAND = Phrase("to hand")
PUT_BACK = Phrase("put back")
TRADE = Phrase("trade")
HINT = Phrase("hint")
DONE = Phrase("done")
TAKE_CLAIM_BACK = Phrase("take the claim back")
RETURN_STICK = Phrase("return the stick")
KEEP = Phrase("keep it")

# After a round, and while watching
READY = Phrase("ready")
REMATCH = Phrase("rematch")
FINISH = Phrase("finish")
PRACTISE = Phrase("practise")
GRIDS = Phrase("grids {page}/{pages}")
MORE_GRIDS = Phrase("more grids")
TURN_THE_PAGE = Phrase("turn the page")
STANDINGS = Phrase("standings")
SCROLL = Phrase("scroll")
STEP = Phrase("step")
