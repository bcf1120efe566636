"""Guided search beside libFuzzer. docs/performance.md gives the method.

Usage: ./dev bench guided [puzzles] [aside] [climbs] [libraries] [runs=N] [compilers=g++,clang++-22]
"""
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

CLANG = "clang++-22"
# The folder of each library's own headers, whose branches are counted.
LIBRARIES = {"json": "nlohmann/", "rapidjson": "rapidjson/", "toml": "toml++/", "fmt": "fmt/", "regex": "bits/regex"}
MOMENTS = (1, 10, 30, 60)
PEER_LIMIT = 2  # Seconds for a puzzle. Lawful has 1.


def run(*command, check=True, **variables):
    return subprocess.run([str(word) for word in command], check=check, text=True, errors="replace",
                          capture_output=True, env={**os.environ, **variables}).stdout


def side_by_side(function, jobs):
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return list(pool.map(function, jobs))


def built(compiler, target):
    folder = Path("build-bench" if compiler == "g++" else "build-bench-clang").absolute()
    if not (folder / "bench/guided").exists():
        run("cmake", "-S", ".", "-B", folder, "-G", "Ninja", "-DLAWFUL_BUILD_BENCH=ON", "-DLAWFUL_BUILD_TESTS=OFF", CXX=compiler)
    run("cmake", "--build", folder, "--parallel", os.cpu_count(), "--target", target)
    return folder / "bench/guided" / target


def times_in(output):
    times = defaultdict(list)
    for line in output.splitlines():
        name, seconds = line.split("\t")
        times[name].append(float(seconds))
    return times


def puzzles(name, compilers, seeds=20):
    columns = {compiler: times_in(run(built(compiler, "guided_puzzles"), name, seeds)) for compiler in compilers}
    names = list(columns[compilers[0]])
    peer = built(CLANG, "peer_puzzles")
    columns["libFuzzer"] = times_in("".join(side_by_side(
        lambda job: run(peer, "-use_value_profile=1", f"-seed={job[1] + 1}", SET=name, NUMBER=str(job[0]), LIMIT=str(PEER_LIMIT)),
        [(number, seed) for number in range(len(names)) for seed in range(seeds)])))

    def median(engine, puzzle):
        return statistics.median(columns[engine][puzzle])

    def share(times):
        return f"{100 * sum(each <= 1 for each in times) / len(times):6.1f}%"

    print(f"\n{'Median ms; share in 1 s':34}" + "".join(f"{engine:>19}" for engine in columns))
    for puzzle in names:
        print(f"{puzzle:34}" + "".join(
            (f"{1000 * median(engine, puzzle):12.2f}" if median(engine, puzzle) < PEER_LIMIT * 2 else f"{'-':>12}")
            + share(columns[engine][puzzle]) for engine in columns))
    print(f"{'All':34}" + "".join(f"{share(sum(column.values(), [])):>19}" for column in columns.values()))
    # Where libFuzzer has given up, its time counts as its limit.
    print(f"{'Median of times sooner':34}" + "".join(
        f"{statistics.median(min(median('libFuzzer', each), PEER_LIMIT) / median(engine, each) for each in names):19.1f}"
        for engine in compilers))


def branches(counter, library, inputs):
    with tempfile.TemporaryDirectory() as folder:
        run(counter, "-runs=0", "-max_len=10000000", inputs, LLVM_PROFILE_FILE=f"{folder}/raw")
        run("llvm-profdata-22", "merge", "-o", f"{folder}/merged", f"{folder}/raw")
        files = json.loads(run("llvm-cov-22", "export", "-skip-functions", "-skip-expansions", f"-instr-profile={folder}/merged", counter))["data"][0]["files"]
    # A branch of a template counts once, if any instance has taken it.
    return len({(file["filename"], *branch[:4], way) for file in files if LIBRARIES[library] in file["filename"]
                for branch in file["branches"] for way in (4, 5) if branch[way] > 0})


def peer_covers(program, counter, library):
    with tempfile.TemporaryDirectory() as kept, tempfile.TemporaryDirectory() as so_far:
        start = time.time()
        # Left to itself, it deletes an input that it has shortened, and with it the time of the find.
        fuzzer = subprocess.Popen([program, "-use_value_profile=1", f"-artifact_prefix={so_far}/", kept], stderr=subprocess.DEVNULL)
        for moment in MOMENTS:
            time.sleep(max(0, start + moment - time.time()))
            run("cp", "-rl", kept, f"{so_far}/{moment}", check=False)
        if fuzzer.poll() is not None:
            print(f"libFuzzer has crashed in {library}.")
        fuzzer.kill()
        return [branches(counter, library, f"{so_far}/{moment}") for moment in MOMENTS]


def lawful_covers(program, counter, library):
    counts = []
    with tempfile.TemporaryDirectory() as folder:
        # Each run starts from the corpus of the last.
        for before, moment in zip((0, *MOMENTS), MOMENTS):
            output = run(program, f"--duration={moment - before}s", f"--cache={folder}/cache", "--crash-time-limit=5s", check=False)
            if "1 passed" not in output:
                print(f"Lawful has found a failure in {library}:\n{output[-2000:]}")
            shutil.rmtree(f"{folder}/texts", ignore_errors=True)
            os.mkdir(f"{folder}/texts")
            run(program, f"{folder}/cache", f"{folder}/texts")
            counts.append(branches(counter, library, f"{folder}/texts"))
    return counts


def libraries(compilers, runs):
    print(f"\n{'Branches, after seconds':24}" + "".join(f"{moment:7}" for moment in MOMENTS))
    for library in LIBRARIES:
        counter = built(CLANG, f"count_{library}")
        engines = {compiler: (lawful_covers, built(compiler, f"guided_{library}")) for compiler in compilers}
        engines["libFuzzer"] = (peer_covers, built(CLANG, f"peer_{library}"))
        jobs = [each for each in engines.values() for _ in range(runs)]
        counts = side_by_side(lambda job: job[0](job[1], counter, library), jobs)
        for number, engine in enumerate(engines):
            own = counts[number * runs:(number + 1) * runs]
            print(f"{library:12}{engine:12}" + "".join(f"{statistics.median_low(each):7}" for each in zip(*own)), flush=True)


def main():
    given = dict(word.split("=") for word in sys.argv[1:] if "=" in word)
    compilers = given.get("compilers", f"g++,{CLANG}").split(",")
    sections = {
        "puzzles": lambda: puzzles("puzzles", compilers),
        "aside": lambda: puzzles("aside", compilers),
        "climbs": lambda: print("\n" + run(built(compilers[0], "guided_climbs")), end=""),
        "libraries": lambda: libraries(compilers, int(given.get("runs", 5))),
    }
    wanted = [word for word in sys.argv[1:] if "=" not in word] or list(sections)
    if not set(wanted) <= set(sections):
        sys.exit(__doc__)
    for section in wanted:
        sections[section]()


if __name__ == "__main__":
    main()
