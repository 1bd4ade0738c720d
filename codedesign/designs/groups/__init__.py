"""Permutation groups: the type, the forms that users give them in, and the usual families."""
