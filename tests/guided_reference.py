"""docs/guided-numbering.md in plain Python integers. It shares no code with the encoder."""

import functools
import hashlib
import math

U = 2**20


def clip(x, low=1, high=U - 1):
    return min(max(x, low), high)


def noise(label, size):
    return hashlib.shake_128(f"codedesign guided 1 {label}".encode()).digest(size)


class DeadEnd(Exception):
    pass


class Fraction:
    def __init__(self, digits):
        self.digits, self.width, self.offset, self.read = iter(digits), 1, 0, 0
        self._widen()

    def _widen(self):
        while self.width <= 2**32:
            self.width, self.offset = 256 * self.width, 256 * self.offset + next(self.digits, 0)
            self.read += 8

    def cell(self, chance):
        lower = self.width * (U - chance) // U
        bit = int(self.offset >= lower)
        self.width, self.offset = (self.width - lower, self.offset - lower) if bit else (lower, self.offset)
        self._widen()
        return bit


def trial(guide, length, number, before=()):
    fraction = Fraction(noise(f"trial {number}", length // 4 + 8))
    try:
        word = guide(fraction, before)
    except DeadEnd:
        return 0, ()
    return fraction.read - (fraction.width - 1).bit_length(), word


def sizes(guide, length, stream):
    found, word = [], ()
    for number in range(trials := min(2**22 // length, 128)):
        information, word = trial(guide, length, number, word if stream else ())
        found.append(information - 4 * stream)
    found, dead = sorted(found), sum(each <= 0 for each in found)
    bits, fewest = max(
        (found[r] - c, -c)
        for c in range(1, 13)
        for r in range(dead, dead + (trials - dead) // 4 + 1)
        if math.comb(r + 2**c, r) <= math.comb(trials + 2**c, trials) // 2**68
    )
    return bits, -fewest


def fitting_words(guide, bits, counter_bits, message, before):
    size = counter_bits + bits
    for counter in range(2**counter_bits):
        key = int.from_bytes(noise(f"key {counter}", bits)) >> 7 * bits
        fraction = Fraction(((counter << bits | message ^ key) << 7 * size).to_bytes(size))
        try:
            word = guide(fraction, before)
        except DeadEnd:
            continue
        if fraction.read > size and fraction.width - 1 - fraction.offset < 2 ** (fraction.read - size):
            yield word


def weigh(x, y, factor):
    heavy = min(factor, 2**32) * x // 2**10
    return 0 if not x else U if not y else clip(heavy * U // (heavy + 2**10 * y))


def line(tilts, slack):
    @functools.cache
    def offer(cell, room):
        if not room:
            return 0
        if cell == len(tilts) - 1:
            return U if room > slack else weigh(U, U, tilts[-1])
        return weigh(offer(cell + 1, room), U - offer(cell + 1, room - 1), tilts[cell] * U // tilts[cell + 1])

    return offer


def updated(tilt, low, high, crossing):
    size, odds = len(crossing), [tilt * other // U for other in crossing]
    density = clip(sum(each * U // (each + U) for each in odds) // size)
    x, weights = max(density * U // (U - density) * U // tilt, 1), {low: 2**40}
    for k in range(low, high):
        weights[k + 1] = weights[k] * (size - k) * x // ((k + 1) * U)
    ones, zeros = sum(k * w for k, w in weights.items()), sum((size - k) * w for k, w in weights.items())
    return clip(U * U * ones // (x * (1 + zeros)), 2**9, 2**31)


def laid_out(constraints):
    first, *rest = sorted(constraints)
    columns = [each for each in rest if set(each[0]) & set(first[0])]
    families = [first, *(each for each in rest if each not in columns)], columns
    totals = [(sum(low for _, low, _ in lines), sum(high for _, _, high in lines)) for lines in families]
    least, most = max(lows for lows, _ in totals), min(highs for _, highs in totals)
    rows, columns = (
        [(set(points), max(low, least - highs + high), min(high, most - lows + low)) for points, low, high in lines]
        for lines, (lows, highs) in zip(families, totals, strict=True)
    )
    rows, columns = sorted([rows, columns], key=lambda lines: (sum(high - low for _, low, high in lines), -len(lines)))
    return sorted(rows, key=lambda row: -row[2]), columns


def array_guide(constraints):
    rows, columns = laid_out(constraints)
    m, n, tilts, column_tilts = len(rows), len(columns), [U] * len(rows), [U] * len(columns)
    for _ in range(32):
        tilts = [updated(a, *row[1:], column_tilts) for a, row in zip(tilts, rows, strict=True)]
        column_tilts = [updated(b, *column[1:], tilts) for b, column in zip(column_tilts, columns, strict=True)]
    slacks = [high - low for _, low, high in columns]
    lines, exact = [line(tilts, slack) for slack in slacks], all(low == high for _, low, high in rows + columns)

    def offer(i, j, room):
        q, below, ones = lines[j](i, room), m - 1 - i, sum(row[1] for row in rows[i + 1 :])
        if not (exact and 0 < ones < below * n):
            return q
        t = clip(below * (n + 2 * ones - 2 * n * room) * U // (2 * ones * (below * n - ones)), -U, U)
        return weigh(q, U - q, (2 * U + t) * U // (2 * U - t))

    def guide(fraction, _before):
        word, rooms = [0] * (m * n), [high for _, _, high in columns]
        for i, (points, low, high) in enumerate(rows):
            owed = sum(max(room - slack, 0) for room, slack in zip(rooms, slacks, strict=True))
            low = max(low, owed - sum(row[2] for row in rows[i + 1 :]))
            high = min(high, sum(min(room, m - i) for room in rooms) - sum(row[1] for row in rows[i + 1 :]))
            q, ahead, weight = [offer(i, j, rooms[j]) for j in range(n)], [[0] * (n + 2)], 2**31
            for k in range(high, low - 1, -1) if tilts[i] < U else range(low, high + 1):
                ahead[0][k], weight = weight, -(-weight * min(tilts[i], U) // max(tilts[i], U))
            for p in reversed(q):
                ahead.insert(0, [-(-((U - p) * ahead[0][k] + p * ahead[0][k + 1]) // U) for k in range(n + 1)] + [0])
            if not ahead[0][0]:
                raise DeadEnd
            k = 0
            for j in range(n):
                x, y = q[j] * ahead[j + 1][k + 1], (U - q[j]) * ahead[j + 1][k]
                word[min(points & columns[j][0])] = bit = fraction.cell(x and (clip(x // ahead[j][k]) if y else U))
                rooms[j], k = rooms[j] - bit, k + bit
        return word

    return guide


@functools.cache
def chance_of(z):
    return U - chance_of(-z) if z < 0 else min(U * 65**z // (65**z + 64**z), U - 1)


def logit(chance):
    return next((z for z in range(-896, 896) if chance_of(z) >= chance), 896)


def window_walk(length, w, low, high, stream, setting):
    x, y, strength = clip(setting[0], -448, 448), *setting[1:]
    offer = line([chance_of(x) * U // (U - chance_of(x))] * w, high - low)
    opinions = [[logit(offer(w - 1 - u, high - k)) - 13 * x // 16 - y for k in range(high + 1)] for u in range(w)]
    weights = [strength * math.isqrt(2**24 // (w * (u + 1))) for u in range(w)]

    def guide(fraction, before):
        cells, end = list(before), len(before) + length
        for at in range(len(before), end):
            first = max(w - 1 - at, 0)
            held = {u: sum(cells[at + u - w + 1 :]) for u in range(first, w if stream else min(w, end - at))}
            k = held[first]
            if low == high or k == high or k + first < low:
                chance = U * min(high - k, first + 1) // (first + 1)
            else:
                vote = sum(weights[:first]) * opinions[first][k] + sum(weights[u] * opinions[u][held[u]] for u in held)
                chance = chance_of(clip(vote // 2**16, -896, 896))
            cells.append(fraction.cell(chance))
        return cells[len(before) :]

    return guide


def window_guide(length, w, low, high, stream):
    score = functools.cache(lambda setting: trial(window_walk(2**16, w, low, high, True, setting), 2**16, 0)[0])
    setting = logit(clip(5 * w // 2, 4 * low + high, low + 4 * high) * U // (5 * w)), 0, 28
    for size in (4, 2, 1) if low < high else ():
        for step in (8, 0, 0), (-8, 0, 0), (0, 2, 0), (0, -2, 0), (0, 0, 2), (0, 0, -2):
            for _ in range(4):
                moved = tuple(a + size * b for a, b in zip(setting, step, strict=True))
                setting = moved if score(moved) > score(setting) else setting
    return window_walk(length, w, low, high, stream, setting)
