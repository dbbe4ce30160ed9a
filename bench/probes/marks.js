// Defines nextFlip(): a promise of the time from the next key or pointer event of a type to the painted frame that shows it.
// The simulated Editor's ready-made pictures have a corner that each click, and a held key, turns white or black.
() => {
  const canvas = document.querySelector('[aria-label="Game view"]');
  const corner = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  const isWhite = () => {
    corner.drawImage(canvas, 4, 4, 1, 1, 0, 0, 1, 1);
    return corner.getImageData(0, 0, 1, 1).data[0] > 127;
  };

  window.nextFlip = (type, patience) => new Promise((resolve) => {
    const before = isWhite();
    let sentAt = null;
    const finish = (ms) => {
      observer.disconnect();
      resolve(ms);
    };
    const observer = new MutationObserver(() => {
      const now = performance.now();
      if (sentAt !== null && isWhite() !== before) finish(now - sentAt);
    });
    observer.observe(canvas, { attributeFilter: ["data-frame"] });
    addEventListener(type, (event) => (sentAt = event.timeStamp), { capture: true, once: true });
    setTimeout(() => finish(null), patience);
  });
}
