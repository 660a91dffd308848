"""The files of a load test. Each is opened before the run, so that a bad path wastes none."""

import csv
import errno
import json
import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TextIO
from xml.etree import ElementTree

from pivitnet.core.table.player_text import plain
from pivitnet.load.count import Sample
from pivitnet.text import errors
from pivitnet.words import ENGLISH, Text, UsageError, system_cause

from ...console.files import to_write
from .report import LoadReport

_SUITE = "pivit loadtest"
_DECLARATION = '<?xml version="1.0" encoding="utf-8"?>'
_COLUMNS = ("time", "table", "deal", "player", "latency_ms", "result", "stick")


class _File:
    """A file that a load test writes, or nothing if it was given no name."""

    def __init__(self, name: str | None) -> None:
        self._name = name or ""
        with self._naming_the_cause():
            self._file = None if name is None else _create(to_write(name))

    def write(self, text: str) -> None:
        if self._file:
            with self._naming_the_cause():
                self._file.write(text)

    def close(self) -> None:
        if self._file:
            with self._naming_the_cause():
                self._file.close()

    @contextmanager
    def _naming_the_cause(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            why = errors.CANNOT_WRITE(file=self._name, cause=system_cause(error))
            raise UsageError(why) from None


def _create(path: Path) -> TextIO:
    if path.is_dir():  # Windows would say that permission is denied.
        raise OSError(errno.EISDIR, os.strerror(errno.EISDIR))
    if not path.parent.exists():  # Such as a fresh checkout's `reports`.
        path.parent.mkdir(parents=True)
    return path.open("w", encoding="utf-8", newline="")


@contextmanager
def samples(name: str | None) -> Iterator[Callable[[Sequence[Sample]], None]]:
    with closing(_File(name)) as file:
        rows = csv.writer(file)
        rows.writerow(_COLUMNS)
        yield lambda some: rows.writerows(map(_row, some))


def _row(sample: Sample) -> Sequence[object]:
    latency_ms = sample.latency_ms and round(sample.latency_ms, 3)
    return sample._replace(time_s=round(sample.time_s, 3), latency_ms=latency_ms)


@contextmanager
def junit(name: str | None) -> Iterator["JUnit"]:
    with closing(_File(name)) as file:
        yield JUnit(file)


class JUnit:
    """An English JUnit report, with a test case for each check and a property for each figure."""

    def __init__(self, file: _File) -> None:
        self._file, self._suite = file, ElementTree.Element("testsuite", name=_SUITE)

    def write(self, report: LoadReport, duration_s: float) -> None:
        properties = ElementTree.SubElement(self._suite, "properties")
        for name, value in report.figures.items():
            ElementTree.SubElement(properties, "property", name=name, value=json.dumps(value))
        for check in report.checks:
            self._add_case(check.name, "failure", check.failures)
        self._finish(duration_s)

    def could_not_run(self, why: Text) -> None:
        self._add_case("finished", "error", [why])
        self._finish(0)

    def _add_case(self, name: str, kind: str, troubles: Sequence[Text]) -> None:
        case = ElementTree.SubElement(self._suite, "testcase", classname="loadtest", name=name)
        if lines := [plain(ENGLISH.say(trouble)) for trouble in troubles]:
            ElementTree.SubElement(case, kind, message=lines[0]).text = "\n".join(lines)

    def _finish(self, duration_s: float) -> None:
        suite, root = self._suite, ElementTree.Element("testsuites")
        for total, tag in ("tests", "testcase"), ("failures", "failure"), ("errors", "error"):
            suite.set(total, str(len(list(suite.iter(tag)))))
        suite.set("time", f"{duration_s:.3f}")
        root.append(suite)
        ElementTree.indent(root)
        self._file.write(f"{_DECLARATION}\n{ElementTree.tostring(root, 'unicode')}\n")
