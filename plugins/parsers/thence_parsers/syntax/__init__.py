"""From a parser's raw dependencies to the trees that the semantic rules expect."""
