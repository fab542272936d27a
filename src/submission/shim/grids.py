"""Reads the grids of a student's program, and spells their symbols."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    Cells = list[list[Any]]

PLAIN = {str, int, bool, float, type(None)}
LONGEST_SIDE = 128


def cells(grid: Any) -> Cells | None:
    """A copy of the cells of a list of rows, or of an array. Rows may differ in length."""
    if type(grid).__name__ == "ndarray":
        grid = grid.tolist()
    if not isinstance(grid, (list, tuple)) or not 0 < len(grid) <= LONGEST_SIDE:
        return None
    if not all(isinstance(row, (list, tuple, str)) and 0 < len(row) <= LONGEST_SIDE for row in grid):
        return None
    return [list(row) for row in grid]


def shape(rows: Cells | None) -> tuple[int, int] | None:
    return (len(rows), len(rows[0])) if rows and len(set(map(len, rows))) == 1 else None


def spell(symbol: Any) -> str:
    """An expression for the symbol, where there is one. Others start with `<`."""
    if type(symbol) in PLAIN:
        return repr(symbol)[:80]
    if hasattr(type(symbol), "__members__"):
        return f"{type(symbol).__name__}.{symbol.name}"
    if type(symbol).__module__ == "numpy" and not symbol.shape:
        return spell(symbol.item())
    return f"<{type(symbol).__name__}>"


def evaluate(spelling: str, namespace: dict[str, Any]) -> Any:
    """The reverse of `spell`. Compiling even a plain string is slow in a new process."""
    is_plain_string = spelling[0] == "'" and "\\" not in spelling
    return spelling[1:-1] if is_plain_string else eval(spelling, namespace)


def spell_all(grid: Any) -> str:
    """The cells parted by tabs and the rows by line feeds; empty for anything but a grid."""
    return "\n".join(["\t".join(map(spell, row)) for row in cells(grid) or []])


def around(mines: list[list[bool]], row: int, col: int) -> int:
    return sum([sum(near[max(col - 1, 0) : col + 2]) for near in mines[max(row - 1, 0) : row + 2]])


def write(layout: list[list[bool]], mine: Any, safe: list[Any]) -> Cells:
    """A minefield in the program's symbols. `safe` has the symbol for each number of adjacent mines."""
    if safe[0] == safe[1]:
        return [[mine if mined else safe[0] for mined in line] for line in layout]
    return [
        [mine if mined else safe[around(layout, row, col)] for col, mined in enumerate(line)]
        for row, line in enumerate(layout)
    ]


def fetch(home: str, result: Any, arguments: list[Any], namespace: dict[str, Any]) -> Any:
    """The grid that a call made: what it returned (""), an argument ("0"), or a global (its name)."""
    if home.isdigit():
        return arguments[int(home)] if int(home) < len(arguments) else None
    return namespace.get(home) if home else result
