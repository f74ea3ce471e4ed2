"""The systems that get a wheel."""

from typing import NamedTuple


class System(NamedTuple):
    """How an extension is linked for an operating system."""

    format: str  # as LIEF names it
    suffix: str
    link_flags: str  # {python} is the folder of the system's Python
    own_libraries: str  # a pattern for those that every installation has


class Processor(NamedTuple):
    """A family of processors, and the kernels that a wheel for it must hold."""

    name: str  # as LIEF gives it
    kernels: tuple[str, ...]


class Target(NamedTuple):
    """A system on a processor, with the name that each tool has for the pair."""

    system: System
    processor: Processor
    tag: str  # of the wheel
    zig: str
    conda: str


_LINUX = System("ELF", ".abi3.so", "", r"(lib(c|m|dl|pthread)|ld-linux.*)\.so\.\d")
_WINDOWS = System(
    "PE", ".pyd", "'-L{python}/libs' -lpython3", r"(python3|KERNEL32|api-ms-win-crt-.*)\.dll"
)
_MACOS = System(
    "MACHO",
    ".abi3.so",
    # Python's functions are found on loading. The name would otherwise be the builder's path.
    "-Wl,-undefined,dynamic_lookup -Wl,-install_name,_native.abi3.so",
    r"/usr/lib/libSystem\.B\.dylib|_native\.abi3\.so",
)
_X86, _ARM = Processor("X86_64", ("avx2", "ssse3")), Processor("ARM64", ("neon",))

TARGETS = {
    "linux-x86": Target(_LINUX, _X86, "manylinux_2_17_x86_64", "x86_64-linux-gnu.2.17", "linux-64"),
    "linux-arm": Target(
        _LINUX, _ARM, "manylinux_2_17_aarch64", "aarch64-linux-gnu.2.17", "linux-aarch64"
    ),
    "windows": Target(_WINDOWS, _X86, "win_amd64", "x86_64-windows-gnu", "win-64"),
    "macos-x86": Target(_MACOS, _X86, "macosx_11_0_x86_64", "x86_64-macos.11.0", "osx-64"),
    "macos-arm": Target(_MACOS, _ARM, "macosx_11_0_arm64", "aarch64-macos.11.0", "osx-arm64"),
}
