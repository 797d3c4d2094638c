"""`thence train`: fit a configuration."""

from pathlib import Path
from typing import Annotated

import typer

from thence.cli import options
from thence.cli.terminal import Failures, counted, say


def train(
    files: options.DataFiles,
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="DIR", help="A folder for --config.")
    ],
    config: options.ConfigName = "default",
    settings: options.Settings = None,
    jobs: options.Jobs = None,
    format: options.Format = None,
    columns: options.Columns = None,
    labels: options.Labels = None,
    beside: options.Beside = None,
    two_way: options.TwoWay = None,
) -> None:
    """Fit all that the configuration learns."""
    from thence import training
    from thence.data import read_dataset

    pipeline = options.load_pipeline(config, settings)
    layout = options.reader_options(format, columns, labels, beside)
    datasets = [read_dataset(file, two_way, **layout) for file in files]
    for note in filter(None, (dataset.note for dataset in datasets)):
        say(note)
    problems = [problem for dataset in datasets for problem in dataset.problems]
    done = training.train(pipeline, problems, output, jobs)
    if unlabelled := len(problems) - done.problems:
        say(f"Left out {counted(unlabelled, 'row')} without a gold label.")
    if done.fitted:
        used = counted(done.problems - len(done.failures), "problem")
        say(f"Fitted {', '.join(done.fitted)} on {used}. Use it with --config {output}.")
    else:
        say(f"This configuration learns nothing, so {output} holds it unchanged.")
    failures = Failures()
    for case in done.failures:
        if case.failure:
            failures.add(case.problem, case.failure.status, case.failure)
    failures.finish()
