import json

from hypothesis import given
from hypothesis import strategies as st
from markupsafe import escape

from webpanel.system.privacy import Scrubber
from webpanel.web.guests.addresses import ranked

PROJECT = "D:\\Games\\Ana's R&D\\ゲーム"


def test_the_likely_lan_address_comes_first_and_virtual_ones_last():
    found = ranked(
        [
            ("lo", "127.0.0.1"),
            ("vEthernet (WSL)", "172.20.0.1"),
            ("utun3", "10.8.0.2"),
            ("Ethernet 3", "100.101.1.2"),
            ("eth1", "169.254.3.3"),
            ("eth0", "10.0.0.5"),
            ("Wi-Fi", "192.168.1.20"),
        ]
    )
    assert [(it.adapter, it.virtual) for it in found[:2]] == [("Wi-Fi", False), ("eth0", False)]
    assert len(found) == 5 and all(it.virtual for it in found[2:])


@given(st.text(), st.sampled_from([PROJECT, PROJECT.replace("\\", "/").lower(), "/srv/my game"]), st.text())
def test_a_path_is_scrubbed_from_text_html_and_json_which_stays_json(before, path, after):
    scrub = Scrubber({"/srv/my game" if path[0] == "/" else PROJECT: "[project]"})
    text = f"{before}{path}/Assets{after}"
    assert "[project]/Assets" in scrub(text) and "[project]/Assets" in scrub(str(escape(text)))
    assert json.loads(scrub(json.dumps(text, ensure_ascii=False))) == scrub(text)
