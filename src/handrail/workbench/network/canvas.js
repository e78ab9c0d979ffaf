// Belief bars on a plane. The drawing is built once; a click only changes numbers in it.
const SVG = "http://www.w3.org/2000/svg";
const READABLE = 0.92; // figures are then 11 px high

function add(parent, tag, className, text = "") {
  const element = document.createElement(tag);
  element.className = className;
  element.textContent = text;
  return parent.appendChild(element);
}

function percent(p) {
  if (p > 0 && p < 0.0005) return "<0.1%";
  if (p < 1 - 1e-12 && p >= 0.9995) return ">99.9%";
  return `${(100 * p).toFixed(1)}%`;
}

function change(difference) {
  const points = Math.abs(100 * difference).toFixed(1);
  return points === "0.0" ? "" : (difference > 0 ? "+" : "−") + points;
}

function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

// Where the line from a box's centre towards another's leaves the box.
function edge(box, other) {
  const [dx, dy] = [other.x - box.x, other.y - box.y];
  const part = Math.min(box.width / 2 / Math.abs(dx), box.height / 2 / Math.abs(dy), 1);
  return [box.x + dx * part, box.y + dy * part];
}

export default {
  template: `
    <div class="beliefs" role="group" :aria-label="words.canvas">
      <div class="plane" ref="plane">
        <svg ref="lines" aria-hidden="true">
          <marker id="arrowhead" viewBox="0 0 10 10" refX="10" refY="5" orient="auto"
                  markerUnits="userSpaceOnUse" markerWidth="10" markerHeight="10">
            <path d="M0,1 L10,5 L0,9 z" />
          </marker>
        </svg>
      </div>
    </div>`,
  props: { drawing: Object, words: Object, first: Object },
  emits: ["pick", "choose", "arc"],

  mounted() {
    this.boxes = this.drawing.nodes.map((node, at) => this.addBox({ ...node }, at));
    const counted = new Set(this.first.counted);
    this.lines = this.drawing.arcs.map((arc) => this.addLine({ ...arc, opens: counted.has(arc.parent) && counted.has(arc.child) }));
    this.stop = this.boxes[0].rows[0].button;
    this.stop.tabIndex = 0;
    this.$el.addEventListener("pointerdown", (event) => this.drag(event));
    this.$el.addEventListener("keydown", (event) => this.key(event));
    this.$el.addEventListener("wheel", (event) => this.wheel(event), { passive: false });
    this.show(this.first);
    this.highlight(this.first.chosen);
    this.view = { x: 0, y: 0, scale: 1 };
    // The page's styles may arrive after this runs.
    this.sizes = new ResizeObserver(() => this.moved || this.fit(READABLE));
    this.sizes.observe(this.$el);
  },

  unmounted() {
    this.sizes.disconnect();
  },

  methods: {
    addBox(box, at) {
      box.element = add(this.$refs.plane, "div", "node");
      box.element.dataset.at = at;
      box.element.setAttribute("role", "group");
      box.element.setAttribute("aria-label", box.title);
      Object.assign(box.element.style, { width: `${box.width}px`, height: `${box.height}px` });
      box.head = add(box.element, "div", "head", box.lines.join("\n"));
      box.head.title = box.title;
      box.mark = add(box.element, "span", "mark");
      box.rows = box.states.map((label, state) => {
        const button = add(box.element, "button", "state");
        Object.assign(button, { type: "button", tabIndex: -1, title: label });
        button.dataset.state = state;
        button.addEventListener("click", (event) => {
          if (!event.detail || !this.dragged) this.$emit("pick", at, state, event.shiftKey);
        });
        button.addEventListener("focus", () => {
          this.stop.tabIndex = -1;
          (this.stop = button).tabIndex = 0;
          if (button.matches(":focus-visible")) this.reveal(at);
        });
        const bar = add(button, "span", "bar");
        add(button, "span", "prior").style.left = `${100 * box.prior[state]}%`;
        add(button, "span", "name", label);
        const [share, moved] = [add(button, "span", "share"), add(button, "span", "change")];
        return { button, bar, share, moved };
      });
      this.place(box);
      return box;
    },

    addLine(arc) {
      arc.element = this.$refs.lines.appendChild(document.createElementNS(SVG, "polyline"));
      arc.element.classList.toggle("weak", arc.weak);
      arc.element.classList.toggle("undecided", arc.undecided);
      if (arc.opens) {
        arc.target = this.$refs.lines.appendChild(document.createElementNS(SVG, "polyline"));
        arc.target.classList.add("target");
        arc.target.appendChild(document.createElementNS(SVG, "title")).textContent = this.words.arc;
        arc.target.addEventListener("click", () => this.dragged || this.$emit("arc", arc.parent, arc.child));
      }
      this.route(arc);
      return arc;
    },

    place(box) {
      box.element.style.left = `${box.x - box.width / 2}px`;
      box.element.style.top = `${box.y - box.height / 2}px`;
    },

    route(arc) {
      const [from, to] = [this.boxes[arc.parent], this.boxes[arc.child]];
      const points = (arc.route ?? [edge(from, to), edge(to, from)]).join(" ");
      for (const line of [arc.element, arc.target]) line?.setAttribute("points", points);
    },

    show({ beliefs, seen, done, shades }) {
      this.boxes.forEach((box, at) => {
        const kind = at in done ? "done" : at in seen ? "seen" : "";
        box.element.dataset.kind = kind;
        box.element.dataset.shade = shades[at] ?? "";
        write(box.mark, this.words[kind] ?? "");
        box.rows.forEach((row, state) => {
          const p = beliefs[at][state];
          row.bar.style.width = `${100 * p}%`;
          row.button.setAttribute("aria-pressed", (done[at] ?? seen[at]) === state);
          write(row.share, percent(p));
          write(row.moved, change(p - box.prior[state]));
        });
      });
      for (const arc of this.lines) arc.element.classList.toggle("cut", arc.child in done);
    },

    highlight(chosen) {
      this.boxes.forEach((box, at) => box.element.classList.toggle("chosen", at === chosen));
      for (const arc of this.lines) {
        arc.element.classList.toggle("chosen", arc.parent === chosen || arc.child === chosen);
      }
    },

    look(x, y, scale, moved = true) {
      Object.assign(this, { view: { x, y, scale }, moved });
      this.$refs.plane.style.transform = `translate(${x}px, ${y}px) scale(${scale})`;
    },

    centre(x, y, scale, moved = true) {
      const { clientWidth, clientHeight } = this.$el;
      this.look(clientWidth / 2 - x * scale, clientHeight / 2 - y * scale, scale, moved);
    },

    // As much as can be seen at a scale of at least `least`, around the chosen node.
    fit(least = 0) {
      const span = (axis, size) => [
        Math.min(...this.boxes.map((box) => box[axis] - box[size] / 2)) - 16,
        Math.max(...this.boxes.map((box) => box[axis] + box[size] / 2)) + 16,
      ];
      const [[left, right], [top, bottom]] = [span("x", "width"), span("y", "height")];
      const { clientWidth, clientHeight } = this.$el;
      const whole = Math.min(clientWidth / (right - left), clientHeight / (bottom - top), 1.2);
      const scale = Math.max(whole, least);
      const near = (wanted, low, high, room) => {
        const half = Math.min(room / scale, high - low) / 2;
        return Math.min(Math.max(wanted, low + half), high - half);
      };
      const { x, y } = this.boxes[this.first.chosen ?? 0];
      this.centre(near(x, left, right, clientWidth), near(y, top, bottom, clientHeight), scale, !least);
    },

    reveal(at) {
      const box = this.boxes[at];
      const [inner, outer] = [box.element, this.$el].map((one) => one.getBoundingClientRect());
      const across = inner.left >= outer.left && inner.right <= outer.right;
      const inside = across && inner.top >= outer.top && inner.bottom <= outer.bottom;
      if (inside && this.view.scale >= READABLE) return;
      this.centre(box.x, box.y, Math.max(this.view.scale, READABLE));
    },

    zoom(factor, atX = this.$el.clientWidth / 2, atY = this.$el.clientHeight / 2) {
      const { x, y, scale } = this.view;
      const by = Math.min(Math.max(scale * factor, 0.02), 3) / scale;
      this.look(atX - (atX - x) * by, atY - (atY - y) * by, scale * by);
    },

    wheel(event) {
      event.preventDefault();
      const { left, top } = this.$el.getBoundingClientRect();
      const pixels = event.deltaY * (event.deltaMode ? 30 : 1);
      this.zoom(Math.exp(-pixels / 600), event.clientX - left, event.clientY - top);
    },

    shift(at, dx, dy) {
      const box = this.boxes[at];
      box.x += dx;
      box.y += dy;
      this.place(box);
      for (const arc of this.lines.filter((one) => one.parent === at || one.child === at)) {
        arc.route = null;
        this.route(arc);
      }
    },

    drag(down) {
      if (down.button) return;
      const node = down.target.closest(".node");
      const ended = new AbortController();
      const listen = (type, handle) => addEventListener(type, handle, { signal: ended.signal });
      let last = down;
      this.dragged = false;
      listen("pointermove", (event) => {
        const [dx, dy] = [event.clientX - last.clientX, event.clientY - last.clientY];
        if (!this.dragged && Math.hypot(dx, dy) < 5) return;
        this.dragged = true;
        last = event;
        const { x, y, scale } = this.view;
        if (node) this.shift(+node.dataset.at, dx / scale, dy / scale);
        else this.look(x + dx, y + dy, scale);
      });
      listen("pointercancel", () => ended.abort());
      listen("pointerup", () => {
        ended.abort();
        const onName = node && !down.target.closest(".state");
        if (onName && !this.dragged) this.$emit("choose", +node.dataset.at);
      });
    },

    key(event) {
      const node = event.target.closest(".node");
      if (!node || !isPlainKey(event)) return;
      const [at, state] = [+node.dataset.at, +event.target.dataset.state];
      const around = (list, index) => list.at(index % list.length);
      const go = (toNode, toState) =>
        around(around(this.boxes, toNode).rows, toState).button.focus({ preventScroll: true });
      const arrow = (dx, dy) => () =>
        event.shiftKey ? this.shift(at, 20 * dx, 20 * dy) : go(at + dx, dx ? 0 : state + dy);
      const action = {
        arrowleft: arrow(-1, 0),
        arrowright: arrow(1, 0),
        arrowup: arrow(0, -1),
        arrowdown: arrow(0, 1),
        i: () => this.$emit("pick", at, state, true),
        d: () => this.$emit("choose", at),
        "+": () => this.zoom(1.25),
        "=": () => this.zoom(1.25),
        "-": () => this.zoom(0.8),
        0: () => this.fit(),
      }[event.key.toLowerCase()];
      if (!action) return;
      event.preventDefault();
      action();
    },
  },
};
