"""KB sources over large files of related phrases."""
