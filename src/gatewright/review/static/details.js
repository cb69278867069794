// The panel beside a picture: about one node, or about the workflow.
const nodeLink = (name, id) => link(local(data.workflows[name].nodes[id].label), "workflow", name, id);
const lines = (items) => items.map((item) => el("div", {}, item));
const quiet = (...children) => el("div", { class: "quiet" }, children);
const sourceText = (code) => code.tokens.map(([, text]) => text).join("");

function facts(rows) {
  const given = rows.filter(([, value]) => value && value.length !== 0);
  return el("dl", {}, given.map(([key, value]) => [el("dt", {}, word(key)), el("dd", {}, value)]));
}

function figures(code) {
  const named = Object.entries(code?.figures ?? {}).map(([name, value]) => `${name} = ${value}`);
  return (named.length ? named : [code?.threshold]).filter(Boolean).map((text) => el("code", {}, text));
}

function gateSummary(name, id) {
  const gate = data.workflows[name].nodes[id];
  return el("div", { class: "gate" },
    nodeLink(name, id),
    " · ",
    gate.rule ? `${word("when")}: ${local(gate.rule)}` : word("always"),
    lines(figures(gate.calls.when)),
    quiet(`${word("expiresIn")} ${local(gate.expires)}`),
  );
}

// As [heading, content], for both the table of writes and a write's own panel.
function guardsOf(name, id) {
  const { nodes, writes } = data.workflows[name];
  const links = (ids) => (ids.length ? lines(ids.map((one) => nodeLink(name, one))) : word("nothing"));
  const resource = nodes[id].calls.resource;
  // What a lambda or a one-line function returns says more than its name.
  const returned = resource && sourceText(resource).match(/^(?:lambda[^:]*: |def .*\n\s+return )(?:f?"(.*)"|(.*))$/);
  const locked = returned ? returned[1] ?? returned[2] : resource?.name;
  return [
    ["lookups", links(writes[id].lookups)],
    ["checks", links(writes[id].checks.filter((check) => !writes[id].lookups.includes(check)))],
    ["gates", writes[id].gates.map((gate) => gateSummary(name, gate))],
    ["resource", locked ? el("code", {}, locked) : word("nothing")],
    ["crash", word(nodes[id].idempotent ? "idempotent" : "notIdempotent")],
  ];
}

function customerText(text) {
  const template = local(text);
  const parts = template.split(/(\{\w+\})/).map((part, index) => (index % 2 ? el("var", {}, part) : part));
  const missing = !(state.language.split("-")[0] in text || state.language in text);
  return el("blockquote", {}, parts, missing && quiet(word("untranslated")));
}

function nodeDetails(name, id, close) {
  const workflow = data.workflows[name];
  const node = workflow.nodes[id];
  const calls = Object.values(node.calls);
  const texts = node.texts.filter((text) => /\p{L}/u.test(local(text).replace(/\{\w+\}/g, "")));
  return [
    el("button", { class: "close", onclick: close, "aria-label": word("close") }, "×"),
    el("div", { class: `kind ${node.kind}` }, kindName(node.kind)),
    el("h2", {}, local(node.label)),
    quiet(el("code", {}, id)),
    el("p", {}, node.calls.function?.doc || node.calls.text?.doc || kindAbout(node.kind)),
    changesAt(`${name}/${id}`),
    facts([
      ["role", node.role],
      ["rule", node.rule && [local(node.rule), lines(figures(node.calls.when))]],
      ["expires", node.expires && local(node.expires)],
      ["verbs", node.settings.verbs],
      ["limit", node.settings.limit],
      ["description", node.settings.description],
      ["goTo", node.settings.workflow && link(titleOf(node.settings.workflow), "workflow", node.settings.workflow)],
      ...(id in workflow.writes ? guardsOf(name, id) : []),
      ["takes", node.inputs.map((input) =>
        el("div", {}, nodeLink(name, input), " ", el("code", {}, workflow.nodes[input].output)))],
      ["gives", node.output !== "None" && el("code", {}, node.output)],
    ]),
    texts.length > 0 && [el("h3", {}, word("says")), texts.map(customerText)],
    calls.length > 0 && el("h3", {}, word("source")),
    calls.map((code) => [
      quiet(code.place),
      el("pre", {}, code.tokens.map(([kind, text]) => el("span", { class: kind || null }, text))),
      Object.keys(code.figures).length > 0 && el("p", {}, lines(figures(code))),
    ]),
  ];
}

function changesAt(...places) {
  const here = data.comparison?.changes.filter((change) => change.places.some((place) => places.includes(place)));
  return here?.map((change) => el("p", { class: `change ${change.level}` }, change.message));
}

function key() {
  const sample = ([kind, svg]) => {
    const shape = el("span", { "aria-hidden": true }, parseSvg(svg));
    return el("li", {}, shape, kind === "confirm" ? `${kindName(kind)} / ${kindName("approve")}` : kindName(kind));
  };
  return [el("h3", {}, word("key")), el("ul", { class: "key" }, Object.entries(data.key).map(sample)), quiet(word("exits"))];
}

function workflowDetails(name) {
  const workflow = data.workflows[name];
  return [
    el("p", { class: "hint" }, word("hint")),
    facts([
      ["useWhen", workflow.use_when],
      ["notWhen", workflow.not_when],
      ["startedBy", workflow.roles.join(", ") || word("anyone")],
      ["write", lines(Object.keys(workflow.writes).map((id) => nodeLink(name, id)))],
    ]),
    key(),
  ];
}
