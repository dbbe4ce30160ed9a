"""NUnit's XML test results, as Unity's Test Runner and uloop write them."""

import codecs
import math
import re
import sys
from collections import Counter
from contextlib import suppress
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from webpanel.bridges.verifying import Case, Outcome, TestRun
from webpanel.core.errors import BadInput, NotFound
from webpanel.system.paths import text_of

MAX_BYTES = 32 << 20
OUTCOMES: dict[str, Outcome] = {
    "passed": "passed",
    "warning": "passed",
    "skipped": "skipped",
    "inconclusive": "inconclusive",
}
# .NET writes any character of a test's name or message, as itself or by number, even those that XML does not allow.
FORBIDDEN = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
NUMBERED = re.compile(r"<!\[CDATA\[.*?(?:\]\]>|\Z)|(?P<run>(?:&#(?:x[0-9a-fA-F]{1,8}|[0-9]{1,10});)+)", re.DOTALL)


def read(path: Path) -> TestRun:
    name = text_of(path.name)
    try:
        with path.open("rb") as stream:
            data = stream.read(MAX_BYTES + 1)
    except OSError:
        raise NotFound(f"{name} cannot be read. It may have been moved or pruned.") from None
    if len(data) > MAX_BYTES:
        raise BadInput(f"{name} is over {MAX_BYTES >> 20} MiB. Download it from Files instead.")
    try:
        return parse(data)
    except (ElementTree.ParseError, ValueError) as error:
        why = f"it is not XML from line {error.position[0]:,}" if isinstance(error, ElementTree.ParseError) else error
        raise BadInput(f"{name} is not a whole NUnit 3 result file: {why}. Choose another.") from None


def parse(data: bytes) -> TestRun:
    # The declaration is no guide: uloop's can say UTF-16 over UTF-8.
    is_wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    text = FORBIDDEN.sub("\ufffd", data.decode("utf-16" if is_wide else "utf-8-sig", errors="replace"))
    text = NUMBERED.sub(_allowed, text)
    root = ElementTree.fromstring(text.lstrip(), ElementTree.XMLParser(target=_WithoutEntities()))
    if root.tag not in ("test-run", "test-suite"):
        raise ValueError("it has no test-run")
    cases = [_case(element) for element in root.iter("test-case")]
    counts = Counter(case.outcome for case in cases)
    cases += [_case(suite) for suite in root.iter("test-suite") if _failed_by_itself(suite)]
    broken = _has_failed(root)
    return TestRun(counts["passed"], counts["failed"], counts["skipped"], counts["inconclusive"], cases, broken)


def _allowed(found: re.Match[str]) -> str:
    """Numbered characters, with the halves of an emoji joined and forbidden ones replaced. CDATA has none."""
    if not found["run"]:
        return found[0]
    numbers = [int(digits, 16 if is_hex else 10) for is_hex, digits in re.findall(r"#(x?)(\w+)", found["run"])]
    halves = "".join(chr(number) if number <= sys.maxunicode else "\ufffd" for number in numbers)
    text = halves.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return "".join(f"&#{ord(character)};" for character in FORBIDDEN.sub("\ufffd", text))


class _WithoutEntities(ElementTree.TreeBuilder):
    def doctype(self, name: str, pubid: str, system: str) -> None:
        raise ValueError("it declares a document type")


def _result(element: Element) -> str:
    # Unity adds a label, as in "Failed(Child)" and "Skipped:Ignored".
    return re.split(r"[(:]", element.get("result", ""))[0].lower()


def _has_failed(element: Element) -> bool:
    return _result(element) == "failed"


def _failed_by_itself(suite: Element) -> bool:
    return _has_failed(suite) and (suite.get("site") in ("SetUp", "TearDown") or not any(map(_has_failed, suite)))


def _case(element: Element) -> Case:
    seconds = None
    with suppress(ValueError):
        # Written in the user's locale.
        seconds = float(element.get("duration", "").replace(",", "."))
    return Case(
        element.get("fullname") or element.get("name", ""),
        OUTCOMES.get(_result(element), "failed"),
        seconds if seconds is not None and math.isfinite(seconds) else None,
        (element.findtext("failure/message") or element.findtext("reason/message") or "").rstrip(),
        (element.findtext("failure/stack-trace") or "").rstrip(),
        is_suite=element.tag == "test-suite",
    )
