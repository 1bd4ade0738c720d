"""The tuning numbers of placement."""

HOTTEST, COLDEST = 1, 0.02  # temperatures, in typical buses over one grid step, times the root of the grid's side
TEMPERATURES = 48  # steps of the geometric cooling schedule
MOVES_A_POINT = 100  # swaps tried at each temperature
POINT_VISITS_A_TEMPERATURE = 10**6  # caps those swaps, so that large systems take about a second
