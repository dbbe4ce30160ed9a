import pytest

from tests import capabilities, reference
from webpanel.cli.main import main


@pytest.mark.parametrize("page", reference.TABLES, ids=lambda page: page.name)
def test_the_reference_is_current(page):
    assert page.read_text("utf-8") == reference.current(page), "run python -m tests.reference"


def test_every_command_has_examples():
    assert [name for name, command in main.commands.items() if f"webpanel {name}" not in command.epilog] == []


def test_every_option_is_documented():
    manual = "".join(page.read_text("utf-8") for page in reference.DOCS.glob("*.md"))
    options = {option.opts[0] for option in main.params} - {"--version"}
    assert [option for option in options if option not in manual] == []


def test_the_table_of_what_each_bridge_can_do_is_current():
    assert capabilities.unlisted() == set()
    assert capabilities.PAGE.read_text("utf-8") == capabilities.current(), "run python -m tests.capabilities"
