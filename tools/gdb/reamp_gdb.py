"""Shows C++ AMP's types in gdb, and knows which thread of a kernel is running. See docs/debugging.md."""

import re
from collections.abc import Callable, Iterator, Sequence

import gdb
import gdb.printing
import gdb.xmethod

_COORDINATES = re.compile(r"Concurrency::(index|extent|tiled_extent)<[^:]*>$")
_CONTAINER = re.compile(r"Concurrency::(array_view|array)<.*, \d+>$")
_TILED_INDEX = re.compile(r"Concurrency::tiled_index<[^:]*>$")
_ENTRY = re.compile(r"amp_.*_line\d+")


def _plain(value: gdb.Value) -> gdb.Value:
    is_reference = value.type.strip_typedefs().code in (
        gdb.TYPE_CODE_REF,
        gdb.TYPE_CODE_RVALUE_REF,
    )
    return value.referenced_value() if is_reference else value


def _name_of(kind: gdb.Type) -> str:
    return kind.strip_typedefs().unqualified().tag or ""


def _numbers(array: gdb.Value) -> list[int]:
    return [int(array[i]) for i in range(array.type.sizeof // 4)]


def _tuple(numbers: Sequence[int]) -> str:
    return f"({', '.join(map(str, numbers))})"


def _entry_frame(frame: gdb.Frame | None) -> gdb.Frame | None:
    """The frame in which the kernel around `frame` begins."""
    while frame is not None and not _ENTRY.match(frame.name() or ""):
        frame = frame.older()
    return frame


class _Elements:
    """The elements of a view or an array, whose layout is that of reamp/abi.h."""

    def __init__(self, container: gdb.Value) -> None:
        head, shape = (
            container["window_"]["head"],
            _numbers(container["window_"]["shape"]),
        )
        rank = (len(shape) + 1) // 2
        self.extent, self._pitches, self._first = (
            shape[:rank],
            [*shape[rank:], 1],
            int(head["first"]),
        )
        self.type = container.type.strip_typedefs().template_argument(0)
        self.remark = ""
        self.origin = int(head["origin"]["offset"])
        if _entry_frame(gdb.selected_frame()) is None:
            self._find_on_host(head)
        elif self.origin >> 48:
            self.origin, self.remark = 0, "without data"

    def _find_on_host(self, head: gdb.Value) -> None:
        words = head["source"].cast(gdb.lookup_type("unsigned int").pointer())
        memory = int(words[0]) | int(words[1]) << 32 if int(words) else 0
        self.origin = memory and memory + self.origin
        if not memory:
            self.remark = "not on the host"
        elif int(head["host_stamp"]) | 1 != int(words[2]):
            self.remark = "on the host; a device may have newer data"

    def at(self, index: Sequence[int]) -> gdb.Value:
        if len(index) != len(self.extent) or not all(
            0 <= i < n for i, n in zip(index, self.extent, strict=True)
        ):
            raise gdb.GdbError(
                f"index {_tuple(index)} lies outside the extent {_tuple(self.extent)}"
            )
        if not self.origin:
            raise gdb.GdbError(f"the elements are {self.remark}")
        position = self._first + sum(
            i * pitch for i, pitch in zip(index, self._pitches, strict=True)
        )
        return (
            gdb.Value(self.origin + position % 2**32 * self.type.sizeof)
            .cast(self.type.pointer())
            .dereference()
        )

    def rows(self, start: Sequence[int] = ()) -> Iterator[tuple[list[int], gdb.Value]]:
        if len(start) + 1 < len(self.extent):
            for i in range(self.extent[len(start)]):
                yield from self.rows([*start, i])
        else:
            first = self.at([*start, 0]).address
            assert first is not None
            row = self.type.array(self.extent[-1] - 1)
            yield [*start], first.cast(row.pointer()).dereference()


class _TextPrinter:
    def __init__(self, text: str) -> None:
        self._text = text

    def to_string(self) -> str:
        return self._text


class _ContainerPrinter:
    """Its children are the elements at rank 1, and else the rows."""

    def __init__(self, container: gdb.Value) -> None:
        self._name = _name_of(container.type).removeprefix("Concurrency::")
        self._elements = _Elements(container)

    def to_string(self) -> str:
        remark = self._elements.remark
        return f"{self._name} of extent {_tuple(self._elements.extent)}{f' ({remark})' if remark else ''}"

    def display_hint(self) -> str | None:
        return "array" if len(self._elements.extent) == 1 else None

    def children(self) -> Iterator[tuple[str, gdb.Value]]:
        elements = self._elements
        if not elements.origin or min(elements.extent) < 1:
            return
        if len(elements.extent) == 1:
            yield from ((f"[{i}]", elements.at([i])) for i in range(elements.extent[0]))
        else:
            yield from (
                ("".join(f"[{i}]" for i in start), row)
                for start, row in elements.rows()
            )


def _components(coordinates: gdb.Value) -> list[int]:
    return _numbers(coordinates["values_"])


class _Printers(gdb.printing.PrettyPrinter):
    def __call__(self, value: gdb.Value) -> _TextPrinter | _ContainerPrinter | None:
        if value.is_optimized_out:
            return None
        name = _name_of(value.type)
        if _COORDINATES.match(name):
            return _TextPrinter(_tuple(_components(value)))
        if _TILED_INDEX.match(name):
            parts = (
                f"{part} = {_tuple(_components(value[part]))}"
                for part in ("global", "local", "tile")
            )
            return _TextPrinter(f"{{{', '.join(parts)}}}")
        return _ContainerPrinter(value) if _CONTAINER.match(name) else None


def _index_from(arguments: Sequence[gdb.Value]) -> list[int]:
    """Takes numbers, an index or a tiled_index."""
    first = _plain(arguments[0]) if arguments else gdb.Value(0)
    if _TILED_INDEX.match(_name_of(first.type)):
        first = first["global"]
    return (
        _components(first)
        if _COORDINATES.match(_name_of(first.type))
        else [int(_plain(a)) for a in arguments]
    )


def _element(container: gdb.Value, index: Sequence[int]) -> gdb.Value:
    elements = _Elements(container)
    if len(index) + 1 == len(elements.extent):
        return next(elements.rows(index))[1]
    return elements.at(index)


def _component(coordinates: gdb.Value, index: Sequence[int]) -> gdb.Value:
    return coordinates["values_"][index[0]]


class _Subscript(gdb.xmethod.XMethodWorker):
    """A kernel's operators are inlined, so gdb cannot call them."""

    def __init__(
        self, kind: gdb.Type, read: Callable[[gdb.Value, Sequence[int]], gdb.Value]
    ) -> None:
        self._kind, self._read = kind, read

    def get_arg_types(self) -> gdb.Type:
        return self._kind

    def get_result_type(self, *arguments: gdb.Value) -> gdb.Type:
        """gdb asks for it behind `&&`, without values."""
        kind = arguments[0].type.target().strip_typedefs()
        if self._read is _component:
            return gdb.lookup_type("int")
        element = kind.template_argument(0)
        gives_row = self._kind.code == gdb.TYPE_CODE_INT and not _name_of(
            kind
        ).endswith(" 1>")
        return element.array(0) if gives_row else element

    def __call__(self, *arguments: gdb.Value) -> gdb.Value:
        return self._read(arguments[0].dereference(), _index_from(arguments[1:]))


def _tiled_index_types() -> list[gdb.Type]:
    """That of the selected function's parameter, if it has one."""
    block = gdb.selected_frame().block()
    while block.function is None and block.superblock is not None:
        block = block.superblock
    kinds = (
        _plain(symbol.value(gdb.selected_frame())).type
        for symbol in block
        if symbol.is_argument
    )
    return [kind for kind in kinds if _TILED_INDEX.match(_name_of(kind))][:1]


class _Subscripts(gdb.xmethod.XMethodMatcher):
    def match(
        self, class_type: gdb.Type, method_name: str
    ) -> list[gdb.xmethod.XMethodWorker]:
        name, number = (
            _name_of(class_type) if method_name == "operator[]" else "",
            gdb.lookup_type("int"),
        )
        if _COORDINATES.match(name):
            return [_Subscript(number, _component)]
        if not _CONTAINER.match(name):
            return []
        index = gdb.lookup_type(f"Concurrency::index<{name.rpartition(' ')[2]}")
        return [
            _Subscript(kind, _element)
            for kind in (number, index.const().reference(), *_tiled_index_types())
        ]


def _running_thread() -> gdb.Value:
    entry = _entry_frame(gdb.newest_frame())
    if entry is None:
        raise gdb.GdbError(
            "no kernel that was built with -g is running on the device 'checked'"
        )
    return entry.read_var("amp_thread")


class _Thread(gdb.Function):
    """$amp_thread() is the global index of the kernel's running thread."""

    def invoke(self, *_: gdb.Value) -> gdb.Value:
        return _running_thread()


class _IsThread(gdb.Function):
    """$is_thread(3, 17) says whether the kernel's running thread has that global index."""

    def invoke(self, *index: gdb.Value) -> bool:
        running, wanted = _numbers(_running_thread()), _index_from(index)
        if len(running) != len(wanted):
            raise gdb.GdbError(
                f"$is_thread needs {len(running)} numbers for this kernel, not {len(wanted)}"
            )
        return running == wanted


def _show_fault(event: gdb.StopEvent) -> None:
    """A fault stops the program deep in the runtime. The user's line is the innermost that is inlined in the entry."""
    is_fault = isinstance(event, gdb.SignalEvent) and event.stop_signal == "SIGTRAP"
    frame = (
        _entry_frame(gdb.newest_frame())
        if is_fault or type(event) is gdb.StopEvent
        else None
    )
    if frame is None or frame.pc() == gdb.newest_frame().pc():
        return
    while (inner := frame.newer()) is not None and inner.type() == gdb.INLINE_FRAME:
        frame = inner
    frame.select()
    gdb.execute("frame")


gdb.printing.register_pretty_printer(None, _Printers("reamp"), replace=True)
gdb.xmethod.register_xmethod_matcher(None, _Subscripts("reamp"), replace=True)
_Thread("amp_thread")
_IsThread("is_thread")
gdb.events.stop.connect(_show_fault)
