"""What wave gauges have measured."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True, eq=False)
class Record:
    names: list[str]
    """The gauges' ids, or each point as "x z"."""
    points: NDArray[np.float64]
    """The x and z of each, in metres."""
    times: NDArray[np.float64]
    """Water time, in seconds."""
    heights: NDArray[np.float32]
    """In metres, with a row for each time and a column for each gauge. It is NaN where the ground was dry."""

    def __getitem__(self, name: str) -> NDArray[np.float32]:
        """The heights at one gauge."""
        if name not in self.names:
            raise KeyError(f'There is no gauge "{name}". The gauges are: {", ".join(self.names)}')
        return self.heights[:, self.names.index(name)]
