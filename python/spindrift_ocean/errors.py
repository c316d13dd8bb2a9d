"""What the package refuses."""

from pathlib import Path


class OceanError(ValueError):
    """A scene, an edit or a request was refused. The message names the cause."""


def read_bytes(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise OceanError(f"Could not read {path}: {error.strerror}.") from error
