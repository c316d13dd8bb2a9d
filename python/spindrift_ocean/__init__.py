"""A WebGPU ocean for notebooks, Sphinx and MkDocs."""

from .answer import Answer
from .arrays import bed, spectrum
from .errors import OceanError
from .record import Record
from .scenes import preset_names
from .widget import Ocean

__all__ = ["Answer", "Ocean", "OceanError", "Record", "bed", "preset_names", "spectrum"]
