// Keys and clicks on the Code page. Each action names the report that was in view.
(() => {
  const ACTS = {
    y: "accept", n: "reject", u: "undo", enter: "confirm", arrowright: "next", arrowleft: "back",
  };
  const MOVES = { j: 1, arrowdown: 1, k: -1, arrowup: -1 };
  const LIST_MOVES = { ...MOVES, arrowright: 1, arrowleft: -1 };
  const all = (selector) => [...document.querySelectorAll(selector)];
  const isAnswer = (option) => option.getAttribute("aria-pressed") === "true";
  const number = (code) => Number(code?.dataset.code ?? 0);
  let drawn = null;
  let chosen = 0;
  let chosenBeforeClick = 0;

  function choose(wanted) {
    const code = all(`.code[data-code="${wanted}"]`)[0] ?? all(".code")[0];
    if (!code) return;
    chosen = number(code);
    all("#sheet .chosen").forEach((one) => one.classList.remove("chosen"));
    all(".pointed").forEach((one) => one.classList.remove("pointed"));
    [code, ...all(`mark[data-codes~="${chosen}"]`)].forEach((one) => one.classList.add("chosen"));
    code.scrollIntoView({ block: "nearest" });
  }

  function step(by) {
    const numbers = all(".code").map(number);
    choose(numbers.at((numbers.indexOf(chosen) + by) % numbers.length));
    if (!reportWords.selected()) all("mark.chosen")[0]?.scrollIntoView({ block: "nearest" });
  }

  // Moves along the open list of a choice, or opens it at the present answer.
  function point(by) {
    const options = all(".code.chosen .option");
    if (!options.length) return;
    const from = all(".pointed")[0] ?? options.find(isAnswer);
    const next = options.at((options.indexOf(from) + by) % options.length);
    from.classList.remove("pointed");
    next.classList.add("pointed");
    next.scrollIntoView({ block: "nearest" });
    all(".code.chosen .definition")[0].textContent = next.title;
  }

  function inList(key, pointed, repeated) {
    if (key in LIST_MOVES) point(LIST_MOVES[key]);
    else if (key === "escape") point(all(".code.chosen .option").findIndex(isAnswer) - pointed);
    else if ([" ", "enter", "y"].includes(key) && !repeated) codeAct("choose", pointed);
    if (key === "escape") choose(chosen);
  }

  // The chosen code's quote that the selection touches or, with no selection, its last.
  function removeQuote() {
    const [from, to] = reportWords.selected() ?? [0, Infinity];
    const spans = all(".code.chosen [data-act=unquote]").map((one) => JSON.parse(one.dataset.option));
    const span = spans.findLast(([start, end]) => start < to && from < end);
    if (span) codeAct("unquote", span);
  }

  window.codeAct = (act, option = null) => {
    const row = Number(document.getElementById("sheet")?.dataset.row ?? -1);
    emitEvent("code_act", { act, row, code: chosen, option, selected: reportWords.selected() });
  };

  new MutationObserver(() => {
    const sheet = document.getElementById("sheet");
    if (!sheet || sheet === drawn) return;
    const same = drawn?.dataset.row === sheet.dataset.row;
    if (same) [...sheet.children].forEach((pane, n) => (pane.scrollTop = drawn.scrolled?.[n] ?? 0));
    drawn = sheet;
    choose(same ? chosen : number(sheet.querySelector(".present") ?? sheet.querySelector(".code")));
    reportWords.show();
  }).observe(document.documentElement, { childList: true, subtree: true });

  document.addEventListener("scroll", () => {
    if (drawn?.isConnected) drawn.scrolled = [...drawn.children].map((pane) => pane.scrollTop);
  }, true);

  onShortcut((key, { repeat, shiftKey }) => {
    const [pointed] = all(".pointed");
    const selecting = reportWords.isByKeys();
    const isArrow = key.startsWith("arrow");
    if (pointed && !/^(tab|f\d+)$/.test(key)) inList(key, Number(pointed.dataset.option), repeat);
    else if (isArrow && selecting) reportWords.move(key, shiftKey);
    else if (key === "s" || (isArrow && shiftKey)) reportWords.begin(all("mark.chosen")[0]);
    else if (key === "escape") getSelection().removeAllRanges();
    else if (key === " " && all(".code.chosen .option").length) point(0);
    else if (key in MOVES) step(MOVES[key]);
    else if (key === "/") document.querySelector(".code-search input")?.focus();
    else if (key === "m") all("#help[data-mode] a[href]")[0]?.click();
    else if (key === "x") repeat || removeQuote();
    else if (!(key in ACTS)) return false;
    else if (!repeat) codeAct(selecting && key === "enter" ? "accept" : ACTS[key]);
    return true;
  });

  // Several quotes may have the same words, so the text shows which one a button would remove.
  for (const type of ["mouseover", "focusin"]) {
    document.addEventListener(type, (event) => {
      const [start, end] = JSON.parse(event.target.closest("[data-span]")?.dataset.span ?? "[]");
      const isMeant = (mark) => start <= Number(mark.dataset.at) && Number(mark.dataset.at) < end;
      all("#text mark").forEach((mark) => mark.classList.toggle("meant", isMeant(mark)));
      all("mark.meant")[0]?.scrollIntoView({ block: "nearest" });
    });
  }

  document.addEventListener("mousedown", (event) => {
    if (event.target.closest("#text")) {
      // The first click of a double click may have chosen the code of the mark that it fell on.
      if (event.detail > 1) choose(chosenBeforeClick);
      else chosenBeforeClick = chosen;
    } else if (event.target.closest(".code, #why button, #help a")) {
      // The selected words stay selected.
      event.preventDefault();
      document.activeElement.blur();
    }
  });

  document.addEventListener("click", (event) => {
    const code = event.target.closest(".code");
    const mark = event.target.closest("#text mark");
    if (code) choose(number(code));
    else if (mark && event.detail < 2 && !reportWords.selected() && !mark.matches(".chosen")) {
      choose(mark.dataset.codes.split(" ")[0]);
    }
    const { act, option } = event.target.dataset;
    // The second click of a double click would fall on the next quote's button.
    if (act && event.detail < 2) codeAct(act, JSON.parse(option ?? "0"));
  });
})();
