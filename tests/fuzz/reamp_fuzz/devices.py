"""The devices and CPU levels to compare: the test suite's configurations, and any other device present."""

import subprocess
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from .printer import SUPPORT

TABLE = SUPPORT.parent.parent / "support" / "configurations.txt"
_SKIPPED = 77


class SetupError(Exception):
    """The fuzzer cannot do its work, which says nothing about any kernel."""


@dataclass(frozen=True)
class Device:
    name: str
    environment: Mapping[str, str]


def _by_path(path: str) -> Device:
    return Device(path, {"CPPAMP_DEFAULT_ACCELERATOR": path})


def _table() -> dict[str, Device]:
    devices = {}
    for line in TABLE.read_text().splitlines():
        if line and not line.startswith("#"):
            name, path, _, *settings = line.split()
            environment = dict(setting.split("=", 1) for setting in settings if setting != "-")
            devices[name] = Device(name, {**_by_path(path).environment, **environment})
    return devices


def named(names: Sequence[str]) -> list[Device]:
    """Each name is a configuration or a device path. One that is absent fails when a kernel runs."""
    table = _table()
    return [table.get(name, _by_path(name)) for name in names]


def present(build: Path) -> list[Device]:
    """Prints what is absent, and why."""
    on_device = build / "tests" / "on_device"
    if not on_device.exists():
        raise SetupError(f"{on_device} is missing; configure with -DREAMP_BUILD_TESTS=ON, or pass --devices")
    table, found = _table(), []
    for device in table.values():
        if device.name.startswith("d3d11"):  # Only a Windows program has it.
            continue
        probe = subprocess.run([on_device, device.name, "true"], capture_output=True, text=True, check=False)
        if probe.returncode == 0:
            found.append(device)
        elif probe.returncode == _SKIPPED:
            print(f"{device.name}: {probe.stdout.strip()}")
        else:
            raise SetupError(probe.stderr.strip())
    known = {"cpu", *(device.environment["CPPAMP_DEFAULT_ACCELERATOR"] for device in table.values())}
    paths = subprocess.check_output([build / "bin" / "reamp", "devices", "--paths"], text=True).split()
    return found + [_by_path(path) for path in paths if path not in known]
