"""Check somebody's constant-weight code: `python check_a_codebook.py [FILE]`."""

import sys

import codedesign as cd

# Without a file, take the lines of the plane of order 3: the cyclic shifts of one word.
line = "1101000001000"
words = cd.read_codebook(sys.argv[1]) if len(sys.argv) > 1 else [line[i:] + line[:i] for i in range(13)]

check = cd.check_codebook(words)
print(f"{check.size:,} words of length {check.length}, with {len(check.duplicates)} repeats")
print(f"words of each weight: {check.weights}")
print(f"distance {check.distance}, between words {check.witness}")
if check.standing:
    print(f"Johnson bound {check.johnson}, Delsarte bound {check.delsarte}")
    print(f"size: {check.standing}")
