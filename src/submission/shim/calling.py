"""Calls one of the program's functions on the grader's cases, and reports what each call did."""

from __future__ import annotations

import sys

from . import crash, grids, notes
from .loading import SECONDS_FOR_A_CALL
from .outline import GridKeeper
from .planting import overwrite
from .state import Snapshot

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import FrameType
    from typing import Any

    from .source import Function, Source


def run(source: Source, job: dict[str, Any]) -> None:
    Calling(source, job).run()


def is_new_board(result: Any, given: dict[str, Any]) -> bool:
    """Whether reveal has returned a board for its next call, as it would to the program's own game."""
    if not isinstance(result, list) or result is given["mines"]:
        return False
    return grids.shape(grids.cells(result)) == grids.shape(given["board"])


class Calling(GridKeeper):
    def work(self) -> None:
        function = self.find(self.job["function"])
        space = getattr(function, "__globals__", self.namespace)
        self.ink = {letter: grids.evaluate(symbol, space) for letter, symbol in self.job["ink"].items()}
        self.safe = [grids.evaluate(symbol, space) for symbol in self.job["safe"]]
        for helper in self.job["stand_ins"]:
            self.replace(helper["function"], self.stand_in(helper["role"], helper["order"]))
        own = {"mines": self.kept.get("placeMines"), "board": self.kept.get("makeBoard")}
        self.holders = [
            (each, name, value)
            for each in self.source.namespaces()
            for name, value in each.items()
            if value is not None and any(value is grid for grid in own.values())
        ]
        self.own = {slot: grid for slot, grid in own.items() if self.job["shared"] and isinstance(grid, list)}
        start = Snapshot(self.source)
        for case in self.job["cases"]:
            start.restore()
            notes.send(outcome=self.try_case(function, case))

    def stuck(self, why: str) -> None:
        notes.send(outcome={"values": self.values, "stuck": why})

    def replace(self, name: str, function: Function) -> None:
        original = self.find(name)
        for space in self.source.namespaces():
            space[name] = function
        if hasattr(original, "__func__"):
            setattr(original.__self__, name, function)

    def stand_in(self, role: str, order: list[str]) -> Function:
        """A right version of a helper that has failed its own check, so that its caller is judged alone."""

        def helper(*arguments: Any, **keywords: Any) -> object:
            given = dict(zip(order, (*arguments, *keywords.values())))
            row, col = given.get("cell") or (given["row"], given["col"])
            on_board = 0 <= row < len(self.layout) and 0 <= col < len(self.layout[0])
            is_mine = on_board and self.layout[row][col]
            if role == "isMineAt":
                return is_mine
            return grids.around(self.layout, row, col) - is_mine if on_board else 0

        return helper

    def lay_out(self, case: dict[str, Any]) -> dict[str, Any]:
        self.layout = [[cell == "x" for cell in row] for row in case["mines"].split("/")]
        given: dict[str, Any] = {
            "mines": grids.write(self.layout, self.ink["x"], self.safe),
            "board": [[self.ink[letter] for letter in row] for row in case["board"].split("/")],
        }
        # A function that does not take a grid must find the case in the program's own.
        for slot, grid in self.own.items():
            if grids.shape(grids.cells(grid)) == grids.shape(given[slot]):
                overwrite(grid, given[slot])
                given[slot] = grid
        for space, name, grid in self.holders if self.own else ():
            space[name] = grid
        return {**given, "size": len(self.layout), "set": set(), "list": []}

    def try_case(self, function: Function, case: dict[str, Any]) -> dict[str, object]:
        given = self.lay_out(case)
        handed = given["board"]
        self.values: list[str] = []
        self.answers = 0
        self.recursed = False
        outcome: dict[str, object] = {"values": self.values}
        result = None
        self.allow(SECONDS_FOR_A_CALL)
        sys.setprofile(self.look_for_recursion if case["traced"] else None)
        try:
            for row, col in case["cells"]:
                given.update(row=row, col=col, cell=(row, col))
                result = function(*[given[slot] for slot in self.job["order"]])
                self.values.append(grids.spell(result))
                if self.job["role"] == "reveal" and is_new_board(result, given):
                    given["board"] = result
        except SystemExit:
            # A function may end the game that it has just won.
            self.values.append("<exit>")
        except BaseException as error:
            outcome["crash"] = crash.describe(error, self.source)
        sys.setprofile(None)
        self.allow(0)
        printed = self.screen.take()
        if self.job["role"] == "showBoard":
            outcome.update(printed=printed, text=result[:8192] if isinstance(result, str) else "")
        elif self.job["role"] == "reveal":
            board = grids.spell_all(handed)
            outcome.update(board=board, returned=grids.spell_all(result), recursed=self.recursed)
        return outcome

    def look_for_recursion(self, frame: FrameType, event: str, _: object) -> None:
        caller = frame.f_back if event == "call" and self.source.owns(frame.f_code) else None
        # The frames beyond this job's own belong to the game that was left running.
        while caller and caller.f_code is not Calling.try_case.__code__:
            if caller.f_code is frame.f_code:
                self.recursed = True
                sys.setprofile(None)
                return
            caller = caller.f_back
