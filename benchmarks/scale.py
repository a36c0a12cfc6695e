"""How big a benchmark is. With BENCHMARK_BRIEFLY set, each runs for only a moment."""

import os
from typing import TypeVar

T = TypeVar("T")

IS_BRIEF = bool(os.environ.get("BENCHMARK_BRIEFLY"))
SEED = int(os.environ.get("BENCHMARK_SEED") or 1)


def sized(full: T, brief: T) -> T:
    """One or the other."""
    return brief if IS_BRIEF else full
