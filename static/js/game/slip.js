// A hand that clicks or taps also moves a little. That is no drag.

const SLIP_PIXELS = 12;

export const apart = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
export const isSlip = (down, event) => apart(down, event) <= SLIP_PIXELS;
