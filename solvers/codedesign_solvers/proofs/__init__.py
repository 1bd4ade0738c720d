"""Proofs of a minimum distance. `claim` and `checker` are all that must be trusted; they use no search code."""

from codedesign_solvers.proofs.checker import proof_fault
from codedesign_solvers.proofs.claim import Claim, Encoding, check_size
from codedesign_solvers.proofs.prover import prove
