"""What any page can show: menus, questions, and the terminal's own messages."""

from ..words import Phrase

FINDING_A_SEAT = Phrase("Finding a seat…")
SHUFFLING = Phrase("Shuffling…")
PRESS_IT_AGAIN = Phrase("That key came right after Esc: press it again if you meant it.")
CTRL_C_AGAIN = Phrase("Press Ctrl-C again to leave.")
TOO_SMALL = Phrase("Window too small.\nPivit needs {columns} × {rows}.\nThe game goes on.")
STEP_OF = Phrase("step {step} of {steps}")

MENU = Phrase("Menu")
HELP = Phrase("Help")
CHAT = Phrase("Chat")
SAY = Phrase("Say:")
LEAVE = Phrase("Leave")
DONE = Phrase("Done")
TRADE = Phrase("Trade")
HINT = Phrase("Hint")
TABLE_AND_RULES = Phrase("Table and rules")
THE_PARTY = Phrase("The party")

# The player's own settings
SETTINGS = Phrase("Name, help, {language}")
YOUR_NAME = Phrase("Your name")
ASK_FIRST_NAME = Phrase(
    "Welcome to Pivit! What should the others call you? Type a name, then Enter."
)
ASK_SECOND_NAME = Phrase(
    "{name} is playing in another window. Who plays in this one? Type a name, then Enter."
)
NAME_IS_ANOTHERS = Phrase(
    "{name} is another player on this machine. Choose another name, or start with --name."
)
ASK_NEW_NAME = Phrase("Type a new name. You keep your seat and your points.")
RENAME = Phrase("Change your name")
BELL_IS_ON = Phrase("Bell: on")
BELL_IS_OFF = Phrase("Bell: off")

# Questions in a race
KEEP_BUILDING = Phrase("Keep building")
ASK_CLAIM_FAULTY = Phrase("Claim a faulty grid?")
CLAIM_ANYWAY = Phrase("Claim anyway")
TAKE_CLAIM_BACK = Phrase("Take the claim back")
GIVE_UP = Phrase("Give up")
ASK_GIVE_UP = Phrase("Give up?")
ABOUT_GIVING_UP = Phrase("You keep the points for your unused tokens.")
RETURN_STICK = Phrase("Return the stick")
ASK_RETURN_STICK = Phrase("Return the stick?")
ABOUT_RETURNING = Phrase("Those behind you move up, and you can go on building.")
KEEP_IT = Phrase("Keep it")
KEEP_FOR_GOOD = Phrase("Keep it for good")
ASK_KEEP = Phrase("Keep the stick for good?")
ABOUT_KEEPING = Phrase(
    "You can then watch or practise, but not return it. If your grid is wrong, you are called back."
)
NOT_YET = Phrase("Not yet")

# Taking and giving up a seat
WATCH_FOR_A_SEAT = Phrase("Watch, and take a seat when one is free")
OTHER_TABLES = Phrase("Other tables")
STAY_AT = Phrase("Stay at {table}")
OPEN_A_TABLE = Phrase("Open a new table")
ASK_MOVE = Phrase("Move?")
ASK_LEAVE = Phrase("Leave?")
ABOUT_LEAVING = Phrase("You give up your seat and your points in this game.")
STAY = Phrase("Stay")
TAKE_SEAT_AT = Phrase("Take your seat at {table}")
PASSWORD = Phrase("Password")
ASK_PASSWORD = Phrase("A party with a password is here. Type its password to join it.")
ASK_PASSWORD_TO_JOIN = Phrase("That host did not let us in. Type the party's password.")
ASK_PASSWORD_TO_RETURN = Phrase(
    "You have an unfinished game at a party with a password. Type its password to go back."
)
WRONG_PASSWORD = Phrase("That is not the party's password. Try again.")
GO_ON_WITHOUT = Phrase("Go on without {names}")
ASK_GO_ON = Phrase("Go on?")
ABOUT_GOING_ON = Phrase("The game moves to a new table. If the others play on, it splits in two.")
KEEP_WAITING = Phrase("Keep waiting")
