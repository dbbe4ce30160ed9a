import sys

import pytest

from tests.soak.run import soak


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="It counts file descriptors.")
def test_one_quick_round():
    assert soak(seed=1, minutes=0, stretch=0.08) == {}
