import asyncio
import json
from functools import reduce
from random import Random

from pivitnet.web import limits
from pivitnet.web.call import Call
from pivitnet.web.feed import HEARTBEAT, Feed, changes

from .callers import changed


def some_view(random, depth=3):
    if not depth or random.random() < 0.2:
        return random.choice([0, "a", None, [1, 2], []])
    if random.random() < 0.3:
        return [{"a": some_view(random, depth - 1)} for _ in range(random.randint(1, 2))]
    return {key: some_view(random, depth - 1) for key in random.choice(["ab", "ab", "ac"])}


def test_the_changes_turn_any_view_into_any_other():
    random = Random(1)
    for _ in range(2_000):
        old, new = some_view(random), some_view(random)
        assert reduce(changed, changes(old, new), old) == new


def test_a_call_gets_only_what_its_page_lacks_then_heartbeats_until_the_page_calls_again(
    monkeypatch,
):
    monkeypatch.setattr(limits, "HEARTBEAT_MS", 1)
    monkeypatch.setattr(limits, "CALL_MS", 3_600_000)
    feed, views = Feed(), [{"rules": "many", "players": [{"placed": n}]} for n in (2, 1)]

    async def news_in(events):
        return json.loads((await anext(events)).removeprefix(b"data:"))

    async def scenario():
        first = feed.events(Call(number=1), lambda: views[-1], dict)
        news = await news_in(first)
        assert (news["changes"], await anext(first)) == ([[[], views.pop()]], HEARTBEAT)
        second = feed.events(Call(number=2, seen=news["seen"]), lambda: views[-1], dict)
        assert (await news_in(second))["changes"] == [[["players", 0, "placed"], 2]]
        assert [event async for event in first] == []

    asyncio.run(scenario())
