"""Vector spaces: those of spaCy models, those in files, and the building of new ones."""
