"""What building the site and building the wheels share: pinned tools, fetched once and run."""

import os
import shutil
import subprocess
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]

# A compiler or flags meant for this machine would break the cross-compilation.
_NOT_INHERITED = {
    *("CC", "CXX", "CFLAGS", "CXXFLAGS", "CPPFLAGS", "LDFLAGS"),
    *("PYTHONPATH", "EM_CONFIG"),
}


class BuildError(Exception):
    """A failure of a build, with a message for whoever ran it."""


@dataclass(frozen=True)
class Toolbox:
    """A folder of tools, with the folder in which they run and a text that names their versions."""

    folder: Path
    work: Path
    pins: str

    def run(
        self, *command: str | Path, given: str = "", variables: Mapping[str, str] | None = None
    ) -> str:
        """Runs a command with the tools first on the path and `given` as input: its output."""
        path = os.pathsep.join([str(self.folder / "bin"), os.environ.get("PATH", "")])
        env = {name: value for name, value in os.environ.items() if name not in _NOT_INHERITED}
        env |= {"PATH": path, **(variables or {})}
        self.work.mkdir(parents=True, exist_ok=True)
        done = subprocess.run(
            command, env=env, cwd=self.work, input=given, capture_output=True, text=True
        )
        if done.returncode:
            said = "\n".join((done.stdout + done.stderr).splitlines()[-30:])
            raise BuildError(f"{Path(command[0]).name} failed:\n{said[-4000:]}")
        return done.stdout

    def fetch_from_conda(self, prefix: Path, *packages: str, platform: str | None = None) -> None:
        """Makes an environment of conda-forge's packages. Another platform's come on their own."""
        installer = next(filter(None, map(shutil.which, ("micromamba", "mamba", "conda"))), None)
        if not installer:
            raise BuildError(
                "This needs micromamba, mamba or conda, to fetch its tools. Install one: "
                "https://mamba.readthedocs.io/en/latest/installation/micromamba-installation.html"
            )
        options = ["--yes", "--override-channels", "--channel", "conda-forge"]
        if platform:
            options += ["--no-deps", "--platform", platform]
        self.run(installer, "create", *options, "--prefix", prefix, *packages)

    def has_stamp(self, folder: Path) -> bool:
        """Whether a folder was completed with the tools that are pinned now."""
        stamp = folder / "pins"
        return stamp.exists() and stamp.read_text() == self.pins

    def write_stamp(self, folder: Path) -> None:
        """Records that a folder was completed with the tools that are pinned now."""
        (folder / "pins").write_text(self.pins)


def tools_folder(name: str) -> Path:
    """Where the tools for "site" or "wheel" are kept: in PEGWISE_CACHE, if clones share one."""
    cache = os.environ.get("PEGWISE_CACHE")
    return Path(cache, f"{name}-tools").resolve() if cache else ROOT / "build" / name / "tools"


def notices_of(licences: Mapping[str, Path]) -> str:
    """The licences as one text, each under the name of its work.

    That of a source file is its first comment.
    """
    rule, sections = "=" * 80, []
    for work, path in licences.items():
        text = path.read_text(encoding="utf-8")
        if path.suffix in (".h", ".js"):
            text = text[: text.index("*/") + 2]
        sections.append(f"{rule}\n{work}\n{rule}\n\n{text}\n")
    return "\n".join(sections)
