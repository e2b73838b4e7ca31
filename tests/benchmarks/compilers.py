"""Time the kernels' two kinds of hot loop under mypyc and under Cython's pure Python mode. Needs `cython`.

One is a network's update and output, as in Chess. The other is a recursive search with bit tricks and table look-ups.
"""

import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

LOOPS = """
{decorator}
def update_and_weigh(units: Shorts, row: Shorts) -> Wide:
    assert len(units) == 128 and len(row) == 128
    at: Wide
    total: Narrow = 0
    for at in range({width}):
        units[at] += row[at]
    for at in range({width}):
        unit: Short = units[at]
        if unit < 0:
            unit = 0
        if unit > 256:
            unit = 256
        weighed: Narrow = {widen}(unit * row[at])
        again: Narrow = {widen}(unit)
        total += weighed * again
    return {widen}(total)

def network(times: Wide) -> Wide:
    units: Shorts = shorts([0] * 128)
    row: Shorts = shorts(list(range(-64, 64)))
    total: Wide = 0
    _: Wide
    for _ in range(times):
        total += update_and_weigh(units, row)
    return total

{decorator}
def walk(reach: Wides, square: Wide, visited: Wide, depth: Wide) -> Wide:
    if depth == 0:
        return 1
    total: Wide = 0
    targets: Wide = reach[square] & ~visited
    while targets:
        bit: Wide = targets & -targets
        targets ^= bit
        total += walk(reach, reach[64 + bit % 67], visited | bit, depth - 1)
    return total

def search(table: list[int]) -> Wide:
    return walk(wides(table), 0, 1, 11)
"""
MYPYC = """
from librt.vecs import vec
from mypy_extensions import i16 as Short, i32 as Narrow, i64 as Wide
def shorts(values: list[int]) -> vec[Short]: return vec[Short](values)
def wides(values: list[int]) -> vec[Wide]: return vec[Wide](values)
""" + LOOPS.format(decorator="", width="Wide(128)", widen="int").replace("Shorts", "vec[Short]").replace(
    "Wides", "vec[Wide]"
)
CYTHON = """
import cython
from array import array
def shorts(values): return array("h", values)
def wides(values): return array("l", values)
""" + LOOPS.format(decorator="@cython.cfunc", width="128", widen="")
for name, type in (
    ("Shorts", "short[::1]"),
    ("Wides", "long[::1]"),
    ("Short", "short"),
    ("Narrow", "int"),
    ("Wide", "long"),
):
    CYTHON = CYTHON.replace(name, f"cython.{type}")
TIMER = """
import time, timeit, loops
moves = [sum(1 << b for b in range(56) if abs((a // 8 - b // 8) * (a % 8 - b % 8)) == 2) for a in range(64)]
squares = {(1 << square) % 67: square for square in range(56)}
table = moves + [squares.get(rest, 0) for rest in range(67)]
best = lambda work: min(timeit.repeat(work, timer=time.process_time, number=1, repeat=5))
network = best(lambda: loops.network(10**6)) / 10**6
leaf = best(lambda: loops.search(table)) / loops.search(table)
print(f"{network * 1e9:.1f} ns for the network, {leaf * 1e9:.1f} ns a leaf")
"""
CYTHONIZE = ["cythonize", "-3", "-i", "-X", "wraparound=False,cdivision=True", "-X"]
BUILDS = {
    "mypyc": (MYPYC, ["mypyc"]),
    "Cython, with bounds checks": (CYTHON, [*CYTHONIZE, "boundscheck=True"]),
    "Cython, without": (CYTHON, [*CYTHONIZE, "boundscheck=False"]),
}


def main():
    flags = "-O3 -fwrapv -DNDEBUG -march=native -fno-semantic-interposition -finline-limit=1000"
    for name, (source, (program, *arguments)) in BUILDS.items():
        with TemporaryDirectory() as folder:
            Path(folder, "loops.py").write_text(source)
            command = [Path(sys.executable).with_name(program), *arguments, "loops.py"]
            subprocess.run(
                command,
                cwd=folder,
                env={**os.environ, "CFLAGS": flags},
                check=True,
                stdout=subprocess.DEVNULL,
            )
            print(f"{name}:", end=" ", flush=True)
            subprocess.run([sys.executable, "-c", TIMER], cwd=folder, check=True)


if __name__ == "__main__":
    main()
