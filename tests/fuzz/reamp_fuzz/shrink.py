"""Makes a failing kernel small.

Every edit only removes something, so what was uniform stays uniform. Edits that bring in a race or an
endless loop are refused by the reference. Starting the compiler costs more than a kernel does, so edits are
tried many at a time, and those that keep the failure are then combined.
"""

import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from .tree import BLOCK, BOOL, INTEGERS, POINTER, REALS, STATEMENT, Kernel, Node, block, literal

StillFails = Callable[[Sequence[Kernel]], list[bool]]

_NOTHING = block([])


@dataclass(frozen=True)
class _Edit:
    key: tuple[object, ...]
    gain: int
    replacements: Mapping[int, Node]  # By serial.
    domain: tuple[int, ...] = ()


def _rewrite(node: Node, replacements: Mapping[int, Node]) -> Node:
    if node.serial in replacements:
        return _rewrite(replacements[node.serial], replacements)
    children: list[Node] = []
    for child in (_rewrite(child, replacements) for child in node.children):
        children += child.children if node.kind == BLOCK and child.kind == BLOCK else [child]
    return node if tuple(children) == node.children else replace(node, children=tuple(children))


def _apply(kernel: Kernel, edits: Sequence[_Edit]) -> Kernel | None:
    """None if a name would lose its declaration."""
    replacements: dict[int, Node] = {}
    domain = kernel.domain
    for edit in edits:
        replacements = {**edit.replacements, **replacements}
        domain = tuple(map(min, domain, edit.domain or domain))
    body = _rewrite(kernel.body, replacements)
    return replace(kernel, body=body, domain=domain) if body.free_names <= kernel.body.free_names else None


def _nearest(node: Node, kind: str) -> Iterator[Node]:
    for child in node.children:
        yield from [child] if child.kind == kind else _nearest(child, kind)


def _deletions(node: Node) -> Iterator[_Edit]:
    """Runs of statements, of every power of two. The last statement may store the result, so it goes alone."""
    length = 1
    while length <= len(node.children):
        for end in range(len(node.children) - (length > 1), length - 1, -length):
            gone = node.children[end - length : end]
            replacements = dict.fromkeys((each.serial for each in gone), _NOTHING)
            yield _Edit(tuple(replacements), 2 * sum(each.size for each in gone), replacements)
        length *= 2


def _simplifications(node: Node) -> Iterator[_Edit]:
    """Puts a part in the place of the whole, or a constant in the place of a value."""
    is_value = node.kind in (BOOL, *INTEGERS, *REALS)
    if node.kind == STATEMENT or is_value or node.kind == POINTER:
        for part in _nearest(node, BLOCK if node.kind == STATEMENT else node.kind):
            if part.loose_exits <= node.loose_exits:
                yield _Edit((node.serial, "to", part.serial), node.size - part.size + 1, {node.serial: part})
    if is_value and (node.children or node.free_names):
        for number in (1, 0):
            yield _Edit((node.serial, "is", number), node.size, {node.serial: literal(node.kind, number)})


def _smaller_domains(kernel: Kernel) -> Iterator[_Edit]:
    for d, size in enumerate(kernel.domain):
        step = kernel.tile[d] if kernel.tile else 1
        for smaller in {step, size // step // 2 * step} - {0, size}:
            yield _Edit(("domain", d, smaller), 8, {}, (*kernel.domain[:d], smaller, *kernel.domain[d + 1 :]))


def _candidates(kernel: Kernel, tried: set[tuple[object, ...]], count: int) -> list[tuple[_Edit, Kernel]]:
    edits = list(_smaller_domains(kernel))
    for node in kernel.body.walk():
        edits += _deletions(node) if node.kind == BLOCK else _simplifications(node)
    found = []
    for edit in sorted((edit for edit in edits if edit.key not in tried), key=lambda edit: -edit.gain):
        edited = _apply(kernel, [edit])
        if edited is not None:
            found.append((edit, edited))
            if len(found) == count:
                break
    return found


def _combine(kernel: Kernel, good: Sequence[tuple[_Edit, Kernel]], still_fails: StillFails) -> Kernel:
    """The longest run of good edits that is good as a whole. All of them usually are, so that is tried first."""
    runs = [_apply(kernel, [edit for edit, _ in good[:end]]) for end in range(len(good), 1, -1)]
    valid = [run for run in runs if run is not None]
    for group in (valid[:1], valid[1:]):
        for run, fails in zip(group, still_fails(group) if group else [], strict=True):
            if fails:
                return run
    return good[0][1]


def shrink(kernel: Kernel, still_fails: StillFails, batch: int, seconds: float) -> Kernel:
    """Ends when no edit is left to try, or after `seconds`."""
    deadline = time.monotonic() + seconds
    kernel = replace(kernel, body=_rewrite(kernel.body, {}))
    tried: set[tuple[object, ...]] = set()
    stale = False  # Whether the kernel has changed since some edit in `tried` failed.
    while time.monotonic() < deadline:
        candidates = _candidates(kernel, tried, batch)
        if not candidates:
            if not stale:
                break
            tried, stale = set(), False
            continue
        verdicts = still_fails([edited for _, edited in candidates])
        good = [candidate for candidate, fails in zip(candidates, verdicts, strict=True) if fails]
        tried |= {edit.key for (edit, _), fails in zip(candidates, verdicts, strict=True) if not fails}
        if good:
            kernel, stale = _combine(kernel, good, still_fails), True
    return kernel
