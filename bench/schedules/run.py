"""Measures how well schedules find races.

Usage: ./dev bench schedules [programs] [queues]
"""
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

SEEDS = 5
QUEUE, STACK, FREE_LIST = (f"boost/lockfree/{name}.hpp" for name in ("queue", "stack", "detail/freelist"))
MANY, ONE = "concurrentqueue/concurrentqueue.h", "readerwriterqueue/readerwriterqueue.h"

# The law, what is wrong, the header, and a pattern with what replaces it.
FAULTS = [
    ("boost queue", "links a node with a store", QUEUE,
     r"tail_node->next\.compare_exchange_weak\((\w+), (\w+)\)", r"(tail_node->next.store(\2), true)"),
    ("boost queue", "moves the head with a store", QUEUE, r"head_\.compare_exchange_weak\((\w+), (\w+)\)", r"(head_.store(\2), true)"),
    ("boost queue", "hands out a free node twice", FREE_LIST,
     r"pool_\.compare_exchange_weak\((\w+), (\w+)\)\) \{", r"(pool_.store(\2), true)) {"),
    ("boost stack", "pushes with a store", STACK, r"tos\.compare_exchange_weak\((\w+), (\w+)\)\)\n(?=\s*break)", r"(tos.store(\2), true))\n"),
    ("boost stack", "pops with a store", STACK, r"tos\.compare_exchange_weak\((\w+), (\w+)\)\) \{", r"(tos.store(\2), true)) {"),
    ("boost stack", "has no tag against ABA", STACK, r"get_next_tag", "get_tag"),
    ("concurrentqueue", "claims an index in two steps", MANY,
     r"(index_t index = this->headIndex)\.fetch_add\(1, [^)]*\);", r"\1.load(); this->headIndex.store(index + 1);"),
    ("concurrentqueue", "frees a block before reading it", MANY,
     r"(?s)(element = std::move\(el\); // NOLINT\s+el\.~T\(\); // NOLINT)(\s+if \([^\n]*set_empty<implicit_context>.*?store\n\s*\})", r"\2\n\1\n"),
    ("concurrentqueue", "links a producer with a store", MANY,
     r"!producerListTail\.compare_exchange_weak\([^;]*\)\);", "(producerListTail.store(producer), false));"),
    ("readerwriterqueue", "does not look again at the front block", ONE, r"goto non_empty_front_block;", ""),
    ("readerwriterqueue", "publishes before it writes", ONE,
     r"char\* location = tailBlock_->data[^;]*;", r"\g<0> tailBlock_->tail = nextBlockTail;"),
    ("readerwriterqueue", "publishes a block before linking it", ONE, r"tailBlock_->next = newBlock;", r"tailBlock = newBlock; \g<0>"),
]


def queues(build):
    folder = build / "bench/schedules"
    planted = folder / "planted"

    def rebuild():
        for stale in folder.rglob("queues.cc.o"):
            stale.unlink()
        subprocess.run(["cmake", "--build", build, "--target", "schedules_queues"], check=True, stdout=subprocess.DEVNULL,
                       env={**os.environ, "CCACHE_DISABLE": "1"})

    def failures(law, cases):
        runs = (subprocess.run([folder / "schedules_queues", f"--filter={law}", f"--seed={seed}", f"--cases={cases}"],
                               capture_output=True, env={**os.environ, "LAWFUL_CACHE": "off", "LAWFUL_SHRINK_BUDGET": "0"})
                for seed in range(1, SEEDS + 1))
        return sum(run.returncode != 0 for run in runs)

    print(f"\n{f'Of {SEEDS} seeds, those that fail within':60} 1,000 cases  10,000", flush=True)
    try:
        for law, fault, header, pattern, replacement in [(law, None, *[""] * 3) for law in dict.fromkeys(f[0] for f in FAULTS)] + FAULTS:
            shutil.rmtree(planted, ignore_errors=True)
            if fault:
                shutil.copytree(Path("/usr/include", header).parent, (planted / header).parent)
                text, count = re.subn(pattern, replacement, (planted / header).read_text(errors="replace"))
                if count == 0:
                    sys.exit(f"This version of {header} has no place for the fault: {fault}")
                (planted / header).write_text(text)
            if fault or law == FAULTS[0][0]:
                rebuild()
            print(f"{law + ', ' + (fault or 'as it is'):60} {failures(law, 1000):11} {failures(law, 10000):7}", flush=True)
    finally:
        shutil.rmtree(planted, ignore_errors=True)
        for stale in folder.rglob("queues.cc.o"):
            stale.unlink()


def main():
    build = Path(sys.argv[1]).absolute()
    sections = {"programs": lambda: subprocess.run([build / "bench/schedules/schedules_programs"], check=True),
                "queues": lambda: queues(build)}
    names = sys.argv[2:] or list(sections)
    if not set(names) <= set(sections):
        sys.exit(__doc__)
    for name in names:
        sections[name]()


main()
