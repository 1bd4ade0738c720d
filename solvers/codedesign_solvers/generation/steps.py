"""The three kinds of task in the generation of any system. A node's last four bytes say how many it stands for."""

import numpy as np

from codedesign_solvers.core import Budget, System
from codedesign_solvers.generation import tuning
from codedesign_solvers.generation.branching import FREE, Tables, branch, settled
from codedesign_solvers.generation.labelling import Labeller
from codedesign_solvers.generation.tasks import Outcome, Task, with_room

PRIME = 2**31 - 1
_LARGEST_SCALE = 1e200


def multiplicities(nodes: np.ndarray) -> np.ndarray:
    """Return a view of the number of equivalent nodes that each stands for, modulo the prime."""
    return nodes[:, -4:].view("<u4")[:, 0]


class Steps:
    def __init__(self, system: System, labeller: Labeller) -> None:
        self._tables, self._labeller, self._length = Tables.of(system), labeller, system.length
        self.root = settled(self._tables, np.array([FREE] * system.length + [1, 0, 0, 0], np.uint8))

    def work(self, task: Task, budget: Budget) -> Outcome:
        nodes, counted = np.array(task.nodes), True
        if task.kind == "descend":
            words, nodes, cost = self._descend(nodes, task.nanoseconds, budget)
        elif task.kind == "probe":
            words, word_count, cost = self.probe(nodes, task.nanoseconds, budget)
            nodes, cost = nodes[:0], cost + word_count * self._labeller.cost
        else:
            words, nodes, cost, counted = self._extend(nodes, budget)
        words, word_labels, stabilisers = self._merged(words, budget)
        if task.kind != "extend":
            return Outcome(words, stabilisers, nodes, cost, word_labels)
        nodes, node_labels, _ = self._merged(nodes, budget)
        return Outcome(words, stabilisers, nodes, cost, word_labels, node_labels, counted)

    def _merged(self, nodes: np.ndarray, budget: Budget) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Return one node of each class, standing for them all, with its label and its stabiliser."""
        labels, stabilisers = self._labeller(nodes, budget)
        _, firsts, places = np.unique(labels.view("V16")[:, 0], return_index=True, return_inverse=True)
        kept, totals = nodes[firsts], np.zeros(len(firsts), np.int64)
        np.add.at(totals, places, multiplicities(nodes).astype(np.int64))
        multiplicities(kept)[:] = totals % PRIME
        return kept, labels[firsts], stabilisers[firsts]

    def _children(self, nodes: np.ndarray, disjoint: bool, nanoseconds: int) -> tuple:
        """Extend the last nodes. Return the others, the children, their repeats, the words and the cost."""
        children = np.empty((self._length + 1 + tuning.BUFFER_BYTES // nodes.shape[1], nodes.shape[1]), np.uint8)
        repeats, words, cursor = np.empty(len(children), np.int64), np.empty_like(nodes), np.array([len(nodes), 0, 0])
        cost = branch(self._tables, nodes, children, repeats, words, cursor, disjoint, False, nanoseconds)
        left, made, found = cursor
        return nodes[:left], children[:made].copy(), repeats[:made].copy(), words[:found].copy(), cost + 1

    def _extend(self, nodes: np.ndarray, budget: Budget) -> tuple[np.ndarray, np.ndarray, float, bool]:
        slices = []
        while len(nodes):
            budget.check()
            nodes, *parts = self._children(nodes, False, tuning.SLICE)
            slices.append(parts)
        *lists, costs = zip(*slices, strict=True)
        children, repeats, words = map(np.concatenate, lists)
        values, places = np.unique(repeats, return_inverse=True)
        inverses = np.array([pow(value, PRIME - 2, PRIME) for value in values.tolist()], np.int64)
        multiplicities(children)[:] = multiplicities(children) * inverses[places] % PRIME
        return words, children, sum(costs) + (len(children) + len(words)) * self._labeller.cost, bool(repeats.all())

    def _descend(self, stack: np.ndarray, nanoseconds: int, budget: Budget) -> tuple[np.ndarray, np.ndarray, float]:
        top, spent, batches, unused = len(stack), 0, [], np.empty(0, np.int64)
        words = np.empty((min(tuning.WORDS_A_SLICE, 1 + nanoseconds // self._labeller.cost), stack.shape[1]), np.uint8)
        while top and spent < nanoseconds:
            budget.check()
            stack, cursor = with_room(stack, top, self._length + 1), np.array([top, top, 0])
            spent += branch(
                self._tables, stack, stack, unused, words, cursor, True, True, min(tuning.SLICE, nanoseconds)
            )
            top, _, found = cursor.tolist()
            batches.append(words[:found].copy())
            spent += found * self._labeller.cost
        return np.concatenate(batches), stack[:top].copy(), spent

    def probe(self, nodes: np.ndarray, nanoseconds: int, budget: Budget) -> tuple[np.ndarray, float, float]:
        """Return a few words below the nodes, standing for none, and estimates of their number and of the search.

        On each level a random sample of the nodes is extended, for that long, and speaks for the rest.
        """
        random, scale, word_count, cost, kept = np.random.default_rng(0), 1.0, 0.0, 0.0, nodes[:0].copy()
        while len(nodes):
            budget.check()
            left, children, _, words, spent = self._children(
                random.permutation(nodes), True, min(nanoseconds, tuning.SLICE)
            )
            scale = min(scale * len(nodes) / (len(nodes) - len(left)), _LARGEST_SCALE)
            nodes, word_count, cost = children, word_count + scale * len(words), cost + scale * spent
            kept = np.concatenate([words, kept])[: tuning.PROBED_WORDS]
        multiplicities(kept)[:] = 0
        return kept, word_count, cost
