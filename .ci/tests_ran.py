"""Usage: tests_ran.py JUNIT_XML. Fails unless pytest ran the tests that need a browser or Mono, and skipped none."""

import sys
from xml.etree import ElementTree

# A module that is skipped as a whole is reported with its path as the name.
cases = ElementTree.parse(sys.argv[1]).iter("testcase")
named = {f"{case.get('classname')}.{case.get('name')}".lstrip("."): case for case in cases}
for folder in ("browser", "streamer"):
    assert any(name.startswith(f"tests.{folder}") for name in named), f"no {folder} test ran"
assert any("[mono" in name for name in named), "no test ran under Mono"
skipped = [
    name
    for name, case in named.items()
    if (skip := case.find("skipped")) is not None
    and (name.startswith(("tests.browser", "tests.streamer")) or "Mono" in skip.get("message", ""))
]
assert not skipped, f"skipped: {skipped}"
print("Every test that needs a browser or Mono ran.")
