// Selecting words in a report, by mouse or keyboard. The page gets them as "words_selected".
(() => {
  const text = () => document.getElementById("report-text");
  const selection = getSelection();
  const isInside = () => selection.rangeCount && text()?.contains(selection.getRangeAt(0).commonAncestorContainer);
  const LETTER = /[\p{Script=Latin}\p{Script=Cyrillic}\p{Script=Greek}\d]/u;
  let start = null;

  // Offsets in the whole text, which marks cut into many nodes.
  function offsets() {
    const range = selection.getRangeAt(0), before = new Range();
    before.setStart(text(), 0);
    before.setEnd(range.startContainer, range.startOffset);
    const from = before.toString().length;
    return [from, from + range.toString().length];
  }

  function select(from, to) {
    const walker = document.createTreeWalker(text(), NodeFilter.SHOW_TEXT), range = new Range();
    for (let seen = 0; walker.nextNode(); seen += walker.currentNode.length) {
      const node = walker.currentNode;
      if (from >= seen && from < seen + node.length) range.setStart(node, from - seen);
      if (to > seen && to <= seen + node.length) range.setEnd(node, to - seen);
    }
    selection.removeAllRanges();
    selection.addRange(range);
    const words = range.getBoundingClientRect(), box = text().getBoundingClientRect();
    text().scrollTop += Math.max(0, words.bottom + 8 - box.bottom) || Math.min(0, words.top - 8 - box.top);
  }

  // A cue matches whole words, so a drag that ends inside one takes all of it.
  function report(done) {
    let words = "";
    if (isInside() && !selection.isCollapsed) {
      const whole = text().textContent;
      const inWord = (at) => LETTER.test(whole[at - 1] ?? "") && LETTER.test(whole[at] ?? "");
      let [from, to] = offsets();
      while (inWord(from)) from--;
      while (inWord(to)) to++;
      words = whole.slice(from, to);
    }
    if (words || done) emitEvent("words_selected", { words, done });
  }

  function move(key, extend) {
    const cut = new Intl.Segmenter("zh", { granularity: "word" }).segment(text().textContent);
    const words = [...cut].filter((one) => one.isWordLike).map((one) => [one.index, one.index + one.segment.length]);
    if (!words.length) return;
    if (!isInside()) return select(...words[0]);
    const onward = key === "ArrowRight" || key === "ArrowDown";
    if (!extend && (key === "ArrowDown" || key === "ArrowUp")) {
      selection.collapseToStart();
      selection.modify("move", onward ? "forward" : "backward", "line");
      if (!isInside()) return select(...words.at(onward ? -1 : 0));
      return select(...(words.find((one) => one[1] > offsets()[0]) ?? words.at(-1)));
    }
    const [from, to] = offsets();
    const next = words.find((one) => one[1] > to) ?? words.at(-1);
    if (!extend) return select(...(onward ? next : words.findLast((one) => one[0] < from) ?? words[0]));
    const shorter = words.findLast((one) => one[1] < to && one[0] >= from);
    if (onward) select(from, next[1]);
    else if (shorter) select(from, shorter[1]);
    else select((words.findLast((one) => one[0] < from) ?? words[0])[0], to);
  }

  window.showReportFromStart = () => {
    const sought = text()?.querySelector(".book-sought");
    text()?.scrollTo(0, sought ? sought.offsetTop - 60 : 0);
  };

  addEventListener("pointerdown", (event) => (start = event.target));
  addEventListener("pointerup", () => text()?.contains(start) && setTimeout(() => report(false)));
  addEventListener("keydown", (event) => {
    if (event.target !== text() || !isPlainKey(event)) return;
    if (event.key.startsWith("Arrow")) move(event.key, event.shiftKey);
    else if (event.key !== "Enter") return;
    event.preventDefault();
    report(event.key === "Enter");
  });
})();
