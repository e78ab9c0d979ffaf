"""The stack machine that makes every decision diagram, binary (BDD) or zero-suppressed (ZBDD).

A node is a row (level, low edge, high edge, next in its bucket), and follows its children. An edge
is twice a row's number, plus one if it negates a BDD. Edge 0 is false, or no sets. Edge 1 is true,
or the empty set alone. Low edges are even, so an edge is odd when it is true with nothing failed.
"""

from typing import Any

from numpy.typing import NDArray

from handrail.compiled import kernel_part, lean_kernel

Array = NDArray[Any]
Tables = tuple[Array, Array, Array, Array]  # nodes, hash buckets, cache of results, memo by node
Place = tuple[int, int, int]  # the program's line, the stack's depth, and the number of nodes

LEVEL, LOW, HIGH, NEXT = range(4)
LAST_LEVEL = 2**31 - 1  # of row 0, the terminal

AND = 1  # two BDDs
DIFFERENCE = 2  # the sets of one ZBDD that are not in another
MINIMAL = 3  # the ZBDD of the minimal solutions of a monotone BDD
UPWARD = 4  # the BDD of all supersets of solutions; given a variable, of the sets that hold it
PRIMES = 5  # the ZBDD of a BDD's prime implicants: level 2v is variable v, and 2v + 1 its negation
WITHOUT = 6  # the sets of one ZBDD that contain no set of another
LEAST = 7  # as MINIMAL, for any BDD, and slower

# A frame of the stack. Its columns from FIRST on are edges.
OPERATION, PHASE, TOP, FIRST, SECOND, FIRST_HIGH, SECOND_HIGH, SAVED, FRAME = range(9)


@kernel_part
def _hash(a: int, b: int, c: int) -> int:
    mixed = int(a) * 2654435761 + int(b) * 1597334677 + int(c) * 805459861
    return mixed ^ (mixed >> 23)


@kernel_part
def _find_or_add(nodes: Array, buckets: Array, count: int, level: int, low: int, high: int) -> int:
    """The edge to this node, which is put in row `count` if it is new."""
    bucket = _hash(low, high, level) & (len(buckets) - 1)
    row = buckets[bucket]
    while row:
        if nodes[row, LOW] == low and nodes[row, HIGH] == high and nodes[row, LEVEL] == level:
            return int(2 * row)
        row = nodes[row, NEXT]
    nodes[count, LEVEL], nodes[count, LOW], nodes[count, HIGH] = level, low, high
    nodes[count, NEXT] = buckets[bucket]
    buckets[bucket] = count
    return 2 * count


@kernel_part
def _look_up(operation: int, a: int, b: int, nodes: Array, cache: Array, memo: Array) -> int:
    """The result of a terminal case or from the cache; otherwise -1. For AND, a <= b."""
    if a == 0:
        return 0
    if operation == AND:
        if a == 1 or a == b:
            return b
        if a == b ^ 1:
            return 0
    elif operation in (DIFFERENCE, WITHOUT):
        if a == b or (b == 1 and operation == WITHOUT):
            return 0
        if a == 1 or b <= 1:
            return a
    elif operation == PRIMES:
        if a == 1:
            return 1
    elif b == 0:
        return 1 if a & 1 else int(memo[a >> 1])
    elif nodes[a >> 1, LEVEL] > nodes[b >> 1, LEVEL]:
        return 0
    slot = _hash(a, b, operation) & (len(cache) - 1)
    if cache[slot, 0] == a and cache[slot, 1] == b and cache[slot, 2] == operation:
        return int(cache[slot, 3])
    return -1


@lean_kernel
def execute(
    program: Array, registers: Array, tables: Tables, stack: Array, place: Place, calls: int
) -> Place:
    """Go on until the program ends, the calls are spent or the table is nearly full.

    A line is (operation, operand, operand), and the results fill the last registers. An operand is
    twice a register's number, plus one to negate it. Returns the place to go on at.
    """
    (nodes, buckets, cache, memo), (line, depth, count) = tables, place
    first_result = len(registers) - len(program)
    room = len(nodes) - 2 * len(stack)
    operation, a, b = stack[depth, OPERATION], stack[depth, FIRST], stack[depth, SECOND]
    while line < len(program):
        if depth == 0:
            operation, a, b = program[line, 0], program[line, 1], program[line, 2]
            a, b = registers[a >> 1] ^ (a & 1), registers[b >> 1] ^ (b & 1)
        if calls == 0 or count >= room:
            stack[depth, OPERATION], stack[depth, FIRST], stack[depth, SECOND] = operation, a, b
            break
        calls -= 1
        if operation == AND and a > b:
            a, b = b, a
        result = _look_up(operation, a, b, nodes, cache, memo)

        if result < 0:
            stack[depth, OPERATION], stack[depth, FIRST], stack[depth, SECOND] = operation, a, b
            level_a, level_b = nodes[a >> 1, LEVEL], nodes[b >> 1, LEVEL]
            level = min(level_a, level_b)
            high_a, high_b = (a, b) if operation in (AND, UPWARD) else (0, 0)
            if level_a == level:
                a, high_a = nodes[a >> 1, LOW] ^ (a & 1), nodes[a >> 1, HIGH] ^ (a & 1)
            if level_b == level:
                b, high_b = nodes[b >> 1, LOW] ^ (b & 1), nodes[b >> 1, HIGH] ^ (b & 1)
                if operation == UPWARD:
                    a, high_b = 0, 0
            stack[depth, PHASE], stack[depth, TOP] = 0, level
            stack[depth, FIRST_HIGH], stack[depth, SECOND_HIGH] = high_a, high_b
            if operation == PRIMES:
                stack[depth, SECOND_HIGH] = a
                operation, b = AND, high_a
            depth += 1
            continue

        # Return the result up the stack, until a frame needs another call.
        while depth:
            at = depth - 1
            operation, phase, level = stack[at, OPERATION], stack[at, PHASE], stack[at, TOP]
            stack[at, PHASE] = phase + 1
            low, high = stack[at, SAVED], result
            if operation == PRIMES:
                # With P = primes(low and high): P, not-v (primes(low) - P), v (primes(high) - P).
                if phase == 0:
                    a, b = result, 0
                    break
                if phase == 1:
                    stack[at, SAVED], a, b = result, stack[at, SECOND_HIGH], 0
                    break
                if phase == 3:
                    if result:
                        low = _find_or_add(nodes, buckets, count, 2 * level + 1, low, result)
                        count = max(count, (low >> 1) + 1)
                    stack[at, SECOND_HIGH], a, b = low, stack[at, FIRST_HIGH], 0
                    break
                if phase < 5:
                    operation, a, b = DIFFERENCE, result, low
                    break
                level, low = 2 * level, stack[at, SECOND_HIGH]
            elif phase == 0:
                stack[at, SAVED], a, b = result, stack[at, FIRST_HIGH], stack[at, SECOND_HIGH]
                break
            elif operation == MINIMAL and phase == 1:
                operation, a, b = DIFFERENCE, result, low
                break
            elif operation == LEAST and phase == 1:
                operation, a, b = WITHOUT, result, low
                break
            elif operation == WITHOUT and phase == 1:
                a, b = result, stack[at, SECOND]
                if nodes[b >> 1, LEVEL] == level:
                    b = nodes[b >> 1, LOW]
                break
            elif operation == UPWARD:
                if phase == 1:
                    operation, a, b = AND, result ^ 1, low ^ 1
                    break
                high ^= 1

            result = low
            if high != (low if operation in (AND, UPWARD) else 0):
                odd = low & 1
                result = _find_or_add(nodes, buckets, count, level, low ^ odd, high ^ odd) ^ odd
                count = max(count, (result >> 1) + 1)
            a, b = stack[at, FIRST], stack[at, SECOND]
            if b == 0 and operation != PRIMES:
                memo[a >> 1] = result
            else:
                slot = _hash(a, b, operation) & (len(cache) - 1)
                cache[slot, 0], cache[slot, 1] = a, b
                cache[slot, 2], cache[slot, 3] = operation, result
            depth = at
        if depth == 0:
            registers[first_result + line] = result
            line += 1
    return line, depth, count


@lean_kernel
def rehash(nodes: Array, buckets: Array, count: int) -> None:
    """Put the nodes in the hash buckets, which must be empty."""
    for row in range(1, count):
        bucket = _hash(nodes[row, LOW], nodes[row, HIGH], nodes[row, LEVEL]) & (len(buckets) - 1)
        nodes[row, NEXT] = buckets[bucket]
        buckets[bucket] = row


@lean_kernel
def compact(nodes: Array, rows: Array) -> int:
    """Move the nodes marked in `rows`, and all under them, to the front.

    Returns their number, and leaves their new rows in `rows`.
    """
    for row in range(len(rows) - 1, 0, -1):
        if rows[row]:
            rows[nodes[row, LOW] >> 1] = rows[nodes[row, HIGH] >> 1] = 1
    rows[0], count = 0, 1
    for row in range(1, len(rows)):
        if rows[row]:
            low, high = nodes[row, LOW], nodes[row, HIGH]
            nodes[count, LEVEL] = nodes[row, LEVEL]
            nodes[count, LOW] = 2 * rows[low >> 1]
            nodes[count, HIGH] = 2 * rows[high >> 1] + (high & 1)
            rows[row] = count
            count += 1
    return count
