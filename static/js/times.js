// Every time on a page is written out here, in the browser's time zone.

const FORMATS = {
  when: new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short" }),
  clock: new Intl.DateTimeFormat("en-GB", { timeStyle: "medium" }),
};
// A file can claim any time, but a Date cannot hold any.
const LATEST = 3e10;

export const written = (seconds, format) => FORMATS[format].format(Math.min(Math.max(0, seconds), LATEST) * 1000);

customElements.define("local-time", class extends HTMLElement {
  connectedCallback() {
    const text = written(Number(this.getAttribute("at")), this.getAttribute("shows"));
    if (this.hasAttribute("tooltip")) this.parentElement.title = `${this.getAttribute("tooltip")} ${text}`.trim();
    else this.textContent = text;
  }
});
