"""Every feature, through each interface: `python -m benchmarks.everything [PART...]`.

Each is timed at its usual size, and at ten times that or at its limit, beside a baseline. Times are
processor time, so they leave out waiting for the disk, and other programs hardly change them. The
inputs are drawn from a seed: set BENCHMARK_SEED to draw others.
"""
