// The panel beside a picture: about one node, or about the workflow.
const nodeLink = (name, id) => link(local(data.workflows[name].nodes[id].label), isChanged(name) ? "changed" : "workflow", name, id);
const lines = (items) => items.map((item) => el("div", {}, item));
const quiet = (...children) => el("div", { class: "quiet" }, children);
const sourceText = (code) => code.tokens.map(([, text]) => text).join("");

function facts(rows) {
  const given = rows.filter(([, value]) => value && value.length !== 0);
  return el("dl", {}, given.map(([key, value]) => [el("dt", {}, word(key)), el("dd", {}, value)]));
}

function figures(code) {
  return Object.entries(code.figures).map(([name, value]) => el("code", {}, `${name} = ${value}`));
}

const ruleOf = (node, part) => node.rules[part] &&
  [node.rule_labels[part] && `${local(node.rule_labels[part])} `, el("code", {}, node.rules[part])];
const settingsOf = (node, ...keys) => keys.map((key) => [key, node.settings[key] && local(node.settings[key])]);
const approvalOf = (node) => [
  ...settingsOf(node, "count", "distinct", "amend", "escalate_after", "escalate_to")
    .filter(([key, value]) => key !== "count" || value !== "1"),
  ["amend_if", ruleOf(node, "amend_if")],
];
const hasWords = (text) => /\p{L}/u.test(local(text).replace(/\{\w+\}/g, ""));

function gateSummary(name, id) {
  const gate = data.workflows[name].nodes[id];
  return el("div", { class: "gate" },
    nodeLink(name, id),
    " · ",
    gate.rules.when ? [`${word("when")}: `, ruleOf(gate, "when")] : gate.rules.by ? [`${word("covers")}: `, el("code", {}, gate.rules.by)] : word(gate.kind === "propose" ? "noCustomer" : "always"),
    gate.rules.when && el("div", { class: "unguarded" }, word("otherwise")),
    approvalOf(gate).map(([key, value]) => value && quiet(word(key), key !== "distinct" && [": ", value])),
    gate.settings.expires && quiet(`${word("expiresIn")} ${local(gate.settings.expires)}`),
  );
}

function whatItDoes(name, id) {
  const { nodes, writes } = data.workflows[name];
  const card = nodes[writes[id].gates[0]].says.filter((text) => hasWords(text) && text.en.includes("{"));
  return [
    nodes[id].calls.function?.doc && el("div", {}, nodes[id].calls.function.doc.split("\n\n")[0]),
    toolCalls(nodes[id]),
    card.length > 0 && [quiet(word("agreesTo")), card.map(customerText)],
  ];
}

const toolCalls = (node) => Object.entries(node.tools).map(([call, about]) => el("div", {}, el("code", {}, call), ` ${about}`));

// As [heading, content], for both the table of writes and a write's own panel.
function guardsOf(name, id) {
  const { nodes, writes } = data.workflows[name];
  const guards = writes[id];
  const links = (ids) => (ids.length ? lines(ids.map((one) => nodeLink(name, one))) : word("nothing"));
  const also = (key, ids) => ids.length > 0 && [quiet(word(key)), links(ids)];
  const resource = nodes[id].calls.resource;
  // What a lambda or a one-line function returns says more than its name.
  const returned = resource && sourceText(resource).match(/^(?:lambda[^:]*: |def .*\n\s+return )(?:f?"(.*)"|(.*))$/);
  const locked = returned ? returned[1] ?? returned[2] : resource?.name;
  const staged = guards.earlier.length + guards.waits.length > 0;
  return [
    ["does", whatItDoes(name, id)],
    ["lookups", [links(guards.lookups), quiet(`${word("recheck")}: ${word(staged ? "recheckStage" : "recheckAll")}`)]],
    ["checks", [links(guards.checks.filter((check) => !guards.lookups.includes(check))), also("waits", guards.waits)]],
    ["gates", [
      [...guards.gates, guards.cover].filter(Boolean).map((gate) => gateSummary(name, gate)),
      guards.gates.length < 2 && el("div", { class: "unguarded" }, word("noApproval")),
    ]],
    ["resource", [
      locked ? el("code", {}, locked) : word("nothing"),
      also("block", guards.block.filter((other) => other !== id)),
      also("undo", [guards.undo].filter(Boolean)),
    ]],
    ["crash", crashOf(nodes[id])],
  ];
}

function crashOf(node) {
  if (!node.settings.idempotent) return word("notIdempotent");
  const terms = settingsOf(node, "key_lifetime", "checks_key_first").filter(([, value]) => value);
  return [word("idempotent"), terms.map(([key, value]) => quiet(word(key), key === "key_lifetime" && `: ${value}`))];
}

const casesOf = (name, id) => data.workflows[name].writes[id].cases.map(local).join("; ");

function customerText(text) {
  const template = local(text);
  const parts = template.split(/(\{\w+\})/).map((part, index) => (index % 2 ? el("var", {}, part) : part));
  const missing = !(state.language.split("-")[0] in text || state.language in text);
  return el("blockquote", {}, parts, missing && quiet(word("untranslated")));
}

function nodeDetails(name, id, close) {
  const workflow = data.workflows[name] ?? { nodes: {}, writes: {} };
  const isRemoved = !Object.hasOwn(workflow.nodes, id);
  const node = isRemoved ? data.comparison.removed[name][id] : workflow.nodes[id];
  const isWrite = Object.hasOwn(workflow.writes, id);
  const calls = Object.values(node.calls);
  const [texts, others] = [node.says, node.may_say].map((group) => group.filter(hasWords));
  const target = node.settings.workflow?.en;
  return [
    el("button", { class: "close", onclick: close, "aria-label": word("close") }, "×"),
    el("div", { class: `kind ${node.kind}` }, kindName(node.kind)),
    el("h2", {}, local(node.label)),
    quiet(el("code", {}, node.id)),
    isRemoved && el("p", { class: "unguarded" }, word("removed")),
    el("p", {}, (!isWrite && node.calls.function?.doc) || node.calls.text?.doc || kindAbout(node.kind)),
    changesAt(name, id),
    facts([
      ["role", node.role],
      ["rule", ruleOf(node, "when") || ruleOf(node, "by")],
      ...approvalOf(node),
      ...settingsOf(node, "expires", "verbs", "limit", "description", "event", "timeout", "remind_after", "keep", "deadline"),
      ["limits", node.limits.map((limit) => el("div", {}, el("code", {}, limit)))],
      ["goTo", target && link(titleOf(target), "workflow", target)],
      ...(isWrite ? [["inCase", casesOf(name, id)], ...guardsOf(name, id)] : [["asksOf", toolCalls(node)]]),
      ["crash", ["follow_up", "undo"].includes(node.kind) && crashOf(node)],
      ["takes", !isRemoved && node.inputs.map((input) =>
        el("div", {}, nodeLink(name, input), " ", el("code", {}, workflow.nodes[input].output)))],
      ["gives", node.output !== "None" && el("code", {}, node.output)],
    ]),
    texts.length + others.length > 0 && el("h3", {}, word("says")),
    texts.map(customerText),
    others.length > 0 && el("details", {}, el("summary", { class: "quiet" }, word("maySay")), others.map(customerText)),
    calls.length > 0 && el("h3", {}, word("source")),
    calls.map((code) => [
      quiet(code.place),
      el("pre", {}, code.tokens.map(([kind, text]) => el("span", { class: kind || null }, text))),
      Object.keys(code.figures).length > 0 && el("p", {}, lines(figures(code))),
    ]),
  ];
}

const codeOf = (change) => codeSideBySide(change.edits, [word("before"), word("after")]);

function changesAt(name, id) {
  return changesAbout(data.comparison?.changes ?? [], name, id)
    .map((change) => el("div", { class: `change ${change.level}` }, local(change.said), id && codeOf(change)));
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
