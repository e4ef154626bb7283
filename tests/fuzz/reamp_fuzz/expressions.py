"""Expressions without side effects.

A float or double node is always a multiple of 1/4 between -512 and 512. A product of two, plus a third,
is then exact, fused or not. The sign of a zero is never observed.
"""

from . import indices, places
from .scope import Access, Memory, PointerVariable, Scope, Spread
from .tree import (
    BOOL,
    DOUBLE,
    FLOAT,
    FRAGMENT,
    INT,
    INTEGERS,
    ITEM,
    LONG,
    REALS,
    ULONG,
    UNSIGNED,
    Node,
    cast,
    literal,
    node,
)

_EDGES = (0, 1, -1, 2, 31, 32, 33, 63, 64, 255, 1 << 16, (1 << 31) - 1, 1 << 31, (1 << 32) - 1, 1 << 32, 1 << 63)
_COMPARISONS = ("<", "<=", ">", ">=", "==", "!=")
_CHECKED_OPERATORS = {"/": "quotient", "%": "modulo", "<<": "shiftLeft", ">>": "shiftRight"}
# (mask, bits to set): near 2^31, near 2^63, anything from 2 up, infinities and NaNs. Never a denormal.
_EXTREME_FLOATS = ((0x81FFFFFF, 0x4E000000), (0x81FFFFFF, 0x5E000000), (0xFFFFFFFF, 1 << 30), (0x80400001, 0x7F800000))


def integer_kind(scope: Scope) -> str:
    return scope.plan.kind(INT, INT, INT, INT, UNSIGNED, UNSIGNED, UNSIGNED, LONG, ULONG)


def constant(scope: Scope, kind: str) -> Node:
    rng = scope.plan.rng
    if kind not in INTEGERS:
        return literal(kind, rng.randrange(2) if kind == BOOL else rng.randint(-40, 40))
    return literal(kind, rng.choice((rng.randint(1, 12), rng.randint(-9, 40), rng.choice(_EDGES), rng.getrandbits(64))))


def value(scope: Scope, kind: str, spread: Spread, depth: int = 2) -> Node:
    if kind == ITEM:
        members = [stored_value(scope, member, depth - 1) for member in places.ITEM_MEMBERS]
        return node(ITEM, "Item{$0, $1, $2}", *members)
    if depth <= 0:
        return _leaf(scope, kind, spread, 0)
    makers = _BOOL_MAKERS if kind == BOOL else _REAL_MAKERS if kind in REALS else _INTEGER_MAKERS
    return scope.plan.attempt(makers, scope, kind, spread, depth - 1)


def stored_value(scope: Scope, kind: str, depth: int = 2) -> Node:
    """Memory is compared bit by bit, so a real goes through an integer, which drops the sign of a zero."""
    made = value(scope, kind, scope.spread(), depth)
    return node(kind, f"(({kind})(int)($0 * 4) * 0.25f)", made) if kind in REALS else made


def index(scope: Scope, memory: Memory, dimension: int, spread: Spread, depth: int, in_range: bool) -> Node:
    plan = scope.plan
    is_linear = spread >= Spread.LINEAR and plan.chance(0.7)
    if is_linear:
        raw = indices.linear(scope, len(memory.shape) - 1 - dimension if plan.chance(0.8) else None)
        raw = indices.bend(scope, raw) if plan.chance(0.25) else raw
    else:
        raw = indices.small_uniform(scope, spread) if plan.chance(0.4) else value(scope, INT, spread, depth)
    if not in_range and indices.may_leave(scope, memory) and plan.chance(0.45):
        return indices.loosen(scope, raw, memory.shape[dimension], is_linear)
    return indices.confine(scope, raw, memory, dimension)


def place(scope: Scope, memory: Memory, spread: Spread, depth: int = 1, in_range: bool = False) -> Node:
    """An element that the current access to `memory` allows."""
    plan = scope.plan
    if scope.memories[memory] is Access.OWN:
        cell = literal(INT, plan.rng.randrange(memory.cells))
        if memory.cells > 1 and plan.chance(0.5):
            cell = node(INT, f"(int)($0 % {memory.cells}u)", value(scope, UNSIGNED, scope.spread(), depth))
        return places.own_element(plan, memory, cell)
    chosen = [index(scope, memory, d, spread, depth, in_range) for d in range(len(memory.shape))]
    return places.element(plan, memory, chosen)


def pointee(scope: Scope, pointer: PointerVariable, depth: int) -> Node:
    if not pointer.wanders or scope.plan.chance(0.3):
        return node(FRAGMENT, f"(*{pointer.name})", reference=pointer.name)
    offset = indices.linear(scope) if scope.plan.chance(0.4) else value(scope, INT, scope.spread(), depth)
    offset = node(INT, "($0 % 5)", offset) if scope.plan.chance(0.7) else offset
    return node(FRAGMENT, f"{pointer.name}[$0]", offset, reference=f"{pointer.name}.at($0)")


def is_set(pointer: PointerVariable) -> Node:
    return node(FRAGMENT, f"{pointer.name} != nullptr", reference=f"{pointer.name}.root != nullptr")


def read(scope: Scope, memory: Memory, spread: Spread, depth: int = 1) -> Node:
    target = place(scope, memory, spread, depth)
    if memory.element != ITEM:
        return places.load(memory.element, target)
    kind = scope.plan.kind(*places.ITEM_MEMBERS)
    return places.load(kind, places.member(target, kind))


def convert(kind: str, made: Node) -> Node:
    """Keeps as much of a scalar as `kind` can hold."""
    if made.kind == kind:
        return made
    if made.kind in REALS:
        return cast(kind, made if kind in REALS else node(INT, "(int)($0 * 4)", made))
    if kind in REALS:
        return node(kind, f"(({kind})($0 % 2048) * 0.25f)", cast(INT, made))
    if kind == BOOL:
        return node(BOOL, "(($0 & 1) != 0)", made)
    return cast(kind, made)


def _leaf(scope: Scope, kind: str, spread: Spread, _depth: int) -> Node:
    rng = scope.plan.rng
    usable = [v for v in scope.variables if v.spread <= spread and v.kind in (BOOL, *INTEGERS, *REALS)]
    if rng.random() < 0.15:
        return constant(scope, kind)
    # Recent variables carry the most history.
    weights = [(n + 3) * (4 if v.kind == kind else 1) * (8 if v.spread is spread else 1) for n, v in enumerate(usable)]
    chosen = rng.choices(usable, weights)[0]
    return convert(kind, node(chosen.kind, chosen.text))


def _load(scope: Scope, kind: str, spread: Spread, depth: int) -> Node | None:
    memories = scope.with_access(Access.READ, Access.EXCLUSIVE, Access.OWN)
    if spread < Spread.LINEAR:
        memories = [memory for memory in scope.with_access(Access.READ) if not memory.chosen]
    return convert(kind, read(scope, scope.plan.rng.choice(memories), spread, depth)) if memories else None


def _load_through_pointer(scope: Scope, kind: str, spread: Spread, depth: int) -> Node | None:
    if spread < Spread.LINEAR or not scope.pointers:
        return None
    pointer = scope.plan.rng.choice(scope.pointers)
    loaded = places.load(UNSIGNED, pointee(scope, pointer, depth))
    if pointer.nullable:
        loaded = node(UNSIGNED, "$0", node(FRAGMENT, "($0 ? $1 : 7u)", is_set(pointer), loaded))
    return convert(kind, loaded)


def _select(scope: Scope, kind: str, spread: Spread, depth: int) -> Node:
    test = value(scope, BOOL, min(spread, scope.spread()), max(depth, 1))
    return node(kind, "($0 ? $1 : $2)", test, value(scope, kind, spread, depth), value(scope, kind, spread, depth))


def _operands(scope: Scope, kind: str, spread: Spread, depth: int) -> list[Node]:
    return [value(scope, kind, spread, depth), value(scope, kind, min(spread, scope.spread()), depth)]


def _arithmetic(scope: Scope, kind: str, spread: Spread, depth: int) -> Node:
    return node(kind, f"($0 {scope.plan.rng.choice('++--**^^&|')} $1)", *_operands(scope, kind, spread, depth))


def _divide_or_shift(scope: Scope, kind: str, spread: Spread, depth: int) -> Node:
    rng = scope.plan.rng
    operator, function = rng.choice(list(_CHECKED_OPERATORS.items()))
    left, right = _operands(scope, kind, spread, depth)
    lowest = literal(kind, 1 << (63 if kind in (LONG, ULONG) else 31))
    left = node(kind, "($0 & $1)", left, lowest) if rng.random() < 0.15 else left
    right = rng.choice((right, right, constant(scope, kind), node(kind, "(($0 & 3) - 2)", right)))
    return node(kind, f"($0 {operator} $1)", left, right, reference=f"{function}<{kind}>($0, $1)")


def _unary(scope: Scope, kind: str, spread: Spread, depth: int) -> Node:
    form = scope.plan.rng.choice(("(-$0)", "(~$0)", "($0 < 0 ? -$0 : $0)", "(($0 >> 8) & 255)"))
    return node(kind, form, value(scope, kind, spread, depth))


def _extremum(scope: Scope, kind: str, spread: Spread, depth: int) -> Node:
    function = scope.plan.rng.choice(("lesser", "greater"))
    return node(kind, f"{function}($0, $1)", *_operands(scope, kind, spread, depth))


def _conversion(scope: Scope, kind: str, spread: Spread, depth: int) -> Node:
    source = scope.plan.kind(BOOL, *INTEGERS, *REALS)
    made = value(scope, source, spread, depth)
    return convert(kind, node(source, "($0 >> 29)", made) if source in (LONG, ULONG) else made)


def _thread_index(scope: Scope, kind: str, spread: Spread, _depth: int) -> Node | None:
    if spread < Spread.LINEAR:
        return None
    plan = scope.plan
    made = indices.linear(scope)
    made = indices.near_wrap(scope, made) if plan.chance(0.25) else made
    made = indices.bend(scope, made) if plan.chance(0.3) else made
    return cast(kind, cast(UNSIGNED, made) if plan.chance(0.3) else made)


def _hidden_uniform(scope: Scope, kind: str, _spread: Spread, _depth: int) -> Node | None:
    """The same in a whole tile, though made of values that are not."""
    plan = scope.plan
    if not plan.tile:
        return None
    d = plan.rng.randrange(len(plan.tile))
    forms = (f"(g{d} / {plan.tile[d]})", f"(g{d} - l{d})", f"(g{d} - g{d} % {plan.tile[d]})")
    return cast(kind, node(INT, plan.rng.choice(forms)))


def _extreme_real(scope: Scope, real: str, spread: Spread, depth: int) -> Node:
    rng = scope.plan.rng
    form = rng.randrange(4)
    if form == 0:
        scale = rng.choice(("1", "0.5f", "2", "4294967296.0f"))
        return node(FRAGMENT, f"(({real})$0 * {scale})", value(scope, integer_kind(scope), spread, depth))
    if form == 1:
        factors = [value(scope, real, spread, depth) for _ in range(3)]
        return node(FRAGMENT, f"(($0 * $1 {rng.choice('+-')} $2) * 16)", *factors)
    mask, bits = rng.choice(_EXTREME_FLOATS)
    text = f"({real})floatFromBits(($0 * 0x9e3779b9u & {mask:#x}u) | {bits:#x}u)"
    return node(FRAGMENT, text, value(scope, UNSIGNED, spread, depth))


def _from_real(scope: Scope, kind: str, spread: Spread, depth: int) -> Node | None:
    plan = scope.plan
    if not plan.features & {FLOAT, DOUBLE}:
        return None
    real = plan.kind(FLOAT, FLOAT, DOUBLE)
    left = _extreme_real(scope, real, spread, depth)
    if kind != BOOL:
        return node(kind, f"({kind})$0", left, reference=f"saturate<{kind}>($0)")
    return node(BOOL, f"($0 {plan.rng.choice(_COMPARISONS)} $1)", left, _extreme_real(scope, real, spread, depth))


def _real_arithmetic(scope: Scope, kind: str, spread: Spread, depth: int) -> Node:
    amp = "precise_math::fmin(precise_math::fmax(precise_math::{}(($0 * $1 + $2) * 0.125f), ({kind})-512), ({kind})512)"
    reference = "({kind})lesser(greater(__builtin_{}(($0 * $1 + $2) * 0.125), -512.0), 512.0)"
    rounding = scope.plan.rng.choice(("floor", "ceil", "trunc"))
    operands = [value(scope, kind, spread, depth) for _ in range(3)]
    return node(kind, amp.format(rounding, kind=kind), *operands, reference=reference.format(rounding, kind=kind))


def _real_sign(scope: Scope, kind: str, spread: Spread, depth: int) -> Node:
    made = value(scope, kind, spread, depth)
    if scope.plan.chance(0.5):
        return node(kind, "(-$0)", made)
    return node(kind, "precise_math::fabs($0)", made, reference=f"({kind})__builtin_fabs($0)")


def _comparison(scope: Scope, _kind: str, spread: Spread, depth: int) -> Node:
    operands = _operands(scope, scope.plan.kind(INT, INT, UNSIGNED, UNSIGNED, LONG, ULONG, *REALS), spread, depth)
    return node(BOOL, f"($0 {scope.plan.rng.choice(_COMPARISONS[:4])} $1)", *operands)


def _bit_test(scope: Scope, _kind: str, spread: Spread, depth: int) -> Node:
    form = scope.plan.rng.choice(("(($0 & 1) != 0)", "(($0 & 6) != 0)", "($0 % 3 == 0)", "(($0 & 7) == 1)"))
    return node(BOOL, form, value(scope, integer_kind(scope), spread, depth))


def _range_test(scope: Scope, _kind: str, spread: Spread, _depth: int) -> Node | None:
    if spread < Spread.LINEAR:
        return None
    plan = scope.plan
    sides = [indices.linear(scope), indices.small_uniform(scope)]
    if plan.chance(0.4):
        sides[1] = literal(INT, plan.rng.randint(0, plan.domain[-1]))
    if plan.chance(0.25):
        sides = [node(INT, "($0 + edge0)", side) for side in sides]
    kind = plan.kind(INT, INT, INT, UNSIGNED, UNSIGNED, LONG)
    return node(BOOL, f"($0 {plan.rng.choice(_COMPARISONS)} $1)", *(cast(kind, side) for side in sides))


def _logic(scope: Scope, _kind: str, spread: Spread, depth: int) -> Node:
    form = scope.plan.rng.choice(("($0 && $1)", "($0 || $1)", "($1 && !$0)", "($1 || $0)", "($0 != $1)"))
    return node(BOOL, form, *_operands(scope, BOOL, spread, depth))


_COMMON_MAKERS = ((3, _leaf), (1, _select), (1, _conversion))
_INTEGER_MAKERS = (
    *_COMMON_MAKERS,
    *((4, _load), (4, _load_through_pointer), (6, _arithmetic), (2, _divide_or_shift), (1, _unary)),
    *((1, _extremum), (3, _thread_index), (1, _hidden_uniform), (0.7, _from_real)),
)
_REAL_MAKERS = (*_COMMON_MAKERS, (2, _load), (3, _real_arithmetic), (1, _real_sign), (1, _extremum))
_BOOL_MAKERS = (
    *((1, _leaf), (3, _comparison), (5, _bit_test), (5, _range_test), (3, _logic)),
    (0.4, _from_real),
)
