"""How files are written down: cells, titles, tables, printed matrices and programs. Nothing here knows a code."""
