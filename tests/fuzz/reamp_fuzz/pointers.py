"""Pointers to words, aimed at run time at private, tile or buffer memory."""

from . import indices, places
from .expressions import is_set, place, pointee, value
from .scope import Access, Memory, PointerVariable, Scope
from .statements import observe, private_memory
from .tree import BOOL, FRAGMENT, INT, ITEM, POINTER, UNSIGNED, WORDS, Node, block, node, statement


def _type(pointer: PointerVariable) -> str:
    return "unsigned*" if pointer.writable else "const unsigned*"


def _address(scope: Scope, pointer: PointerVariable, memory: Memory) -> Node:
    target = place(scope, memory, scope.spread(), 0, in_range=True)
    if memory.element == ITEM:
        target = places.member(target, scope.plan.rng.choice(WORDS))
    return node(POINTER, f"({_type(pointer)})&$0", target, reference="$0.as<unsigned>()")


def _aim(scope: Scope, pointer: PointerVariable, targets: list[Memory]) -> Node:
    choices = [_address(scope, pointer, memory) for memory in targets]
    if pointer.nullable:
        choices.append(node(FRAGMENT, f"({_type(pointer)})nullptr", reference="Pointer<unsigned>{}"))
    aimed = choices[0]
    for choice in choices[1:]:
        aimed = node(POINTER, "($0 ? $1 : $2)", value(scope, BOOL, scope.spread(), 1), aimed, choice)
    return aimed


def _can_target(scope: Scope, memory: Memory, writable: bool, wanders: bool) -> bool:
    access = scope.memories[memory]
    if memory.element not in (*WORDS, ITEM) or (writable and (access is Access.READ or not memory.writable)):
        return False
    if wanders:
        spoils_floats = writable and memory.element == ITEM
        return access is not Access.OWN and not memory.window and not spoils_floats
    return access is not Access.OWN or memory.own_in_range


def declaration(scope: Scope) -> Node | None:
    plan = scope.plan
    if "pointers" not in plan.features:
        return None
    made = [private_memory(scope)] if plan.chance(0.5) else []
    writable, wanders = plan.chance(0.55), "out-of-range" in plan.features and plan.chance(0.4)
    memories = scope.with_access(Access.READ, Access.EXCLUSIVE, Access.OWN)
    memories = [memory for memory in memories if _can_target(scope, memory, writable, wanders)]
    if not memories:
        return made[0] if made else None
    plan.rng.shuffle(memories)
    one_of_each_space = list({memory.space: memory for memory in memories}.values())
    targets = (one_of_each_space + memories)[: plan.rng.choice((1, 2, 2, 3, 3))]
    name = plan.fresh("p")
    pointer = PointerVariable(name, tuple(targets), writable, wanders, nullable=not wanders and plan.chance(0.2))
    aimed = _aim(scope, pointer, targets)
    scope.pointers.append(pointer)
    plan.passes_as(name, f"{_type(pointer)}& {name}", f"Pointer<unsigned>& {name}")
    made.append(statement(f"{_type(pointer)} {name} = $0;", aimed, reference=f"auto {name} = $0;", declares=name))
    return block([*made, _use(scope, pointer)])


def move(scope: Scope) -> Node | None:
    if not scope.pointers:
        return None
    pointer = scope.plan.rng.choice(scope.pointers)
    name = pointer.name
    if pointer.wanders and scope.plan.chance(0.6):
        step = indices.small_uniform(scope) if scope.plan.chance(0.5) else value(scope, INT, scope.spread(), 1)
        return statement(f"{name} += $0 % 3;", step, reference=f"{name} = {name}.at($0 % 3);")
    return statement(f"{name} = $0;", _aim(scope, pointer, [scope.plan.rng.choice(pointer.targets)]))


def access(scope: Scope) -> Node | None:
    return _use(scope, scope.plan.rng.choice(scope.pointers)) if scope.pointers else None


def _use(scope: Scope, pointer: PointerVariable) -> Node:
    if not pointer.wanders and scope.plan.chance(0.2):
        other = _address(scope, pointer, scope.plan.rng.choice(pointer.targets))
        return observe(node(BOOL, f"({pointer.name} == $0)", other))
    target = pointee(scope, pointer, 1)
    if pointer.writable and scope.plan.chance(0.7):
        made = places.store(target, value(scope, UNSIGNED, scope.spread()), scope.plan.rng.choice(("", "+")))
    else:
        made = observe(places.load(UNSIGNED, target))
    return statement("if ($0) {\n$1\n}", is_set(pointer), made) if pointer.nullable else made
