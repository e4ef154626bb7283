"""Values that are linear in the thread's index, and the ways in which programs bend them into range."""

from .scope import Memory, Scope, Space, Spread
from .tree import INT, LONG, UNSIGNED, Node, cast, literal, node

_WRAP_POINTS = (1 << 31, 1 << 31, 1 << 32, 1 << 30)


def small_uniform(scope: Scope, spread: Spread = Spread.STEADY) -> Node:
    """Mostly within a few dozen of zero."""
    rng = scope.plan.rng
    steady = [v for v in scope.variables if v.kind == INT and v.spread <= min(spread, Spread.STEADY)]
    if rng.random() < 0.4:
        return literal(INT, rng.randint(-3, 9))
    return node(INT, rng.choice(("small0", "small1", rng.choice(steady).text, f"({rng.choice(steady).text} & 15)")))


def coordinate(scope: Scope, axis: int | None = None) -> Node:
    """`axis` counts from the last dimension, along which the lanes lie."""
    plan = scope.plan
    if axis is None:
        axis = plan.rng.choice((0, 0, 0, 0, 1, 2, 3))
    dimension = len(plan.domain) - 1 - axis % len(plan.domain)
    names = [f"g{dimension}"] * 3 + ["id"] + ([f"l{dimension}", "lid"] if plan.tile else [])
    names += [v.text for v in scope.variables if v.kind == INT and v.spread is Spread.LINEAR][-2:]
    return node(INT, plan.rng.choice(names))


def near_wrap(scope: Scope, value: Node) -> Node:
    """Moves a linear value so that it wraps between two lanes."""
    rng = scope.plan.rng
    point = rng.choice(_WRAP_POINTS) - rng.randint(0, min(scope.plan.domain[-1], 40))
    return node(INT, "($0 + $1)", value, rng.choice((literal(INT, point), node(INT, "edge0"))))


def linear(scope: Scope, axis: int | None = None) -> Node:
    rng = scope.plan.rng
    value = coordinate(scope, axis)
    for _ in range(rng.choice((0, 1, 1, 1, 2, 2))):
        step = rng.randrange(12)
        if step < 6:
            form = rng.choices(("($0 + $1)", "($0 - $1)", "($1 - $0)", "($0 * $1)"), (3, 2, 1, 1))[0]
            value = node(INT, form, value, small_uniform(scope))
        elif step < 8:
            value = node(INT, f"($0 * {rng.choice((2, 2, 3, 4, 5, -1, -2, 0x40000001, 0x20000000))})", value)
        elif step == 8:
            value = node(INT, f"($0 {rng.choice('+-')} $1)", value, coordinate(scope))
        elif step == 9:
            wider = scope.plan.kind(UNSIGNED, LONG)
            value = node(INT, rng.choice(("(int)((unsigned)$0 << 1)", f"(int)(({wider})$0 + 1)", "~$0")), value)
        elif step == 10:
            value = near_wrap(scope, value)
        else:
            value = node(INT, "($0 + edge0 + minusedge0)", value)
    return value


def bend(scope: Scope, value: Node) -> Node:
    """Nearly linear: constant or linear over stretches of lanes."""
    rng = scope.plan.rng
    size = rng.choice((2, 3, 4, 5, 8, 16, 32))
    forms = [f"($0 / {size})", f"($0 % {size})", f"(int)((unsigned)$0 / {size}u)", f"($0 >> {size % 5})"]
    forms += [f"($0 & {-size})", f"($0 ^ {size - 1})", f"($0 | {size})", "(int)((unsigned)$0 >> 1)"]
    if rng.random() < 0.3:
        return node(INT, rng.choice(("lesser($0, $1)", "greater($0, $1)")), value, small_uniform(scope))
    return node(INT, rng.choice(forms), value)


def confine(scope: Scope, value: Node, memory: Memory, dimension: int) -> Node:
    """Brings any int into range."""
    rng = scope.plan.rng
    size = memory.shape[dimension]
    has_extent = memory.space in (Space.VIEW, Space.ARRAY) and not memory.window and not memory.chosen
    bound = f"{memory.name}.extent[{dimension}]" if has_extent and rng.random() < 0.5 else str(size)
    if rng.random() < 0.15:
        return node(INT, f"($0 & {(1 << (size.bit_length() - 1)) - 1})", value)
    forms = (
        "lesser(greater($0, 0), $1 - 1)",
        "greater(lesser($0, $1 - 1), 0)",
        "(int)((unsigned)$0 % (unsigned)$1)",
        "(int)lesser((unsigned)$0, (unsigned)$1 - 1u)",
        "(($0 % $1 + $1) % $1)",
        "($0 >= 0 && $0 < $1 ? $0 : 0)",
    )
    form = rng.choice(forms)
    return node(INT, form.replace("$1", bound), value, reference=form.replace("$1", str(size)))


def may_leave(scope: Scope, memory: Memory) -> bool:
    builtin = memory.space in (Space.TILE, Space.PRIVATE)
    return "out-of-range" in scope.plan.features and not memory.window and not (builtin and len(memory.shape) > 1)


def loosen(scope: Scope, value: Node, size: int, is_linear: bool) -> Node:
    """An index that is sometimes in range."""
    plan = scope.plan
    if not is_linear and plan.chance(0.8):
        return node(INT, f"($0 % {size + 3})", value)
    return cast(UNSIGNED, value) if plan.chance(0.15) else value
