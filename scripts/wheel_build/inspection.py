"""Checks a wheel without running it."""

import json
import re
import zipfile
from collections.abc import Iterator
from pathlib import Path

from build_tools import BuildError

from wheel_build.targets import Target
from wheel_build.toolchain import TOOLBOX

# LIEF reads every system's libraries. It is among the tools, so it runs in their Python.
_DESCRIBE = """
import json, sys, lief
file = lief.parse(sys.argv[1])
print(json.dumps({
    "format": file.format.name,
    "processor": file.abstract.header.architecture.name,
    "libraries": file.abstract.libraries,
    "exports": [function.name for function in file.exported_functions],
    "is_signed": getattr(file, "has_code_signature", False),
}))
"""


def inspect_wheel(wheel: Path, target: Target) -> None:
    """Raises BuildError unless the wheel looks fit for all that its tags name."""
    TOOLBOX.run("abi3audit", "--strict", wheel)
    with zipfile.ZipFile(wheel) as archive:
        extension = archive.extract(f"pegwise/_native{target.system.suffix}", wheel.parent)
    faults = list(_faults_of(Path(extension), target))
    if target.tag.startswith("manylinux"):
        audit = json.loads(TOOLBOX.run("auditwheel", "show", "--json", wheel))
        if audit["overall_tag"] != target.tag:
            faults.append(f"is fit for {audit['overall_tag']}")
    if faults:
        raise BuildError(f"The extension in {wheel.name} {', and '.join(faults)}.")


def _faults_of(extension: Path, target: Target) -> Iterator[str]:
    """A clause for each thing that is wrong with the compiled extension."""
    found = json.loads(TOOLBOX.run("python", "-c", _DESCRIBE, extension))
    if (found["format"], found["processor"]) != (target.system.format, target.processor.name):
        yield f"is {found['format']} for {found['processor']}"
    if not any(name.endswith("PyInit__native") for name in found["exports"]):
        yield "has no entry point"
    for library in found["libraries"]:
        if not re.fullmatch(target.system.own_libraries, library):
            yield f"needs {library}"
    for name in target.processor.kernels:
        if f"{name}\0".encode() not in extension.read_bytes():
            yield f"has no {name} kernels"
    if target.tag.endswith("_arm64") and not found["is_signed"]:
        yield "is not signed, so macOS would refuse it"
