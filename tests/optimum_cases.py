"""Systems to optimise, and CP-SAT as a peer, for the tests and the benchmark. Each is `(code, objective, sense)`."""

import itertools
import time
from concurrent.futures import ThreadPoolExecutor, wait

import networkx
import numpy as np

import codedesign as cd


def on_blocks(blocks, k, sense, objective=None):
    blocks = [list(block) for block in blocks]
    length = 1 + max(map(max, blocks))
    return cd.ConstraintCode(length, [(block, k) for block in blocks]), objective, sense


def arc(dimension, order, most):
    return on_blocks(cd.projective_space(dimension, order).lines, (0, most), "max")


def blocking_set(order):
    """One that holds no line."""
    return on_blocks(cd.projective_space(2, order).lines, (1, order), "min")


def design(t, v, k, index, sense, group=None):
    return cd.design_code(t, v, k, index, group=group, prune=sense == "max"), None, sense


def random_graph(vertices, density, seed):
    return networkx.gnp_random_graph(vertices, density, seed=seed)


def independent_set(graph, objective=None):
    return on_blocks(networkx.convert_node_labels_to_integers(graph).edges, (0, 1), "max", objective)


def dominating_set(graph):
    graph = networkx.convert_node_labels_to_integers(graph)
    return on_blocks(([vertex, *graph[vertex]] for vertex in graph), (1, None), "min")


def queen_lines(side, torus=False):
    rows, columns = np.divmod(np.arange(side * side), side)
    diagonals = [(rows + sign * columns) % (side if torus else 3 * side) for sign in (1, -1)]
    return [np.flatnonzero(key == value) for key in (rows, columns, *diagonals) for value in np.unique(key)]


def queen_graph(side):
    return networkx.Graph(pair for line in queen_lines(side) for pair in itertools.combinations(line.tolist(), 2))


def queens(side, torus=False, seed=None):
    values = None if seed is None else np.random.default_rng(seed).integers(1, 100, side * side)
    return on_blocks(queen_lines(side, torus), (0, 1), "max", values)


def knapsack(items, dimensions, seed):
    """Values are correlated with the weights, and half of the total weight fits."""
    random = np.random.default_rng(seed)
    weights = random.integers(1, 1000, (dimensions, items))
    code = cd.ConstraintCode(items, [(dict(enumerate(row)), (0, row.sum() // 2)) for row in weights])
    return code, weights.sum(axis=0) // dimensions + random.integers(0, 500, items), "max"


def set_system(elements, sets, size, k, sense, seed):
    """Sets of about `size` elements with values about in proportion. The first few are a partition."""
    random = np.random.default_rng(seed)
    members = random.random((elements, sets)) < size / elements
    members[:, : elements // size] = random.permutation(elements)[:, None] % (elements // size) == range(
        elements // size
    )
    values = 10 * members.sum(axis=0) + random.integers(1, 50, sets)
    return cd.ConstraintCode(sets, [(np.flatnonzero(row), k) for row in members]), values, sense


def colouring(graph, colours):
    """A point for each vertex and colour, then one for each colour that says it is used."""
    used = len(graph) * colours
    rows = [(range(vertex * colours, (vertex + 1) * colours), 1) for vertex in graph]
    for (first, second), colour in itertools.product(graph.edges, range(colours)):
        rows.append(({first * colours + colour: 1, second * colours + colour: 1, used + colour: -1}, (None, 0)))
    return cd.ConstraintCode(used + colours, rows), [0] * used + [1] * colours, "min"


def most_true(variables, clauses, seed):
    """Random clauses of three literals."""
    random, rows = np.random.default_rng(seed), []
    for signs in random.choice([-1, 1], (clauses, 3)):
        points = random.choice(variables, 3, replace=False)
        rows.append((dict(zip(points, signs, strict=True)), (1 - (signs < 0).sum(), None)))
    return cd.ConstraintCode(variables, rows), None, "max"


def spaced_windows(length, window, seed):
    values = np.random.default_rng(seed).integers(-50, 100, length)
    return cd.window_code(length, window, k={1, 4, 5}), values, "max"


def lightest_word(length, checks, seed, per_check=None):
    """Of a random linear code, or with `per_check` a sparse one."""
    random = np.random.default_rng(seed)
    sizes = [per_check] * checks if per_check else random.binomial(length, 0.5, checks)
    rows = [(random.choice(length, size, replace=False), cd.modulo(2)) for size in sizes]
    return cd.ConstraintCode(length, [*rows, (range(length), (1, None))]), None, "min"


def solve(case, **options):
    code, objective, sense = case
    return (cd.maximize if sense == "max" else cd.minimize)(code, objective, **options)


def within_cpu_seconds(thread, search, stop, seconds):
    """Return a search's result and CPU time. Its own limit would be in wall time, which a busy machine inflates."""
    started, running = time.process_time(), thread.submit(search)
    while not wait([running], 0.1).done:
        if time.process_time() - started > seconds:
            stop()
    return running.result(), time.process_time() - started


def cp_sat(case, seconds, linearization=2):
    """Return the best value or None, whether it is proved, and the seconds of the search alone, on one thread."""
    from ortools.sat.python import cp_model

    code, objective, sense = case
    model, solver = cp_model.CpModel(), cp_model.CpSolver()
    bits = [model.new_bool_var("") for _ in range(code.length)]
    for row in code.constraints:
        own = [bits[point] for point in row.points]
        total = cp_model.LinearExpr.weighted_sum(own, row.weights)
        if getattr(row.sums, "step", 0) == 1:
            model.add_linear_constraint(total, row.sums[0], row.sums[-1])
        elif set(row.weights) == {1} and list(row.sums) == list(range(row.sums[0] % 2, len(own) + 1, 2)):
            if linearization < 2:
                model.add_bool_xor(own + [True] * (1 - row.sums[0]))
            else:
                model.add(total == row.sums[0] + 2 * model.new_int_var(0, len(own) // 2, ""))
        else:
            model.add_linear_expression_in_domain(total, cp_model.Domain.from_values(row.sums))
    default = code.objective.values if code.objective else [1] * code.length
    values = np.array(default if objective is None else objective).tolist()
    (model.maximize if sense == "max" else model.minimize)(cp_model.LinearExpr.weighted_sum(bits, values))
    solver.parameters.num_workers, solver.parameters.linearization_level = 1, linearization
    with ThreadPoolExecutor(1) as thread:
        status, spent = within_cpu_seconds(thread, lambda: solver.solve(model), solver.stop_search, seconds)
    value = round(solver.objective_value) if status in (cp_model.OPTIMAL, cp_model.FEASIBLE) else None
    return value, status in (cp_model.OPTIMAL, cp_model.INFEASIBLE), spent
