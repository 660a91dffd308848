"""`pivit replay`: step through a stored game, or print it where there is no terminal."""

import asyncio
import time
from argparse import Namespace
from collections.abc import Iterator, Sequence
from contextlib import closing

from pivitnet.game.grid import rows_of
from pivitnet.play.happenings import Dealt, Moved, Scored
from pivitnet.play.replay import ReplayStep, steps_of
from pivitnet.runtime import loop
from pivitnet.storage.archive import Archive
from pivitnet.storage.database import Database, home
from pivitnet.text import errors, journal
from pivitnet.text.columns import aligned
from pivitnet.text.commands import reports
from pivitnet.text.durations import minutes
from pivitnet.words import ENGLISH

from ..console.output import BAD_USAGE, NEGATIVE, SUCCESS, emit, has_terminal, say, warn

_GAME_FIELDS = ("game", "played", "table", "rounds", "winner", "totals")


def run(options: Namespace) -> int:
    with closing(Database(home(), warn, create=False)) as database:
        archive = Archive(database)
        game_ids = archive.game_ids()
        if database.is_unreadable:
            return BAD_USAGE
        if options.list:
            _list(archive, game_ids, options.json)
            return SUCCESS
        game_id = options.game or next(reversed(game_ids), "")
        steps = list(steps_of(stored.table for stored in archive.rounds(game_id)))
    if not steps:
        warn(reports.NO_SUCH_GAME(game=game_id) if options.game else reports.NO_GAME_TO_REPLAY)
        return NEGATIVE
    _warn_of_missing_rounds(steps)
    if options.json:
        for step in steps:
            emit(_record(step))
    elif has_terminal():
        _step_through(steps)
    else:
        print("\n".join(line for step in steps for line in _lines(step)))
    return SUCCESS


def _warn_of_missing_rounds(steps: Sequence[ReplayStep]) -> None:
    stored = {step.game.round.number for step in steps}
    if missing := [str(number) for number in range(1, max(stored)) if number not in stored]:
        warn(reports.ROUNDS_MISSING(count=len(missing), numbers=missing))


def _list(archive: Archive, game_ids: Sequence[str], as_json: bool) -> None:
    rows = [tuple(map(say, reports.GAME_COLUMNS))]
    for game_id in game_ids:
        for saved_s, table in list(archive.rounds(game_id))[-1:]:
            if game := table.game:
                played = time.strftime("%Y-%m-%d %H:%M", time.localtime(saved_s))
                values = game_id, played, table.name, game.round.number, game.winner, game.totals
                if as_json:
                    emit(dict(zip(_GAME_FIELDS, values, strict=True)))
                totals = ", ".join(f"{name} {total}" for name, total in game.totals.items())
                rounds, winner = str(game.round.number), game.winner or "-"
                rows.append((game_id, played, table.name, rounds, winner, totals))
    if not as_json:
        print("\n".join(aligned(rows)) if game_ids else say(reports.NO_GAMES))


def _record(step: ReplayStep) -> dict[str, object]:
    game, round, happening = step.game, step.game.round, step.happening
    text = ENGLISH.say(journal.replay_sentence(step))
    shared = {"round": round.number, "seconds": step.at_ms / 1000, "text": text}
    if isinstance(happening, Moved):
        tiles = dict(zip(("gave", "drew"), happening.tiles, strict=False))
        return {"type": happening.move, **shared, "name": happening.name, **tiles}
    if isinstance(happening, Dealt):
        return {"type": "deal", **shared, "hands": step.hands}
    grids = {player.name: rows_of(player.grid) for player in round.players if player.grid}
    outcome = {"sticks": round.sticks, "scores": round.scores, "totals": game.totals}
    return {"type": "score", **shared, **outcome, "winner": game.winner, "grids": grids}


def _lines(step: ReplayStep) -> Iterator[str]:
    yield f"{minutes(step.at_ms):>5}.{step.at_ms % 1000:03}  {say(journal.replay_sentence(step))}"
    for player in step.game.round.players:
        if isinstance(step.happening, Dealt):
            yield f"{'':11}{player.name}: {' '.join(step.hands[player.name])}"
        elif isinstance(step.happening, Scored) and player.grid:
            yield f"{'':11}{player.name}:"
            yield from (f"{'':13}{row}" for row in rows_of(player.grid))


def _step_through(steps: Sequence[ReplayStep]) -> None:
    from ..terminal.application import Terminal, on_this_terminal
    from ..terminal.pages.replay import ReplayPage

    async def show(terminal: Terminal) -> None:
        await terminal.show(ReplayPage(terminal, steps))
        await asyncio.Future()

    loop.run(on_this_terminal(show, errors.REPLAY_NEEDS_A_TERMINAL))
