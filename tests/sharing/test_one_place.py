"""Only `sharing` decides what a guest gets."""

import re

from webpanel.web.app import ASSETS, PACKAGE

# The guests' listener and the owner's routes make and list links, but never take one from a caller.
LOOKS_AT_A_LINK = re.compile(r"(caller|me)(\(\))?\.(link|share)\b|\b(Guest|GuestRights)\b(?=[,.()]|$)|\._link\b", re.M)
KNOWS_OF_GUESTS = re.compile(r"guest|ShareLink", re.I)


def matches(pattern, paths):
    assert paths
    return [(path.name, found[0]) for path in paths for found in pattern.finditer(path.read_text("utf-8"))]


def test_no_other_package_looks_at_a_callers_share_link():
    code = [path for path in PACKAGE.rglob("*.py") if path.parent != PACKAGE / "sharing"]
    assert matches(LOOKS_AT_A_LINK, [*code, *(ASSETS / "templates").rglob("*.html")]) == []
    assert matches(LOOKS_AT_A_LINK, [PACKAGE / "sharing" / "rights.py"])


def test_features_and_the_connection_know_nothing_of_guests():
    code = [path for folder in ("features", "connection", "discovery") for path in (PACKAGE / folder).rglob("*.py")]
    assert matches(KNOWS_OF_GUESTS, [*code, PACKAGE / "editor.py"]) == []
