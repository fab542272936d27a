"""Finds the constant that sets the size of the board, and makes it answer to the grader."""

from __future__ import annotations

import _ast as ast

from .syntax import Binding, Index, mentions, name_of

HOOK = "__grid_size__"
EXPECTED = "GRID_SIZE"
# From the surest names to the weakest. A weak name counts only outside functions.
STRONG = {"gridsize", "boardsize", "fieldsize", "gamesize", "mapsize", "gridlength", "boardlength"}
WEAK = {"size", "n", "dim", "dims", "dimension", "dimensions", "side", "length", "width", "grid"}
PAIRS = (("row", "col"), ("height", "width"))
NOT_SIZES = ("chance", "odds", "mine", "bomb", "prob", "rate", "percent")


def plain(name: str) -> str:
    return name.replace("_", "").lower()


def side(binding: Binding) -> int | None:
    """The value, when it is written out and could be the side of a board."""
    value = binding.value.value if isinstance(binding.value, ast.Constant) else None
    return value if isinstance(value, int) and value >= 2 else None


class Sizing:
    def __init__(self, index: Index) -> None:
        self.index = index
        self.names = self.choose_names()
        self.own: int | None = None
        self.asked = any(map(self.is_asked, self.names))
        found = [] if self.asked else [self.setters(name, 0) for name in self.names]
        chosen = {binding for setters in found for binding in setters} if all(found) else set()
        for binding in list(chosen):
            followers = [each for each in binding.chained if not any(map(each.name.lower().count, NOT_SIZES))]
            chosen.update(followers)
        for binding in chosen:
            binding.pass_through(HOOK)
        self.rewritten = bool(chosen)

    def named(self, name: str) -> list[Binding]:
        return [binding for binding in self.index.bindings if binding.name == name]

    def choose_names(self) -> list[str]:
        bindings = self.index.bindings
        if self.named(EXPECTED):
            return [EXPECTED]
        strong = {binding.name for binding in bindings if plain(binding.name) in STRONG}
        constants = {
            binding.name: side(binding)
            for binding in bindings
            if side(binding) and (binding.statement in self.index.top_level or binding.name.isupper())
        }
        sized = {name for name in constants if "size" in plain(name)}
        weak = {name for name in constants if plain(name) in WEAK}
        pairs = [[name for name in constants if any(map(plain(name).count, pair))] for pair in PAIRS]
        squares = [pair for pair in pairs if len(pair) == 2 and constants[pair[0]] == constants[pair[1]]]
        for candidates in (strong & set(constants), strong, sized):
            if len(candidates) == 1:
                return list(candidates)
        if squares:
            return squares[0]
        # In any language, the size is the constant that loops run up to.
        ranges = [node for node in self.index.calls if name_of(node.func) == "range"]
        bounds = {name_of(argument) for node in ranges for argument in node.args} & set(constants)
        bounds = {name for name in bounds if not any(map(name.lower().count, NOT_SIZES))}
        return next((list(names) for names in (weak, bounds) if len(names) == 1), [])

    def is_asked(self, name: str) -> bool:
        computed = [binding.value for binding in self.named(name) if not side(binding)]
        if not computed:
            return False
        typed = self.index.tainted({"input", "stdin"})
        return any(mentions(value) & typed for value in computed)

    def setters(self, name: str, depth: int) -> list[Binding]:
        """The assignments to rewrite so that the name, and all that follows from it, takes a new size."""
        bindings = [binding for binding in self.named(name) if binding.holder is not None]
        written = [binding for binding in bindings if side(binding)]
        if written:
            at_top = all(binding.statement in self.index.top_level for binding in written)
            if len(set(map(side, written))) > 1 and not at_top:
                return []  # The program chooses between sizes, as in a menu of levels.
            self.own = side(written[-1])
            return written
        computed = [
            binding
            for binding in bindings
            if not isinstance(binding.value, ast.Constant)
            and (binding.statement in self.index.top_level or "len" not in mentions(binding.value))
        ]
        if len(computed) == 1 and isinstance(computed[0].value, ast.Name) and depth < 3:
            return self.setters(computed[0].value.id, depth + 1) or computed
        return computed if name == EXPECTED else []
