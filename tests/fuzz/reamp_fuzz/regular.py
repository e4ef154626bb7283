"""Kernels as people write them over grids: stencils, products and halos. These are what gets a fast variant.

Their sizes and their edge tests are often a little wrong, so that the interior ends in odd places.
"""

from __future__ import annotations

import math
import random
from dataclasses import dataclass, replace

from . import barriers, buffers, control, indices, places, statements
from .expressions import convert
from .scope import Memory, Scope, Space, Spread
from .tree import BOOL, INT, ITEM, STATEMENT, UNSIGNED, Node, Role, block, literal, node, statement

_TILES = ((32,), (48,), (64,), (128,), (256,), (8, 8), (16, 16), (8, 32), (4, 16), (32, 8), (6, 20), (2, 4, 16))
_SIZES = (((40, 1500),), ((2, 30), (17, 150)), ((17, 70), (3, 40)), ((1, 6), (3, 12), (17, 70)))
_MAX_THREADS = 4096
_MAX_TRIPS = 160
_LARGEST_RADIUS = 3

# `@` is the counter, `#` a thread's coordinate and `%` the domain's size there. Then come the most iterations, with
# 0 for that size, and whether the counter is a distance from the thread or a place of its own.
_LOOPS = (
    ("int @ = -r0; @ <= r0; ++@", 7, True),
    ("int @ = r0; @ >= -r0; --@", 7, True),
    ("int @ = -2; @ <= 2; ++@", 5, True),
    ("int @ = 0; @ != small0; ++@", 9, True),
    ("unsigned @ = 0; @ < (unsigned)small0; @ += 2", 5, True),
    ("int @ = small1; @ < 12; @ += small0", 16, False),
    ("int @ = 0; @ < %; ++@", 0, False),
    ("int @ = 0; @ < %; ++@", 0, False),
    ("int @ = 0; @ <= %; @ += 3", 0, False),
    ("int @ = % - 1; @ >= 0; --@", 0, False),
    ("int @ = 0; @ < #; ++@", 0, False),
    ("int @ = #; @ < %; ++@", 0, False),
    ("int @ = # - r0; @ <= # + r0; ++@", 7, False),
    ("int @ = greater(# - r0, 0); @ < lesser(# + r0 + 1, %); ++@", 7, False),
)
_INSIDE_TESTS = (
    *("($0 >= 0 && $0 < $1)", "($0 >= 0 && $0 < $1)", "((unsigned)$0 < (unsigned)$1)", "($0 < $1)", "($0 <= $1)"),
    *("($0 > 0 && $0 < $1 - 1)", "($0 >= r0 && $0 < $1 - r0)", "($0 != 0 && $0 != $1 - 1)", "($1 - $0 > r0)"),
    *("($0 >= small1)", "($0 * 2 < $1)", "($0 + edge0 > 0)", "((unsigned)$0 - 1u < 40u)"),
)


@dataclass(frozen=True)
class _Place:
    """A point of the kernel's text."""

    scope: Scope
    grids: tuple[Memory, ...]
    table: Memory
    distances: tuple[str, ...] = ()
    positions: tuple[str, ...] = ()

    @property
    def rng(self) -> random.Random:
        return self.scope.plan.rng

    def nested(self, trips: int = 1) -> _Place:
        inner = self.scope.nested(convergent=False)
        inner.trips *= trips
        return replace(self, scope=inner)

    def any_dimension(self) -> int:
        return self.rng.randrange(len(self.scope.plan.domain))


def shape(rng: random.Random, tiled: bool) -> tuple[tuple[int, ...], tuple[int, ...]]:
    while True:
        tile: tuple[int, ...] = rng.choice(_TILES) if tiled else ()
        sizes = [rng.randint(*bounds) for bounds in rng.choice(_SIZES)]
        if rng.random() < 0.6:  # The interior is cut to whole vectors, which would hide an edge that is a point off.
            sizes = [size - size % 16 + rng.choice((0, 0, 0, 1, 2)) if size > 16 else size for size in sizes]
        domain = tuple([size * rng.randint(1, 5) for size in tile] or sizes)
        if math.prod(domain) <= _MAX_THREADS:
            return domain, tile


def _coordinate(place: _Place, dimension: int) -> Node:
    rng = place.rng
    if place.positions and rng.random() < 0.4:
        return node(INT, rng.choice(place.positions))
    if rng.random() < 0.04:
        return indices.linear(place.scope)
    own = rng.choices(("#", "(% - 1 - #)", "(# * 2)", "(# / 2)"), (30, 2, 1, 1))[0]
    start = node(INT, own.replace("#", f"g{dimension}").replace("%", f"n{dimension}"))
    distance = rng.choice(("0", "0", str(rng.randint(1, 3)), "r0", *place.distances, *place.distances))
    return node(INT, f"($0 {rng.choice('+-')} $1)", start, node(INT, distance))


def _is_inside(place: _Place, value: Node, dimension: int) -> Node:
    size = place.rng.choice((f"n{dimension}", f"n{dimension}", str(place.scope.plan.domain[dimension])))
    return node(BOOL, place.rng.choice(_INSIDE_TESTS), value, node(INT, size))


def _read(place: _Place, memory: Memory, chosen: list[Node]) -> Node:
    """Leaves each index as it is, or brings it into range."""
    plan = place.scope.plan
    for d, raw in enumerate(chosen):
        if not indices.may_leave(place.scope, memory) or plan.chance(0.15):
            chosen[d] = indices.confine(place.scope, raw, memory, d)
        elif plan.chance(0.12):
            size = plan.rng.choice((f"n{min(d, len(plan.domain) - 1)}", str(memory.shape[d])))
            sum_ = plan.rng.choice(("$0", f"$0 + {size}"))
            chosen[d] = node(INT, f"(({sum_}) % {size})", raw)
        elif plan.chance(0.05):
            chosen[d] = node(INT, "($0 < 0 ? -$0 : $0)", raw)
    target, kind = places.element(plan, memory, chosen), memory.element
    if kind == ITEM:
        kind = plan.kind(*places.ITEM_MEMBERS)
        target = places.member(target, kind)
    return convert(UNSIGNED, places.load(kind, target))


def _read_at(place: _Place, point: list[Node]) -> Node:
    memory = place.rng.choice(place.grids)
    if len(memory.shape) == len(point):
        is_transposed = memory.shape[-1] == place.scope.plan.domain[0] and place.rng.random() < 0.7
        return _read(place, memory, point[::-1] if is_transposed else [*point])
    flat = point[0]
    for d, part in enumerate(point[1:], 1):
        flat = node(INT, f"($0 * n{d} + $1)", flat, part)
    return _read(place, memory, [flat])


def tap(place: _Place) -> Node:
    point = [_coordinate(place, d) for d in range(len(place.scope.plan.domain))]
    made = statements.observe(_read_at(place, point))
    for d, value in enumerate(point):
        if place.rng.random() < 0.35:
            made = statement("if ($0) {\n$1\n}", _is_inside(place, value, d), block([made]))
    return made


def edge_probe(place: _Place) -> Node:
    """A test whose edge lies at or beside the end of a row."""
    last = len(place.scope.plan.domain) - 1
    beside = node(INT, f"(g{last} + {place.rng.choice((-1, 1, 1, 1, 2))})")
    return statements.observe(node(UNSIGNED, "($0 ? 5u : 9u)", _is_inside(place, beside, last)))


def window(place: _Place) -> Node | None:
    """Its last read is the first to leave the data."""
    plan = place.scope.plan
    if place.scope.trips * 7 > _MAX_TRIPS:
        return None
    counter = plan.fresh("i")
    point = [node(INT, f"g{d}") for d in range(len(plan.domain))]
    along = place.any_dimension()
    point[along] = node(INT, f"(g{along} + {counter})")
    return _loop("int @ = -r0; @ <= r0; ++@", counter, block([statements.observe(_read_at(place, point))]))


def table_lookup(place: _Place) -> Node:
    key = place.rng.choice(("(int)(h & 7u)", "(int)(h % 13u)", "small0", *place.distances, *place.positions))
    return statements.observe(_read(place, place.table, [node(INT, key)]))


def _body(place: _Place) -> Node:
    return block(place.scope.plan.attempt(_MAKERS, place) for _ in range(place.rng.choice((1, 1, 2, 3))))


def _loop(header: str, counter: str, body: Node) -> Node:
    text = f"for ({header.replace('@', counter)}) {{\n$0\n}}"
    return Node(STATEMENT, text, (body,), text.replace("{\n", "{\ntick();\n"), counter, Role.LOOP)


def loop(place: _Place) -> Node | None:
    plan, dimension = place.scope.plan, place.any_dimension()
    header, trips, is_distance = place.rng.choice(_LOOPS)
    trips = trips or plan.domain[dimension]
    if place.scope.depth >= 2 or place.scope.trips * trips > _MAX_TRIPS:
        return None
    counter, inner = plan.fresh("i"), place.nested(trips)
    if is_distance:
        inner = replace(inner, distances=(*inner.distances, f"(int){counter}"))
    else:
        inner = replace(inner, positions=(*inner.positions, counter))
    body = [_body(inner)]
    if plan.chance(0.1):
        body.append(statement("if (h % 16u == 3u) {\n$0\n}", Node(STATEMENT, "break;", role=Role.BREAK)))
    return _loop(header.replace("#", f"g{dimension}").replace("%", f"n{dimension}"), counter, block(body))


def striding_loop(place: _Place) -> Node | None:
    """The threads share out an array, and those that start late take fewer steps."""
    plan, rng = place.scope.plan, place.rng
    if place.scope.depth > 0:
        return None
    start, stride = rng.choice([("id", plan.threads), *([("lid", plan.tile_threads)] if plan.tile else [])])
    length = rng.randint(stride // 2, 4 * stride)
    memory = buffers.grid_input(plan, (max(1, length + rng.choice((0, 0, 0, 1, -1, -5))),))
    end, pace, counter = plan.fresh("c"), plan.fresh("c"), plan.fresh("i")
    for name, number in (end, length), (pace, rng.choice((stride, stride, stride // 2 + 1))):
        plan.host.append(statement(f"int {name} = {number};", declares=name))
    header = f"int @ = {start}; @ {rng.choice(('<', '<', '<='))} {end}; @ += {rng.choice((stride, pace))}"
    inner = place.nested(8)
    body = [statements.observe(_read(inner, memory, [node(INT, counter)])), statements.atomic(inner.scope)]
    return _loop(header, counter, block(filter(None, body)))


def branch(place: _Place) -> Node | None:
    if place.scope.depth >= 3:
        return None
    dimension = place.any_dimension()
    on_data = node(BOOL, place.rng.choice(("(h % 3u == 1u)", "(small0 > 4)")))
    test = place.rng.choice((on_data, _is_inside(place, _coordinate(place, dimension), dimension)))
    return statement("if ($0) {\n$1\n} else {\n$2\n}", test, _body(place.nested()), _body(place.nested()))


def store(place: _Place) -> Node | None:
    return statements.store(place.scope)


def atomic(place: _Place) -> Node | None:
    return statements.atomic(place.scope)


def anything(place: _Place) -> Node | None:
    return block(control.statement_list(place.scope, 1)) if place.scope.depth == 0 else None


def _fill_halo(place: _Place, halo: Memory, radius: int) -> Node:
    plan = place.scope.plan
    counters = [plan.fresh("i") for _ in plan.tile]

    def fill(cell: list[str]) -> Node:
        point = [node(INT, f"(b{d} * {plan.tile[d]} + {each} - {radius})") for d, each in enumerate(cell)]
        return places.store(places.element(plan, halo, [node(INT, each) for each in cell]), _read_at(place, point))

    if len(plan.tile) == 1 and plan.chance(0.5):
        return block([fill(["l0"]), statement(f"if (l0 < {2 * radius}) {{\n$0\n}}", fill([f"l0 + {plan.tile[0]}"]))])
    if plan.chance(0.4):
        cell = [
            f"({counters[0]} / {pitch} % {size})"
            for pitch, size in zip(places.pitches(halo.shape), halo.shape, strict=True)
        ]
        return _loop(f"int @ = lid; @ < {math.prod(halo.shape)}; @ += {plan.tile_threads}", counters[0], fill(cell))
    made = fill(counters)
    for d, counter in reversed(list(enumerate(counters))):
        made = _loop(f"int @ = l{d}; @ < {halo.shape[d]}; @ += {plan.tile[d]}", counter, made)
    return made


def _exchange_through_halo(place: _Place) -> list[Node]:
    """Fills tile memory that is larger than the tile, and reads around the thread. It may do so in a loop."""
    plan, rng = place.scope.plan, place.rng
    radius, phase, step = rng.randint(0, _LARGEST_RADIUS), plan.fresh("i"), plan.fresh("i")
    halo = Memory(plan.fresh("t"), Space.TILE, UNSIGNED, tuple(size + 2 * radius for size in plan.tile))

    def read(choices: tuple[str, ...]) -> Node:
        cell = [node(INT, f"(l{d} + {rng.choice(choices)})") for d in range(len(plan.tile))]
        return statements.observe(places.load(UNSIGNED, places.element(plan, halo, cell)))

    along = rng.randrange(len(plan.tile))
    row = [node(INT, step if d == along else f"l{d}") for d in range(len(plan.tile))]
    across = statements.observe(places.load(UNSIGNED, places.element(plan, halo, row)))
    reads = [read(tuple(map(str, range(2 * radius + 1)))) for _ in range(rng.randint(1, 3))]
    reads.append(
        _loop(f"int @ = 0; @ <= {2 * radius}; ++@", step, read((step, "0")))
        if plan.chance(0.6) or halo.shape[along] > 40
        else _loop(f"int @ = 0; @ < {halo.shape[along]}; ++@", step, across)
    )
    made = [_fill_halo(place, halo, radius), barriers.wait(place.scope, halo), *reads]
    if plan.chance(0.4):
        made = [_loop("int @ = 0; @ <= r0; ++@", phase, block([*made, barriers.wait(place.scope, halo)]))]
    return [buffers.declare_tile_memory(plan, halo), *made]


def statement_list(scope: Scope) -> list[Node]:
    plan, rng = scope.plan, scope.plan.rng
    plan.fuel = 5
    captures = {f"n{d}": size for d, size in enumerate(plan.domain)} | {"r0": rng.randint(0, _LARGEST_RADIUS)}
    for name, number in captures.items():
        plan.host.append(statements.declare(scope, literal(INT, number), Spread.UNIFORM, False, name))
    near = tuple(max(1, size + rng.choice((0, 0, 0, 1, 6, -1))) for size in plan.domain)
    shapes = [plan.domain, rng.choice((near, near, plan.domain[::-1], (math.prod(near),)))]
    table = buffers.grid_input(plan, (rng.randint(5, 16),))
    place = _Place(scope, tuple(buffers.grid_input(plan, each) for each in shapes), table)
    made = []
    if not plan.tile and plan.chance(0.3):
        dimension = place.any_dimension()
        test = _is_inside(place, node(INT, f"g{dimension}"), dimension)
        made.append(statement("if (!$0) {\n$1\n}", test, Node(STATEMENT, "return;", role=Role.RETURN)))
    if plan.tile and plan.chance(0.7):
        made += _exchange_through_halo(place)
    made += [plan.attempt(_MAKERS, place) for _ in range(rng.choice((1, 1, 2, 3, 4)))]
    return made


_MAKERS = (
    *((8, tap), (3, edge_probe), (3, window), (1, table_lookup), (5, loop), (1.5, striding_loop), (1.5, branch)),
    *((2, store), (0.7, atomic), (1.5, anything)),
)
