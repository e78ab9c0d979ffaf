// Single keys as shortcuts, where they cannot be meant for a text box, an input method or a button.
window.onShortcut = (handle) => {
  const CONTROLS = "a, button, summary, [role=button], [role=checkbox]";
  // A control that was clicked keeps the focus, but only one that was tabbed to keeps Enter.
  let clicked = null;
  addEventListener("pointerdown", (event) => (clicked = event.target.closest(CONTROLS)), true);

  addEventListener("keydown", (event) => {
    if (!isPlainKey(event)) return;
    const key = event.key.toLowerCase();
    if (key === "tab") clicked = null;
    if (event.target.closest(".q-select, .q-menu")) return;
    if (event.target.matches("input, textarea")) {
      if (key === "enter" && event.target.closest(".code-search")) emitEvent("code_find");
      if (key === "enter" || key === "escape") event.target.blur();
      return;
    }
    const control = event.target.closest(CONTROLS);
    const presses = control && (key === "enter" || key === " ");
    if (presses && control !== clicked && !event.repeat) return;
    if (presses && control === clicked) event.target.blur();
    if (handle(key, event) || presses) {
      event.preventDefault();
      event.stopPropagation();
    }
  }, true);
};
