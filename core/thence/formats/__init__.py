"""The file formats of outside solvers: Alchemy's, read and written, and TPTP, written."""
