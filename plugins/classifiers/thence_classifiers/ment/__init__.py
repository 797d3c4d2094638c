"""MENT, after Vanderwende, Menezes and Snow 2006: syntax says when the answer is no."""
