// What a person with poor sight, a narrow window or no mouse could not use on this page.
() => {
  const faults = [];
  const shown = (element) => element.checkVisibility({ visibilityProperty: true, opacityProperty: true });
  const pixel = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  const luminance = (layers) => {
    for (const colour of ["white", ...layers]) {
      pixel.fillStyle = colour;
      pixel.fillRect(0, 0, 1, 1);
    }
    const [r, g, b] = [...pixel.getImageData(0, 0, 1, 1).data]
      .map((value) => value / 255)
      .map((value) => (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4));
    return 0.2126 * r + 0.7152 * g + 0.0722 * b;
  };
  const behind = (element) =>
    element ? [...behind(element.parentElement), getComputedStyle(element).backgroundColor] : [];

  let least = 21;
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const [words, element] = [texts.currentNode.data.trim(), texts.currentNode.parentElement];
    if (!words || !shown(element) || element.closest("svg, .disabled, [disabled], .q-field--disabled")) continue;
    const layers = behind(element);
    const pair = [luminance(layers), luminance([...layers, getComputedStyle(element).color])];
    const ratio = (Math.max(...pair) + 0.05) / (Math.min(...pair) + 0.05);
    least = Math.min(least, ratio);
    if (ratio < 4.5) faults.push(`contrast ${ratio.toFixed(1)}: ${words.slice(0, 40)}`);
  }

  const root = document.documentElement;
  if (root.scrollWidth > root.clientWidth) faults.push(`${root.scrollWidth} px wide`);
  for (const control of document.querySelectorAll("header a, header button")) {
    if (shown(control) && control.getBoundingClientRect().right > root.clientWidth) {
      faults.push(`off the screen: ${control.textContent}`);
    }
  }
  for (const control of document.querySelectorAll("a[href], button, input, textarea, [role=checkbox]")) {
    if (!shown(control) || control.closest("[aria-hidden=true]")) continue;
    const name = control.ariaLabel || control.textContent.trim() || control.title || control.labels?.[0]?.textContent;
    if (!name) faults.push(`no name: ${control.outerHTML.slice(0, 120)}`);
  }
  return { faults: [...new Set(faults)], least };
}
