"""Reports which functions a program has, what they take, and what its two grid makers make."""

from __future__ import annotations

from . import crash, grids, notes
from .loading import SECONDS_FOR_A_CALL, Loader
from .syntax import handed_on, mentions

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .source import Function, Source

TAKES_ANY_NUMBER = 0x04


def run(source: Source, job: dict[str, Any]) -> None:
    # Said before the program runs, so that it cannot say otherwise.
    notes.send(may_recurse=may_recurse(source, job["names"].get("reveal", "")))
    Outline(source, job).run()


def may_recurse(source: Source, start: str) -> bool:
    """Whether the source leads from `start` to a function that leads back to itself."""
    uses: dict[str, set[str]] = {}
    for binding in source.index.bindings:
        uses.setdefault(binding.name, set()).update(handed_on(binding.value))
    for function in source.index.functions:
        uses.setdefault(function.name, set()).update(mentions(function))
    uses.pop("", None)

    def reach(name: str) -> set[str]:
        found = set(uses.get(name, ()))
        while more := {used for each in found for used in uses.get(each, ())} - found:
            found |= more
        return found

    functions = {function.name for function in source.index.functions}
    return any(name in reach(name) for name in reach(start) & functions)


class GridKeeper(Loader):
    """Notes the grids that the program makes for its own game, wherever its makers leave them."""

    def __init__(self, source: Source, job: dict[str, Any]) -> None:
        super().__init__(source, job)
        self.before: dict[str, tuple[list[Any], dict[int, object]]] = {}
        self.kept: dict[str, Any] = {}
        self.reports: dict[str, dict[str, object]] = {}

    def grids_in_reach(self, arguments: list[Any]) -> list[Any]:
        spaces = [*(getattr(each, "__dict__", {}) for each in arguments), *self.source.namespaces()]
        values = [*arguments, *(value for space in spaces for value in space.values())]
        return [value for value in values if grids.cells(value) and not isinstance(value[0], str)]

    def first_call(self, role: str, function: Function, arguments: list[Any]) -> None:
        seen: dict[int, object] = {id(grid): grids.cells(grid) for grid in self.grids_in_reach(arguments)}
        self.before[role] = (arguments, seen)

    def made(self, role: str, result: Any) -> None:
        grid = result
        if not grids.cells(result):
            arguments, seen = self.before[role]
            nearby = self.grids_in_reach([*(result if type(result) is tuple else ()), *arguments])
            grid = next((each for each in nearby if grids.cells(each) != seen.get(id(each))), None)
        rows = [] if grid is None else [row for row in grid if isinstance(row, list)]
        self.kept[role] = grid
        self.reports.setdefault(
            role,
            {
                "cells": grids.spell_all(grid),
                "returned": None if grid is result and grid is not None else grids.spell(result),
                "shares_rows": len(set(map(id, rows))) < len(rows),
            },
        )


class Outline(GridKeeper):
    role = ""

    def work(self) -> None:
        found = {role: self.find(name) for role, name in self.job["names"].items()}
        notes.send(stuck_loading=self.stuck_loading)
        notes.send(signatures={role: signature(each) for role, each in found.items() if each})
        for self.role in ("makeBoard", "placeMines"):
            if found.get(self.role):
                notes.send(**{self.role: self.reports.get(self.role) or self.call_alone(found[self.role])})

    def call_alone(self, function: Function) -> dict[str, object]:
        """For a maker that the program's own game did not get as far as."""
        arguments = [self.job["answer"]] * signature(function)["required"]
        self.first_call(self.role, function, arguments)
        self.allow(SECONDS_FOR_A_CALL)
        try:
            self.made(self.role, function(*arguments))
        except BaseException as error:
            return {"crash": crash.describe(error, self.source)}
        finally:
            self.allow(0)
        return self.reports[self.role]

    def stuck(self, why: str) -> None:
        notes.send(**{self.role: {"stuck": why}})


def signature(function: Any) -> dict[str, Any]:
    is_method = hasattr(function, "__func__")
    inner = getattr(function, "__func__", function)
    for _ in range(4):
        inner = getattr(inner, "__wrapped__", inner)
    code = getattr(inner, "__code__", None)
    if not code:
        return {"parameters": [], "required": 0, "open_ended": True, "is_method": is_method}
    names = code.co_varnames[is_method : code.co_argcount]
    return {
        "parameters": names,
        "required": max(len(names) - len(inner.__defaults__ or ()), 0),
        "open_ended": bool(code.co_flags & TAKES_ANY_NUMBER),
        "is_method": is_method,
    }
