"""Makes a whole kernel from a seed."""

import math
import random
from collections.abc import Iterable
from dataclasses import replace

from . import buffers, control, places, regular, statements
from .expressions import constant
from .scope import FEATURES, Plan, Scope, Spread, Variable
from .tree import BOOL, FLOAT, FRAGMENT, INT, LONG, UNSIGNED, Kernel, Node, Role, block, commas, literal, node

_ROW_LENGTHS = (1, 2, 3, 5, 7, 8, 9, 15, 16, 17, 23, 31, 32, 33, 37, 47, 63, 65, 67, 100, 129, 257)
_TILES = (
    *((1,), (3,), (4,), (7,), (8,), (16,), (20,), (32,), (33,), (64,), (100,), (256,), (1024,)),
    *((2, 2), (4, 4), (3, 5), (8, 8), (16, 16), (1, 16), (16, 1), (2, 32), (5, 12), (4, 8), (3, 17), (32, 32)),
    *((2, 3, 4), (4, 4, 4), (3, 1, 8), (2, 2, 16), (8, 2, 1), (3, 3, 3)),
)
_MAX_THREADS = 2048


def _shape(rng: random.Random, tiled: bool) -> tuple[tuple[int, ...], tuple[int, ...]]:
    while True:
        if tiled:
            tile: tuple[int, ...] = rng.choice(_TILES)
            domain = tuple(size * rng.randint(1, 4) for size in tile)
        else:
            tile = ()
            outer = [rng.choice((1, 2, 3, 5, 7, 11)) for _ in range(rng.choice((0, 0, 0, 1, 1, 1, 2, 2, 3)))]
            domain = (*outer, rng.choice(_ROW_LENGTHS))
        if math.prod(domain) <= _MAX_THREADS:
            return domain, tile


def _capture_scalars(scope: Scope) -> None:
    """Values that the compiler cannot know. `edge0` lies just below a point where ints wrap."""
    plan, rng = scope.plan, scope.plan.rng
    edge = rng.choice((1 << 31, 1 << 31, 1 << 32)) - rng.randint(1, min(plan.domain[-1], 30))
    values = {"small0": rng.randint(1, 9), "small1": rng.randint(-4, 20), "edge0": edge, "minusedge0": -edge}
    values["solo0"] = rng.randrange(plan.threads)
    captures = {name: literal(INT, number) for name, number in values.items()}
    captures |= {plan.fresh("c"): constant(scope, plan.kind(UNSIGNED, BOOL, LONG, FLOAT)) for _ in range(2)}
    plan.host += [statements.declare(scope, made, Spread.UNIFORM, False, name) for name, made in captures.items()]


def _declare_coordinate(scope: Scope, name: str, fragment: Node, spread: Spread) -> Node:
    """Its value stays a fragment, so that the shrinker cannot move a thread to cells that are not its own."""
    return replace(statements.declare(scope, node(INT, "0"), spread, False, name), children=(fragment,))


def _locate_thread(scope: Scope) -> list[Node]:
    """Declares the global index (g0.. and `id`), the local one (l0.. and `lid`) and the tile's (b0.. and `tid`)."""
    plan = scope.plan
    levels = [("g", "id", "global", plan.domain, Spread.LINEAR)]
    if plan.tile:
        tiles = tuple(size // part for size, part in zip(plan.domain, plan.tile, strict=True))
        levels += [("l", "lid", "local", plan.tile, Spread.LINEAR), ("b", "tid", "tile", tiles, Spread.UNIFORM)]
        plan.passes_as("idx", f"const tiled_index<{commas(plan.tile)}>& idx", "const Thread& idx")
    made = []
    for prefix, flat, member, shape, spread in levels:
        names = [f"{prefix}{d}" for d in range(len(shape))]
        for d, name in enumerate(names):
            reference = f"idx.{member}[{d}]"
            part = node(FRAGMENT, reference if plan.tile else f"idx[{d}]", reference=reference)
            made.append(_declare_coordinate(scope, name, part, spread))
        made.append(_declare_coordinate(scope, flat, node(FRAGMENT, places.flatten(names, shape)), spread))
    return made


def _add_buffers(scope: Scope) -> None:
    plan = scope.plan
    plan.result = buffers.grid_output(plan, UNSIGNED)[0]
    for _ in range(plan.rng.randint(1, 3)):
        buffers.add_input(scope)
    for _ in range(plan.rng.randint(1, 2)):
        buffers.add_output(scope)
    if "atomics" in plan.features and plan.chance(0.5):
        buffers.add_counters(scope)
    if plan.chance(0.3):
        buffers.add_solo(scope)
    if plan.tile and plan.chance(0.3):
        buffers.add_tile_buffer(scope)


def _irregular_statements(scope: Scope) -> list[Node]:
    plan = scope.plan
    made = [statements.scalar(scope) for _ in range(plan.rng.randint(1, 3))]
    if plan.tile:
        made += control.statement_list(scope, plan.fuel)
        # No barrier follows, so from here on threads may return on their own.
        scope.convergent, plan.fuel = False, plan.rng.randint(0, 4)
    return made + control.statement_list(scope, plan.fuel)


def generate(seed: int, without: Iterable[str] = ()) -> Kernel:
    rng = random.Random(seed)
    features = frozenset(FEATURES) - frozenset(without)
    features -= {feature for feature in ("long", "float", "double", "out-of-range") if rng.random() < 0.25}
    is_regular = "regular" in features and (seed % 3 == 2 or "irregular" not in features)
    domain, tile = (regular.shape if is_regular else _shape)(rng, "tiles" in features and rng.random() < 0.45)
    plan = Plan(rng, features, domain, tile, fuel=rng.randint(6, 22))
    scope = Scope(plan, convergent=bool(tile), exits=frozenset({Role.RETURN}))
    _capture_scalars(scope)
    _add_buffers(scope)
    body = _locate_thread(scope)
    body.append(statements.declare(scope, literal(UNSIGNED, 1), Spread.VARYING, name="h"))
    scope.variables[-1] = Variable("h", UNSIGNED, Spread.VARYING)  # An assignment would erase its history.
    for _ in range(rng.randint(1, 2) if tile else 0):
        body += buffers.add_tile_memory(scope)
    start = scope.copy()
    body += regular.statement_list(scope) if is_regular else _irregular_statements(scope)
    body += [*control.observe_new(scope, start), statements.store_result(scope)]
    return Kernel(seed, domain, tile, block(body), tuple(plan.host), frozenset(plan.arrays), plan.parameters)
