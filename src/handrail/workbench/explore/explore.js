// Every control is a link to another address of this page. The server draws it without a reload.
window.explore = (() => {
  const view = () => document.getElementById("view");
  let asked = 0;
  let scrollTo = 0;

  function ask(top) {
    scrollTo = top;
    view().setAttribute("aria-busy", "true");
    emitEvent("explore_go", location.search, ++asked);
  }

  function go(address) {
    history.replaceState({ top: scrollY }, "");
    history.pushState({ top: 0 }, "", address);
    ask(0);
  }

  addEventListener("popstate", (event) => event.state && view() && ask(event.state.top));

  addEventListener("click", (event) => {
    const control = event.target.closest?.(".explore a[href^='/explore'], .explore [data-export]");
    if (!control || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    // The second click of a double click would land on whatever took the link's place.
    if (event.detail > 1) return;
    if (control.dataset.export) emitEvent("explore_export", location.search, control.dataset.export);
    else go(control.getAttribute("href"));
  });

  addEventListener("submit", (event) => {
    const form = event.target;
    if (form.id !== "filters") return;
    event.preventDefault();
    const query = new URLSearchParams(location.search);
    const { how, ...given } = Object.fromEntries(new FormData(form));
    const filled = Object.entries(given).filter(([, value]) => value.trim());
    for (const [key, value] of filled) {
      if (key === "from" || key === "to") query.set(key, value);
      else query.append(key === "factor" ? how : key, value);
    }
    for (const key of ["report", "page", "number"]) query.delete(key);
    form.reset();
    if (filled.length) go(`/explore?${query}`);
  });

  addEventListener("focusin", (event) => {
    if (event.target.matches?.("#filters [name=typed]")) emitEvent("explore_prepare");
  });

  return {
    draw(answered, address, html) {
      if (answered !== asked) return;
      const box = view();
      const focused = box.contains(document.activeElement) ? document.activeElement.id : null;
      const barsTop = box.querySelector("#bars")?.scrollTop ?? 0;
      box.innerHTML = html;
      box.removeAttribute("aria-busy");
      history.replaceState({ top: scrollTo }, "", address);
      box.querySelector("#bars")?.scrollTo(0, barsTop);
      window.scrollTo(0, scrollTo);
      if (focused !== null) {
        (document.getElementById(focused) ?? box.querySelector("#count"))?.focus({ preventScroll: true });
      }
    },
    finish(answered, html) {
      const box = document.getElementById("later");
      if (answered === asked && box) box.innerHTML = html;
    },
  };
})();
history.replaceState({ top: 0 }, "");
