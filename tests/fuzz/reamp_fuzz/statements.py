"""Statements that hold no others. Each returns None where it does not apply.

A thread folds what it sees into `h`, which it stores when it ends.
"""

from . import expressions, indices, places
from .expressions import place, stored_value, value
from .scope import Access, Memory, Scope, Space, Spread, Variable
from .tree import (
    BOOL,
    DOUBLE,
    FLOAT,
    FRAGMENT,
    INT,
    INTEGERS,
    ITEM,
    LONG,
    RECORD,
    ULONG,
    UNSIGNED,
    WORDS,
    Node,
    commas,
    coordinates,
    literal,
    node,
    slots,
    statement,
)

ATOMIC_FAMILIES = ("add", "add", "and", "or", "xor", "min", "max")


def observe(made: Node) -> Node:
    if made.kind in (LONG, ULONG):
        made = node(made.kind, "($0 + ($0 >> 32) * 5)", made)
    return statement("h = h * 31u + $0;", expressions.convert(UNSIGNED, made))


def observation(scope: Scope) -> Node:
    return observe(value(scope, expressions.integer_kind(scope), scope.spread()))


def store_result(scope: Scope) -> Node:
    assert scope.plan.result is not None
    return places.store(places.own_element(scope.plan, scope.plan.result, literal(INT, 0)), node(UNSIGNED, "h"))


def declare(scope: Scope, initial: Node, spread: Spread, assignable: bool = True, name: str = "") -> Node:
    name = name or scope.plan.fresh("x")
    scope.plan.passes_as(name, f"{initial.kind}& {name}" if assignable else f"{initial.kind} {name}")
    scope.variables.append(Variable(name, initial.kind, spread, assignable))
    return statement(f"{initial.kind} {name} = $0;", initial, declares=name)


def scalar(scope: Scope) -> Node:
    plan = scope.plan
    kind = plan.kind(INT, INT, INT, INT, UNSIGNED, UNSIGNED, BOOL, LONG, ULONG, FLOAT, DOUBLE)
    spread = Spread.UNIFORM if scope.convergent and plan.chance(0.3) else scope.spread()
    initial = indices.linear(scope) if (kind, spread) == (INT, Spread.LINEAR) else value(scope, kind, spread)
    return declare(scope, initial, spread)


def aggregate(scope: Scope) -> Node | None:
    plan = scope.plan
    if not {"structs", "long"} <= plan.features:
        return None
    name = plan.fresh("r")
    if plan.chance(0.5):
        kind, members = RECORD, {".key": INT, ".flag": BOOL, ".bits[0]": UNSIGNED, ".bits[1]": UNSIGNED, ".wide": LONG}
        initial = [value(scope, member, scope.spread(), 1) for member in members.values()]
        scope.variables.append(Variable(name, RECORD, Spread.VARYING, assignable=True))
        members[".bits[id & 1]"] = UNSIGNED
    else:
        kind, members = "Pun", {".wide": LONG, ".word": INT, ".half[1]": UNSIGNED, ".half[id >> 1 & 1]": UNSIGNED}
        initial = [value(scope, LONG, scope.spread())]
    plan.passes_as(name, f"{kind}& {name}")
    scope.variables += [Variable(name + path, member, Spread.VARYING, True) for path, member in members.items()]
    return statement(f"{kind} {name} = {{{commas(slots(len(initial)))}}};", *initial, declares=name)


def assignment(scope: Scope) -> Node | None:
    plan = scope.plan
    targets = [v for v in scope.variables if v.assignable and (scope.convergent or v.spread is not Spread.UNIFORM)]
    if not targets:
        return None
    target = plan.rng.choice(targets)
    if target.kind == RECORD:
        first, second = plan.rng.choices([v.text for v in targets if v.kind == RECORD], k=2)
        return statement(f"{target.text} = $0 ? {first} : {second};", value(scope, BOOL, scope.spread()))
    if (target.kind, target.spread) == (INT, Spread.LINEAR):
        if plan.chance(0.6):
            return statement(f"{target.text} += $0;", indices.small_uniform(scope))
        return statement(f"{target.text} = $0;", indices.linear(scope))
    operator = plan.rng.choice(("", "+", "+", "-", "^", "*")) if target.kind in INTEGERS else ""
    return statement(f"{target.text} {operator}= $0;", value(scope, target.kind, target.spread))


def private_memory(scope: Scope) -> Node:
    plan = scope.plan
    name, kind = plan.fresh("m"), plan.kind(INT, INT, UNSIGNED, UNSIGNED, LONG, FLOAT, ITEM)
    shape = plan.rng.choice(((), (2,), (3,), (4,), (5,), (8,), (17,), (2, 3), (70,)))
    initial = [stored_value(scope, kind, 1) for _ in range(plan.rng.randint(1, 2) if shape else 1)]
    sizes, values = places.dimensions(shape), f"{{{commas(slots(len(initial)))}}}" if shape else "$0"
    plan.passes_as(name, f"{kind} (&{name}){sizes}", f"Pointer<{kind}> {name}")
    scope.grant(Memory(name, Space.PRIVATE, kind, shape), Access.EXCLUSIVE)
    reference = f"{kind} {name}Data{sizes} = {values};\n"
    reference += f"Storage<{kind}> {name}(Space::Private, &{name}Data, sizeof {name}Data);"
    return statement(f"{kind} {name}{sizes} = {values};", *initial, reference=reference, declares=name)


def chosen_view(scope: Scope) -> Node | None:
    """One of two views, the second made in the kernel."""
    plan = scope.plan
    views = [m for m in scope.with_access(Access.READ) if m.space is Space.VIEW and not m.writable and not m.chosen]
    views = [view for view in views if view.shape[-1] > 1]
    if not views:
        return None
    first = plan.rng.choice(views)
    second = plan.rng.choice([v for v in views if (v.element, len(v.shape)) == (first.element, len(first.shape))])
    name, kind, rank = plan.fresh("v"), first.element, len(first.shape)
    shape = tuple(map(min, first.shape, (*second.shape[:-1], second.shape[-1] - 1)))
    test = value(scope, BOOL, scope.spread())
    scope.grant(Memory(name, Space.VIEW, kind, shape, writable=False, chosen=True), Access.READ)
    plan.passes_as(name, f"array_view<const {kind}, {rank}> {name}", f"View<{kind}> {name}")
    origin = coordinates("index", [0] * (rank - 1) + [1])
    amp = f"array_view<const {kind}, {rank}> {name} = $0 ? {first.name} : {second.name}.section({origin});"
    reference = f"View<{kind}> {name} = $0 ? {first.name} : {second.name}.withoutFirstColumn({rank});"
    return statement(amp, test, reference=reference, declares=name)


def store_to(scope: Scope, memory: Memory) -> Node:
    plan = scope.plan
    target, kind = place(scope, memory, scope.spread()), memory.element
    if kind == ITEM:
        sources = [m for m in scope.with_access(Access.READ, Access.EXCLUSIVE, Access.OWN) if m.element == ITEM]
        if plan.chance(0.4):
            return places.store(target, places.load(ITEM, place(scope, plan.rng.choice(sources), scope.spread())))
        if plan.chance(0.6):
            kind = plan.kind(*places.ITEM_MEMBERS)
            target = places.member(target, kind)
    operator = plan.rng.choice(("", "", "+", "^")) if kind in INTEGERS else ""
    return places.store(target, stored_value(scope, kind), operator)


def store(scope: Scope) -> Node | None:
    memories = [memory for memory in scope.with_access(Access.EXCLUSIVE, Access.OWN) if memory.writable]
    return store_to(scope, scope.plan.rng.choice(memories)) if memories else None


def atomic_on(scope: Scope, memory: Memory) -> Node:
    """The result is dropped, since it depends on the order of the threads."""
    plan, kind, family = scope.plan, memory.element, memory.family
    operand = value(scope, kind, scope.spread(), 1)
    if family in ("and", "or"):  # Few bits at a time, or every word would soon be all zeros or all ones.
        operand = node(kind, f"({kind})({'~' if family == 'and' else ''}(1u << ($0 & 31)))", operand)
    amp, applied = f"atomic_fetch_{family}(&$0, $1);", "$1"
    if family == "add":
        forms = [(amp, "$1"), ("atomic_fetch_sub(&$0, $1);", "-$1")]
        forms += [("atomic_fetch_inc(&$0);", "1"), ("atomic_fetch_dec(&$0);", "-1")]
        forms += [("addByCompareExchange(&$0, $1);", "$1")] if scope.trips == 1 else []
        amp, applied = plan.rng.choice(forms)
    target = place(scope, memory, scope.spread(), in_range="Exchange" in amp)
    reference = f"atomicUpdate<{kind}>($0, Access::{family.title()}, {applied}, false);"
    return statement(amp, target, *([operand] if "$1" in amp else []), reference=reference)


def atomic(scope: Scope) -> Node | None:
    memories = scope.with_access(Access.ATOMIC)
    return atomic_on(scope, scope.plan.rng.choice(memories)) if memories else None


def uncontended_atomic(scope: Scope) -> Node | None:
    plan = scope.plan
    memories = [m for m in scope.with_access(Access.OWN) if m.writable and m.own_in_range and m.element in WORDS]
    if "atomics" not in plan.features or not memories:
        return None
    memory = plan.rng.choice(memories)
    kind, family = memory.element, plan.rng.choice(ATOMIC_FAMILIES)
    operands = [place(scope, memory, Spread.VARYING), value(scope, kind, scope.spread(), 1)]
    forms = [
        (f"atomic_fetch_{family}(&$0, $1)", f"atomicUpdate<{kind}>($0, Access::{family.title()}, $1, true)"),
        ("atomic_exchange(&$0, $1)", f"atomicUpdate<{kind}>($0, Access::Write, $1, true)"),
        ("compareExchange(&$0, $0 ^ (id & 1), $1)", f"compareExchange<{kind}>($0, $0.load() ^ (id & 1), $1)"),
    ]
    amp, reference = plan.rng.choices(forms, (3, 1, 1))[0]
    return observe(node(kind, "$0", node(FRAGMENT, amp, *operands, reference=reference)))


def fence(scope: Scope) -> Node | None:
    if not scope.plan.tile:
        return None
    name = scope.plan.rng.choice(("all", "global", "tile_static"))
    return statement(f"{name}_memory_fence(idx.barrier);", reference=";")
