"""How large pictures are, in pixels."""

from webpanel.outputs.images import LAN_SIDE as LAN_SIDE
