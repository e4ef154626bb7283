"""Builds kernels into a folder that runs with nothing but bash, for a machine without compilers."""

import shutil
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from .campaign import Seeds
from .compare import Comparer
from .devices import TABLE, SetupError
from .printer import SUPPORT
from .toolchain import BuildError


def _add_program(comparer: Comparer, seeds: Seeds, batch: range, folder: Path) -> None:
    kernels = seeds.kernels(batch)
    with tempfile.TemporaryDirectory(dir=comparer.scratch) as scratch:
        expected = comparer.reference.run(kernels, Path(scratch))
        try:
            program = comparer.reamp.build(kernels, Path(scratch))
        except BuildError as error:
            raise SetupError(f"seeds {batch[0]} to {batch[-1]} do not build; `run` finds out why: {error}") from None
        shutil.move(program, folder / f"seeds{batch[0]}")
    for seed, outcome in zip(batch, expected, strict=True):
        if outcome.failure:
            raise SetupError(f"the reference rejects seed {seed}: {outcome.failure}")
    lines = [f"{seed} {outcome.line}\n" for seed, outcome in zip(batch, expected, strict=True)]
    (folder / f"seeds{batch[0]}.expected").write_text("".join(lines))


def write_bundle(comparer: Comparer, seeds: Seeds, build: Path, folder: Path, jobs: int) -> None:
    if folder.exists() and any(folder.iterdir()):
        raise SetupError(f"{folder} is not empty")
    for part in ("bin", "lib", "tests", "programs"):
        (folder / part).mkdir(parents=True)
    for binary in (build / "bin" / "reamp", *(build / "lib").glob("libreamp.so*")):
        copy = folder / binary.relative_to(build)
        shutil.copy(binary, copy, follow_symlinks=False)
        if not copy.is_symlink():
            subprocess.run(["strip", copy], check=True)
    for file in (TABLE, TABLE.with_name("on_device")):
        shutil.copy(file, folder / "tests")
    shutil.copy(SUPPORT / "run_bundle", folder / "run")
    with ThreadPoolExecutor(jobs) as pool:
        list(pool.map(lambda batch: _add_program(comparer, seeds, batch, folder / "programs"), seeds.batches()))
    size = sum(file.lstat().st_size for file in folder.rglob("*"))
    print(f"{folder}/run compares {seeds.count} kernels; the folder takes {size / 1e6:.1f} MB")
