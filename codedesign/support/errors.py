"""Every error that codedesign raises."""

from codedesign_solvers.errors import CodeDesignError, InvalidInput, OutOfTime, TooLarge

__all__ = ["CodeDesignError", "DoesNotExist", "InvalidInput", "NoKnownConstruction", "OutOfTime", "TooLarge"]


class DoesNotExist(InvalidInput):
    """The design that was asked for is proved impossible."""


class NoKnownConstruction(InvalidInput):
    """The design that was asked for may exist, but nothing here builds it."""
