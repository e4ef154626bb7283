"""Writes kernels as whole programs."""

import re
import textwrap
from collections.abc import Sequence
from pathlib import Path

from .tree import BLOCK, Dialect, Kernel, Node, Role, commas, coordinates

SUPPORT = Path(__file__).resolve().parent.parent / "support"
_PRELUDES = {Dialect.AMP: "amp_prelude.h", Dialect.REFERENCE: "reference.h"}


class _Printer:
    def __init__(self, kernel: Kernel, dialect: Dialect) -> None:
        self.kernel = kernel
        self.dialect = dialect
        self.helpers: list[str] = []

    def text(self, node: Node) -> str:
        parts = [self.text(child) for child in node.children]
        if node.kind == BLOCK:
            return "\n".join(parts)
        if node.role is not Role.CALL:
            return re.sub(r"\$(\d+)", lambda mark: parts[int(mark[1])], node.template(self.dialect))
        names = sorted(node.children[0].free_names & self.kernel.parameters.keys())
        parameters = commas(self.kernel.parameters[name].template(self.dialect) for name in names)
        restriction = " restrict(amp)" if self.dialect is Dialect.AMP else ""
        self.helpers.append(f"unsigned {node.amp}({parameters}){restriction} {{\n{parts[0]}\n}}")
        return f"{node.amp}({commas(names)})"


def _used_declarations(kernel: Kernel) -> list[Node]:
    needed, kept = set(kernel.body.free_names), []
    for declaration in reversed(kernel.host):
        if declaration.declares in needed:
            needed |= declaration.free_names
            kept.append(declaration)
    return kept[::-1]


def _amp_launch(kernel: Kernel, body: str) -> list[str]:
    captures = commas(["=", *(f"&{name}" for name in sorted(kernel.arrays & kernel.body.free_names))])
    domain, thread = coordinates("extent", kernel.domain), f"index<{len(kernel.domain)}>"
    if kernel.tile:
        domain, thread = f"{domain}.tile<{commas(kernel.tile)}>()", f"tiled_index<{commas(kernel.tile)}>"
    lines = [f"parallel_for_each({domain}, [{captures}]({thread} idx) restrict(amp) {{", body, "});"]
    # Views write back as they go out of scope.
    arrays = [d.declares for d in _used_declarations(kernel) if d.declares in kernel.arrays and not d.free_names]
    return lines + [f"copy({name}, {name}Data);" for name in arrays]


def _reference_launch(kernel: Kernel, body: str) -> list[str]:
    shape = f"{{{len(kernel.domain)}, {{{commas(kernel.domain)}}}, {{{commas(kernel.tile)}}}}}"
    return [f"launch({shape}, [&](const Thread& idx) {{", body, "});"]


def _indent(text: str) -> str:
    lines, depth = [], 0
    for line in filter(None, text.split("\n")):
        depth -= line.startswith("}")
        lines.append("  " * depth + line)
        depth += line.endswith("{")
    return "\n".join(lines)


def kernel_text(kernel: Kernel, dialect: Dialect) -> str:
    """The helper functions, and `void run(Buffers&)`."""
    printer = _Printer(kernel, dialect)
    launch = _amp_launch if dialect is Dialect.AMP else _reference_launch
    lines = [*map(printer.text, _used_declarations(kernel)), *launch(kernel, printer.text(kernel.body))]
    return _indent("\n".join([*printer.helpers, "void run(Buffers& buffers) {", *lines, "}"]))


def _prelude(dialect: Dialect) -> str:
    headers = [(SUPPORT / name).read_text() for name in (_PRELUDES[dialect], "harness.h")]
    return "\n".join(headers).replace("#pragma once\n", "")


def program(kernels: Sequence[Kernel], dialect: Dialect) -> str:
    parts = [_prelude(dialect)]
    parts += [f"namespace k{n} {{ // seed {k.seed}\n{kernel_text(k, dialect)}\n}}" for n, k in enumerate(kernels)]
    parts.append(f"const Case kCases[] = {{{''.join(f'k{n}::run, ' for n in range(len(kernels)))}nullptr}};")
    parts.append(f"int main(int argc, char** argv) {{ return runCases(kCases, {len(kernels)}, argc, argv); }}\n")
    return "\n\n".join(parts)


def reproducer(kernel: Kernel, heading: str, expected: Sequence[str]) -> str:
    """A program that needs no other file, and compares its buffers with the `expected` hexadecimal words."""
    comment = "\n".join("// " + line.rstrip("\\ ") for line in heading.splitlines())
    words = textwrap.fill(commas(f"0x{word}" for word in expected), 120)
    ending = f"const unsigned kExpected[] = {{\n{words}}};\n\nint main() {{ return compareCase(run, kExpected); }}\n"
    return "\n\n".join((comment, _prelude(Dialect.AMP), kernel_text(kernel, Dialect.AMP), ending))
