// The second click of a double click would act again, or on whatever took the button's place.
addEventListener("click", (event) => {
  if (event.detail > 1 && event.target.closest(".q-btn:not(.repeats)")) {
    event.stopPropagation();
    event.preventDefault();
  }
}, true);

// A key that goes to an input method, as does the Enter that ends a Chinese word.
window.isComposed = (event) => event.isComposing || event.keyCode === 229 || !event.key || event.key === "Process";
// Only such a key may be a shortcut.
window.isPlainKey = (event) => !(isComposed(event) || event.ctrlKey || event.metaKey || event.altKey);

// A page on which something has been typed or opened is not reloaded under the user.
const typedIn = new Set();
addEventListener("input", (event) => typedIn.add(event.target), true);
window.benchInUse = () =>
  [...typedIn].some((box) => box.isConnected && box.value) ||
  Boolean(document.querySelector(".q-dialog, .q-menu, main .q-chip--removable"));

new MutationObserver((_, waiting) => {
  const header = document.querySelector("header");
  if (!header) return;
  waiting.disconnect();
  const root = document.documentElement.style;
  new ResizeObserver(() => root.setProperty("--bench-top", `${header.offsetHeight}px`)).observe(header);
}).observe(document.documentElement, { childList: true, subtree: true });
