"""The problems of tests/problems/wild/, with the same names and domains, scored for Hypothesis.

That folder says what each problem is and where it comes from. Hypothesis has its own order for the
characters of text() and for fractions. Where that changes the smallest case, its own is accepted.
"""

import itertools
import math
from collections import Counter, namedtuple
from statistics import mean

import hypothesis
from hypothesis import HealthCheck, Phase, assume, given, seed, settings
from hypothesis import strategies as st

SEEDS = range(20)
INT_MAX = 2**31 - 1

Problem = namedtuple("Problem", "name values fails is_smallest")
PROBLEMS = []


def problem(values, is_smallest):
    """Makes a problem of the function below it, which says whether a case fails."""

    def add(fails):
        PROBLEMS.append(Problem(fails.__name__, values, fails, is_smallest))
        return fails

    return add


def among(*smallest):
    return lambda value: value in smallest


def in_any_order(smallest):
    return lambda value: sorted(value) == sorted(smallest)


def signed(bits):
    return st.integers(-(2 ** (bits - 1)), 2 ** (bits - 1) - 1)


def vector(element, least=0, most=None):
    return st.lists(element, min_size=least, max_size=most)


def ascii_text(least=0, most=None):
    return st.text(st.characters(codec="ascii"), min_size=least, max_size=most)


def string_of(alphabet, least=0, most=None):
    """Native text over stand-in characters, so that it shrinks in the order listed."""
    stand_ins = "".join(chr(0xE000 + i) for i in range(len(alphabet)))
    table = str.maketrans(stand_ins, alphabet)
    return st.text(stand_ins, min_size=least, max_size=most).map(lambda s: s.translate(table))


# ---- Text and codecs ----


@problem(ascii_text(), among("aab", "001"))
def run_length_count(text):
    decoded, count = "", 1
    for i, c in enumerate(text):
        if text[i + 1 : i + 2] == c:
            count += 1
        else:
            decoded += c * count
    return decoded != text


CODE_POINT = st.integers(0x20, 0x10FFFF).filter(lambda c: c < 0xD800 or c > 0xDFFF)


@problem(vector(CODE_POINT, 0, 40), in_any_order([0x80] + [0x10000] * 11))
def long_encoded_word(name):
    size = len("".join(map(chr, name)).encode())
    return 12 + (size + 2) // 3 * 4 > 75


def write_csv(table):
    def write(field):
        field = field.replace('"', '""', 1)
        return f'"{field}"' if any(c in field for c in ',"\n') else field

    return "".join(",".join(map(write, row)) + "\n" for row in table)


def read_csv(text):
    table, row, quoted, i = [], [""], False, 0
    while i < len(text):
        c = text[i]
        if quoted and text.startswith('""', i):
            row[-1] += c
            i += 1
        elif c == '"':
            quoted = not quoted
        elif not quoted and c == ",":
            row.append("")
        elif not quoted and c == "\n":
            table.append(row)
            row = [""]
        else:
            row[-1] += c
        i += 1
    return table


@problem(vector(vector(string_of('abc123 ,"\n'), 1, 6)), among([['""']]))
def csv_second_quote(table):
    return read_csv(write_csv(table)) != table


@problem(
    st.tuples(string_of("acgt"), string_of("acgt", 1, 10), string_of("acgt")),
    among(("a", "aac", "")),
)
def search_restart(parts):
    needle, matched = parts[1], 0
    for c in "".join(parts):
        if c != needle[matched]:
            matched = 0
        if c == needle[matched]:
            matched += 1
        if matched == len(needle):
            return False
    return True


@problem(st.dictionaries(ascii_text(1, 12), ascii_text()), among({"a": "", "A": ""}))
def header_case(headers):
    return len({name.lower() for name in headers}) != len(headers)


KEY = vector(string_of("abcdefghijklmnopqrstuvwxyz-", 1, 6), 1, 3).map(tuple)


@problem(st.dictionaries(KEY, signed(32)), among({("a",): 0, ("a", "a"): 0}))
def dotted_keys(entries):
    return any(key[:n] in entries for key in entries for n in range(1, len(key)))


VERSION = st.tuples(*[st.integers(0, 99)] * 3)


@problem(st.tuples(VERSION, VERSION), in_any_order([(0, 0, 2), (0, 0, 10)]))
def version_order(versions):
    a, b = (".".join(map(str, version)) for version in versions)
    return (a < b) != (versions[0] < versions[1])


# ---- Trees ----

Json = namedtuple("Json", "kind digits exponent text items", defaults=(0, 0, "", ()))
NULL, BOOLEAN, NUMBER, STRING, ARRAY, OBJECT = range(6)


def json_containers(value):
    member = st.builds(lambda key, item: Json(STRING, text=key, items=(item,)), st.text(), value)
    return st.one_of(
        vector(value, 0, 5).map(lambda items: Json(ARRAY, items=tuple(items))),
        vector(member, 0, 5).map(lambda items: Json(OBJECT, items=tuple(items))),
    )


SCALAR = st.one_of(
    st.just(Json(NULL)),
    st.booleans().map(lambda value: Json(BOOLEAN, int(value))),
    st.builds(lambda d, e: Json(NUMBER, d, e), signed(32), st.integers(-4000, 4000)),
    st.text().map(lambda text: Json(STRING, text=text)),
)


@problem(st.recursive(SCALAR, json_containers), among(Json(NUMBER, 1, -324)))
def json_underflow(json):
    if json.kind != NUMBER:
        return any(map(json_underflow, json.items))
    return json.digits != 0 and float(f"{json.digits}e{json.exponent}") == 0


Condition = namedtuple("Condition", "kind column bound parts", defaults=(0, 0, ()))
IS_NULL, LESS, NEGATION, BOTH, EITHER = range(5)
NO, UNKNOWN, YES = range(3)


def evaluate(condition, row, unknown_spreads):
    cell = row[condition.column]
    if condition.kind == IS_NULL:
        return YES if cell is None else NO
    if condition.kind == LESS:
        return UNKNOWN if cell is None else YES if cell < condition.bound else NO
    parts = [evaluate(part, row, unknown_spreads) for part in condition.parts]
    if condition.kind == NEGATION:
        return YES - parts[0]
    if condition.kind == BOTH:
        return min(parts)
    return UNKNOWN if unknown_spreads and UNKNOWN in parts else max(parts)


def compound_conditions(part):
    return st.one_of(
        st.tuples(part).map(lambda parts: Condition(NEGATION, parts=parts)),
        st.tuples(part, part).map(lambda parts: Condition(BOTH, parts=parts)),
        st.tuples(part, part).map(lambda parts: Condition(EITHER, parts=parts)),
    )


def on_nulls(a, b):
    return Condition(EITHER, parts=(Condition(a), Condition(b))), [None] * 3


COLUMN = st.integers(0, 2)
CELL = st.integers(-100, 100)
TEST = st.one_of(
    COLUMN.map(lambda column: Condition(IS_NULL, column)),
    st.builds(lambda column, bound: Condition(LESS, column, bound), COLUMN, CELL),
)


@problem(
    st.tuples(st.recursive(TEST, compound_conditions), vector(st.none() | CELL, 3, 3)),
    among(on_nulls(IS_NULL, LESS), on_nulls(LESS, IS_NULL)),
)
def sql_or_null(query):
    return (evaluate(*query, True) == YES) != (evaluate(*query, False) == YES)


Formula = namedtuple("Formula", "symbol operands", defaults=((),))
PRECEDENCE = {"+": 1, "-": 1, "*": 2}


def calculate(symbol, a, b):
    return (a + b if symbol == "+" else a - b if symbol == "-" else a * b) % 2**32


def value_of(formula):
    if not formula.operands:
        return int(formula.symbol)
    return calculate(formula.symbol, *map(value_of, formula.operands))


def print_formula(formula, outer=0):
    if not formula.operands:
        return formula.symbol
    own = PRECEDENCE[formula.symbol]
    text = formula.symbol.join(print_formula(operand, own) for operand in formula.operands)
    return f"({text})" if own < outer else text


def parse_value(characters, level=1):
    if level == 3:
        if (c := characters.pop(0)) != "(":
            return int(c)
        value = parse_value(characters)
        characters.pop(0)
        return value
    value = parse_value(characters, level + 1)
    while characters and PRECEDENCE.get(characters[0]) == level:
        value = calculate(characters.pop(0), value, parse_value(characters, level + 1))
    return value


def operations(operand):
    return st.builds(lambda s, a, b: Formula(s, (a, b)), st.sampled_from("+-*"), operand, operand)


@problem(
    st.recursive(st.integers(0, 9).map(lambda n: Formula(str(n))), operations),
    among(Formula("-", (Formula("0"), Formula("+", (Formula("0"), Formula("1")))))),
)
def lost_parentheses(formula):
    return parse_value(list(print_formula(formula))) != value_of(formula)


def with_index(keys):
    return st.integers(0, len(keys) - 1).map(lambda index: (keys, index))


@problem(
    vector(st.integers(-1000, 1000), 1, 50).flatmap(with_index),
    lambda case: case[1] == 0 and sorted(case[0]) == [-1, 0, 1, 2],
)
def tree_erase(case):
    keys, index = case
    left, right = {}, {}
    for key in keys:
        node = keys[0]
        while node != key:
            node = (left if key < node else right).setdefault(node, key)
    if keys[index] not in left or keys[index] not in right:
        return False
    successor = right[keys[index]]
    while successor in left:
        successor = left[successor]
    return successor in right


# ---- Command sequences ----

MOVES = [(0, 1), (0, 2), (1, 0), (1, 2), (2, 0), (2, 1)]


@problem(
    vector(st.sampled_from(MOVES), 0, 100),
    among([(0, 2), (0, 1), (2, 1), (0, 2), (1, 0), (1, 2), (0, 2)]),
)
def hanoi(moves):
    pegs = [0, 0, 0]
    for source, target in moves:
        if source in pegs and target not in pegs[: pegs.index(source)]:
            pegs[pegs.index(source)] = target
        if pegs == [2, 2, 2]:
            return True
    return False


ADD, REMOVE, CHECK_SIZE = range(3)
SET_COMMAND = st.one_of(
    signed(64).map(lambda key: (ADD, key)),
    signed(64).map(lambda key: (REMOVE, key)),
    st.just((CHECK_SIZE, 0)),
)


@problem(vector(SET_COMMAND), among([(ADD, 0), (REMOVE, 0), (CHECK_SIZE, 0)]))
def stale_set_size(commands):
    keys, cached = set(), 0
    for kind, key in commands:
        if kind == ADD:
            cached += key not in keys
            keys.add(key)
        elif kind == REMOVE:
            keys.discard(key)
        elif cached != len(keys):
            return True
    return False


CREATE, INSERT, DROP = range(3)


@st.composite
def legal_scripts(draw):
    script, tables = [], set()
    for _ in range(draw(st.integers(0, 30))):
        legal = [(v, t) for t in range(3) for v in ((INSERT, DROP) if t in tables else (CREATE,))]
        verb, table = draw(st.sampled_from(legal))
        script.append((verb, table))
        if verb != INSERT:
            tables ^= {table}
    return script


@problem(legal_scripts(), among([(CREATE, 0), (INSERT, 0), (DROP, 0), (CREATE, 0)]))
def recreated_table(script):
    with_rows = set()
    for verb, table in script:
        if verb == INSERT:
            with_rows.add(table)
        if verb == CREATE and table in with_rows:
            return True
    return False


MAKE, MOVE = 0, 2  # REMOVE is 1.
INDEX = st.integers(0, 1000)
FOLDER_COMMAND = st.one_of(
    INDEX.map(lambda i: (MAKE, i, 0)),
    INDEX.map(lambda i: (REMOVE, i, 0)),
    st.builds(lambda i, j: (MOVE, i, j), INDEX, INDEX),
)


@problem(vector(FOLDER_COMMAND), among([(MAKE, 0, 0), (MAKE, 1, 0), (MAKE, 2, 0), (MOVE, 1, 3)]))
def folder_cycle(commands):
    live, parent = [0], [0]
    for kind, i, j in commands:
        folder, target = live[i % len(live)], live[j % len(live)]
        if kind == MAKE:
            live.append(len(parent))
            parent.append(folder)
        elif kind == REMOVE:
            if folder != 0 and all(parent[other] != folder for other in live):
                live.remove(folder)
        elif folder not in (0, target, parent[target]):
            above = target
            while above != 0:
                if above == folder:
                    return True
                above = parent[above]
            parent[folder] = target
    return False


PUT, GET = range(2)


def cache_hits(capacity, accesses, get_refreshes):
    keys, hits = [], []
    for access, key in accesses:
        hit = key in keys
        if access == GET:
            hits.append(hit)
        if access == PUT or (hit and get_refreshes):
            keys = ([other for other in keys if other != key] + [key])[-capacity:]
    return hits


@problem(
    st.tuples(st.integers(1, 8), vector(st.tuples(st.sampled_from([PUT, GET]), st.integers(0, 9)))),
    among((2, [(PUT, 0), (PUT, 1), (GET, 0), (PUT, 2), (GET, 0)])),
)
def lru_read(case):
    return cache_hits(*case, False) != cache_hits(*case, True)


@problem(vector(st.integers(0, 2000)), in_any_order([1, 0, 0, 999]))
def rate_limit_burst(gaps):
    in_second, allowed = Counter(), []
    for now in itertools.accumulate(gaps):
        in_second[now // 1000] += 1
        if in_second[now // 1000] > 3:
            continue
        if len(allowed) >= 3 and now - allowed[-3] < 1000:
            return True
        allowed.append(now)
    return False


# ---- Intervals and shapes ----


@problem(
    st.integers(0, INT_MAX).flatmap(lambda high: st.integers(0, high).map(lambda low: (high, low))),
    among((6, 0)),
)
def bounded_pair(pair):
    return pair[0] - pair[1] > 5


POINT = st.integers(0, 1000)
INTERVAL = st.tuples(POINT, POINT).filter(lambda ends: ends[0] <= ends[1])


@problem(vector(INTERVAL), in_any_order([(0, 2), (1, 1)]))
def nested_interval(intervals):
    merged = []
    for low, high in sorted(intervals):
        if merged and low <= merged[-1][1]:
            merged[-1][1] = high
        else:
            merged.append([low, high])
    return not all(any(a <= low and high <= b for a, b in merged) for low, high in intervals)


@problem(
    st.tuples(vector(st.tuples(POINT, st.integers(1, 100))), st.integers(0, 1100)),
    lambda case: case[1] == 1 and sorted(case[0]) == [(0, 1), (1, 1)],
)
def stale_longest_span(case):
    spans, point = case
    longest, merged = 0, []
    for start, length in sorted(spans):
        longest = max(longest, length)
        if not merged or start > merged[-1][1]:
            merged.append([start, start])
        merged[-1][1] = max(merged[-1][1], start + length)
    return any(start + longest <= point < end for start, end in merged)


def has_corner_in(a, b):
    (ax, ay, aw, ah), (bx, by, bw, bh) = a, b
    return any(bx <= x <= bx + bw and by <= y <= by + bh for x in (ax, ax + aw)
               for y in (ay, ay + ah))


BOX = st.tuples(*[st.integers(-100, 100)] * 2, *[st.integers(1, 100)] * 2)


@problem(st.tuples(BOX, BOX), in_any_order([(0, 0, 1, 3), (-1, 1, 3, 1)]))
def crossing_boxes(boxes):
    a, b = boxes
    (ax, ay, aw, ah), (bx, by, bw, bh) = a, b
    meet = ax <= bx + bw and bx <= ax + aw and ay <= by + bh and by <= ay + ah
    return meet != (has_corner_in(a, b) or has_corner_in(b, a))


# ---- Graphs and matrices ----


def graphs(count):
    vertex = st.integers(0, count - 1)
    edge = st.tuples(vertex, vertex).filter(lambda e: e[0] < e[1])
    return st.sets(edge, max_size=20).map(lambda edges: (count, edges))


@problem(st.integers(2, 12).flatmap(graphs), among((3, {(0, 1), (0, 2), (1, 2)})))
def false_cycle(graph):
    count, edges = graph
    for start in range(count):
        seen = {start}
        for source, target in sorted(edges):
            if source in seen:
                if target in seen:
                    return True
                seen.add(target)
    return False


def matrices(rows, columns, largest):
    cells = vector(st.integers(-largest, largest), rows * columns, rows * columns)
    return cells.map(lambda values: (rows, columns, values))


@problem(
    st.tuples(st.integers(1, 8), st.integers(1, 8)).flatmap(lambda shape: matrices(*shape, 100)),
    lambda matrix: matrix[0] == 2 and sorted(matrix[2]) == [0, 0, 0, 0, 0, 1],
)
def oblong_transpose(matrix):
    rows, columns, cells = matrix
    expected = [cells[row * columns + column] for column in range(columns) for row in range(rows)]
    return rows != columns and cells != expected


def leading_minor(matrix, size):
    _, width, cells = matrix
    return sum(
        (-1) ** sum(a > b for a, b in itertools.combinations(columns, 2))
        * math.prod(cells[row * width + column] for row, column in enumerate(columns))
        for columns in itertools.permutations(range(size))
    )


@problem(st.integers(1, 4).flatmap(lambda n: matrices(n, n, 9)), among((2, 2, [0, 1, 1, 0])))
def zero_pivot(matrix):
    assume(leading_minor(matrix, matrix[0]) != 0)
    return any(leading_minor(matrix, size) == 0 for size in range(1, matrix[0]))


# ---- Reals, dates and money ----


@problem(st.floats(0, 1), among(0.1, 0.75))
def easing_tolerance(t):
    return abs(t * t * (3 - 2 * t) - t) >= 1e-12


@problem(st.tuples(st.floats(-720, 720), st.floats(-720, 720)), in_any_order([0, 541]))
def shortest_turn(headings):
    turn = headings[1] - headings[0]
    if abs(turn) > 180:
        turn -= math.copysign(360, turn)
    return abs(turn) > 180


def days_in_month(month, leap):
    return 28 + leap if month == 2 else 30 if month in (4, 6, 9, 11) else 31


def is_leap(year):
    return year % 4 == 0 and (year % 100 != 0 or year % 400 == 0)


def dates_in(start):
    year, month = start
    return st.integers(1, days_in_month(month, is_leap(year))).map(lambda day: (year, month, day))


@problem(
    st.tuples(st.integers(1600, 2400), st.integers(1, 12)).flatmap(dates_in), among((1700, 3, 1))
)
def century_leap_year(date):
    year, month, day = date

    def day_of_year(leap):
        return day + sum(days_in_month(earlier, leap) for earlier in range(1, month))

    return day_of_year(year % 4 == 0) != day_of_year(is_leap(year))


@problem(
    st.tuples(st.integers(1, 10_000), st.none() | st.integers(1, 3_600_000), st.integers(1, 50)),
    among((1, None, 33)),
)
def backoff_wraps(policy):
    first_delay, longest_delay, attempts = policy
    cap = 2**32 - 1 if longest_delay is None else longest_delay
    assume(cap >= first_delay)
    delays = [min((first_delay << n) % 2**32, cap) for n in range(attempts)]
    return delays != sorted(delays)


@problem(
    st.tuples(st.integers(0, 100_000), vector(st.integers(1, 100), 1, 12)), among((2, [1, 1, 1, 1]))
)
def negative_share(bill):
    cents, weights = bill
    whole = sum(weights)
    return sum((2 * cents * weight + whole) // (2 * whole) for weight in weights[:-1]) > cents


@problem(
    vector(st.tuples(st.integers(1, 1000), st.integers(0, 10_000_000)), 0, 20),
    among([(215, 9_988_297)]),
)
def invoice_overflow(lines):
    return sum(quantity * price for quantity, price in lines) > INT_MAX


# ---- Scoring ----


class Falsified(Exception):
    pass


def attempt(task, number):
    """Returns whether a failure was found, whether it ended smallest, and the evaluations."""
    failures = []
    evaluations = 0

    @seed(number)
    @settings(
        database=None,
        max_examples=10_000,
        phases=[Phase.generate, Phase.shrink],
        deadline=None,
        suppress_health_check=list(HealthCheck),
        report_multiple_bugs=False,
    )
    @given(task.values)
    def run(value):
        nonlocal evaluations
        evaluations += bool(failures)
        if task.fails(value):
            failures.append(value)
            raise Falsified

    try:
        run()
    except Falsified:
        return True, task.is_smallest(failures[-1]), evaluations - 1  # Less the final replay.
    return False, False, 0


def main():
    print(f"Hypothesis {hypothesis.__version__}, seeds {SEEDS[0]} to {SEEDS[-1]}")
    print("Evaluations are a mean over the seeds that found a failure.\n")
    print(f"{'problem':<20}{'found %':>10}{'smallest %':>12}{'evaluations':>13}")
    line = "{:<20}{:>10.1f}{:>12.1f}{:>13.1f}".format
    scores = []
    for task in PROBLEMS:
        found, smallest, evaluations = zip(*(attempt(task, number) for number in SEEDS))
        cost = sum(evaluations) / max(1, sum(found))
        scores.append((100 * mean(found), 100 * mean(smallest), cost))
        print(line(task.name, *scores[-1]), flush=True)
    print(line("mean", *map(mean, zip(*scores))))
    print(f"{'sum':<42}{sum(score[2] for score in scores):>13.1f}")


if __name__ == "__main__":
    main()
