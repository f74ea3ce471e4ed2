"""Puts the site together. Its folders are named by their contents, so no cache mixes versions."""

import hashlib
import json
import shutil
import tempfile
from pathlib import Path

from build_tools import ROOT, BuildError

from site_build import archives, notices
from site_build.toolchain import PYODIDE_FILES, WORK, fetch_tools, run

_WEB = ROOT / "src" / "pegwise" / "web"
_SERVICE_WORKER = "service-worker.js"
_BACKGROUND = "#f6f2e9"
_ICON_SIZES = 192, 512
_OLDEST_BROWSERS = "chrome112,safari16.4,firefox125"


def build_site(folder: Path) -> None:
    """Writes the site into a folder. A site that is there stays until the new one is complete."""
    folder = folder.resolve()
    _check_target(folder)
    fetch_tools()
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent, prefix=".pegwise-") as scratch:
        _write_site(site := Path(scratch, "site"))
        if folder.exists():
            folder.rename(Path(scratch, "replaced"))
        site.rename(folder)


def _check_target(folder: Path) -> None:
    """Refuses a folder that holds anything but a site."""
    ours = "index.html", "manifest.json", _SERVICE_WORKER, "app-*", "python-*"
    if not folder.exists():
        return
    others = sorted(folder.iterdir())
    if any(folder.glob("app-*/pegwise.zip")):
        others = [path for path in others if not any(map(path.match, ours))]
    if others:
        raise BuildError(
            f"{folder} holds {others[0].name}, which is no part of a site, and would be lost. "
            "Name a new or empty folder."
        )


def _write_site(site: Path) -> None:
    app, python = site / "app", site / "python"
    app.mkdir(parents=True)
    archives.write_package(app / "pegwise.zip")
    catalog, modules_in_use = _start_engine(app / "pegwise.zip")
    (app / "catalog.json").write_text(catalog, encoding="utf-8")
    _write_pyodide(python, modules_in_use)
    _write_icons(app)
    notices.write_notices(app / "NOTICE.txt")

    python = _rename_by_contents(python)
    fetched = [app / "pegwise.zip", *python.glob("*.wasm"), *python.glob("*.zip")]
    _write_scripts(app, f"../{python.name}/", sum(path.stat().st_size for path in fetched))
    app = _rename_by_contents(app, _WEB / "page" / "index.html", Path(__file__))
    _write_page(site, app)
    files = [path.relative_to(site).as_posix() for path in sorted(site.glob("*/*"))]
    build = json.dumps({"version": app.name, "files": files})
    source = (_WEB / "site" / _SERVICE_WORKER).read_text(encoding="utf-8")
    (site / _SERVICE_WORKER).write_text(f"const BUILD = {build};\n{source}", encoding="utf-8")


def _start_engine(package: Path) -> tuple[str, set[str]]:
    """Runs the package under Node. Returns its catalog, and the library modules that it loaded."""
    script = Path(__file__).with_name("first_run.js")
    catalog, modules = json.loads(run("node", script, PYODIDE_FILES / "pyodide.mjs", package))
    return catalog, set(modules)


def _write_pyodide(folder: Path, modules_in_use: set[str]) -> None:
    folder.mkdir()
    for name in ("pyodide.asm.js", "pyodide.asm.wasm"):
        shutil.copyfile(PYODIDE_FILES / name, folder / name)
    # Some hosts do not serve .mjs as a script.
    shutil.copyfile(PYODIDE_FILES / "pyodide.mjs", folder / "pyodide.js")
    lock = json.loads((PYODIDE_FILES / "pyodide-lock.json").read_text(encoding="utf-8"))
    (folder / "pyodide-lock.json").write_text(json.dumps(lock | {"packages": {}}))
    archives.write_standard_library(folder / "python_stdlib.zip", modules_in_use)


def _write_scripts(app: Path, python: str, download_bytes: int) -> None:
    """Bundles the scripts, since fifty small files would double the time to the first drawing."""
    sources = WORK / "scripts"  # its path goes into the bundle's name, so it is always the same
    shutil.rmtree(sources, ignore_errors=True)
    for source in ("page", "site"):
        shutil.copytree(_WEB / source, sources, dirs_exist_ok=True)
    (sources / "build.js").write_text(
        f'export const PYODIDE = "{python}";\nexport const DOWNLOAD_BYTES = {download_bytes};\n'
    )
    # The transport keeps its name, so that benchmarks/browser.py can use the page's own.
    entries = [sources / name for name in ("app.js", "transport.js", "worker.js")]
    run(
        "esbuild",
        *entries,
        "--bundle",
        "--splitting",
        "--format=esm",
        "--minify",
        f"--target={_OLDEST_BROWSERS}",
        f"--outdir={app}",
    )
    for style in (_WEB / "page").glob("*.css"):
        shutil.copy(style, app)


def _write_icons(app: Path) -> None:
    """Draws the icons with a margin, since a home screen may cut an icon to a circle."""
    shutil.copy(_WEB / "page" / "icon.svg", app)
    padded = (app / "icon.svg").read_text().replace("0 0 32 32", "-14 -14 60 60")
    for size in _ICON_SIZES:
        options = "--width", str(size), "--background", _BACKGROUND
        run("resvg", *options, "--resources-dir", app, "-", app / f"icon-{size}.png", given=padded)


def _rename_by_contents(folder: Path, *more: Path) -> Path:
    """Adds a hash of its files, and of any more, to a folder's name. Returns the new path."""
    digest = hashlib.sha256()
    for path in (*sorted(folder.iterdir()), *more):
        digest.update(path.name.encode() + path.read_bytes())
    return folder.rename(f"{folder}-{digest.hexdigest()[:10]}")


def _write_page(site: Path, app: Path) -> None:
    """Writes index.html, and the manifest that lets a browser install it."""
    icons = [
        {"src": f"{app.name}/icon-{size}.png", "sizes": f"{size}x{size}", "purpose": "any maskable"}
        for size in _ICON_SIZES
    ]
    manifest = {"name": "Pegwise", "start_url": "./", "display": "standalone", "icons": icons}
    manifest |= dict.fromkeys(["background_color", "theme_color"], _BACKGROUND)
    (site / "manifest.json").write_text(json.dumps(manifest))

    links = [
        '<link rel="manifest" href="manifest.json">',
        f'<link rel="apple-touch-icon" href="./icon-{_ICON_SIZES[0]}.png">',
        '<link rel="preload" href="./catalog.json" as="fetch" crossorigin>',
        *(f'<link rel="modulepreload" href="./{path.name}">' for path in app.glob("chunk-*")),
    ]
    page = (_WEB / "page" / "index.html").read_text(encoding="utf-8")
    page = page.replace("</head>", "\n".join([*links, "</head>"])).replace('"./', f'"{app.name}/')
    (site / "index.html").write_text(page, encoding="utf-8")
