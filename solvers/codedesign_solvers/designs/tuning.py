"""The tuning numbers of the design searches. Those marked * decide what a seed gives, which journals rely on."""

COVER_WORK_A_SLICE = 20_000_000  # * limb operations of the exact cover search between looks at the budget
COVERS_A_SLICE = 16_384  # * the most covers in one batch
CHAIN_STEPS_A_SLICE = 500_000  # steps of the Latin square chain between returns to Python

PROPOSALS_A_MOVE = 300  # * columns tried for one point of a constraint matrix
HOT, COLD = 0.12, 0.01  # * the share by which a move may worsen the determinant, at first and at last
MAX_CENTRING_STEPS = 10**6  # * flips tried in choosing the right-hand sides

IMAGE_LIMBS_A_SLICE = 2**20  # limbs of images of sets between returns to Python
