"""Build the playable page and serve it on this machine. Needs pip and npm.

The result is a folder of static files, which any web server can serve as well as this one.
"""

import argparse
import importlib.util
import json
import shutil
import subprocess
import sys
import tarfile
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from tempfile import TemporaryDirectory

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[2]
PYODIDE = "pyodide@314.0.8"
PYODIDE_FILES = (
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "pyodide-lock.json",
    "python_stdlib.zip",
)


def run(purpose: str, command: list[str], folder: str) -> None:
    print(f"{purpose}...", flush=True)
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    if done.returncode:
        sys.exit(f"{done.stdout}{done.stderr}\n{purpose} failed: {' '.join(command)}")


def add_pyodide(site: Path) -> None:
    folder = site / "pyodide"
    stamp = folder / "version.txt"
    if stamp.exists() and stamp.read_text() == PYODIDE:
        return
    if not (npm := shutil.which("npm")):
        sys.exit("npm is not on PATH. It fetches Pyodide, and comes with Node.js.")
    folder.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory() as scratch:
        run(f"Fetching {PYODIDE}", [npm, "pack", PYODIDE], scratch)
        with tarfile.open(next(Path(scratch).glob("*.tgz"))) as package:
            for name in PYODIDE_FILES:
                (folder / name).write_bytes(package.extractfile(f"package/{name}").read())
    stamp.write_text(PYODIDE)


def add_wheels(site: Path) -> None:
    """Add this checkout's wheel and those it depends on. All are pure Python."""
    if not importlib.util.find_spec("pip"):
        sys.exit(f"{sys.executable} has no pip, which builds the wheels. Install it and try again.")
    with TemporaryDirectory() as scratch:
        run("Building the wheels", [sys.executable, "-m", "pip", "wheel", str(ROOT)], scratch)
        wheels = sorted(Path(scratch).glob("*.whl"))
        for wheel in wheels:
            shutil.copy(wheel, site)
    (site / "wheels.json").write_text(json.dumps([wheel.name for wheel in wheels]))


def build(site: Path) -> None:
    add_pyodide(site)
    add_wheels(site)
    for file in HERE.iterdir():
        if file.suffix in (".html", ".css", ".js"):
            shutil.copy(file, site)


class Handler(SimpleHTTPRequestHandler):
    def guess_type(self, path):
        # Browsers insist on these types, and some systems' tables lack them.
        types = {".js": "text/javascript", ".mjs": "text/javascript", ".wasm": "application/wasm"}
        return types.get(Path(path).suffix) or super().guess_type(path)

    def end_headers(self):
        self.send_header("Cache-Control", "no-cache")  # A rebuilt wheel keeps its name.
        super().end_headers()

    def log_request(self, code="-", size="-"):
        """Report only errors."""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--port", type=int, default=8000, help="default 8000; 0 picks a free one")
    parser.add_argument("--out", type=Path, default=ROOT / "build/web", help="default build/web")
    parser.add_argument("--build-only", action="store_true", help="build, and do not serve")
    args = parser.parse_args()

    build(args.out)
    print(f"Built {args.out}")
    if args.build_only:
        return
    try:
        server = ThreadingHTTPServer(("127.0.0.1", args.port), partial(Handler, directory=args.out))
    except (OSError, OverflowError) as error:
        sys.exit(f"Cannot serve on port {args.port} ({error}). Choose another with --port.")
    with server, suppress(KeyboardInterrupt):
        print(f"Play at http://127.0.0.1:{server.server_port}/ (Ctrl-C stops)", flush=True)
        server.serve_forever()


if __name__ == "__main__":
    main()
