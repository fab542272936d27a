"""What one walk over a program's syntax trees finds."""

from __future__ import annotations

import _ast as ast

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# Modules of Python's own that reach neither the terminal nor the environment, but for the last two.
SELF_CONTAINED = {
    *"__future__ abc collections copy dataclasses datetime enum functools heapq itertools math".split(),
    *"operator random re secrets string textwrap time typing os sys".split(),
}
HARMLESS_IN_OS_AND_SYS = {"exit", "setrecursionlimit", "argv", "name", "platform", "system"}
REACHES_ANYWHERE = {"__import__", "eval", "exec", "open", "help", "breakpoint"}


def walk(root: ast.AST) -> list[ast.AST]:
    nodes = [root]
    for node in nodes:
        for value in node.__dict__.values():
            if type(value) is list:
                nodes += [item for item in value if isinstance(item, ast.AST)]
            elif isinstance(value, ast.AST):
                nodes.append(value)
    return nodes


def name_of(node: ast.AST) -> str:
    """The name of a variable or an attribute, and "" for anything else."""
    return getattr(node, "id", None) or getattr(node, "attr", "")


def mentions(root: ast.AST) -> set[str]:
    return set(map(name_of, walk(root)))


def handed_on(value: ast.expr) -> set[str]:
    """The names that a variable with this value may call later, unlike those that computed it."""
    nodes = list(walk(value))
    if any(isinstance(node, ast.Lambda) for node in nodes):
        return mentions(value)
    return mentions(value) - {name_of(node.func) for node in nodes if isinstance(node, ast.Call)}


def place(node: ast.expr) -> dict[str, Any]:
    """The position of a node, for the nodes that stand in for it."""
    return {name: getattr(node, name) for name in node._attributes}


def call(hook: str, argument: ast.expr) -> ast.expr:
    return ast.Call(ast.Name(hook, ast.Load(), **place(argument)), [argument], [], **place(argument))


class Binding:
    """One name that one assignment gives a value."""

    def __init__(self, name: str, value: ast.expr, holder: Any, statement: ast.AST) -> None:
        self.name = name
        self.value = value
        self.holder = holder
        self.statement = statement
        self.chained: list[Binding] = []

    def pass_through(self, hook: str) -> None:
        """Makes the assignment store what the hook returns for its value."""
        if isinstance(self.holder, list):
            self.holder[self.holder.index(self.value)] = call(hook, self.value)
        else:
            self.holder.value = call(hook, self.value)


class Index:
    def __init__(self, trees: list[ast.Module], own_modules: set[str]) -> None:
        self.top_level = {statement for tree in trees for statement in tree.body}
        self.bindings: list[Binding] = []
        self.functions: list[ast.FunctionDef] = []
        self.calls: list[ast.Call] = []
        self.asserts: list[ast.Assert] = []
        self.aliases: list[ast.alias] = []
        self.imports: set[str] = set()
        reaching = harmless = 0
        for tree in trees:
            for node in walk(tree):
                if isinstance(node, ast.Name):
                    reaching += node.id in ("os", "sys") or node.id in REACHES_ANYWHERE
                elif isinstance(node, ast.Attribute):
                    is_bare = isinstance(node.value, ast.Name) and node.value.id in ("os", "sys")
                    harmless += is_bare and node.attr in HARMLESS_IN_OS_AND_SYS
                elif isinstance(node, ast.alias):
                    reaching += node.name in ("os", "sys") and node.asname is not None
                elif isinstance(node, ast.Call):
                    self.calls.append(node)
                elif isinstance(node, (ast.stmt, ast.NamedExpr)):
                    self.add(node)
                    reaching += isinstance(node, ast.ImportFrom) and node.module in ("os", "sys")
        self.needs_packages = bool(self.imports - SELF_CONTAINED - own_modules - {""})
        # Whether the program's only doors to the outside are print and input.
        self.is_self_contained = reaching == harmless and not self.needs_packages

    def add(self, node: ast.AST) -> None:
        if isinstance(node, ast.Assign):
            self.add_assignment(node)
        elif isinstance(node, (ast.AnnAssign, ast.NamedExpr)) and node.value:
            self.bind(node.target, node.value, node, node)
        elif isinstance(node, ast.FunctionDef):
            self.functions.append(node)
        elif isinstance(node, ast.Assert):
            self.asserts.append(node)
        elif isinstance(node, ast.Import):
            self.imports.update(alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            self.imports.add(node.module or "")
            self.aliases += node.names

    def add_assignment(self, node: ast.Assign) -> None:
        first, value = len(self.bindings), node.value
        chained = len(node.targets) > 1 and isinstance(value, ast.Constant)
        if chained and isinstance(value, ast.Constant):
            # As `A, B = 10, 10`, the names of `A = B = 10` can be given different values.
            copies: list[ast.expr] = [ast.Constant(value.value, **place(value)) for _ in node.targets]
            node.targets = [ast.Tuple(node.targets, ast.Store(), **place(value))]
            node.value = ast.Tuple(copies, ast.Load(), **place(value))
        for target in node.targets:
            self.bind(target, node.value, node, node)
        if chained:
            for binding in self.bindings[first:]:
                binding.chained = self.bindings[first:]

    def bind(self, target: ast.expr, value: ast.expr, holder: Any, statement: ast.AST) -> None:
        if not isinstance(target, (ast.Tuple, ast.List)):
            if name_of(target):
                self.bindings.append(Binding(name_of(target), value, holder, statement))
        elif isinstance(value, (ast.Tuple, ast.List)) and len(value.elts) == len(target.elts):
            for part, part_value in zip(target.elts, value.elts):
                self.bind(part, part_value, value.elts, statement)
        else:
            self.bindings += [Binding(name_of(part), value, None, statement) for part in target.elts]

    def tainted(self, sources: set[str]) -> set[str]:
        """The variables and functions whose value may come from one of the sources."""
        flows = [(binding.name, mentions(binding.value)) for binding in self.bindings if binding.name]
        flows += [(function.name, mentions(function)) for function in self.functions]
        flows += [(alias.asname, {alias.name}) for alias in self.aliases if alias.asname]
        found = set(sources)
        while more := {name for name, used in flows if name not in found and used & found}:
            found |= more
        return found
