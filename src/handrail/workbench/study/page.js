// Bring a setting into view, with the cursor in its first control. It may not be drawn yet.
window.focusIn = (id, tries = 40) => setTimeout(() => {
  const box = document.getElementById(id);
  if (!box) return tries && focusIn(id, tries - 1);
  box.scrollIntoView({ block: box.offsetHeight > innerHeight / 2 ? "start" : "center" });
  box.querySelector("input:not(.hidden, [type=file]), textarea, [tabindex='0']")?.focus({ preventScroll: true });
}, 50);

// Following such a link would load the page again, and lose what is not saved.
addEventListener("click", (event) => {
  const link = event.target.closest("a.to-setting");
  if (!link || !document.getElementById("settings")) return;
  event.preventDefault();
  emitEvent("to-setting", new URL(link.href).searchParams.get("setting"));
}, true);

addEventListener("beforeunload", (event) => {
  if (document.getElementById("unsaved")?.textContent) event.preventDefault();
});
