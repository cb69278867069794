// The address after # names a section, then a workflow and a node, so that a link can be shared.
const SECTIONS = { ...(data.comparison && { changes: changesView }), overview: overviewView, writes: writesView, model: modelView };
let shown = {};

function place() {
  const [section, name, id] = location.hash.slice(1).split("/").map((part) => new URLSearchParams(`=${part}`).get(""));
  if (section === "workflow" && Object.hasOwn(data.workflows, name)) return { section, name, id, view: workflowView };
  if (section === "changed" && Object.hasOwn(data.comparison?.svg ?? {}, name)) return { section, name, id, view: changedView };
  const known = Object.hasOwn(SECTIONS, section) ? section : Object.keys(SECTIONS)[0];
  return { section: known, view: SECTIONS[known] };
}

function showFrame() {
  document.documentElement.lang = state.language;
  document.title = [data.title, word("review")].filter(Boolean).join(" · ");
  const language = (tag) => {
    const onclick = () => {
      state.language = tag;
      keepLanguage(data.language, tag);
      show(true);
      document.querySelector("header [aria-pressed=true]").focus();
    };
    const name = { en: "English", zh: "中文" }[tag] ?? tag;
    return el("button", { onclick, lang: tag, "aria-pressed": String(tag === state.language) }, name);
  };
  document.querySelector("header").replaceChildren(
    el("button", { class: "skip", onclick: enter }, word("skip")),
    el("strong", {}, word("review")),
    el("span", {}, data.title),
    el("div", {}, data.languages.map(language)),
  );
  const sections = Object.keys(SECTIONS).map((section) => [word(section), address(section)]);
  const workflows = Object.keys({ ...data.workflows, ...data.comparison?.svg })
    .map((name) => [titleOf(name), address(isChanged(name) ? "changed" : "workflow", name), name]);
  const entry = ([text, href, name]) => {
    // Beside a diff's marks, a red dot would pass for one more of them.
    const writes = name && !data.comparison && Object.keys(data.workflows[name]?.writes ?? {}).length > 0;
    const worst = isChanged(name) && changesAbout(data.comparison.changes, name)[0]?.level;
    return el("a", { href }, el("span", {}, text), worst && el("b", { class: worst, title: word(worst) }, word("changed")), writes && el("i", { title: word("write") }));
  };
  const option = ([text, value, name]) => el("option", { value }, text, isChanged(name) && ` · ${word("changed")}`);
  document.querySelector("nav").replaceChildren(
    el("div", {}, sections.map(entry), el("h3", {}, word("workflows")), workflows.map(entry)),
    el("select", { "aria-label": word("goTo"), onchange: (event) => (location.hash = event.target.value) },
      sections.map(option),
      el("optgroup", { label: word("workflows") }, workflows.map(option)),
    ),
  );
}

const enter = () => document.querySelector("main .frame, main article").focus({ preventScroll: true });

function show(afresh) {
  const { section, name, id, view } = place();
  const here = address(section, name);
  if (afresh) showFrame();
  if (afresh || shown.here !== here) {
    shown = { here, ...view(name) };
    document.querySelector("main").replaceChildren(shown.content);
    if (!afresh && !document.activeElement.matches("select")) enter();
  }
  for (const entry of document.querySelectorAll("nav a")) entry.ariaCurrent = entry.hash === here ? "page" : null;
  document.querySelector("nav select").value = here;
  shown.select?.(id);
  tellConsole();
}

addEventListener("hashchange", () => show(false));
show(true);
