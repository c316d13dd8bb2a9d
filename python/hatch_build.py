"""Puts the built engine into the wheel."""

import shutil
import subprocess
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

# What only JavaScript projects use.
LEFT_OUT = ("manual", "types", "three.js", "host.js", "*.jsx", "custom-elements.json")


class EngineHook(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        checkout = Path(self.root).parent
        dist = checkout / "dist"
        if not (dist / "widget.js").exists():
            npm = shutil.which("npm")
            if npm is None:
                raise RuntimeError("Building the engine needs Node.js and Rust. Install them, or install a wheel.")
            subprocess.run([npm, "run", "build"], cwd=checkout, check=True)
        parts = [path for path in dist.iterdir() if not any(map(path.match, LEFT_OUT))]
        for path in [*parts, checkout / "LICENSE"]:
            build_data["force_include"][str(path)] = f"spindrift_ocean/dist/{path.name}"
