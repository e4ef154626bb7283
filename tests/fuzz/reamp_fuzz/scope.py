"""What the generator knows at one point of a kernel. These rules make a kernel valid by construction."""

from __future__ import annotations

import math
import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, IntEnum, auto
from typing import TypeVar

from .tree import DOUBLE, FLOAT, FRAGMENT, ITEM, LONG, ULONG, Node, Role, node

T = TypeVar("T")

FEATURES = (
    *("tiles", "atomics", "pointers", "helpers", "structs", "long", "float", "double", "out-of-range"),
    *("regular", "irregular"),
)
_FEATURE_OF_KIND = {LONG: "long", ULONG: "long", FLOAT: "float", DOUBLE: "double", ITEM: "structs"}


class Spread(IntEnum):
    """How a value differs between threads. Only UNIFORM is a promise; the others steer the choices."""

    UNIFORM = auto()  # The same in a whole tile, so it may decide whether a barrier is reached.
    STEADY = auto()  # Made of uniform values, but perhaps under divergent control.
    LINEAR = auto()
    VARYING = auto()


class Space(Enum):
    VIEW = auto()
    ARRAY = auto()
    TILE = auto()
    PRIVATE = auto()


class Access(Enum):
    READ = auto()  # Nobody writes.
    EXCLUSIVE = auto()  # No other thread touches it.
    OWN = auto()  # Each thread keeps to its own cells.
    ATOMIC = auto()  # Atomics of one commutative family, and nothing else.
    SOLO = auto()  # It becomes EXCLUSIVE under a test for one thread.


@dataclass(frozen=True)
class Variable:
    text: str
    kind: str
    spread: Spread
    assignable: bool = False


@dataclass(frozen=True)
class Memory:
    name: str
    space: Space
    element: str
    shape: tuple[int, ...]
    own: tuple[str, ...] = ()  # The indices of the thread's cell `$0`, for `$0` below `cells`.
    cells: int = 1
    own_in_range: bool = True
    window: str = ""  # Where this tile's part begins, in a buffer that tiles share. No index may leave it.
    writable: bool = True
    chosen: bool = False  # One of two views, picked by each thread. Both are at least as large as `shape`.
    family: str = "add"


@dataclass(frozen=True)
class PointerVariable:
    """It keeps to the same targets for life, and so never outlives one or the right to use it."""

    name: str
    targets: tuple[Memory, ...]
    writable: bool
    wanders: bool  # It may move, and take any subscript.
    nullable: bool


@dataclass
class Plan:
    """What all scopes of a kernel share."""

    rng: random.Random
    features: frozenset[str]
    domain: tuple[int, ...]
    tile: tuple[int, ...]
    fuel: int  # Statements left to write.
    host: list[Node] = field(default_factory=list)
    arrays: set[str] = field(default_factory=set)
    parameters: dict[str, Node] = field(default_factory=dict)
    result: Memory | None = None
    taste: dict[str, float] = field(default_factory=dict)
    names: int = 0

    @property
    def threads(self) -> int:
        return math.prod(self.domain)

    @property
    def tile_threads(self) -> int:
        return math.prod(self.tile)

    def fresh(self, prefix: str) -> str:
        self.names += 1
        return f"{prefix}{self.names}"

    def chance(self, probability: float) -> bool:
        return self.rng.random() < probability

    def kind(self, *kinds: str) -> str:
        return self.rng.choice([k for k in kinds if k not in _FEATURE_OF_KIND or _FEATURE_OF_KIND[k] in self.features])

    def passes_as(self, name: str, amp: str, reference: str | None = None) -> None:
        self.parameters[name] = node(FRAGMENT, amp, reference=reference)

    def attempt(self, makers: Sequence[tuple[float, Callable[..., T | None]]], *arguments: object) -> T:
        """Calls makers in a weighted random order until one applies.

        Each kernel scales the weights in its own way, so that rare constructs sometimes meet.
        """
        for _, maker in makers:
            if maker.__name__ not in self.taste:
                self.taste[maker.__name__] = self.rng.choice((0.1, 1, 1, 1, 3))
        left = list(makers)
        while True:
            chosen = self.rng.choices(left, [weight * self.taste[maker.__name__] for weight, maker in left])[0]
            made = chosen[1](*arguments)
            if made is not None:
                return made
            left.remove(chosen)


@dataclass
class Scope:
    plan: Plan
    variables: list[Variable] = field(default_factory=list)
    pointers: list[PointerVariable] = field(default_factory=list)
    memories: dict[Memory, Access] = field(default_factory=dict)
    # Memories whose access a barrier here may change, since no enclosing block relies on it.
    phased: list[Memory] = field(default_factory=list)
    # All threads of the tile are here, and leave together. Only then may a barrier be written.
    convergent: bool = False
    exits: frozenset[Role] = frozenset()
    in_helper: bool = False
    trips: int = 1
    depth: int = 0

    def nested(self, convergent: bool) -> Scope:
        """The scope of a compound statement. For a convergent one, this scope may give up some memories."""
        if convergent:
            for memory in self.phased:
                if self.plan.chance(0.7):
                    self.grant(memory, None)
        inner = self.copy()
        inner.phased = [memory for memory in self.phased if convergent and memory not in self.memories]
        inner.convergent = convergent
        inner.depth += 1
        if self.convergent and not convergent:
            inner.exits = frozenset()
        return inner

    def copy(self) -> Scope:
        return replace(self, variables=[*self.variables], pointers=[*self.pointers], memories={**self.memories})

    def grant(self, memory: Memory, access: Access | None) -> None:
        self.pointers = [pointer for pointer in self.pointers if memory not in pointer.targets]
        self.memories.pop(memory, None)
        if access is not None:
            self.memories[memory] = access

    def with_access(self, *accesses: Access) -> list[Memory]:
        return [memory for memory, access in self.memories.items() if access in accesses]

    def spread(self) -> Spread:
        return self.plan.rng.choice((Spread.STEADY, Spread.LINEAR, Spread.VARYING, Spread.VARYING))
