// Keys, clicks and selections on the Code page. Each action names the report that was in view.
(() => {
  const ACTS = {
    y: "accept", n: "reject", u: "undo", enter: "confirm", arrowright: "next", arrowleft: "back",
  };
  const MOVES = { j: 1, arrowdown: 1, k: -1, arrowup: -1 };
  const LIST_MOVES = { ...MOVES, arrowright: 1, arrowleft: -1 };
  const all = (selector) => [...document.querySelectorAll(selector)];
  const isAnswer = (option) => option.getAttribute("aria-pressed") === "true";
  let drawn = null;
  let chosen = 0;

  function choose(number) {
    const codes = all(".code");
    if (!codes.length) return;
    chosen = (number + codes.length) % codes.length;
    all("#sheet .chosen").forEach((one) => one.classList.remove("chosen"));
    all(".pointed").forEach((one) => one.classList.remove("pointed"));
    const marks = all(`mark[data-codes~="${chosen}"]`);
    [codes[chosen], ...marks].forEach((one) => one.classList.add("chosen"));
    codes[chosen].scrollIntoView({ block: "nearest" });
    return marks[0];
  }

  // Moves along the open list of a choice, or opens it at the present answer.
  function point(step) {
    const options = all(".code.chosen .option");
    if (!options.length) return;
    const from = all(".pointed")[0] ?? options.find(isAnswer);
    const next = options.at((options.indexOf(from) + step) % options.length);
    from.classList.remove("pointed");
    next.classList.add("pointed");
    all(".code.chosen .definition")[0].textContent = next.title;
  }

  function inList(key, pointed, repeated) {
    if (key in LIST_MOVES) point(LIST_MOVES[key]);
    else if (key === "escape") point(all(".code.chosen .option").findIndex(isAnswer) - pointed);
    else if ([" ", "enter", "y"].includes(key) && !repeated) codeAct("choose", pointed);
    if (key === "escape") choose(chosen);
  }

  // In code points, as Python counts.
  function selected() {
    const text = document.getElementById("text");
    const selection = getSelection();
    if (!text || selection.isCollapsed || !selection.containsNode(text, true)) return null;
    const range = selection.getRangeAt(0);
    const offset = (node, at, outside) => {
      if (!text.contains(node)) return outside;
      const head = new Range();
      head.setStart(text, 0);
      head.setEnd(node, at);
      return [...head.toString()].length;
    };
    return [
      offset(range.startContainer, range.startOffset, 0),
      offset(range.endContainer, range.endOffset, [...text.textContent].length),
    ];
  }

  window.codeAct = (act, option = null) => {
    const row = Number(document.getElementById("sheet")?.dataset.row ?? -1);
    emitEvent("code_act", { act, row, code: chosen, option, selected: selected() });
  };

  new MutationObserver(() => {
    const sheet = document.getElementById("sheet");
    if (!sheet || sheet === drawn) return;
    const same = drawn?.dataset.row === sheet.dataset.row;
    if (same) [...sheet.children].forEach((pane, n) => (pane.scrollTop = drawn.scrolled?.[n] ?? 0));
    drawn = sheet;
    choose(same ? chosen : Number(sheet.querySelector(".present")?.dataset.code ?? 0));
  }).observe(document.documentElement, { childList: true, subtree: true });

  document.addEventListener("scroll", () => {
    if (drawn?.isConnected) drawn.scrolled = [...drawn.children].map((pane) => pane.scrollTop);
  }, true);

  document.addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase();
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
    if (event.target.closest("input")) {
      if (key === "escape" || key === "enter") setTimeout(() => event.target.blur());
      return;
    }
    if (key === "enter" && event.target.closest("a, button")) return;
    const [pointed] = all(".pointed");
    if (pointed && !/^(tab|f\d+)$/.test(key)) inList(key, Number(pointed.dataset.option), event.repeat);
    else if (key === " " && all(".code.chosen .option").length) point(0);
    else if (key in MOVES) choose(chosen + MOVES[key])?.scrollIntoView({ block: "nearest" });
    else if (key === "/") document.querySelector(".code-search input").focus();
    else if (!(key in ACTS)) return;
    else if (!event.repeat) codeAct(ACTS[key]);
    event.preventDefault();
  });

  // A click on a code keeps the selected words, and one on a button leaves Enter to the report.
  document.addEventListener("mousedown", (event) => {
    if (!event.target.closest(".code, .q-btn")) return;
    event.preventDefault();
    document.activeElement.blur();
  });

  document.addEventListener("click", (event) => {
    const code = event.target.closest(".code")?.dataset.code;
    const number = code ?? event.target.closest("mark")?.dataset.codes.split(" ")[0];
    if (number === undefined || (code === undefined && selected())) return;
    choose(Number(number));
    const { act, option } = event.target.dataset;
    if (act) codeAct(act, Number(option ?? 0));
  });
})();
