"""Type aliases for NumPy arrays. Docstrings give the shapes."""

import numpy as np
from numpy.typing import NDArray

type BoolArray = NDArray[np.bool_]
type FloatArray = NDArray[np.floating]
type IntArray = NDArray[np.integer]
