// Keys and clicks in the queue of disputes. Each action names the drawing that was in view.
(() => {
  const ACTS = { u: "undo", arrowright: "next", arrowleft: "back" };
  let drawn = null;

  window.settleAct = (act, option = null) => {
    const drawing = Number(document.querySelector("[data-drawing]")?.dataset.drawing);
    emitEvent("settle_act", { act, drawing, option });
  };

  onShortcut((key, { repeat }) => {
    const answer = /^\w$/.test(key) && document.querySelector(`[data-keys~="${key}"]`);
    if (!answer && !(key in ACTS)) return false;
    if (!repeat) answer ? answer.click() : settleAct(ACTS[key]);
    return true;
  });

  document.addEventListener("click", (event) => {
    const answer = event.target.closest(".dispute button");
    // The second click of a double click would settle the next dispute unread.
    if (answer && event.detail < 2) settleAct("settle", Number(answer.dataset.option));
  });

  new MutationObserver(() => {
    const text = document.getElementById("text");
    if (text !== drawn) text?.querySelector("mark")?.scrollIntoView({ block: "nearest" });
    drawn = text;
  }).observe(document.documentElement, { childList: true, subtree: true });
})();
