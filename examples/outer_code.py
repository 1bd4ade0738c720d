"""What soft output gains in front of an outer code.

Eleven 6 × 6 arrays are stored with four pages of parity, so that each cell's fifteen bits form a Hamming codeword.
"""

import numpy as np

import codedesign as cd

code, stacks, sigma = cd.hypercube_code(6), 400, 0.6
checks = np.arange(1, 16)[:, None] >> np.arange(4) & 1
is_data = checks.sum(axis=1) > 1

stored = np.empty((stacks, 15, code.length), int)
stored[:, is_data] = cd.sample(code, 11 * stacks, seed=1).reshape(stacks, 11, -1)
stored[:, ~is_data] = checks[is_data].T @ stored[:, is_data] % 2
channel = 2 * (2 * stored - 1 + np.random.default_rng(1).normal(0, sigma, stored.shape)) / sigma**2
arrays = channel[:, is_data].reshape(-1, code.length)

# A hard decision is given the weight that its error rate deserves.
decided = cd.MLDecoder(code).decode(arrays).words
wrong = np.mean(decided != stored[:, is_data].reshape(decided.shape))
inner_outputs = {
    "no inner decoder": arrays,
    "nearest array": (2.0 * decided - 1) * np.log((1 - wrong) / wrong),
    "soft output": cd.SoftDecoder(code).decode(arrays).llrs,
}

outer, errors = cd.MLDecoder(cd.hamming_code()), {}
for name, llrs in inner_outputs.items():
    given = channel.copy()
    given[:, is_data] = llrs.reshape(stacks, 11, -1)
    words = outer.decode(given.transpose(0, 2, 1).reshape(-1, 15)).words.reshape(stacks, -1, 15).transpose(0, 2, 1)
    errors[name] = np.count_nonzero((words != stored)[:, is_data])
    print(f"{name:>16}: {errors[name]:,} of {arrays.size:,} bits are wrong after the outer code")
print(f"The fewest errors are with {min(errors, key=errors.__getitem__)}.")
