import pytest

from helpers.solvers import hessian, lbfgs


@pytest.fixture(params=["exact steps", "L-BFGS first", "L-BFGS"])
def either_way(request, monkeypatch):
    """Run a small problem in its own way, and again in the ways of the long and the wide ones."""
    if request.param != "exact steps":
        monkeypatch.setattr(hessian, "MAX_WORK", 0)
    if request.param == "L-BFGS":
        monkeypatch.setattr(lbfgs, "FEW_WEIGHTS", 0)
