"""The page's calls, made with no browser."""

import json
import re
import secrets
import time
from contextlib import closing
from functools import reduce
from http.client import HTTPConnection
from itertools import count
from urllib.parse import urlsplit

from ..support.processes import PATIENCE_S, ROOT, wait_until
from .phones import solution

STATIC = ROOT / "pivitnet/web/static"


def fetch(url, path, body=None, **headers):
    with closing(HTTPConnection(urlsplit(url).netloc, timeout=PATIENCE_S)) as connection:
        connection.request("GET" if body is None else "POST", path, body, headers)
        response = connection.getresponse()
        return response.status, response.read(), response.headers


def folder_of(url):
    """Where a server has the page's files."""
    return re.search(r'src="(/\w+)/', fetch(url, "/")[1].decode())[1]


def assert_serves_every_file(url):
    files, folder = [p for p in STATIC.rglob("*.*") if p.name != "index.html"], folder_of(url)
    for path in files:
        name = f"/{path.relative_to(STATIC).as_posix()}"
        assert fetch(url, name if path.suffix == ".mp4" else folder + name)[1] == path.read_bytes()
    assert len(files) > 30


def clock_ms():
    return time.perf_counter_ns() // 1_000_000


def changed(whole, change):
    path, value = change
    if not path:
        return value
    copy = whole.copy()
    copy[path[0]] = changed(whole[path[0]], (path[1:], value))
    return copy


class Caller:
    route = "/play"

    def __init__(self, url, name):
        self.url, self.view, self.answers = url, {}, []
        self._numbers = count(1)
        code, secret = urlsplit(url).fragment, secrets.token_hex(16)
        self.fields = {"secret": secret, "code": code, "name": name, "visit": 1, "intents": []}

    def post(self, **changes):
        """The status, and a refusal or the first news. That is none if a heartbeat comes first."""
        body = self.fields | {"sent": clock_ms(), "number": next(self._numbers)} | changes
        with closing(HTTPConnection(urlsplit(self.url).netloc, timeout=PATIENCE_S)) as connection:
            connection.request("POST", self.route, json.dumps(body))
            response = connection.getresponse()
            if response.status != 200:
                return response.status, json.load(response)
            for line in filter(bytes.strip, response):
                if not line.startswith(b"data:"):
                    break
                news = json.loads(line.removeprefix(b"data:"))
                if news["changes"]:
                    break
            return 200, news

    def call(self):
        status, news = self.post()
        assert status == 200, news
        self.fields |= {"seen": news["seen"], "echo": news["now"], "heard": clock_ms()}
        self.view = view = reduce(changed, news["changes"], self.view)
        self.answers.append(view)
        if "table" in view:
            self.fields |= {name: view[name] for name in ("player", "game", "entry")}
            self.fields["table"] = view["tableName"]
        return self.view

    def turn_to(self, url):
        """As a page does when its server has died."""
        self.url = url
        self.fields["echo"] = 0

    def join_again(self, name=None):
        """As a page does at a tap on Join."""
        cleared = {"player": "", "table": "", "game": "", "entry": "", "leaves": False, "seen": ""}
        self.fields |= {
            "name": name or self.fields["name"],
            "visit": self.fields["visit"] + 1,
            **cleared,
        }

    def until(self, condition):
        wait_until(lambda: condition(self.call()), lambda: self.view)
        return self.view

    def at(self, stage):
        return self.until(lambda view: view["stage"] == stage)

    def intend(self, do, text=""):
        number = max(clock_ms(), self.view["acknowledged"] + 1)
        seen = {name: self.view[name] for name in ("moment", "session")}
        intent = {"number": number, "do": do, "text": text, "tapped": clock_ms(), **seen}
        self.fields["intents"] = [intent]
        return number

    def ask(self, do, text=""):
        number = self.intend(do, text)
        return self.until(lambda view: view.get("acknowledged") == number)

    def lay_a_solution(self):
        building = self.at("race")["building"]
        grid = dict(solution(building["hand"]))
        self.fields["draft"] = {"round": building["round"], "grid": grid}


class Projector(Caller):
    route = "/watch"

    def __init__(self, url):
        super().__init__(url, "")
