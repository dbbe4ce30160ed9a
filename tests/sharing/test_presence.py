"""When the controls become free."""

from unittest.mock import Mock

import pytest

from tests.support.clock import ManualClock
from webpanel.core.callers import OWNER, Caller, Role
from webpanel.core.errors import Refused
from webpanel.sharing.presence import LAPSE_SECONDS, Presence

ANA = Caller(Role.PLAY, "ana")


def test_the_controls_lapse_without_input_but_not_while_a_key_is_held():
    clock, queue = ManualClock(), Mock()
    presence = Presence(queue, Mock(), clock)
    presence.take(OWNER)
    for is_held, seconds in ((True, 3 * LAPSE_SECONDS), (False, LAPSE_SECONDS - 1)):
        queue.holds_for.return_value = is_held
        clock.advance(seconds)
        with pytest.raises(Refused, match="Owner has the controls"):
            presence.take(ANA)
    clock.advance(1)
    presence.take(ANA)
    assert presence.controller == ANA
    queue.let_go_for.assert_called_once_with(OWNER.person)


def test_controls_that_the_owner_keeps_do_not_lapse():
    clock = ManualClock()
    presence = Presence(Mock(**{"holds_for.return_value": False}), Mock(), clock)
    presence.keep(OWNER, is_kept=True)
    clock.advance(10 * LAPSE_SECONDS)
    with pytest.raises(Refused, match="keeping the controls"):
        presence.take(ANA)
    presence.give_up(OWNER)
    presence.take(ANA)
    clock.advance(LAPSE_SECONDS)
    assert presence.controller is None
