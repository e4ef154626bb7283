"""The data sources of a kernel, the views of them that it captures, and its tile memory."""

import math
from dataclasses import dataclass, replace

from . import places
from .expressions import stored_value
from .scope import Access, Memory, Plan, Scope, Space
from .statements import ATOMIC_FAMILIES
from .tree import DOUBLE, FLOAT, INT, ITEM, LONG, UNSIGNED, WORDS, Node, commas, coordinates, literal, statement

_ELEMENTS = (INT, INT, INT, UNSIGNED, UNSIGNED, UNSIGNED, LONG, FLOAT, DOUBLE, ITEM)


@dataclass(frozen=True)
class _Source:
    name: str
    element: str
    shape: tuple[int, ...]
    is_array: bool


def _source(plan: Plan, element: str, shape: tuple[int, ...]) -> _Source:
    name, count, rank = plan.fresh("s"), math.prod(shape), len(shape)
    data = f'{element}* {name}Data = buffers.add<{element}>("{name}", {count}, {plan.rng.getrandbits(16)});\n'
    reference = f"{data}Root {name}(Space::Buffer, {name}Data, {count} * sizeof({element}));"
    is_array = plan.chance(0.2)
    if is_array:
        plan.arrays.add(name)
        amp = f"array<{element}, {rank}> {name}({coordinates('extent', shape)}, {name}Data);"
    else:
        amp = f"array_view<{element}> {name}({count}, {name}Data);"
    plan.host.append(statement(data + amp, reference=reference, declares=name))
    return _Source(name, element, shape, is_array)


def _view(
    plan: Plan,
    source: _Source,
    *,
    writable: bool = True,
    element: str = "",
    whole: tuple[int, ...] = (),
    section: tuple[tuple[int, ...], tuple[int, ...]] | None = None,
) -> Memory:
    """The source with another element type, in the shape `whole`, cut down to `section` (origin and extent)."""
    name, element, whole = plan.fresh("v"), element or source.element, whole or source.shape
    origin, shape = section or ((0,) * len(whole), whole)
    pitches = places.pitches(whole)
    first = sum(start * pitch for start, pitch in zip(origin, pitches, strict=True))
    extent = commas((*shape, 1, 1, 1)[:4])
    reference = f"View<{element}> {name}{{&{source.name}, {first}, {{{commas(pitches)}}}, {{{extent}}}}};"
    const = "" if writable else "const "
    if source.is_array and (element, whole, section) == (source.element, source.shape, None):
        plan.arrays.add(name)
        space, declared, text = Space.ARRAY, f"{const}array<{element}, {len(shape)}>&", source.name
        passed = declared
    else:
        space, declared = Space.VIEW, f"array_view<{const}{element}, {len(shape)}>"
        passed = plan.rng.choice((declared, f"const {declared}&"))
        text = source.name + (f".reinterpret_as<{element}>()" if element != source.element else "")
        text += f".view_as({coordinates('extent', whole)})" if len(whole) > 1 or source.is_array else ""
        text += f".section({coordinates('index', origin)}, {coordinates('extent', shape)})" if section else ""
    amp = f"{declared} {name} = {text};"
    if section and not writable and not source.is_array:  # A read may leave the section.
        amp += f"\n{source.name}.synchronize_to(accelerator().default_view);"
    plan.host.append(statement(amp, reference=reference, declares=name))
    plan.passes_as(name, f"{passed} {name}", f"View<{element}> {name}")
    return Memory(name, space, element, shape, writable=writable)


def _padded(plan: Plan, shape: tuple[int, ...]) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """A larger shape, and where `shape` begins in it."""
    origin = tuple(plan.rng.choice((0, 0, 1, 2)) for _ in shape)
    return tuple(size + start + plan.rng.randrange(2) for size, start in zip(shape, origin, strict=True)), origin


def add_input(scope: Scope) -> None:
    plan, rng = scope.plan, scope.plan.rng
    small = tuple(rng.randint(1, 9) for _ in range(rng.randint(1, 3)))
    shape = rng.choice((plan.domain, plan.domain, (plan.threads,), (rng.randint(1, 3 * plan.domain[-1] + 8),), small))
    whole, origin = _padded(plan, shape) if plan.chance(0.5) else (shape, ())
    source = _source(plan, plan.kind(*_ELEMENTS), whole)
    scope.grant(_view(plan, source, writable=False, section=(origin, shape) if origin else None), Access.READ)
    if plan.chance(0.3):
        scope.grant(_view(plan, source, writable=plan.chance(0.3), whole=(math.prod(whole),)), Access.READ)


def grid_input(plan: Plan, shape: tuple[int, ...]) -> Memory:
    whole, origin = _padded(plan, shape) if plan.chance(0.3) else (shape, ())
    source = _source(plan, plan.kind(*_ELEMENTS), whole)
    return _view(plan, source, writable=False, section=(origin, shape) if origin else None)


def grid_output(plan: Plan, element: str) -> list[Memory]:
    """One cell a thread, in the shape of the domain: a strided section, and a flat alias of the same cells."""
    whole, origin = _padded(plan, plan.domain) if plan.chance(0.5) else (plan.domain, (0,) * len(plan.domain))
    source = _source(plan, element, whole)
    section = _view(plan, source, section=(origin, plan.domain) if whole != plan.domain else None)
    alias = _view(plan, source, writable=plan.chance(0.7), whole=(math.prod(whole),))
    flat = places.flatten([f"(g{d} + {start})" for d, start in enumerate(origin)], whole)
    return [replace(section, own=tuple(f"g{d}" for d in range(len(whole)))), replace(alias, own=(flat,))]


def _flat_output(plan: Plan, element: str) -> list[Memory]:
    """Cells at indices that are linear in `id`. Each mapping is one-to-one even modulo 2^32."""
    rng, threads, cells = plan.rng, plan.threads, plan.rng.randint(1, 3)
    interleaved = f"id * {cells} + $0"
    own = rng.choice((f"id + $0 * {threads}", interleaved, f"{threads * cells - 1} - id - $0 * {threads}"))
    count, in_range = threads * cells, "out-of-range" not in plan.features or plan.chance(0.55)
    if not in_range:
        count = max(1, count - rng.randint(0, 20))
        own = rng.choice((f"{own} - {rng.randint(1, 19)}", f"{own} + small0", f"({own}) * 0x40000001", own))
    if plan.chance(0.2):
        own += " + edge0 + minusedge0"
    source = _source(plan, element, (count,))
    other = rng.choice(WORDS) if element in WORDS else element
    views = [_view(plan, source), _view(plan, source, writable=plan.chance(0.7), element=other)]
    views = [replace(view, own=(own,), cells=cells, own_in_range=in_range) for view in views]
    if in_range and (own, cells) == (interleaved, 2) and element in WORDS and "long" in plan.features:
        views.append(replace(_view(plan, source, element=LONG, whole=(threads,)), own=("id",)))
    return views


def add_output(scope: Scope) -> None:
    plan = scope.plan
    views = plan.rng.choice((grid_output, _flat_output, _flat_output))(plan, plan.kind(*_ELEMENTS))
    for view in views if plan.chance(0.6) else views[:1]:
        scope.grant(view, Access.OWN)


def add_counters(scope: Scope) -> None:
    plan = scope.plan
    shape = plan.rng.choice(((1,), (7,), (32,), (5, 9), (plan.domain[-1] + 2,)))
    source, family = _source(plan, plan.rng.choice(WORDS), shape), plan.rng.choice(ATOMIC_FAMILIES)
    scope.grant(replace(_view(plan, source), family=family), Access.ATOMIC)
    if plan.chance(0.3):
        scope.grant(replace(_view(plan, source, whole=(math.prod(shape),)), family=family), Access.ATOMIC)


def add_solo(scope: Scope) -> None:
    plan = scope.plan
    scope.grant(_view(plan, _source(plan, plan.kind(*_ELEMENTS), (plan.rng.randint(1, 12),))), Access.SOLO)


def add_tile_buffer(scope: Scope) -> None:
    """A buffer with a part for each tile, which its threads use like tile memory."""
    plan = scope.plan
    view = _view(plan, _source(plan, plan.kind(*_ELEMENTS), (plan.threads,)))
    memory = replace(view, shape=(plan.tile_threads,), own=("lid",), window=f"tid * {plan.tile_threads}")
    scope.phased.append(memory)
    scope.grant(memory, Access.OWN)


def declare_tile_memory(plan: Plan, memory: Memory) -> Node:
    name, element, sizes = memory.name, memory.element, places.dimensions(memory.shape)
    storage = f"static {element} {name}Data{sizes};\n"
    storage += f"static Storage<{element}> {name}(Space::Tile, &{name}Data, sizeof {name}Data);"
    plan.passes_as(name, f"{element} (&{name}){sizes}", f"Pointer<{element}> {name}")
    return statement(f"tile_static {element} {name}{sizes};", reference=storage, declares=name)


def add_tile_memory(scope: Scope) -> list[Node]:
    """Returns the declaration, and the stores that set every element."""
    plan, threads = scope.plan, scope.plan.tile_threads
    name, element = plan.fresh("t"), plan.kind(*_ELEMENTS)
    local = tuple(f"l{d}" for d in range(len(plan.tile)))
    layouts: list[tuple[tuple[int, ...], tuple[str, ...], int]] = [
        ((threads,), ("lid",), 1),
        ((threads,), (f"{threads - 1} - lid",), 1),
        (plan.tile, local, 1),
        (plan.tile[::-1], local[::-1], 1),
        (plan.rng.choice(((), (3,))), (), 1),
    ]
    if threads <= 256:
        layouts.append(((2 * threads,), (plan.rng.choice((f"lid + $0 * {threads}", "2 * lid + $0")),), 2))
    shape, own, cells = plan.rng.choice(layouts)
    memory = Memory(name, Space.TILE, element, shape, own, cells, family=plan.rng.choice(ATOMIC_FAMILIES))
    if own:
        targets = [places.own_element(plan, memory, literal(INT, cell)) for cell in range(cells)]
    else:
        targets = [places.element(plan, memory, [literal(INT, i)][: len(shape)]) for i in range(math.prod(shape))]
    stores = [places.store(target, stored_value(scope, element, 1)) for target in targets]
    scope.phased.append(memory)
    scope.grant(memory, Access.OWN if own else None)
    setting = stores if own else [statement("if (lid == 0) {\n$0\n}", each) for each in stores]
    return [declare_tile_memory(plan, memory), *setting]
