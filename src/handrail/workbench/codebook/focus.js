// A list that is drawn again after a change would drop the keyboard's place in it.
(() => {
  let control = null;
  addEventListener("focusin", (event) => (control = event.target.closest(".book-row [aria-label]")));
  new MutationObserver(() => {
    if (!control || control.isConnected || document.activeElement !== document.body) return;
    const label = control.ariaLabel;
    control = null;
    [...document.querySelectorAll(".book-row [aria-label]")].find((one) => one.ariaLabel === label)?.focus();
  }).observe(document.documentElement, { childList: true, subtree: true });
})();
