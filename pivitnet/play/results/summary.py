"""The results of one evening or of many, made from their entries alone."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from ...core.evening.evening import Evening
from ...core.evening.keeping import Dated
from ...core.evening.labels import Labels
from ...core.evening.results import one_history
from ...core.evening.standings import Standings, standings
from ...core.evening.tournament import ranking, rounds_at
from ...core.protocol.entries import Entered, Entry, Holder, Named, RoundScored, Score, Tournament
from ...core.protocol.outbox import LONG_AGO, NEVER
from ...core.table.links import Key
from ...core.table.player_text import likeness
from ...core.table.value import Tally
from .games import Contestant, PlayedGame, game_of
from .honours import Honour, honours_in


class Placing(NamedTuple):
    """How one player has done."""

    person: Contestant
    tally: Tally
    games: int
    wins_against_bots: int
    """Of the wins in the tally, those in which no other person played."""
    head_starts: int
    """Of the rounds in the tally, those that were played with a head start."""


class PlayedHeat(NamedTuple):
    is_final: bool
    games: Sequence[PlayedGame]


class PlayedTournament(NamedTuple):
    champion: Contestant | None
    is_over: bool
    heats: Sequence[PlayedHeat]
    ranking: Sequence[Placing]


class PlayedEvening(NamedTuple):
    id: str
    began_ms: int
    ended_ms: int
    """These are the times of day of its first result and its last."""
    games: Sequence[PlayedGame]
    tournaments: Sequence[PlayedTournament]


class Results(NamedTuple):
    evenings: Sequence[PlayedEvening]
    """They come oldest first. One in which nothing was played is left out."""
    standings: Sequence[Placing]
    """Wins over people come first. Then it goes as on any screen, by wins and points."""
    honours: Sequence[Honour]

    @property
    def games(self) -> list[PlayedGame]:
        return [game for evening in self.evenings for game in evening.games]


def results_of(
    evenings: Mapping[str, Sequence[Dated]], since_ms: int = LONG_AGO, until_ms: int = NEVER
) -> Results:
    """Sum up the rounds that were scored in a span of time. `evenings` is by id, oldest first."""
    span = range(since_ms, until_ms)
    read = [_ReadEvening(id, entries, span) for id, entries in evenings.items()]
    register = _Register()
    keys = [register.lasting_keys(evening) for evening in read]
    lines = standings(register.scores, register.labels)
    people = {line.key: Contestant(line.name, line.is_bot) for line in lines}
    played = [
        evening.played({key: people[lasting] for key, lasting in own.items()})
        for evening, own in zip(read, keys, strict=True)
        if evening.games
    ]
    games = [game for evening in played for game in evening.games]
    scored = (line for line in lines if line.tally != Tally())
    placings = sorted(
        _records(scored, people, games), key=lambda p: p.wins_against_bots - p.tally.wins
    )
    return Results(played, placings, honours_in(games))


def _records(
    lines: Iterable[Score], people: Mapping[Key, Contestant], games: Sequence[PlayedGame]
) -> list[Placing]:
    played = Counter(person for game in games for person, _ in game.totals)
    over_bots = Counter(game.winner for game in games if game.is_won_against_bots)
    helped = Counter(person for game in games for round in game.rounds for person in round.helped)
    return [
        Placing(who := people[line.key], line.tally, played[who], over_bots[who], helped[who])
        for line in lines
    ]


class _ReadEvening:
    """One evening's entries, sorted by what they are."""

    def __init__(self, id: str, entries: Sequence[Dated], span: range) -> None:
        self.labels, self.guests = Labels(), set[Key]()
        self._id, self._entries = id, entries
        self._at_ms: dict[RoundScored, int] = {}
        self._by_ticket: dict[str, list[Dated]] = defaultdict(list)
        by_game: dict[str, list[RoundScored]] = defaultdict(list)
        for entry in entries:
            match item := entry.item:
                case Named():
                    self.labels.add(item)
                case Holder():
                    self.guests.add(item.key)
                case RoundScored():
                    self._at_ms[item] = entry.at_ms
                    by_game[item.game_id].append(item)
                    self._by_ticket[item.ticket or ""].append(entry)
        counted = ([r for r in one_history(g) if self._at_ms[r] in span] for g in by_game.values())
        self.games = sorted(filter(None, counted), key=lambda game: self._at_ms[game[-1]])
        """The rounds that count, game by game."""

    def scores(self) -> list[Score]:
        """Everyone who is named anywhere has one, so that each can be given a name."""
        entrants = [e.item for e in self._entries if isinstance(e.item, Entered)]
        named = [Score(entrant.key, entrant.name, Tally()) for entrant in entrants]
        counted = {result for game in self.games for result in game}
        for result in sorted(self._at_ms, key=self._at_ms.__getitem__):
            named += (s if result in counted else s._replace(tally=Tally()) for s in result.scores)
        return named

    def played(self, people: Mapping[Key, Contestant]) -> PlayedEvening:
        counted = [result for game in self.games for result in game]
        times_ms, tickets = [self._at_ms[r] for r in counted], {r.ticket for r in counted}
        tournaments = [
            self._tournament(evening, tournament, people)
            for evening in self._an_evening_for_each_tournament()
            if (tournament := evening.tournament)
            if any(table.ticket in tickets for heat in tournament.heats for table in heat.tables)
        ]
        in_heats = {g.id: g for each in tournaments for heat in each.heats for g in heat.games}
        games = [self._game(results, people) for results in self.games]
        games = [
            g._replace(table=in_heats.get(g.id, g).table) for g in games
        ]  # A fork has another.
        return PlayedEvening(self._id, min(times_ms), max(times_ms), games, tournaments)

    def _game(self, results: Sequence[RoundScored], people: Mapping[Key, Contestant]) -> PlayedGame:
        return game_of(results, self._at_ms[results[-1]], people)

    def _an_evening_for_each_tournament(self) -> Iterator[Evening]:
        """An `Evening` ranks only its latest tournament, so each gets one with its own entries."""
        turns, own = dict[str, int](), defaultdict[str, list[Dated]](list)
        for entry in self._entries:
            if isinstance(item := entry.item, Tournament):
                turns[item.id] = item.turn
                own[item.id].append(entry)
            elif isinstance(item, Entered):
                own[item.tournament_id].append(entry)
        for id in sorted(turns, key=lambda id: (turns[id], id)):
            evening = Evening()
            evening.take(Entry(entry.id, 0, entry.item) for entry in own[id])
            heats = evening.tournament.heats if evening.tournament else ()
            for table in (table for heat in heats for table in heat.tables):
                evening.take(Entry(e.id, 0, e.item) for e in self._by_ticket.get(table.ticket, ()))
            yield evening

    def _tournament(
        self, evening: Evening, tournament: Tournament, people: Mapping[Key, Contestant]
    ) -> PlayedTournament:
        heats = []
        for heat in tournament.heats:
            at_tables = ((table.name, rounds_at(evening, table)) for table in heat.tables)
            games = [self._game(rs, people)._replace(table=name) for name, rs in at_tables if rs]
            heats.append(PlayedHeat(heat.is_final, games))
        games = [game for heat in heats for game in heat.games]
        ranked = _records(ranking(evening, tournament), people, games)
        champion = people.get(tournament.champion) if tournament.champion else None
        return PlayedTournament(champion, tournament.is_over, heats, ranked)


class _Register:
    """Who is who from one evening to the next.

    A laptop's player keeps their key. A bot has a new one at each table, and a phone at each
    address, so those are known by their name, unless its last owner is at this evening too.
    """

    def __init__(self) -> None:
        self.scores: list[Score] = []
        self.labels: dict[Key, str] = {}
        self._lasting: dict[Key, Key] = {}
        self._by_name: dict[tuple[str, bool], Key] = {}

    def lasting_keys(self, evening: _ReadEvening) -> dict[Key, Key]:
        """Take in the next evening, and give the key that each of its players has in the season."""
        scores, labels = evening.scores(), evening.labels.latest
        lines: Standings = standings(scores, labels)
        present = {self._lasting[line.key] for line in lines if line.key in self._lasting}
        for key, name, _, is_bot in lines:
            if key not in self._lasting:
                namesake = self._by_name.get((likeness(name), is_bot), key)
                is_the_same = (is_bot or key in evening.guests) and namesake not in present
                self._lasting[key] = namesake if is_the_same else key
                present.add(self._lasting[key])
        own = {line.key: self._lasting[line.key] for line in lines}
        self._by_name |= {(likeness(line.name), line.is_bot): own[line.key] for line in lines}
        self.labels |= {own[key]: label for key, label in labels.items() if key in own}
        self.scores += (score._replace(key=own[score.key]) for score in scores)
        return own
