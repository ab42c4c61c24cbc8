"""Races `monge plan --exact` against POT's emd2 on the colors of the photos that come with scikit-image."""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import TypeAlias

import numpy as np
import ot
from numpy.typing import NDArray
from skimage import data

Floats: TypeAlias = NDArray[np.float64]

PAIRS = [("astronaut", "coffee"), ("chelsea", "rocket"), ("coffee", "chelsea")]
TOLERANCE = 1e-8
POT_BYTES_PER_ARC = 40


def sample(photo: str, count: int) -> tuple[Floats, Floats]:
    """Dithered pixels, with masses from 1 to 19 before they are scaled to a sum of 1."""
    random = np.random.default_rng(count)
    pixels = getattr(data, photo)().reshape(-1, 3)
    points = (random.choice(pixels, count, replace=False) + random.random((count, 3))) / 256
    masses = random.integers(1, 20, count)
    return points, masses / masses.sum()


def run_monge(program: Path, clouds: list[tuple[Floats, Floats]]) -> tuple[float, float]:
    """The cost, and the seconds of the whole process, which include reading the files."""
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder, name) for name in ("source.csv", "target.csv")]
        for file, cloud in zip(files, clouds, strict=True):
            np.savetxt(file, np.column_stack(cloud), delimiter=",", header="r,g,b,mass")
        start = time.perf_counter()
        report = subprocess.run([program, "plan", *files, "--exact", "--json"], check=True, stdout=subprocess.PIPE).stdout
        return json.loads(report)["cost"], time.perf_counter() - start


def run_pot(clouds: list[tuple[Floats, Floats]]) -> tuple[float, float]:
    """The cost, and the seconds of the cost matrix and the solve."""
    (source, supply), (target, demand) = clouds
    start = time.perf_counter()
    cost = ot.emd2(supply, demand, ot.dist(source, target), numItermax=2**31 - 1)
    return float(cost), time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path, help="the monge binary")
    parser.add_argument("sizes", type=int, nargs="+", help=f"points a side; POT needs about {POT_BYTES_PER_ARC} bytes times the square")
    args = parser.parse_args()
    print(f"| Points | Photos | Monge | POT {ot.__version__} | Ratio | Costs differ by |\n| --- | --- | --- | --- | --- | --- |")
    for size in args.sizes:
        for source, target in PAIRS:
            clouds = [sample(source, size), sample(target, size - size // 100)]
            ours, our_time = run_monge(args.program.resolve(), clouds)
            theirs, their_time = run_pot(clouds)
            difference = abs(ours / theirs - 1)
            times = f"{our_time:.3f} s | {their_time:.2f} s | {their_time / our_time:.0f}x"
            print(f"| {size:,} | {source}, {target} | {times} | {difference:.0e} |", flush=True)
            if difference > TOLERANCE:
                sys.exit(f"The costs differ: {ours!r} and {theirs!r}")


if __name__ == "__main__":
    main()
