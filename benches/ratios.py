#!/usr/bin/env python3
"""Measures the ratios of docs/performance.md, each pair side by side, and prints them as a table."""

import argparse
import functools
import json
import os
import random
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
import wave
from collections.abc import Callable
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
LEVELS = ROOT / "tests/conformance/levels"
FULL_HD = ["--size", "1920x1080", "--samples", "1"]
LOAD_GOAL_MIB = 130
MOVES = "0.013 0.007\n" * 60

Pair = tuple[float, float]


def maze(walls: int) -> str:
    """A square maze of unit walls. Its middle is the same whatever its size."""
    half = round(walls**0.5 / 2)
    lines = ["view = 12", "player.at = [0.5, 0.5]", "[[room]]", "name = 'maze'"]
    for x in range(-half, half):
        for y in range(-half, half):
            dx, dy = random.Random(f"{x} {y}").choice([(1, 0), (0, 1)])
            lines += ["[[room.wall]]", f"points = [[{x}, {y}], [{x + dx}, {y + dy}]]"]
    return "\n".join(lines) + "\n"


def figures(command: list[str | Path], moves: str = "") -> dict[str, float]:
    done = subprocess.run(command, input=moves, stdout=subprocess.PIPE, text=True, check=True)
    found: dict[str, float] = json.loads(done.stdout.splitlines()[-1])
    return found


class Bench:
    def __init__(self, program: Path, rounds: int, folder: Path) -> None:
        self.program, self.rounds, self.folder = program, rounds, folder

    def row(self, name: str, unit: str, measure: Callable[[], Pair]) -> None:
        """Prints the round whose ratio is the median."""
        pairs = sorted((measure() for _ in range(self.rounds)), key=lambda pair: pair[0] / pair[1])
        work, against = pairs[len(pairs) // 2]
        low, high = (a / b for a, b in (pairs[0], pairs[-1]))
        spread = f"{low:.2f} to {high:.2f}"
        print(f"| {name} | {work:.3g} : {against:.3g} {unit} | {work / against:.2f} | {spread} |", flush=True)

    def seconds(self, *commands: list[str]) -> float:
        start = time.perf_counter()
        for arguments in commands:
            subprocess.run([self.program.resolve(), *arguments], cwd=self.folder, capture_output=True, check=True)
        return time.perf_counter() - start

    def walk(self, level: str | Path) -> dict[str, float]:
        return figures([self.program, "bench", level, "--json", "--look", "flat", "--moves", "-", *FULL_HD], MOVES)

    def frame_and_fill(self, level: Path) -> Pair:
        found = self.walk(level)
        return found["frame_ms"], found["fill_ms"]

    def maze_file(self, walls: int) -> Path:
        path = self.folder / f"maze-{walls}.toml"
        if not path.exists():
            path.write_text(maze(walls))
        return path

    def load(self, walls: int) -> Pair:
        """Milliseconds and peak megabytes, less those of a level with no walls."""

        def run(level: Path) -> Pair:
            start = time.perf_counter()
            # GNU time, since a child of this process would inherit its peak.
            command: list[str | Path] = ["time", "-f", "%M", self.program, "walk", level, "--moves", os.devnull]
            done = subprocess.run(command, stderr=subprocess.PIPE, text=True, check=True)
            return (time.perf_counter() - start) * 1e3, int(done.stderr.split()[-1]) / 1024

        def median(level: Path) -> Pair:
            times, peaks = zip(*(run(level) for _ in range(3)), strict=True)
            return statistics.median(times), statistics.median(peaks)

        full, empty = median(self.maze_file(walls)), median(self.maze_file(0))
        return full[0] - empty[0], full[1] - empty[1]

    def frames(self) -> None:
        dense = LEVELS / "torus-dense.toml"
        pygame: list[str | Path] = [sys.executable, ROOT / "benches/peers/pygame_torus.py", dense]
        self.row("`torus` : fill", "ms", lambda: self.frame_and_fill(LEVELS / "torus.toml"))
        self.row("`torus-dense` : fill", "ms", lambda: self.frame_and_fill(dense))
        self.row(
            "PyGame : `torus-dense`",
            "ms",
            lambda: (figures(pygame, MOVES)["frame_ms"], self.walk(dense)["frame_ms"]),
        )

    def mazes(self) -> None:
        large, small = self.maze_file(100_000), self.maze_file(1_000)
        self.row("100,000 : 1,000 walls, CPU", "ms", lambda: (self.walk(large)["cpu_ms"], self.walk(small)["cpu_ms"]))
        self.row("loading 100,000 : 10,000 walls", "ms", lambda: (self.load(100_000)[0], self.load(10_000)[0]))
        self.row("the same, peak memory", "MiB", lambda: (self.load(100_000)[1], self.load(10_000)[1]))
        self.row("peak memory for 100,000 walls : its goal", "MiB", lambda: (self.load(100_000)[1], LOAD_GOAL_MIB))

    def gallery(self) -> None:
        """The default look at 720p, along the program's own walk. Lamps with no radius are hard."""
        hard = shutil.copytree(ROOT / "levels", self.folder / "hard")
        for level in hard.glob("*.toml"):
            level.write_text(re.sub(r"(range = [\d.]+), radius = [\d.]+", r"\1", level.read_text()))

        def run(level: Path) -> Pair:
            found = figures([self.program, "bench", level, "--json", "--samples", "1"])
            return found["frame_ms"], found["fill_ms"]

        def ratio(pair: Pair) -> float:
            return pair[0] / pair[1]

        names = sorted(level.name for level in hard.glob("*.toml"))
        rounds = [{name: (run(hard / name), run(ROOT / "levels" / name)) for name in names} for _ in range(self.rounds)]
        fills = {name: [found[name][0] for found in rounds] for name in names}
        soft = {name: [(ratio(found[name][1]), ratio(found[name][0])) for found in rounds] for name in names}
        for title, unit, pairs in [("default look : fill", "ms", fills), ("soft : hard lamps", "fills", soft)]:
            ranked = sorted((statistics.median(map(ratio, pairs[name])), name) for name in names)
            for which, (_, name) in [("median", ranked[len(ranked) // 2]), ("worst", ranked[-1])]:
                self.row(f"{title}, {which} level (`{name[:-5]}`)", unit, iter(pairs[name]).__next__)

    def picture_tests(self) -> None:
        """Fifty small pictures of the gallery: as the cases of one file, and as one command each."""
        names = sorted(level.stem for level in (ROOT / "levels").glob("*.toml"))
        levels = [names[number % len(names)] for number in range(50)]
        size, file = "160x90", self.folder / "cases.toml"
        cases = (f"[[case]]\nname = '{number}'\nlevel = '{level}'\n" for number, level in enumerate(levels))
        file.write_text(f"size = '{size}'\n" + "".join(cases))
        renders = [["render", level, "--size", size, "-o", "picture.png"] for level in levels]

        seconds = self.seconds
        seconds(["test", file.name, "--update"])
        self.row("50 cases : 50 `render` commands", "s", lambda: (seconds(["test", file.name]), seconds(*renders)))

    def sound(self) -> None:
        """Recording each built-in game's saved wins, against the time that they last."""

        def run(level: Path) -> Pair:
            moves = str(level.with_suffix(".moves"))
            # Only the long moves of Detours are faster than this, and need spreading over ticks.
            took = self.seconds(["record", str(level), "--moves", moves, "--speed", "5", "-o", "a.wav"])
            with wave.open(str(self.folder / "a.wav")) as file:
                return took, file.getnframes() / file.getframerate()

        for game in ("detours", "low-tide"):
            levels = [moves.with_suffix(".toml") for moves in (ROOT / "levels" / game).glob("*.moves")]
            pairs = {level: run(level) for level in levels}
            levels.sort(key=lambda level: pairs[level][0] / pairs[level][1])
            for which, level in (("median", levels[len(levels) // 2]), ("worst", levels[-1])):
                self.row(f"`{game}`, {which} level (`{level.stem}`)", "s", functools.partial(run, level))

    def sight(self, level: Path, points: Path) -> None:
        peer, source = self.folder / "cgal_sight", ROOT / "benches/peers/cgal_sight.cpp"
        subprocess.run(["g++", "-O3", "-DNDEBUG", "-std=c++17", source, "-o", peer, "-lgmp", "-lmpfr"], check=True)
        own: list[str | Path] = [self.program, "bench", level, "--json", "--look", "flat", "--points", points]

        def pair(size: str) -> Pair:
            ours = figures([*own, "--samples", "1", "--size", size])
            return figures([peer, level, points])["sight_us"], ours["sight_us"]

        self.row("CGAL : sight, between 256×256 frames", "µs", lambda: pair("256x256"))

    def paths(
        self, name: str, level: Path, answers: Path, within: float, peer: Callable[[Path], list[str | Path]]
    ) -> None:
        """Each line of `answers` is a query and then its length. Our time is the whole command's."""
        lines = [line.split() for line in answers.read_text().splitlines() if not line.startswith("#")]
        queries = self.folder / "queries"
        queries.write_text("".join(" ".join(words[:-1]) + "\n" for words in lines))

        def ours() -> float:
            start = time.perf_counter()
            done = subprocess.run([self.program, "path", level, "--queries", queries], capture_output=True, check=True)
            micros = (time.perf_counter() - start) * 1e6 / len(lines)
            for words, line in zip(lines, done.stdout.splitlines(), strict=True):
                if abs(json.loads(line)["length"] - float(words[-1])) > within:
                    sys.exit(f"a wrong length for {words}")
            return micros

        self.row(f"{name} : `unflat path`, for each query", "µs", lambda: (figures(peer(queries))["mean_us"], ours()))

    def paths_on_map(self, level: Path, answers: Path) -> None:
        """The `polyanya` crate ships this map, with its queries."""
        peer: list[str | Path] = ["--manifest-path", ROOT / "benches/peers/polyanya/Cargo.toml"]
        packages = json.loads(subprocess.check_output(["cargo", "metadata", "--format-version", "1", *peer]))[
            "packages"
        ]
        crate = next(Path(package["manifest_path"]).parent for package in packages if package["name"] == "polyanya")
        mesh = crate / "meshes/v3/scene_mp_2p_01.mesh"
        self.paths("`polyanya`", level, answers, 1e-3, lambda _: ["cargo", "run", "--quiet", "--release", *peer, mesh])

    def paths_on_mesh(self, mesh: Path, answers: Path) -> None:
        level, peer = self.folder / "mesh.toml", ROOT / "benches/peers/pygeodesic_paths.py"
        subprocess.run([self.program, "import", mesh, "-o", level], capture_output=True, check=True)
        self.paths("`pygeodesic`", level, answers, 1e-5, lambda queries: [sys.executable, peer, mesh, queries])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", type=Path, default=ROOT / "target/release/unflat")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--map", nargs=2, type=Path, metavar=("LEVEL", "POINTS"), help="compare sight with CGAL")
    parser.add_argument(
        "--paths",
        nargs=4,
        type=Path,
        metavar=("LEVEL", "ANSWERS", "MESH", "ANSWERS"),
        help="compare shortest paths with polyanya and pygeodesic, and measure nothing else",
    )
    parser.add_argument("--sound", action="store_true", help="measure hearing and mixing, and nothing else")
    arguments = parser.parse_args()
    print("| work : against | times | ratio | over the rounds |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(arguments.program, arguments.rounds, Path(folder))
        if arguments.paths:
            bench.paths_on_map(*arguments.paths[:2])
            bench.paths_on_mesh(*arguments.paths[2:])
            return
        if arguments.sound:
            bench.sound()
            return
        bench.frames()
        if arguments.map:
            bench.sight(*arguments.map)
        bench.mazes()
        bench.gallery()
        bench.picture_tests()


if __name__ == "__main__":
    main()
