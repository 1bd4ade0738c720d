"""Random numbers inside kernels. A numpy Generator costs more to pass in than most of these kernels take to run."""

import numpy as np

from codedesign_solvers.kernels.jit import kernel


def new_stream(random: np.random.Generator) -> np.ndarray:
    return random.integers(2**64, size=1, dtype=np.uint64)


@kernel
def random_below(state: np.ndarray, bound: int) -> int:
    """Return a number from 0 to `bound` - 1, from the high half of Knuth's 64-bit congruential generator."""
    state[0] = state[0] * np.uint64(6364136223846793005) + np.uint64(1442695040888963407)
    return np.int64(((state[0] >> np.uint64(32)) * np.uint64(bound)) >> np.uint64(32))  # type: ignore[return-value]
