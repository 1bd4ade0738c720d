"""Certificates, and second methods for what the other engines find.

Of a certificate, `claim`, `cases`, `parities`, `encoding` and `checker` are all that must be trusted. They use no
search code, and neither do the plain methods in `cliques`, `group_count` and `word_lists`.
"""

from codedesign_solvers.proofs.cases import cases_fault
from codedesign_solvers.proofs.checker import numbers_in, proof_fault
from codedesign_solvers.proofs.claim import Claim
from codedesign_solvers.proofs.cliques import has_subcode
from codedesign_solvers.proofs.encoding import Encoding, check_size
from codedesign_solvers.proofs.group_count import CountedGroup, count_automorphisms
from codedesign_solvers.proofs.parities import parity_fault
from codedesign_solvers.proofs.prover import has_distance, prove
from codedesign_solvers.proofs.word_lists import distances_from, least_distance, orbit_numbers
