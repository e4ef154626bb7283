"""Barriers, and the exchanges that they make safe.

A memory that a tile shares has one kind of access at a time, and only a barrier changes it.
"""

from . import places, statements
from .expressions import read, value
from .scope import Access, Memory, Scope, Space, Spread
from .tree import INT, INTEGERS, WORDS, Node, block, node, statement

_WAITS = {
    "wait": "kAllFences",
    "wait_with_all_memory_fence": "kAllFences",
    "wait_with_tile_static_memory_fence": "kTileFence",
    "wait_with_global_memory_fence": "kGlobalFence",
}


def wait(scope: Scope, memory: Memory | None) -> Node:
    too_weak = None if memory is None else "kGlobalFence" if memory.space is Space.TILE else "kTileFence"
    name = scope.plan.rng.choice([name for name, fence in _WAITS.items() if fence != too_weak])
    return statement(f"idx.barrier.{name}();", reference=f"barrier({scope.plan.fresh('')}, {_WAITS[name]});")


def _enter(scope: Scope, memory: Memory, access: Access | None) -> list[Node]:
    if access is not None and scope.memories.get(memory) is access:
        return []
    scope.grant(memory, access)
    return [wait(scope, memory)]


def _publish(scope: Scope, memory: Memory, writes: list[Node]) -> Node:
    """Follows the writes with a barrier and a read."""
    made = writes + _enter(scope, memory, Access.READ)
    spread = Spread.UNIFORM if scope.plan.chance(0.3) else Spread.VARYING
    return block([*made, statements.declare(scope, read(scope, memory, spread), spread)])


def _choose(scope: Scope, memories: list[Memory]) -> Memory | None:
    return scope.plan.rng.choice(memories) if scope.convergent and memories else None


def plain_barrier(scope: Scope) -> Node | None:
    return wait(scope, None) if scope.convergent else None


def exchange(scope: Scope) -> Node | None:
    memory = _choose(scope, [memory for memory in scope.phased if memory.own])
    if memory is None:
        return None
    writes = [*_enter(scope, memory, Access.OWN), statements.store_to(scope, memory)]
    return block(writes) if scope.plan.chance(0.2) else _publish(scope, memory, writes)


def broadcast(scope: Scope) -> Node | None:
    memory = _choose(scope, scope.phased)
    if memory is None:
        return None
    writes = _enter(scope, memory, None)
    leader = scope.copy()
    leader.grant(memory, Access.EXCLUSIVE)
    chosen = node(INT, f"(int)((unsigned)$0 % {scope.plan.tile_threads}u)", value(scope, INT, Spread.UNIFORM, 1))
    writes.append(statement("if (lid == $0) {\n$1\n}", chosen, block([statements.store_to(leader, memory)])))
    return _publish(scope, memory, writes)


def tile_atomics(scope: Scope) -> Node | None:
    memory = _choose(scope, [memory for memory in scope.phased if memory.element in WORDS])
    if memory is None or "atomics" not in scope.plan.features:
        return None
    writes = [*_enter(scope, memory, Access.ATOMIC), statements.atomic_on(scope, memory)]
    return block(writes) if scope.plan.chance(0.3) else _publish(scope, memory, writes)


def reduction(scope: Scope) -> Node | None:
    plan = scope.plan
    memory = _choose(scope, [m for m in scope.phased if m.own and len(m.shape) == 1 and m.element in INTEGERS])
    if memory is None or scope.trips > 4:
        return None
    scope.grant(memory, None)
    step = plan.fresh("i")
    low, high = (places.element(plan, memory, [node(INT, text)]) for text in ("lid", f"lid + {step}"))
    fold = places.store(low, places.load(memory.element, high), plan.rng.choice("+-^"))
    text = (
        f"for (int {step} = {plan.tile_threads // 2}; {step} > 0; {step} /= 2) {{\n$0\nif (lid < {step}) {{\n$1\n}}\n}}"
    )
    return _publish(scope, memory, [statement(text, wait(scope, memory), fold, declares=step)])
