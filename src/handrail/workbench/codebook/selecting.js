// Selecting words in a report, by mouse or keyboard. The page gets them as "words_selected".
(() => {
  const { pane: text, range, begin, move } = wordsIn("report-text", () => {});
  const LETTER = /[\p{Script=Latin}\p{Script=Cyrillic}\p{Script=Greek}\d]/u;
  let start = null;

  // A cue matches whole words, so a drag that ends inside one takes all of it.
  function report(done) {
    let words = "";
    if (range()) {
      const whole = text().textContent;
      const inWord = (at) => LETTER.test(whole[at - 1] ?? "") && LETTER.test(whole[at] ?? "");
      let [from, to] = range();
      while (inWord(from)) from--;
      while (inWord(to)) to++;
      words = whole.slice(from, to);
    }
    if (words || done) emitEvent("words_selected", { words, done });
  }

  window.showReportFromStart = () => {
    const sought = text()?.querySelector(".book-sought");
    text()?.scrollTo(0, sought ? sought.offsetTop - 60 : 0);
  };

  addEventListener("pointerdown", (event) => (start = event.target));
  addEventListener("pointerup", () => text()?.contains(start) && setTimeout(() => report(false)));
  addEventListener("keydown", (event) => {
    if (event.target !== text() || !isPlainKey(event)) return;
    if (event.key.startsWith("Arrow")) range() ? move(event.key.toLowerCase(), event.shiftKey) : begin();
    else if (event.key !== "Enter") return;
    event.preventDefault();
    report(event.key === "Enter");
  });
})();
