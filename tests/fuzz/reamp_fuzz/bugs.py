"""Plants the mistakes that people make in kernels. Whether one does any harm is for the reference to say."""

import itertools
import random
from collections.abc import Callable, Sequence
from dataclasses import replace

from .generator import generate
from .tree import FRAGMENT, Kernel, Node, block, node, statement


def _with(kernel: Kernel, old: Node, new: Node) -> Kernel:
    def edit(part: Node) -> Node:
        return new if part is old else replace(part, children=tuple(map(edit, part.children)))

    return replace(kernel, body=edit(kernel.body))


def _at_a_barrier(kernel: Kernel, change: Callable[[Node], Node]) -> Kernel | None:
    barriers = [part for part in kernel.body.walk() if "barrier.wait" in part.amp]
    if not barriers:
        return None
    chosen = random.Random(kernel.seed).choice(barriers)
    return _with(kernel, chosen, change(chosen))


def _drop_a_barrier(kernel: Kernel) -> Kernel | None:
    return _at_a_barrier(kernel, lambda _: block([]))


def _skip_a_barrier(kernel: Kernel) -> Kernel | None:
    return _at_a_barrier(kernel, lambda barrier: statement("if (lid % 5 != 1) {\n$0\n}", barrier))


def _share_a_coordinate(kernel: Kernel) -> Kernel | None:
    """Two threads take themselves for the same."""
    own = next(part for part in kernel.body.children if part.declares == f"g{len(kernel.domain) - 1}").children[0]
    return _with(kernel, own, node(FRAGMENT, f"lesser($0, {max(kernel.domain[-1] - 2, 0)})", own))


def _leave_tile_memory_unset(kernel: Kernel) -> Kernel | None:
    parts = kernel.body.children
    stores = [after for before, after in itertools.pairwise(parts) if before.amp.startswith("tile_static ")]
    return _with(kernel, stores[-1], block([])) if stores else None


_BUGS = (_drop_a_barrier, _skip_a_barrier, _leave_tile_memory_unset)


def generate_buggy(seed: int, without: Sequence[str]) -> Kernel:
    """Of every four kernels, one may leave its memory, one has a planted bug, and two stay as they are."""
    if seed % 4 == 0:
        return generate(seed, without)
    kernel = generate(seed, [*without, "out-of-range"])
    if seed % 4 != 1:
        return kernel
    planted = random.Random(seed).choice(_BUGS)(kernel)
    return planted or _share_a_coordinate(kernel) or kernel
