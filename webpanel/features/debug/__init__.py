"""Pause points and watches: which are the panel's own, and following them while a page shows them."""
