#!/usr/bin/env python3
"""Compares random kernels on every device with plain C++. See docs/fuzzing.md."""

import argparse
import os
import shlex
import sys
import tempfile
from pathlib import Path

sys.dont_write_bytecode = True

from reamp_fuzz import bundle, campaign, devices, printer, reports
from reamp_fuzz.bugs import generate_buggy
from reamp_fuzz.compare import Comparer
from reamp_fuzz.generator import generate
from reamp_fuzz.scope import FEATURES
from reamp_fuzz.toolchain import Reamp, Reference
from reamp_fuzz.tree import Dialect


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be at least 1")
    return int(text)


def parse_arguments() -> argparse.Namespace:
    choosing = argparse.ArgumentParser(add_help=False)
    choosing.add_argument("--seed", type=int, default=0, help="the first kernel's seed (0)")
    choosing.add_argument("--without", action="append", default=[], choices=FEATURES, help="a feature to leave out")

    building = argparse.ArgumentParser(add_help=False, parents=[choosing])
    building.add_argument("--count", type=positive, default=100, help="how many kernels (100)")
    building.add_argument("--batch", type=positive, default=50, help="kernels in one source file (50)")
    building.add_argument("--jobs", type=positive, default=len(os.sched_getaffinity(0)), help="batches at a time")
    building.add_argument("--build", type=Path, default=printer.SUPPORT.parents[2] / "build", help="the build folder")
    building.add_argument("--compiler", type=Path, help="another compiler than the build folder's reamp++")
    building.add_argument("--reamp-targets", help="passed on to reamp++")
    building.add_argument(
        "--flags", type=shlex.split, default=[], help="more flags for reamp++, as in --flags='-O2 -g'"
    )

    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    run = commands.add_parser("run", parents=[building], help="compare kernels, and shrink those that fail")
    run.add_argument("--devices", help="configurations or device paths, with commas between (all present)")
    run.add_argument("--prefix", type=shlex.split, default=[], help="a command that runs the programs")
    run.add_argument("--out", type=Path, help="where reproducers go (fuzz-findings in the build folder)")
    run.add_argument("--stop-after", type=positive, default=20, help="end the search at this many failures (20)")
    run.add_argument("--shrink-seconds", type=float, default=300, help="for each kind of failure; 0 for none (300)")
    pack = commands.add_parser("bundle", parents=[building], help="build kernels into a folder for another machine")
    pack.add_argument("folder", type=Path)
    pack.set_defaults(prefix=[])
    bugs = commands.add_parser("bugs", parents=[building], help="plant bugs, and count those that `checked` finds")
    bugs.set_defaults(prefix=[])
    show = commands.add_parser("show", parents=[choosing], help="print one kernel as a program")
    show.add_argument("--reference", action="store_true", help="in plain C++")
    show.add_argument("--buggy", action="store_true", help="as the command `bugs` has it")
    return parser.parse_args()


def build_and_compare(options: argparse.Namespace, scratch: Path) -> int:
    build = options.build.resolve()
    targets = "checked" if options.command == "bugs" else options.reamp_targets
    flags = options.flags + ([f"--reamp-targets={targets}"] if targets else [])
    reamp = Reamp(options.compiler or build / "bin" / "reamp++", flags, options.prefix)
    seeds = campaign.Seeds(options.seed, options.count, options.batch, options.without)
    if options.command == "bundle":
        bundle.write_bundle(
            Comparer(reamp, Reference(scratch), [], scratch), seeds, build, options.folder, options.jobs
        )
        return 0
    if options.command == "bugs":
        return (
            0 if reports.compare_reports(Comparer(reamp, Reference(scratch), [], scratch), seeds, options.jobs) else 1
        )
    chosen = devices.named(options.devices.split(",")) if options.devices else devices.present(build)
    comparer = Comparer(reamp, Reference(scratch), chosen, scratch)
    comparer.require_working()
    findings, compared = campaign.search(comparer, seeds, options.jobs, options.stop_after)
    if findings:
        campaign.report(comparer, findings, options.out or build / "fuzz-findings", options.shrink_seconds)
        return 1
    print(f"{compared} kernels agree with the reference on {', '.join(device.name for device in chosen)}")
    return 0


def main() -> int:
    options = parse_arguments()
    if options.command == "show":
        dialect = Dialect.REFERENCE if options.reference else Dialect.AMP
        kernel = (generate_buggy if options.buggy else generate)(options.seed, options.without)
        print(printer.program([kernel], dialect), end="")
        return 0
    try:
        with tempfile.TemporaryDirectory(prefix="reamp-fuzz-") as scratch:
            return build_and_compare(options, Path(scratch))
    except (devices.SetupError, OSError) as error:
        print(f"fuzz.py: {error}", file=sys.stderr)
        return 2


if __name__ == "__main__":
    sys.exit(main())
