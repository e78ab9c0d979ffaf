// Selecting words in the element with this id. `onKeys` follows each selection made by keyboard.
window.wordsIn = (id, onKeys) => {
  // Chinese has no spaces, and a dictionary would cut it wrongly at times, so it goes by character.
  const WORD = /\p{Script=Han}|(?:(?!\p{Script=Han})[\p{L}\p{N}\p{M}\p{S}'’])+/gu;
  const CLAUSE = /[^\s.,;:!?。，；：！？](?:(?:[^\n.,;:!?。，；：！？]|[.,:](?=\d))*[^\s.,;:!?。，；：！？])?/gu;
  const pane = () => document.getElementById(id);

  function offset(node, at) {
    const head = new Range();
    head.setStart(pane(), 0);
    head.setEnd(node, at);
    return head.toString().length;
  }

  // In UTF-16 units, as the browser counts.
  function range() {
    const text = pane();
    const selection = getSelection();
    if (!text || selection.isCollapsed || !selection.containsNode(text, true)) return null;
    const { startContainer, startOffset, endContainer, endOffset } = selection.getRangeAt(0);
    const start = text.contains(startContainer) ? offset(startContainer, startOffset) : 0;
    const end = text.contains(endContainer) ? offset(endContainer, endOffset) : text.textContent.length;
    return text.textContent.slice(start, end).trim() ? [start, end] : null;
  }

  function place(at) {
    const walker = document.createTreeWalker(pane(), NodeFilter.SHOW_TEXT);
    while (walker.nextNode() && at > walker.currentNode.length) at -= walker.currentNode.length;
    return [walker.currentNode, at];
  }

  function select([start, end]) {
    getSelection().setBaseAndExtent(...place(start), ...place(end));
    const words = getSelection().getRangeAt(0).getBoundingClientRect();
    const view = pane().getBoundingClientRect();
    pane().scrollTop += Math.max(words.bottom + 30 - view.bottom, 0) || Math.min(words.top - 30 - view.top, 0);
    onKeys();
  }

  const pieces = (pattern) =>
    [...pane().textContent.matchAll(pattern)].map((one) => [one.index, one.index + one[0].length]);

  // At the words that are selected, or else at this mark, or else at the first word.
  function begin(mark) {
    if (!pane()) return;
    const first = mark && offset(mark, 0);
    const span = range() ?? (mark ? [first, first + mark.textContent.length] : pieces(WORD)[0]);
    if (span) select(span);
  }

  function move(key, extend) {
    const [start, end] = range();
    const all = pieces(key === "arrowup" || key === "arrowdown" ? CLAUSE : WORD);
    const onward = key === "arrowright" || key === "arrowdown";
    if (extend) {
      const last = onward ? all.find((one) => one[1] > end) : all.findLast((one) => one[1] < end);
      if (last && last[1] > start) select([start, last[1]]);
    } else {
      // From a longer selection, a step to the left or right begins at its own first word.
      const next = onward
        ? all.find((one) => one[0] > start || (one[0] === start && one[1] !== end) || one[1] > end)
        : all.findLast((one) => one[0] < start);
      if (next) select(next);
    }
  }

  return { pane, range, begin, move };
};
