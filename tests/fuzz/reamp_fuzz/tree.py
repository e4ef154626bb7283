"""A kernel as a tree of text templates, each written once in C++ AMP and once in the reference's C++."""

from __future__ import annotations

import itertools
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property

# A node's kind is its C++ type if it has a value. The shrinker exchanges only nodes of one kind.
BOOL, INT, UNSIGNED, LONG, ULONG = "bool", "int", "unsigned", "int64_t", "uint64_t"
FLOAT, DOUBLE, ITEM, RECORD = "float", "double", "Item", "Record"
POINTER, STATEMENT, BLOCK, FRAGMENT = "pointer", "statement", "block", "fragment"
WORDS = (INT, UNSIGNED)
INTEGERS = (INT, UNSIGNED, LONG, ULONG)
REALS = (FLOAT, DOUBLE)

_NAME = re.compile(r"\b(?:[a-z]+\d+|idx|id|lid|tid|h)\b")
_serials = itertools.count()


class Dialect(Enum):
    AMP = auto()
    REFERENCE = auto()


class Role(Enum):
    PLAIN = auto()
    LOOP = auto()
    SWITCH = auto()
    CALL = auto()  # Its one child is the body of a helper function, whose free names become parameters.
    BREAK = auto()
    CONTINUE = auto()
    RETURN = auto()


_EXITS = {Role.BREAK, Role.CONTINUE, Role.RETURN}
_CAUGHT = {Role.LOOP: {Role.BREAK, Role.CONTINUE}, Role.SWITCH: {Role.BREAK}, Role.CALL: {Role.RETURN}}


@dataclass(frozen=True, eq=False)
class Node:
    """`$0`, `$1` and so on stand for the children. A block is its children, one a line."""

    kind: str
    amp: str
    children: tuple[Node, ...] = ()
    reference: str | None = None  # None where it is the same as `amp`.
    declares: str = ""
    role: Role = Role.PLAIN
    serial: int = field(default_factory=lambda: next(_serials))  # Survives edits further down.

    def template(self, dialect: Dialect) -> str:
        return self.amp if dialect is Dialect.AMP or self.reference is None else self.reference

    def walk(self) -> Iterator[Node]:
        yield self
        for child in self.children:
            yield from child.walk()

    @cached_property
    def size(self) -> int:
        return 1 + sum(child.size for child in self.children)

    @cached_property
    def free_names(self) -> frozenset[str]:
        """A name is declared only once in a kernel, so scopes need no thought."""
        used = {name for part in self.walk() for name in _NAME.findall(f"{part.amp} {part.reference}")}
        return frozenset(used - {part.declares for part in self.walk()})

    @cached_property
    def loose_exits(self) -> frozenset[Role]:
        found = ({self.role} & _EXITS).union(*(child.loose_exits for child in self.children))
        return frozenset(found - _CAUGHT.get(self.role, set()))


@dataclass(frozen=True)
class Kernel:
    seed: int
    domain: tuple[int, ...]
    tile: tuple[int, ...]  # Empty without tiles.
    body: Node
    host: tuple[Node, ...]  # Declarations before the launch, of which the unused ones are left out.
    arrays: frozenset[str]
    parameters: Mapping[str, Node]  # How a helper function receives each name.


def node(kind: str, amp: str, *children: Node, reference: str | None = None) -> Node:
    return Node(kind, amp, children, reference)


def statement(amp: str, *children: Node, reference: str | None = None, declares: str = "") -> Node:
    return Node(STATEMENT, amp, children, reference, declares)


def block(statements: Iterable[Node]) -> Node:
    return Node(BLOCK, "", tuple(statements))


def cast(kind: str, value: Node) -> Node:
    return value if value.kind == kind else node(kind, f"({kind})$0", value)


def literal(kind: str, value: int) -> Node:
    """An integer wraps into its type."""
    if kind == BOOL:
        return node(kind, "true" if value else "false")
    if kind in REALS:
        return node(kind, f"({value / 4}{'f' if kind == FLOAT else ''})")
    bits = 32 if kind in WORDS else 64
    spell = {INT: "{}", UNSIGNED: "{}u", LONG: "INT64_C({})", ULONG: "UINT64_C({})"}[kind].format
    value %= 1 << bits
    if kind in (UNSIGNED, ULONG) or value < 1 << (bits - 1):
        return node(kind, spell(value if value < 1 << 16 else hex(value)))
    value -= 1 << bits
    return node(kind, f"(-{spell(-value - 1)} - 1)" if value == -(1 << (bits - 1)) else f"(-{spell(-value)})")


def commas(values: Iterable[object]) -> str:
    return ", ".join(map(str, values))


def slots(count: int) -> list[str]:
    return [f"${i}" for i in range(count)]


def coordinates(template: str, values: Iterable[object]) -> str:
    """An `index` or an `extent`. Neither has a constructor for four numbers."""
    listed = list(values)
    name = f"{template}<{len(listed)}>"
    return f"four<{name}>({commas(listed)})" if len(listed) == 4 else f"{name}({commas(listed)})"
