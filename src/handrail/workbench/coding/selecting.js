// The words that are selected in the report, by mouse or by keyboard.
window.reportWords = (() => {
  const LONGEST_CUE = 500;
  let byKeys = false;
  const { pane, range, begin, move } = wordsIn("text", () => {
    byKeys = true;
    show();
  });

  // In code points, as Python counts.
  const selected = () => range()?.map((at) => [...pane().textContent.slice(0, at)].length) ?? null;

  function show() {
    const help = document.getElementById("help");
    if (!help) return;
    const span = range();
    byKeys &&= Boolean(span);
    if (!span) return help.removeAttribute("data-mode");
    help.dataset.mode = byKeys ? "keys" : "mouse";
    const words = pane().textContent.slice(...span).trim();
    const query = new URLSearchParams({ words, report: document.getElementById("sheet").dataset.id });
    const link = document.getElementById("to-codebook");
    if (words.length > LONGEST_CUE) link.removeAttribute("href");
    else link.href = `/codebook?${query}`;
  }

  document.addEventListener("selectionchange", show);
  addEventListener("pointerdown", (event) => (byKeys &&= !event.target.closest("#text")), true);
  return { selected, begin, move, show, isByKeys: () => byKeys && Boolean(range()) };
})();
