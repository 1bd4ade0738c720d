"""Barcode panels: a named constant-weight code for a list of genes."""
