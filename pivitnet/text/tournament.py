"""The party's standings, and its tournament."""

from ..words import Phrase

PLANNED_HEAT = Phrase("Heat {heat}: {tables}")

# Standings
STANDINGS = Phrase("Standings")
THE_EVENING = Phrase("The evening")
TOURNAMENT = Phrase("Tournament")
EVENING_WITH_A_CHAMPION = Phrase("The evening · champion: {name}")
TOP_FOUR_GO_THROUGH = Phrase("The top four play the final.")
FINAL_DECIDES = Phrase("The final decides the top places.")
NO_RESULTS_YET = Phrase("No round has been scored yet.")
AHEAD = Phrase("Ahead tonight: {leaders}")
A_BOT = Phrase("{name} (bot)")

# How it stands
TOURNAMENT_AT = Phrase("Tournament: {progress}")
TAKING_ENTRIES = Phrase("taking entries")
HEAT_OF = Phrase("heat {heat} of {heats}")
AWAITING = Phrase("{progress}, waiting to hear from {names}")
WITH_NO_ORGANISER = Phrase("{progress}, but its organiser has gone")
THE_FINAL = Phrase("the final")
HEATS_AND_A_FINAL = Phrase("{count} heat and a final", "{count} heats and a final")
TAKES_ABOUT = Phrase("{plan}: about {minutes} minutes.")
ENTERED = Phrase("{count} has entered: {names}", "{count} have entered: {names}")
NOBODY_YET = Phrase("Nobody has entered yet.")
HOW_TO_ENTER = Phrase("To enter, press E between rounds, or tap the invitation on your phone.")
IS_CHAMPION = Phrase("{name} is the champion!")
WAS_STOPPED = Phrase("The tournament was stopped.")
SIT_AT = Phrase("Table {table}")
SEATED_AT = Phrase("{table}: {names}")
CLAIMS_AT = Phrase("{name} takes the {stick} at {table}!")

# For a player
IS_OPEN = Phrase("A tournament is open!")
PRESS_E = Phrase("A tournament is open! Press E to enter.")
YOU_ARE_IN = Phrase(
    "You are in the tournament, with {count} in all.",
    "You are in the tournament, with {count} in all.",
)
YOUR_TABLE_IS_READY = Phrase("Your table for this heat is ready!")
YOU_PLAY_HEAT = Phrase("Tournament: heat {heat} of {heats}, at {table}.")
YOU_PLAY_THE_FINAL = Phrase("Tournament: you are in the final, at {table}!")
TOO_LATE_FOR_A_HEAT = Phrase("Tournament: the last heat began without you.")
WON_THE_TIE = Phrase(
    "{name} wins the tie, which goes to the fastest grid and then the better place."
)
YOU_PLAY_NEXT_HEAT = Phrase("Tournament: you play from the next heat.")
WAITING_FOR_TABLES = Phrase(
    "Tournament: waiting for {count} table.", "Tournament: waiting for {count} tables."
)
WAITING_FOR_PLAYERS = Phrase("Tournament: waiting to hear from {names}.")
ORGANISER_HAS_GONE = Phrase("The tournament's organiser has gone. Any laptop can carry it on.")
BETWEEN_HEATS = Phrase("Tournament: this heat is over.")
FINAL_IS_ON = Phrase("The final: {names}.")
READY_TO_GO_ON = Phrase("Press Enter when you are ready to go on.", touch="Tap Ready to go on.")
MOVED_WHEN_READY = Phrase("You will be moved to your next table.")
ENTER = Phrase("Enter the tournament")
WITHDRAW = Phrase("Leave the tournament")
ASK_WITHDRAW = Phrase("Leave the tournament?")
ABOUT_WITHDRAWING = Phrase("Your points stand, and you can enter again before the final.")
ABOUT_WALKING_OFF = Phrase("You give up your seat in this heat, and leave the tournament.")
ABOUT_LEAVING_THE_FINAL = Phrase("Your points stand, but you cannot come back or be champion.")

# For its organiser
OPEN_ONE = Phrase("Open a tournament")
NEW_TOURNAMENT = Phrase("A new tournament")
OPEN_IT = Phrase("Open it for entries")
MAKE_IT_GENTLE = Phrase("Make it gentle, for beginners")
MAKE_IT_USUAL = Phrase("Go back to the usual")
SETTINGS = {"heats": Phrase("Heats"), "rounds": Phrase("Most rounds in each")}
AT_MOST = Phrase("{about} Its rounds cannot take more than {minutes} minutes.")
CARRY_IT_ON = Phrase("Carry it on here")
ORGANISE = Phrase("Run the tournament")
ORGANISE_KEY = Phrase("organise")
OPENING = Phrase("Looking for the party.")
START = Phrase("Start the first heat")
ASK_START = Phrase("Start now?")
ABOUT_STARTING = Phrase(
    "{count} game is still in play. Its entrants leave it at once.",
    "{count} games are still in play. Their entrants leave them at once.",
)
TOO_FEW_TO_START = Phrase("Wait for two to enter")
END_HEAT = Phrase("End this heat")
ASK_END_HEAT = Phrase("End this heat?")
ABOUT_ENDING = Phrase("Rounds that have been scored count. Those in play do not.")
GO_ON = Phrase("Go on without those who are missing")
ASK_GO_ON = Phrase("Go on without them?")
ABOUT_GOING_ON = Phrase("This drops {names}. Their points stand.")
DROP = Phrase("Drop a player")
DROP_ONE = Phrase("Drop {name}")
ASK_DROP = Phrase("Drop {name}?")
ABOUT_DROPPING = Phrase("They stop playing, and their points stand.")
STOP = Phrase("Stop the tournament")
ASK_STOP = Phrase("Stop the tournament?")
ABOUT_STOPPING = Phrase("It ends for everyone, with no champion.")
GO_BACK = Phrase("Go back")
