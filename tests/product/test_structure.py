"""The shape of the source, beyond the order of the packages that import-linter holds."""

import importlib

import grimp
import networkx
import pytest

from codedesign_solvers import kernels


@pytest.fixture(scope="module")
def imports():
    return grimp.build_graph(
        "codedesign",
        "codedesign_solvers",
        include_external_packages=True,
        exclude_type_checking_imports=True,
        cache_dir=None,
    )


def test_no_files_import_each_other(imports):
    """Imports inside functions count too. The one exception is the CODE string, whose family builds a code."""
    graph = networkx.DiGraph({module: imports.find_modules_directly_imported_by(module) for module in imports.modules})
    graph.remove_edges_from([("codedesign.codes.code", "codedesign.codes.spellings")])
    assert [files for files in networkx.strongly_connected_components(graph) if len(files) > 1] == []


def test_kernels_are_only_in_the_solvers(imports):
    def toolkit_importers(module):
        return [name for name in imports.find_modules_that_directly_import(module) if name.startswith("codedesign.")]

    assert toolkit_importers("numba") == []
    for name in toolkit_importers(kernels.__name__):
        held = list(map(id, vars(importlib.import_module(name)).values()))
        assert not any(
            id(compiler) in held for compiler in (kernels, kernels.kernel, kernels.float_kernel, kernels.inline)
        )
