"""Parts of a scene, from arrays."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .errors import OceanError


def _numbers(name: str, values: ArrayLike, *dimensions: int) -> NDArray[np.float64]:
    array = np.ma.filled(np.ma.asarray(values, dtype=np.float64), np.nan)
    if array.ndim not in dimensions:
        expected = " or ".join(map(str, dimensions))
        raise OceanError(f"Expected {name} to have {expected} dimensions, and its shape is {array.shape}.")
    if not np.isfinite(array).all():
        place = np.argwhere(~np.isfinite(np.atleast_1d(array)))[0].tolist()
        raise OceanError(f"{name} has a missing or infinite value at {place}.")
    return np.asarray(array)


def spectrum(
    frequencies: ArrayLike,
    densities: ArrayLike,
    directions: ArrayLike | None = None,
    spreads: ArrayLike | None = None,
) -> dict[str, Any]:
    """A wave field, for `/water/0/waves/sea/0`.

    Frequencies are in Hz, in any order, and densities in m²/Hz. Directions are the bearings that the waves come from,
    and spreads their standard deviations, in degrees: one number, or one for each band.
    """
    bands = _numbers("frequencies", frequencies, 1)
    columns = {"frequencies": bands, "densities": _numbers("densities", densities, 1)}
    for name, values in (("directions", directions), ("spreads", spreads)):
        if values is not None:
            array = _numbers(name, values, 0, 1)
            columns[name] = array if array.ndim else np.full_like(bands, array)
    for name, column in columns.items():
        if len(column) != len(bands):
            raise OceanError(f"There are {len(bands)} frequencies, and {len(column)} {name}.")
    # A periodogram starts at 0 Hz, which is the mean level and no wave.
    order = [index for index in np.argsort(bands) if bands[index] != 0]
    return {name: column[order].tolist() for name, column in columns.items()}


def bed(heights: ArrayLike, cell: float, origin: tuple[float, float] | None = None) -> dict[str, Any]:
    """Land and sea bed, for `/terrain`.

    Heights are in metres, negative under water. As on a map, the first row is the northern one, and a row runs east.
    `cell` is the distance between samples. `origin` is the x and z of the first one; by default the grid is centred.
    """
    grid = _numbers("heights", heights, 2)
    rows, columns = grid.shape
    if min(rows, columns) < 2:
        raise OceanError(f"A bed needs at least 2 rows and 2 columns, and this has {rows} and {columns}.")
    corner = (-cell * (columns - 1) / 2, -cell * (rows - 1) / 2) if origin is None else origin
    return {
        "type": "grid",
        "origin": [float(part) for part in corner],
        "cell": float(cell),
        "columns": columns,
        # Finer than this only makes the scene longer.
        "heights": grid.round(5).ravel().tolist(),
    }
