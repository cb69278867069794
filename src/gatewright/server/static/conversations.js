// Every conversation, and one conversation's timeline with its path on the graph.
import { all, at, follow, get } from "./api.js";
import { address, age, button, clock, el, empty, fill, json, number, tag } from "./dom.js";
import { graphPanel } from "./graph.js";
import { language, word } from "./words.js";

export function conversationsPage(place) {
  (place.argument ? showTimeline : showList)(place).catch(place.fail);
}

async function showList({ root, signal, fail }) {
  const [body, foot] = [el("tbody"), el("div.more")];
  const user = el("input", { type: "search", maxlength: 200, placeholder: word("findCustomer"), "aria-label": word("findCustomer") });
  const table = el("table", {}, el("thead", {}, el("tr", {}, ["conversation", "customer", "state", "updated"].map((name) => el("th", {}, word(name))))), body);
  const row = (one) => el("tr", {},
    el("td", {}, el("a", { href: address("conversations", one.id) }, one.id)),
    el("td", {}, one.user), el("td", {}, tag(one.active ? "underWay" : "idle")), el("td", {}, age(one.updated_at)));

  async function load(whose, after) {
    const page = await get("conversations", { user: whose || null, after }, signal);
    if (!after) fill(body);
    body.append(...page.items.map(row));
    table.hidden = !body.firstChild;
    fill(foot,
      table.hidden && empty(word("noConversations"), word(whose ? "noneOfTheirs" : "noConversationsHint")),
      page.next && button("plain", word("more"), () => load(whose, page.next).catch(fail)));
  }

  const onsubmit = (event) => {
    event.preventDefault();
    load(user.value.trim()).catch(fail);
  };
  user.oninput = () => user.value || load("").catch(fail);
  await load("");
  fill(root, el("section.panel.listing", {},
    el("div.bar", {}, el("h1", {}, word("conversations")), el("span.gap"), el("form", { role: "search", onsubmit }, user)),
    el("div.scroller", {}, table, foot)));
}

async function showTimeline(place) {
  const { root, signal, argument: id, titleOf } = place;
  const conversation = await get(at`conversations/${id}`, {}, signal);
  const [timeline, graph, labels] = [el("ol.timeline"), graphPanel(place, id), new Map()];
  let [seen, runs] = [0, []];

  async function learnLabels(workflow) {
    if (labels.has(workflow)) return;
    const picture = await get(at`graphs/${workflow}`, { format: "json", language }, signal).catch(() => ({ nodes: [] }));
    labels.set(workflow, new Map(picture.nodes.map((node) => [node.id, node.label])));
  }

  const label = (workflow, node) => labels.get(workflow)?.get(node) ?? node;
  const details = (name, value) => value != null && el("details", {}, el("summary", {}, word(name)), json(value));
  const said = (text) => text && el("p.said", { dir: "auto" }, text);
  const showRun = (run) => {
    graph.show(runs.find((one) => one.id === run));
    graph.element.scrollIntoView({ block: "nearest" });
  };

  // For each kind of event: its tone, its headline, and what goes under that.
  const describe = {
    message: (data) => [data.role, word(`role_${data.role}`), said(data.text)],
    model_call: (data) => ["model", word("modelCall"), el("p.hint", {}, [
      data.model, `${number(Math.round(data.seconds * 1000))} ms`,
      word("tokens", { in: number(data.input_tokens), out: number(data.output_tokens) }), data.error, ...data.tools,
    ].filter(Boolean).join(" · ")), data.arguments.length > 0 && details("arguments", data.arguments)],
    routed: (data) => ["model", [word(data.unavailable ? "noModel" : "routed"), [...data.commands, data.fallback].filter(Boolean).map((name) => el("code", {}, name))]],
    run_started: (data) => ["run", [word("runStarted", { title: titleOf(data.workflow) }), button("link", word("showPath"), () => showRun(data.run))]],
    run_ended: (data) => ["run", [word("runEnded", { title: titleOf(data.workflow) }), tag(data.outcome)]],
    path: (data) => ["run", word("nodes"), el("p.steps", {},
      data.steps.map(([node]) => el("span", { title: node }, label(data.workflow, node))),
      data.waits && el("span.now", { title: data.waits }, label(data.workflow, data.waits)))],
    request_opened: (data) => data.kind !== "question" && ["gate",
      [word("requestOpened", { kind: word(data.kind) }), data.role && el("a", { href: address("inbox", data.request) }, data.role)], said(data.text)],
    request_closed: (data) => data.kind !== "question" && ["gate",
      [word(data.kind), tag(data.status), data.by && el("span.hint", {}, word("by", { by: data.by }), data.how && ` · ${word(`how_${data.how}`, {}, data.how)}`)],
      said(data.reason)],
    voided: () => ["gate", word("voided")],
    refusal: (data) => ["write", [word("refusal", { node: label(data.workflow, data.node) }), el("code", {}, data.code)]],
    write_started: (data) => ["write", [word("writeStarted", { node: label(data.workflow, data.node) }), el("code", {}, data.key)], details("payload", data.payload)],
    write_resent: (data) => ["write", word("writeResent", data)],
    write_finished: (data) => ["write", [word("writeFinished"), tag(data.status)], details("result", data.result)],
  };

  function entry(event) {
    const described = describe[event.kind]?.(event.data) ?? ["run", event.kind, details("payload", event.data)];
    if (!described) return [];
    const [tone, headline, ...rest] = described;
    const time = el("time", { datetime: event.at, title: new Date(event.at).toLocaleString(language) }, clock(event.at));
    return el(`li.${tone}`, {}, time, el("div", {}, el("div.headline", {}, headline), rest));
  }

  async function update() {
    const events = await all(at`conversations/${id}/history`, { after: seen }, signal);
    seen = events.at(-1)?.seq ?? seen;
    for (const event of events) if (event.kind === "path") await learnLabels(event.data.workflow);
    timeline.append(...events.flatMap(entry));
    runs = await all(at`conversations/${id}/runs`, {}, signal);
    await graph.show(runs[0]);
  }

  root.classList.add("split");
  fill(root,
    el("section.panel", {},
      el("div.bar", {}, el("a", { href: address("conversations") }, `‹ ${word("conversations")}`), el("h1", {}, conversation.user), el("span.hint.id", {}, id)),
      el("div.scroller", { tabindex: 0, role: "group", "aria-label": word("timeline") }, timeline)),
    graph.element);
  await follow(id, signal, update);
}
