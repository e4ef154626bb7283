"""How memory is named. A place is an lvalue in AMP, and a checked `Pointer<T>` in the reference."""

import math
from collections.abc import Sequence

from .scope import Memory, Plan, Space
from .tree import FLOAT, FRAGMENT, INT, UNSIGNED, Node, cast, commas, coordinates, node, slots, statement

ITEM_MEMBERS = {INT: ("key", 0), UNSIGNED: ("bits", 4), FLOAT: ("weight", 8)}


def pitches(shape: Sequence[int]) -> list[int]:
    return [math.prod(shape[d + 1 :]) for d in range(len(shape))]


def flatten(names: Sequence[object], shape: Sequence[int]) -> str:
    return " + ".join(f"{n} * {pitch}" if pitch > 1 else f"{n}" for n, pitch in zip(names, pitches(shape), strict=True))


def dimensions(shape: Sequence[object]) -> str:
    return "".join(f"[{size}]" for size in shape)


def element(plan: Plan, memory: Memory, indices: Sequence[Node]) -> Node:
    name, marks = memory.name, slots(len(indices))
    if memory.space in (Space.TILE, Space.PRIVATE):
        reference = f"{name}.at({flatten(marks, memory.shape) or 0})"
        return node(FRAGMENT, name + dimensions(marks), *indices, reference=reference)
    if memory.window:
        marks = [f"{memory.window} + $0"]
    spellings = [name + dimensions(marks), f"{name}[{coordinates('index', marks)}]"]
    if len(indices) <= 3:
        spellings += [f"{name}({commas(marks)})"] * 2
    integers = [cast(INT, index) if index.kind == UNSIGNED else index for index in indices]
    return node(FRAGMENT, plan.rng.choice(spellings), *integers, reference=f"{name}.at({commas(marks)})")


def own_element(plan: Plan, memory: Memory, cell: Node) -> Node:
    """The indices are fragments, which the shrinker leaves alone. A constant could write outside a section."""
    return element(plan, memory, [node(FRAGMENT, text, *([cell] if "$0" in text else [])) for text in memory.own])


def member(item: Node, kind: str) -> Node:
    name, offset = ITEM_MEMBERS[kind]
    return node(FRAGMENT, f"$0.{name}", item, reference=f"$0.as<{kind}>({offset})")


def load(kind: str, place: Node) -> Node:
    return node(kind, "$0", place, reference="$0.load()")


def store(place: Node, value: Node, operator: str = "") -> Node:
    reference = f"$0.store($0.load() {operator} $1);" if operator else "$0.store($1);"
    return statement(f"$0 {operator}= $1;", place, value, reference=reference)
