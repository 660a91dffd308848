"""The help: the rules, and the keys."""

from ..words import Phrase, Text

HEADER = Phrase("help")
RULES_TITLE = Phrase("Rules")
KEYS_TITLE = Phrase("Keys")

ABOUT_RUNS = Phrase(
    "A run is a line of touching tiles. Each run has three tiles or more, and is either one "
    "colour with no design twice, or one design with no colour twice. A wild (**) stands for any "
    "one tile."
)
RULES = (
    Phrase("Be first to fit all 24 tiles into one connected grid, like a crossword."),
    ABOUT_RUNS,
    Phrase(
        "You may trade a tile for a new one twice a round. One hand in six cannot be finished "
        "without a trade. Each token that you keep scores 1."
    ),
    Phrase(
        "Claim done to take the best stick left: 4, 2, then 1 point. Grids are checked when the "
        "last stick goes. A wrong grid loses its stick, and those without one get a last minute. "
        "With two players, claims are checked at once."
    ),
    Phrase("The highest total wins on reaching 24, or 20 with two players."),
    Phrase("Tip: place identical tiles first, since each needs a run of its own."),
)

KEYS: tuple[tuple[Text, Phrase], ...] = (
    (Phrase("arrows"), Phrase("move the cursor")),
    (Phrase("Enter"), Phrase("choose a tile for an empty cell; lift a tile, then drop or swap it")),
    ("r4", Phrase("place a tile: colour (r o y g b p), then design (1 to 6)")),
    ("y1234", Phrase("the colour sticks; a tile that is on the grid is fetched")),
    ("w", Phrase("place a wild")),
    (Phrase("Backspace"), Phrase("take a tile back")),
    (Phrase("u Ctrl-R"), Phrase("undo, redo")),
    ("f r4", Phrase("jump to a tile")),
    ("m v", Phrase("carry a whole group; pivot it a quarter turn")),
    ("t", Phrase("trade: choose a tile, then Enter")),
    ("d", Phrase("claim done; later, return the stick")),
    ("k", Phrase("keep the stick for good; then watch, or press n to practise")),
    ("h", Phrase("a hint: in practice, or when f finishes your grid after the score")),
    (Phrase("Esc"), Phrase("cancel, or the menu: done, trade, give up, leave")),
    ("/", Phrase("chat")),
    ("Ctrl-L", Phrase("draw the screen again")),
    (Phrase("Ctrl-C"), Phrase("twice: leave")),
    (Phrase("mouse"), Phrase("drag a tile, or a group with the right button")),
)
