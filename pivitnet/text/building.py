"""The grid and the hand, while building."""

from ..words import Phrase

YOUR_GRID = Phrase("Your grid")
YOUR_GRID_SENT = Phrase("Your grid · sent")
YOUR_GRID_DONE = Phrase("Your grid · done: {stick}")
MORE_THAT_WAY = Phrase("{arrow} more")
HAND = Phrase("Hand · {count} left", "Hand · {count} left")
TRADE_WHICH = Phrase("Trade which?")
WILD = Phrase("wild")
NO_WILD = Phrase("no wild")
NEEDS_A_TRADE = Phrase("needs a trade")
HAS_NO_GRID = Phrase("has no solution")
TRADING = Phrase("trading {tile}…")
PRESS_D = Phrase("Press d: done!")
TRADES = Phrase("trades")

# What to do next
HOW_TO_BEGIN = Phrase(
    "Arrows move. Enter picks a tile; or just type it, such as r4.",
    touch="Tap a tile, then its place. Or drag it there.",
)
CHOOSE_A_TILE = Phrase("Choose a tile, then its place.")
THESE_FIT = Phrase("These fit here: {tiles}")
FIND_WHICH = Phrase("Find which tile?")
CHOOSE_A_TRADE = Phrase("Which tile do you want to trade?")
CONFIRM_TRADE = Phrase("Trade {tile} for a tile from the pool? In a game, it costs 1 point.")
TRADE_SENT = Phrase("Trading {tile}: waiting for the table.")
ALL_PLACED = Phrase("All placed: press d to claim done.", touch="All placed: tap Done!")
TRADE_NEEDED = Phrase(
    "This hand needs a trade: press t. {why}", touch="This hand needs a trade. {why}"
)
TRADE_THIS = Phrase(
    "This hand needs a trade: press t, and give {tile}. About {percent}% of draws then help. {why}",
    touch="This hand needs a trade. Give {tile}: about {percent}% of draws then help. {why}",
)
TWO_TRADES_NEEDED = Phrase("This hand needs a trade, and probably two. Begin with {tile}. {why}")
NO_TRADE_HELPS = Phrase(
    "This hand has no solution, and one trade is unlikely to give it one. {why}"
)
NO_GRID_NO_TRADE = Phrase(
    "No solution, and no trade left: Esc offers to give up. {why}",
    touch="No solution, and no trade left: the menu offers to give up. {why}",
)

# What just happened
TILE_KEYS = Phrase("A tile is a colour, r o y g b p, then a design, 1 to 6.")
COLOUR_FIRST = Phrase("Type a colour first: r o y g b p.")
NO_TILE_CHOSEN = Phrase("Choose a tile first, or press Esc.")
HAND_IS_EMPTY = Phrase("Your hand is empty. Press d, or Esc for the menu, to claim done.")
PAST_THE_EDGE = Phrase("That is past the edge of the board.")
TRADE_IS_PENDING = Phrase("Your trade is still waiting for the table.")
TRADED = Phrase("You traded {given} and drew {drawn}.")
DREW_THE_SAME_TILE = Phrase("You drew another copy of the tile that you gave.")

# Hints
NO_HINTS_IN_A_RACE = Phrase("No hints in a race. They are for practice, and for after the score.")
THINKING = Phrase("Looking for a hint…")
HINT_LAY = Phrase(
    "Hint: lay {tiles} as shown. Enter, twice, lays the next.", touch="Hint: lay {tiles} as shown."
)
HINT_LIFT = Phrase(
    "Hint: take {tiles} back, with Backspace.", touch="Hint: take {tiles} back to your hand."
)
HINT_LIFT_MANY = Phrase(
    "Hint: take the {number} marked tiles back, with Backspace.",
    touch="Hint: take the {number} marked tiles back to your hand.",
)
YOUR_HAND = Phrase("Your hand")
YOUR_HAND_SOLVED = Phrase("Your hand, solved")
