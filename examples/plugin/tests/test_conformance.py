from thence.testing import check_component


def test_compounds():
    check_component("kb_sources", "compounds", [("A hoverboard broke.", "A board broke.")])


def test_z3():
    check_component("engines", "z3")


def test_blocklist():
    check_component("hooks", {"name": "blocklist", "rules": ["poodle => dog"]})
