"""A scored round as a result, and which results count when a game has forked."""

from collections.abc import Collection, Mapping

from ...game.grid import at_origin
from ...game.round import Phase
from ..hosting.referee import HOSTED_BOT, round_tallies
from ..protocol.entries import RoundScored, Score
from ..table.links import Key
from ..table.value import Table, Tally


def result_of(table: Table) -> RoundScored | None:
    """The result of a table's round, or None unless the table stands at a score."""
    game = table.game
    if game is None or not game.is_scored:
        return None
    began_at = table.game_began_at or table.origin  # Two forks may each begin a game of one id.
    claimants, scores = game.round.sticks, scores_of(table)
    first = next(map(game.round.player, claimants), None)
    helped = {
        p.name: (p.head_start, game.round.finish_ms(p.name))
        for p in game.round.players
        if p.head_start
    }
    return RoundScored(
        table_id=table.id,
        game_id=table.game_id if began_at == table.origin else f"{table.game_id} {began_at}",
        round=game.round.number,
        version=table.version.number,
        scores=scores,
        present=sum(not (s.bot or (s.asleep and s.name not in claimants)) for s in table.present),
        ends_the_game=table.phase is Phase.OVER and game.winner is not None,
        forked_from=table.fork and table.fork.table_id,
        ticket=table.reserved and table.reserved.ticket,
        table_name=table.name,
        won_by=next((s.key for s in scores if first and s.name == first.name), None),
        winning_grid=at_origin(first.grid) if first and first.grid else None,
        head_starts={s.key: helped[s.name] for s in scores if s.name in helped},
    )


def scores_of(table: Table) -> tuple[Score, ...]:
    """The scores of a table's round, for every seat and for anyone who played it and has left."""
    earned = round_tallies(table.game, table.seats) if table.game else {}
    scores = [
        _score(table.origin, seat.key, seat.name, earned.pop(seat.name, Tally()), bool(seat.bot))
        for seat in table.seats
    ]
    gone = {name: key for key, (name, _) in table.tallies.items()}
    return (*scores, *(Score(gone.get(n, key_for(n)), n, tally) for n, tally in earned.items()))


def key_for(name: str) -> Key:
    """A key for someone of whom only the name is known. No real key has a space."""
    return Key(f"named {name}")


def tallied_scores(origin: str, tallies: Mapping[Key, tuple[str, Tally]]) -> list[Score]:
    return [_score(origin, key, name, tally, False) for key, (name, tally) in tallies.items()]


def _score(origin: str, key: Key, name: str, tally: Tally, is_bot: bool) -> Score:
    """The key of a lobby's bot is its own only at that table."""
    is_hosted = key.startswith(HOSTED_BOT)
    return Score(Key(f"{key} {origin}") if is_hosted else key, name, tally, is_bot or is_hosted)


def one_history(results: Collection[RoundScored]) -> list[RoundScored]:
    """Choose one result for each round of a game, whatever the order in which they came.

    Where tables scored a round differently, the one that counts is that at which most people went
    on playing; of equals, one that finished the game, and then the one that got furthest. What the
    others and their forks played from then on does not count.
    """
    history: list[RoundScored] = []
    left_behind: set[str] = set()
    for round in sorted({result.round for result in results}):
        rivals = [r for r in results if r.round == round and r.table_id not in left_behind]
        if not rivals:
            continue
        later = [result for result in results if result.round >= round]
        best = min(rivals, key=lambda r: _weakness(r, later)) if len(rivals) > 1 else rivals[0]
        history.append(best)
        if best.ends_the_game:
            break
        agreeing = {r.table_id for r in rivals if _earned(r) == _earned(best)}
        for rival in rivals:
            if rival.table_id not in agreeing:
                left_behind |= _line_of(rival, later)
    return history


def _line_of(result: RoundScored, later: Collection[RoundScored]) -> set[str]:
    """The ids of its table, and of the forks that were made from that table after it."""
    ids, forked_sooner = {result.table_id}, {r.table_id for r in later if r.round == result.round}
    for other in sorted(later, key=lambda other: other.round):
        if other.forked_from in ids and other.table_id not in forked_sooner:
            ids.add(other.table_id)
    return ids


def _weakness(result: RoundScored, later: Collection[RoundScored]) -> tuple[object, ...]:
    ids = _line_of(result, later)
    line = [other for other in later if other.table_id in ids]
    return (
        -max(other.present for other in line),
        not any(other.ends_the_game for other in line),
        -max(other.round for other in line),
        result.forked_from is not None,
        result.version,
        result.table_id,
    )


def _earned(result: RoundScored) -> set[tuple[Key, Tally]]:
    return {(score.key, score.tally) for score in result.scores if score.tally != Tally()}


def counted_scores(results: Collection[RoundScored]) -> list[Score]:
    return [s for result in one_history(results) for s in result.scores if s.tally != Tally()]
