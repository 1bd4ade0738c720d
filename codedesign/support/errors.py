"""Every error that codedesign raises."""

from codedesign_solvers.errors import CodeDesignError, InvalidInput, OutOfTime, TooLarge, Unencodable

__all__ = [
    "CodeDesignError",
    "DamagedData",
    "DoesNotExist",
    "InvalidInput",
    "NoKnownConstruction",
    "OutOfTime",
    "TooLarge",
    "Unencodable",
]


class DamagedData(InvalidInput):
    """An encoded file could not be recovered whole. `lost` lists the pages at fault, from 0."""

    def __init__(self, message: str, lost: tuple[int, ...] = ()) -> None:
        super().__init__(message)
        self.lost = lost


class DoesNotExist(InvalidInput):
    """The design that was asked for is proved impossible."""


class NoKnownConstruction(InvalidInput):
    """The design that was asked for may exist, but nothing here builds it."""
