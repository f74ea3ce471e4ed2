"""The systems that get a wheel."""

from typing import NamedTuple


class Target(NamedTuple):
    """A system and a processor, under the name that each tool has for them."""

    tag: str  # of the wheel
    zig: str
    conda: str
    suffix: str = ".abi3.so"  # of the extension
    link_flags: str = ""


_FROM_THE_INTERPRETER = "-Wl,-undefined,dynamic_lookup"  # macOS finds Python's functions on loading

TARGETS = {
    "linux-x86": Target("manylinux_2_17_x86_64", "x86_64-linux-gnu.2.17", "linux-64"),
    "linux-arm": Target("manylinux_2_17_aarch64", "aarch64-linux-gnu.2.17", "linux-aarch64"),
    "windows": Target("win_amd64", "x86_64-windows-gnu", "win-64", ".pyd", "-lpython3"),
    "macos-x86": Target(
        "macosx_11_0_x86_64", "x86_64-macos.11.0", "osx-64", link_flags=_FROM_THE_INTERPRETER
    ),
    "macos-arm": Target(
        "macosx_11_0_arm64", "aarch64-macos.11.0", "osx-arm64", link_flags=_FROM_THE_INTERPRETER
    ),
}
