// A picture that can be dragged, pinched and zoomed. `pick` gets the id of the node chosen.
function canvas(source, name, pick, ...extraTools) {
  const svg = parseSvg(source);
  const [, , width, height] = svg.getAttribute("viewBox").split(" ").map(Number);
  const frame = el("div", { class: "frame", tabindex: 0 }, svg);
  const view = { x: 0, y: 0, scale: 1, moved: false };
  const groups = [...svg.querySelectorAll("[data-node]")];

  // A small screen shows part of the picture at a size that can be read, and scrolls like a page.
  const small = matchMedia("(max-width: 760px), (max-height: 500px)");
  frame.addEventListener("scroll", () => {
    if (small.matches) [view.x, view.y] = [frame.scrollLeft / view.scale, frame.scrollTop / view.scale];
  });

  function paint() {
    if (small.matches) {
      const whole = [Math.max(frame.clientWidth, width * view.scale), Math.max(frame.clientHeight, height * view.scale)];
      [svg.style.width, svg.style.height] = whole.map((length) => `${length}px`);
      svg.setAttribute("viewBox", `0 0 ${width} ${height}`);
      svg.style.padding = `${(whole[1] - height * view.scale) / 2}px ${(whole[0] - width * view.scale) / 2}px`;
      frame.scrollTo(view.x * view.scale, view.y * view.scale);
      [view.x, view.y] = [frame.scrollLeft / view.scale, frame.scrollTop / view.scale];
      return;
    }
    svg.removeAttribute("style");
    const size = [frame.clientWidth / view.scale, frame.clientHeight / view.scale];
    svg.setAttribute("viewBox", [view.x, view.y, ...size].join(" "));
  }
  function fit(smallest = 0) {
    if (!frame.clientWidth || !frame.clientHeight) return;
    const whole = Math.min(frame.clientWidth / width, frame.clientHeight / height, 1.2);
    view.scale = Math.max(whole, smallest);
    view.x = (width - frame.clientWidth / view.scale) / 2;
    view.y = Math.min(0, (height - frame.clientHeight / view.scale) / 2);
    view.moved = false;
    paint();
  }
  function pan(right, down) {
    view.x -= right / view.scale;
    view.y -= down / view.scale;
    view.moved = true;
    paint();
  }
  function zoom(factor, x = frame.clientWidth / 2, y = frame.clientHeight / 2) {
    pan(-x, -y);
    view.scale = Math.min(6, Math.max(0.05, view.scale * factor));
    pan(x, y);
  }
  function zoomAt(factor, clientX, clientY) {
    const { left, top } = frame.getBoundingClientRect();
    zoom(factor, clientX - left, clientY - top);
  }
  function reveal(group) {
    const box = group.getBoundingClientRect();
    const edge = frame.getBoundingClientRect();
    const outside = box.left < edge.left || box.right > edge.right || box.top < edge.top || box.bottom > edge.bottom;
    if (outside) pan((edge.left + edge.right - box.left - box.right) / 2, (edge.top + edge.bottom - box.top - box.bottom) / 2);
  }

  const pointers = new Map();
  let travelled = 0;
  frame.addEventListener("pointerdown", (event) => {
    if (!pointers.size) travelled = 0;
    pointers.set(event.pointerId, event);
  });
  frame.addEventListener("pointermove", (event) => {
    const last = pointers.get(event.pointerId);
    if (!last) return;
    pointers.set(event.pointerId, event);
    const [right, down] = [event.clientX - last.clientX, event.clientY - last.clientY];
    travelled += Math.hypot(right, down);
    if (travelled < 5) return;
    // Captured only once it is a drag, or a click would never reach its node.
    frame.setPointerCapture(event.pointerId);
    const other = [...pointers.values()].find((pointer) => pointer !== event);
    if (!other) return pan(right, down);
    const apart = (one) => Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY) || 1;
    zoomAt(apart(event) / apart(last), other.clientX, other.clientY);
  });
  for (const type of ["pointerup", "pointercancel", "pointerleave"]) {
    frame.addEventListener(type, (event) => pointers.delete(event.pointerId));
  }
  frame.addEventListener("click", (event) => {
    if (travelled < 5) pick(event.target.closest("[data-node]")?.dataset.node);
  });
  frame.addEventListener("wheel", (event) => {
    event.preventDefault();
    zoomAt(Math.exp(-event.deltaY / (event.ctrlKey ? 100 : 500)), event.clientX, event.clientY);
  }, { passive: false });
  frame.addEventListener("keydown", (event) => {
    const choose = () => pick(event.target.dataset.node);
    const action = {
      ArrowLeft: () => pan(60, 0), ArrowRight: () => pan(-60, 0),
      ArrowUp: () => pan(0, 60), ArrowDown: () => pan(0, -60),
      "+": () => zoom(1.25), "=": () => zoom(1.25), "-": () => zoom(0.8), 0: () => fit(),
      Enter: choose, " ": choose,
    }[event.key];
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  });
  frame.addEventListener("focusin", (event) => {
    if (event.target.matches("[data-node]:focus-visible")) reveal(event.target);
  });
  for (const group of groups) {
    group.setAttribute("tabindex", 0);
    group.setAttribute("role", "button");
  }

  const chosen = () => svg.querySelector(".chosen");
  new ResizeObserver(() => {
    if (view.moved) paint();
    else fit(small.matches ? 0.9 : chosen() ? 0.55 : 0);
    const first = chosen() ?? (!view.moved && small.matches && (svg.querySelector("[data-kind=workflow]") ?? groups[0]));
    if (first) reveal(first);
  }).observe(frame);

  const button = (text, label, onclick) => el("button", { onclick, "aria-label": word(label) }, text);
  const file = "data:image/svg+xml," + encodeURIComponent(source);
  const tools = el("div", { class: "tools" },
    button("−", "zoomOut", () => zoom(0.8)),
    button("+", "zoomIn", () => zoom(1.25)),
    button(word("fit"), "fit", () => fit()),
    extraTools,
    el("a", { href: file, download: `${name}.svg` }, word("save")),
  );
  // On paper the picture is whole, however far the one on screen is zoomed.
  const printed = el("img", { class: width > height ? "printed" : "printed tall", src: file, alt: "" });
  return {
    element: el("div", { class: "canvas" }, tools, frame, printed),
    focus: (id) => groups.find((group) => group.dataset.node === id)?.focus({ preventScroll: true }),
    select(id) {
      for (const group of groups) group.classList.toggle("chosen", group.dataset.node === id);
      if (chosen()) reveal(chosen());
    },
  };
}
