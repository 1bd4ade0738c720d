"""What every engine shares: the system of constraints, the budget, errors, progress and the engine table."""

from codedesign_solvers.core.budget import UNLIMITED, Budget, abandoned, clock
from codedesign_solvers.core.constraints import (
    MAX_TOTAL_WEIGHT,
    Constraint,
    LinearConstraint,
    Row,
    constraint_of,
    in_order,
    modulus,
    moved,
    normalised,
    scaled,
    spelled,
    sums_text,
)
from codedesign_solvers.core.engines import Engine, EngineTable, Postponed, log, require
from codedesign_solvers.core.fingerprint import fingerprint
from codedesign_solvers.core.packing import (
    GOLDEN_RATIO,
    TOP_BIT,
    distinct_words,
    limb_count,
    pack,
    point_masks,
    sort_keys,
    sort_words,
    unpack,
)
from codedesign_solvers.core.portfolio import Work, interleave, throttled
from codedesign_solvers.core.progress import announce_compiling, progress
from codedesign_solvers.core.sums import Sums, clipped, common, shifted
from codedesign_solvers.core.system import AllowedSums, Ragged, System
from codedesign_solvers.errors import CodeDesignError, InvalidInput, OutOfTime, TooLarge
