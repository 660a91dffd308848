"""A game in progress, for those who play it, watch it or replay it."""

from ..game.round import Phase
from ..words import Phrase

ROUND = Phrase("round {round}")
FIRST_TO = Phrase("first to {target}")
WAITING_FOR = Phrase("Waiting for {names}.")

# A line for each player
TABLE = Phrase("Table")
READY = Phrase("ready")
HAS_LEFT = Phrase("gone")
AWAY = Phrase("away")
ASLEEP = Phrase("asleep")
DONE = Phrase("done: {stick}")
GAVE_UP = Phrase("gave up")
PLAYS_NEXT = Phrase("next")
POINTS = Phrase("{points} pt")
LEADS_WITH = Phrase("leads: {placed}")

# The race
GET_READY = Phrase("Get ready: all hands turn over together.")
STICKS_LEFT = Phrase("sticks left:")
PAUSED = Phrase("paused")
HELD_UP = Phrase("waiting")
LAST_MINUTE = Phrase("LAST MINUTE  {clock}  ·  {why}")
HAD_A_WRONG_GRID = Phrase("{names} had a wrong grid", "{names} had a wrong grid")
IS_DONE = Phrase("{name} is done")
OUT_OF_TIME = Phrase("the race ran out of time")
CLAIM_SENT = Phrase("Claim sent: waiting for the table.")
CLAIM_STANDS = Phrase("Your claim had reached the table already, and it stands.")
CLAIM_UNANSWERED = Phrase(
    "That round ended while you were away. Your claim counted only if it arrived in time."
)
YOU_LOST_YOUR_STICK = Phrase("You lost your stick at the check. {fault}")
YOU_CLAIMED_TOO_LATE = Phrase("Your claim arrived after the round was scored, so it took no stick.")
WATCHED_LIVE = Phrase("Watched live: your grid is on show.")
YOU_HOLD = Phrase("You hold the {stick}.")
YOU_HOLD_UNCHECKED = Phrase("You hold the {stick}. Grids are checked when the race ends.")
YOU_GAVE_UP = Phrase("You have given up this round. Your unused tokens still score.")
WATCHING = Phrase("Watching")
YOU_PLAY_NEXT = Phrase("You have a seat, and play from the next round.")
YOU_PLAY_NEXT_OR_LEARN = Phrase(
    "You have a seat, and play from the next round. New to Pivit? Press L for a lesson."
)

# Alerts
CLAIMS = Phrase("{name} IS DONE, and takes the {stick}!")
YOUR_GRID_IS_WRONG = Phrase("Your grid is wrong: you lose your stick!")
CLAIM_TOO_LATE = Phrase("Your claim came too late!")
STARTS_SOON = Phrase("Get ready now, or the game starts without you!")

# The table's pace
START_ANYWAY = Phrase("Start anyway")
WAITING_FOR_OR_START = Phrase(
    "Waiting for {names}. The menu can start without them.", touch="Waiting for {names}."
)
PAUSE = Phrase("Pause the table")
RESUME = Phrase("Resume")
IS_PAUSED = Phrase(
    "The table is paused. Anyone can resume it from the menu.",
    touch="The table is paused. Anyone can resume it.",
)
STARTS_IN = Phrase("Starting in {seconds} s, with those who are ready.")
STARTS_WITHOUT_YOU_IN = Phrase(
    "Starting in {seconds} s. Press Enter, or sit this round out.",
    touch="Starting in {seconds} s. Tap Ready, or sit this round out.",
)
STARTS_WITHOUT_YOU = Phrase(
    "The game starts without you in {seconds} s! Press Tab to play.",
    touch="The game starts without you in {seconds} s! Tap Ready to play.",
)
STARTING = Phrase("About to start")
OTHERS_ARE_WAITING = Phrase(
    "Others are waiting. Press Tab to play.", touch="Others are waiting. Tap Ready to play."
)
FINISH_OR_GET_READY = Phrase(
    "Press Enter when you are ready, or F to finish your grid.",
    touch="Tap Ready, or finish your grid first.",
)
BACK_FOR_THE_SCORE = Phrase("You will be called back for the score.")
BEGAN_WITHOUT_YOU = Phrase("The game is on. You play the next round.")

# The score
SCORE = Phrase("score")
NEXT_ROUND_IN = Phrase("next round in {clock}")
GAME_OVER = Phrase("game over")
WINNER = Phrase("{name} wins!")
NO_WINNER = Phrase("no winner: the others left")
SCORE_COLUMNS = Phrase("time"), Phrase("stick"), Phrase("tokens"), Phrase("points")
TOTAL_OF = Phrase("total of {target}")
DID_NOT_PLAY = Phrase("did not play")
WINS = Phrase("wins!")
STATUSES_AT_THE_SCORE = WINS, AWAY, READY, ASLEEP, HAS_LEFT
YOU_WIN = Phrase("You win!")
WRONG_GRID = Phrase("{name} · wrong")
UNCLAIMED_GRID = Phrase("{name} · not claimed")
UNFINISHED_GRID = Phrase("{name} · unfinished")
LOST_THE_STICK = Phrase("Lost the stick. {fault}")
ENTER_FOR_NEXT_ROUND = Phrase(
    "Press Enter for the next round.", touch="Tap Ready for the next round."
)
ENTER_FOR_REMATCH = Phrase("Press Enter for a rematch.", touch="Tap Ready for a rematch.")
WAITING_FOR_A_SECOND = Phrase("The table waits for a second player.")
WAITING_FOR_MORE = Phrase("Waiting for more players.")

# Trouble
BACK_IN_GAME = Phrase(
    "You are back in your game. Esc opens the menu, where you can leave it.",
    touch="You are back in your game.",
)
SEAT_OFFERED = Phrase("The game went on at {table}, with a seat for you: see the menu (Esc).")
PEERS_MISSING = Phrase("Waiting for {names}. You can keep building.")
PEERS_LONG_MISSING = Phrase(
    "Waiting for {names}. Esc offers to go on without them.",
    touch="Waiting for {names}. To go on without them, use the menu.",
)
HOST_LOST = Phrase("Looking for the table's host. You can keep building.")
HOST_LOST_WHILE_FROZEN = Phrase("Looking for the table's host.")
SHOWN_AS_AWAY = Phrase(
    "You are shown as away. Press any key to come back.",
    touch="You are shown as away. Tap anywhere to come back.",
)

# The projector and the replay
TO_PLAY = Phrase("To play, type pivit")
TO_PLAY_OR_JOIN = Phrase("To play, type pivit, or pivit join {address}")
NO_TABLES_YET = Phrase("No tables yet.")
SEATED_SOON = Phrase("You will be seated as soon as a seat is free.")
FINDING_ITS_HOST = Phrase("finding its host")
STICKS = Phrase("sticks {sticks}")
PHASES = {
    Phase.LOBBY: Phrase("lobby"),
    Phase.COUNTDOWN: Phrase("countdown"),
    Phase.RACE: Phrase("race"),
    Phase.LAST_MINUTE: Phrase("last minute"),
    Phase.SCORED: Phrase("scored"),
    Phase.OVER: Phrase("over"),
}
STANDINGS_COLUMNS = Phrase("wins", context="a narrow column"), Phrase("pts"), Phrase("best")
REPLAY = Phrase("replay")
