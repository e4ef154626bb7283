"""Blocks, and the statements that hold them: branches, loops, switches and calls."""

from dataclasses import replace

from . import barriers, indices, pointers, statements
from .expressions import read, value
from .scope import Access, Scope, Spread
from .tree import BOOL, FRAGMENT, INT, RECORD, STATEMENT, UNSIGNED, Node, Role, block, cast, literal, node, statement

_MAX_DEPTH = 5
_MAX_TRIPS = 300
_MAX_TOTAL_TRIPS = 40_000  # Of all threads together, to keep the reference quick.

# `$0` lies between 0 and the loop's limit, and `$1` is the body. The counter `@` is declared before the
# loop, so that later code can see when each thread left.
_LOOPS = (
    "for (; @ < $0; ++@) {\n$1\n}",
    "for (; @ < $0; ++@) {\n$1\n}",
    "for (@ = $0; @ > 0; --@) {\n$1\n}",
    "for (@ = (1 << $0) - 1; @ != 0; @ >>= 1) {\n$1\n}",
    "while (@++ < $0) {\n$1\n}",
    "do {\n$1\n} while (++@ < $0);",
    "for (;;) {\nif (++@ > $0) {\nbreak;\n}\n$1\n}",
    "for (@ = edge0; (int)((unsigned)@ - edge0) < $0 * 9; @ += 9) {\n$1\n}",
)


def statement_list(scope: Scope, count: int) -> list[Node]:
    made: list[Node] = []
    while len(made) < count and (scope.plan.fuel > 0 or not made):
        scope.plan.fuel -= 1
        nests = scope.depth > 0 and scope.plan.chance(0.25)
        made.append(scope.plan.attempt(_NESTING_MAKERS if nests else _MAKERS, scope))
    return made


def observe_new(scope: Scope, outer: Scope) -> list[Node]:
    """Reads what `scope` has declared, so that little of the code is dead."""
    fresh = [v for v in scope.variables if v not in outer.variables and v.kind != RECORD]
    made = [node(v.kind, v.text) for v in fresh if "." not in v.text or scope.plan.chance(0.5)]
    readable = scope.with_access(Access.READ, Access.EXCLUSIVE)
    made += [read(scope, memory, scope.spread(), 0) for memory in readable if memory not in outer.memories]
    return [statements.observe(each) for each in made]


def _body(outer: Scope, exit_chance: float = 0) -> Node:
    scope = outer.copy()
    made = statement_list(scope, scope.plan.rng.choice((1, 1, 2, 2, 3)))
    if scope.convergent and scope.plan.chance(0.7):
        made.append(scope.plan.attempt(_BARRIER_MAKERS, scope))
        made += statement_list(scope, scope.plan.rng.randrange(2))
    made += observe_new(scope, outer)
    if scope.exits and scope.plan.chance(exit_chance):
        made.append(_exit(scope))
    return block(made)


def _exit(scope: Scope) -> Node:
    roles = sorted(scope.exits, key=lambda role: role.value)
    rare_return = 1 if scope.in_helper else 0.3
    role = scope.plan.rng.choices(roles, [rare_return if role is Role.RETURN else 1 for role in roles])[0]
    if role is not Role.RETURN:
        return Node(STATEMENT, f"{role.name.lower()};", role=role)
    if scope.in_helper:
        return Node(STATEMENT, "return $0;", (value(scope, UNSIGNED, scope.spread(), 1),), role=role)
    return block([statements.store_result(scope), Node(STATEMENT, "return;", role=role)])


def _open(scope: Scope) -> tuple[Scope, Spread] | None:
    """The scope inside a compound statement, and the spread of what controls it."""
    if scope.depth >= _MAX_DEPTH or scope.plan.fuel <= 0:
        return None
    inner = scope.nested(scope.convergent and scope.plan.chance(0.7))
    return inner, Spread.UNIFORM if inner.convergent else scope.spread()


def _call(scope: Scope) -> Node | None:
    opened = _open(scope) if "helpers" in scope.plan.features else None
    if opened is None:
        return None
    outer = replace(opened[0], exits=frozenset({Role.RETURN}), in_helper=True)
    inner = outer.copy()
    made = statement_list(inner, scope.plan.rng.randint(2, 3))
    made += observe_new(inner, outer)
    result = value(inner, UNSIGNED, inner.spread(), 1)
    return Node(
        UNSIGNED, scope.plan.fresh("f"), (node(FRAGMENT, "$0\nreturn $1;", block(made), result),), role=Role.CALL
    )


def _condition(scope: Scope, spread: Spread) -> Node:
    """It may have side effects, which `&&` and `||` put in order."""
    plan = scope.plan
    test = value(scope, BOOL, spread)
    if scope.convergent or plan.chance(0.8):
        return test
    call = _call(scope) if plan.chance(0.5) else None
    effect = node(BOOL, "($0 % 3 != 0)", call) if call else node(BOOL, "((h = h * 5u + 1u) % 3 != 0)")
    return node(BOOL, plan.rng.choice(("($0 && $1)", "($0 || $1)")), test, effect)


def helper_call(scope: Scope) -> Node | None:
    call = _call(scope)
    return statements.declare(scope, call, Spread.VARYING) if call else None


def branch(scope: Scope) -> Node | None:
    opened = _open(scope)
    if opened is None:
        return None
    inner, spread = opened
    parts = [_condition(inner, spread), _body(inner, 0.25)]
    if scope.plan.chance(0.55):
        return statement("if ($0) {\n$1\n}", *parts)
    return statement("if ($0) {\n$1\n} else {\n$2\n}", *parts, _body(inner, 0.15))


def conditional_exit(scope: Scope) -> Node | None:
    if not scope.exits or (scope.depth == 0 and scope.plan.chance(0.7)):
        return None
    spread = Spread.UNIFORM if scope.convergent else scope.spread()
    test = _condition(scope, spread)
    if scope.depth == 0:  # Most threads should see the rest of the kernel.
        test = node(BOOL, "($0 && $1 % 3 == 1)", test, value(scope, UNSIGNED, spread, 0))
    return statement("if ($0) {\n$1\n}", test, block([_exit(scope)]))


def loop(scope: Scope) -> Node | None:
    plan = scope.plan
    room = min(_MAX_TRIPS, _MAX_TOTAL_TRIPS // plan.threads) // scope.trips
    opened = _open(scope) if room >= 2 else None
    if opened is None:
        return None
    inner, spread = opened
    limit = min(room, plan.rng.choice((2, 3, 4, 5, 7, 12)))
    text, start = plan.rng.choice(_LOOPS), literal(INT, 0)
    bound = node(FRAGMENT, f"(int)($0 % {limit + 1}u)", value(inner, UNSIGNED, spread, 1))
    if plan.chance(0.35):
        bound = node(FRAGMENT, plan.rng.choice((str(limit), f"lesser(small0, {limit})")))
    counter_spread = Spread.UNIFORM if inner.convergent else Spread.STEADY
    if not inner.convergent and plan.chance(0.2):  # The threads share out a range.
        stride = plan.tile_threads if plan.tile else plan.threads
        text, start = f"for (; @ < $0; @ += {stride}) {{\n$1\n}}", node(INT, "lid" if plan.tile else "id")
        bound, counter_spread = node(FRAGMENT, str(plan.rng.randint(1, stride * limit))), Spread.LINEAR
    counter = statements.declare(scope, start, counter_spread, assignable=False, name=plan.fresh("i"))
    inner.variables.append(scope.variables[-1])
    inner.trips *= limit
    inner.exits |= {Role.BREAK, Role.CONTINUE}
    text = text.replace("@", counter.declares)
    reference = text.replace("{\n", "{\ntick();\n", 1)
    return block([counter, Node(STATEMENT, text, (bound, _body(inner, 0.05)), reference, role=Role.LOOP)])


def switch(scope: Scope) -> Node | None:
    opened = _open(scope)
    if opened is None:
        return None
    plan, (inner, spread) = scope.plan, opened
    inner.exits |= {Role.BREAK}
    selector = indices.linear(inner) if spread is Spread.LINEAR else value(inner, INT, spread, 1)
    scale = plan.rng.choice((1, 1, 1, 1000))
    parts = [cast(INT, node(UNSIGNED, "($0 % 5u)", cast(UNSIGNED, selector)))]
    labels = [f"case {(n - 1) * scale}:" for n in plan.rng.sample(range(5), 4)] + ["default:"]
    plan.rng.shuffle(labels)
    text = f"switch (($0 - 1) * {scale}) {{\n"
    for _ in range(plan.rng.randint(2, 3)):
        text += f"{labels.pop()} " if plan.chance(0.3) and len(labels) > 3 else ""
        text += f"{labels.pop()} {{\n${len(parts)}\n}}\n"
        ending = [Node(STATEMENT, "break;", role=Role.BREAK)] if plan.chance(0.6) else []
        parts.append(block([_body(inner, 0.15), *ending]))
    return Node(STATEMENT, text + "}", tuple(parts), role=Role.SWITCH)


def single_thread(scope: Scope) -> Node | None:
    memories = scope.with_access(Access.SOLO)
    if not memories:
        return None
    inner = scope.nested(convergent=False)
    inner.grant(memories[0], Access.EXCLUSIVE)
    return statement("if (id == solo0) {\n$0\n}", block([statements.store_to(inner, memories[0]), _body(inner)]))


_BARRIER_MAKERS = (
    *((2, barriers.plain_barrier), (5, barriers.exchange), (1.5, barriers.broadcast)),
    *((1.5, barriers.tile_atomics), (0.6, barriers.reduction)),
)
_NESTING_MAKERS = (
    *((6, branch), (7, loop), (1.3, switch), (6, conditional_exit), (2, helper_call), (1, single_thread)),
    (1, statements.observation),
)
_MAKERS = (
    *((3, statements.observation), (3, statements.scalar), (5, statements.assignment), (4, statements.store)),
    *((0.7, statements.aggregate), (1, statements.private_memory), (0.4, statements.chosen_view)),
    *((2, statements.atomic), (0.6, statements.uncontended_atomic), (0.2, statements.fence)),
    *((2, pointers.declaration), (4, pointers.move), (4, pointers.access)),
    *_BARRIER_MAKERS,
    *_NESTING_MAKERS,
)
