"""The menu of whoever runs the tournament, in a lobby or on its own screen."""

from functools import partial

from pivitnet.play.evening_view import TournamentView
from pivitnet.play.organising import OrganiserModel
from pivitnet.text import tournament as words
from pivitnet.text.styled import short
from pivitnet.words import Text

from ..page import Item, Screen
from .dialogs import confirm, menu


def organiser_controls(screen: Screen, model: OrganiserModel, view: TournamentView) -> list[Item]:
    def asking(yes: Item, question: Text, about: Text) -> Item:
        return yes._replace(act=partial(confirm, screen, question, about, words.GO_BACK, yes))

    drops = [Item(words.GO_BACK), *(Item(n, partial(model.drop, n)) for n in view.entrants)]
    end = asking(Item(words.END_HEAT, model.end_heat), words.ASK_END_HEAT, words.ABOUT_ENDING)
    about = words.ABOUT_GOING_ON(names=list(map(short, view.awaited)))
    go_on = asking(Item(words.GO_ON, model.go_on), words.ASK_GO_ON, about)
    return [
        *([go_on] if view.awaited else []),
        end if view.heat else Item(words.START, model.start),
        *([Item(words.DROP, partial(menu, screen, words.DROP, drops))] if view.entrants else []),
        asking(Item(words.STOP, model.stop), words.ASK_STOP, words.ABOUT_STOPPING),
    ]
