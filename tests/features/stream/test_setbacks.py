from types import SimpleNamespace

from webpanel.features.stream.setbacks import FORGET_SECONDS, LONGEST_REST, Setbacks


def test_faults_in_a_series_rest_ever_longer_and_a_quiet_spell_ends_the_series():
    now, rests = 0.0, []
    setbacks = Setbacks(SimpleNamespace(clock=SimpleNamespace(now=lambda: now)))
    for _ in range(12):
        setbacks.back_off("Lost.")
        rests.append(setbacks.rests_until - now)
        now = setbacks.rests_until
    assert rests[:7] == sorted(rests[:7]) and rests[0] < 1
    assert LONGEST_REST / 2 < rests[-1] < 1.5 * LONGEST_REST
    now += FORGET_SECONDS
    setbacks.back_off("Lost.")
    assert setbacks.rests_until - now < 1
