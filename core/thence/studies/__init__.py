"""Comparative studies: several configurations on the same data, and what tells them apart."""

from thence.studies.definition import Study, load_study
from thence.studies.report import Report
from thence.studies.running import run_study

__all__ = ["Report", "Study", "load_study", "run_study"]
