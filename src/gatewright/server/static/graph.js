// A run's path on its workflow's graph, scrolled to where the run is now.
import { at, get } from "./api.js";
import { el, empty, fill, segments, tag } from "./dom.js";
import { language, word } from "./words.js";

// Pixels to a unit of the drawing at which its labels are easy to read.
const READABLE = 0.86;

export function graphPanel({ titleOf, signal }, conversation) {
  const title = el("h2", {}, word("workflow"));
  const state = el("span");
  const canvas = el("div.canvas", { tabindex: 0, role: "group", "aria-label": word("workflow") }, empty(word("noRun"), word("noRunHint")));
  let [isWhole, shown] = [false, null];
  const zoom = segments(word("zoom"), [[false, word("zoomNear")], [true, word("zoomWhole")]], isWhole, (whole) => {
    isWhole = whole;
    arrange();
  });
  zoom.hidden = true;

  function arrange() {
    const svg = canvas.querySelector("svg");
    if (!svg) return;
    const { width, height } = svg.viewBox.baseVal;
    const fit = Math.min((canvas.clientWidth - 32) / width, (canvas.clientHeight - 32) / height);
    const scale = Math.max(0, Math.min(1.1, isWhole ? fit : Math.max(fit, READABLE)));
    svg.setAttribute("width", width * scale);
    svg.setAttribute("height", height * scale);
    const id = shown.waits ?? shown.taken.at(-1)?.[0];
    const node = [...svg.querySelectorAll("[data-node]")].find((one) => one.dataset.node === id);
    if (!node) return;
    const [box, frame] = [node, canvas].map((element) => element.getBoundingClientRect());
    canvas.scrollBy(box.x + box.width / 2 - frame.x - frame.width / 2, box.y + box.height / 2 - frame.y - frame.height * 0.68);
  }

  async function show(run) {
    if (!run || JSON.stringify(run) === JSON.stringify(shown)) return;
    shown = run;
    const drawing = await get(at`graphs/${run.workflow}`, { language, conversation, run: run.id }, signal).catch((error) => {
      // A deploy may have removed the workflow.
      if (error.status !== 404) throw error;
    });
    if (shown !== run) return;
    fill(title, titleOf(run.workflow));
    fill(state, tag(run.outcome ?? "underWay"));
    fill(canvas, drawing ? new DOMParser().parseFromString(drawing, "image/svg+xml").documentElement : empty(word("removed")));
    zoom.hidden = !drawing;
    arrange();
  }

  const sizes = new ResizeObserver(arrange);
  sizes.observe(canvas, { box: "border-box" });
  signal.addEventListener("abort", () => sizes.disconnect());
  return { element: el("section.graph.panel", {}, el("div.bar", {}, title, state, el("span.gap"), zoom), canvas), show };
}
