"""Parsers: from text to logical form."""
