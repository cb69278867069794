// Each view returns its content, and `select` if it has a picture whose nodes can be chosen.
const titleOf = (name) => (Object.hasOwn(data.workflows, name) ? local(data.workflows[name].title) : local(data.comparison?.titles[name] ?? { en: name }));
const isChanged = (name) => Object.hasOwn(data.comparison?.svg ?? {}, name);
const go = (...parts) => (location.hash = address(...parts));
const heading = (title, about) => el("div", { class: "heading" }, el("h1", {}, title), about && el("p", {}, about));
const article = (...children) => ({ content: el("article", { tabindex: 0 }, children) });

function splitPlace(place) {
  const [name, ...rest] = place.split("/");
  return [name, rest.join("/")];
}

function overviewView() {
  const pick = (id) => id && id !== "__start__" && go(isChanged(splitPlace(id)[0]) ? "changed" : "workflow", ...splitPlace(id));
  const picture = canvas(local(data.map), "all-workflows", pick);
  return { content: el("div", { class: "stage wide" }, heading(word("overview"), word("overviewAbout")), picture.element) };
}

function pictureView(section, name, source, summary, about, ...tools) {
  const nodes = { ...(section === "changed" && data.comparison.removed[name]), ...data.workflows[name]?.nodes };
  const pick = (id) => go(section, name, id && Object.hasOwn(nodes, id) && id);
  const picture = canvas(source, name, pick, tools);
  const panel = el("aside", { "aria-live": "polite", tabindex: 0 });
  const onkeydown = (event) => event.key === "Escape" && pick();
  let opened;
  const content = el("div", { class: "stage", onkeydown }, heading(titleOf(name), about), picture.element, panel);
  function select(id) {
    const known = Object.hasOwn(nodes, id);
    content.classList.toggle("open", known);
    panel.replaceChildren(el("div", {}, known ? nodeDetails(name, id, () => pick()) : summary()));
    panel.scrollTop = 0;
    picture.select(id);
    if (known) panel.focus({ preventScroll: true });
    else if (opened) picture.focus(opened);
    opened = known && id;
  }
  return { content, select };
}

function workflowView(name) {
  const workflow = data.workflows[name];
  const onchange = (event) => {
    state.dataEdges = event.target.checked;
    show(true);
    document.querySelector(".tools input").focus();
  };
  const toggle = el("label", {}, el("input", { type: "checkbox", checked: state.dataEdges, onchange }), word("dataEdges"));
  const source = local(state.dataEdges ? workflow.svg_with_data : workflow.svg);
  return pictureView("workflow", name, source, () => workflowDetails(name), "", toggle);
}

function changedView(name) {
  const summary = () => [changesAt(name), Object.hasOwn(data.workflows, name) && workflowDetails(name)];
  return pictureView("changed", name, local(data.comparison.svg[name]), summary, word("marks"));
}

function writesView() {
  const rows = Object.entries(data.workflows).flatMap(([name, workflow]) =>
    Object.keys(workflow.writes).map((id) => {
      const followUps = Object.entries(workflow.writes[id].follow_ups);
      return el("tr", {},
        el("th", { scope: "row" },
          nodeLink(name, id),
          quiet(titleOf(name)),
          casesOf(name, id) && quiet(`${word("inCase")}: `, el("b", {}, casesOf(name, id))),
          followUps.map(([next, cases]) => quiet(word("then"), cases.length > 0 && ` (${cases.map(local).join("; ")})`, ": ", nodeLink(name, next))),
        ),
        guardsOf(name, id).map(([key, cell]) => el("td", { "data-heading": word(key) }, el("div", {}, cell))),
      );
    }));
  const columns = ["write", "does", "lookups", "checks", "gates", "resource", "crash"];
  const head = el("thead", {}, el("tr", {}, columns.map((key) => el("th", { scope: "col" }, word(key)))));
  return article(
    heading(word("writes"), word("writesAbout")),
    rows.length ? el("table", {}, head, el("tbody", {}, rows)) : el("p", {}, word("noWrites")),
  );
}

function modelView() {
  const request = data.request;
  const number = (value, digits = 0) =>
    value.toLocaleString("en", { minimumFractionDigits: digits, maximumFractionDigits: digits });
  const figure = (value, key, ...more) => el("div", { class: "figure" }, el("b", {}, value), word(key), more);
  const cost = el("output", {});
  const oninput = () => (cost.textContent = `$${number((request.estimated_tokens * price.value) / 1000, 2)}`);
  const price = el("input", { type: "number", min: 0, step: "any", value: 1, oninput });
  oninput();
  const size = (value) => new TextEncoder().encode(JSON.stringify(value)).length;
  return article(
    heading(word("model"), word("modelAbout")),
    request.narrowed && el("p", { class: "change risky" }, word("narrowed")),
    el("div", { class: "figures" },
      figure(number(request.tools.length), "tools"),
      figure(number(request.bytes), "bytes"),
      figure(number(request.estimated_tokens), "tokens"),
      figure(cost, "cost", el("label", {}, word("price"), " $", price)),
    ),
    el("h2", {}, word("instructions")),
    el("pre", {}, request.system),
    el("h2", {}, word("tools")),
    request.tools.map((tool) => el("details", {},
      el("summary", {}, el("code", {}, tool.name), el("span", { class: "quiet" }, `${number(size(tool))} B`)),
      el("pre", {}, JSON.stringify(tool, null, 2)),
    )),
    el("h2", {}, word("message")),
    el("pre", {}, request.user),
  );
}

function changesView() {
  const { against, changes, paused, verdict, files } = data.comparison;
  const item = (change) => el("div", { class: `change ${change.level}` },
    local(change.said),
    el("div", { class: "places" }, [...new Map(change.places.map(splitPlace).reverse())].reverse()
      .map(([name, id]) => link(titleOf(name), "changed", name, id))),
    ["weakened", "risky"].includes(change.level) && codeOf(change),
  );
  const levels = [...new Set(changes.map((change) => change.level))];
  const file = (one) => el("div", { class: `change ${one.in_use ? "risky" : ""}` }, el("code", {}, one.path), one.in_use && ` ${word("inUse")}`);
  const run = (one) => el("div", { class: `change ${one.outcome}` },
    el("code", {}, one.conversation), ` ${titleOf(one.workflow)}: ${word(one.outcome)} `,
    one.next_wait && el("code", {}, `→ ${one.next_wait}`),
  );
  return article(
    heading(`${word("against")} ${against}`, local(verdict)),
    levels.map((level) => [el("h2", {}, word(level)), changes.filter((change) => change.level === level).map(item)]),
    files.length > 0 && [el("h2", {}, word("files")), files.map(file)],
    el("p", { class: "quiet" }, local(data.comparison.never_compared)),
    paused && [el("h2", {}, word("paused")), paused.length ? paused.map(run) : el("p", {}, word("nonePaused"))],
  );
}
