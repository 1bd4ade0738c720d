"""The errors that engines raise; the toolkit adds its own to the same family.

They stand apart from `core` so that the command line can start without numpy.
"""


class CodeDesignError(Exception):
    """The base of every error that codedesign raises."""


class InvalidInput(CodeDesignError, ValueError):
    """An argument or a file is not acceptable."""


class TooLarge(InvalidInput):
    """A request is past a stated limit, or beyond every exact method."""


class OutOfTime(CodeDesignError, TimeoutError):
    """The time limit passed before there was an answer."""


class Unencodable(CodeDesignError):
    """No try of a guided encoder gave a word for a message. Any change to the message gives it new tries."""
