"""A result for people to read: as HTML for a page, a notebook or a report, and in a terminal."""

from thence.views.pages import proof_fragment, proof_page, proof_style

__all__ = ["proof_fragment", "proof_page", "proof_style"]
