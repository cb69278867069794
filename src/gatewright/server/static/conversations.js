// Every conversation, and one conversation's timeline with its path on the graph.
import { all, at, follow, get } from "./api.js";
import { address, age, button, clock, el, empty, fill, json, number, searchBox, tag } from "./dom.js";
import { graphPanel } from "./graph.js";
import { nodeLabels } from "./labels.js";
import { filtersOf } from "./storage.js";
import { subjectOf } from "./summaries.js";
import { language, word } from "./words.js";

export function conversationsPage(place) {
  (place.argument ? showTimeline : showList)(place).catch(place.fail);
}

async function showList({ root, signal, titleOf, fail }) {
  const [body, foot, filters] = [el("tbody"), el("div.more"), filtersOf("conversations", { search: "" })];
  const table = el("table", {}, el("thead", {}, el("tr", {}, ["subject", "customer", "state", "updated"].map((name) => el("th", {}, word(name))))), body);
  const row = (one) => el("tr", {},
    el("td", { dir: "auto" }, el("a", { href: address("conversations", one.id) }, subjectOf(one, titleOf))),
    el("td", {}, one.user), el("td", {}, tag(one.waits_for ? `for_${one.waits_for}` : one.active ? "underWay" : "idle")), el("td", {}, age(one.updated_at)));
  let asked = 0;

  async function load(after) {
    const turn = ++asked;
    const page = await get("conversations", { search: filters.search, after }, signal);
    if (turn !== asked) return;
    const rows = page.items.map(row);
    if (!after) fill(body);
    body.append(...rows);
    table.hidden = !body.firstChild;
    fill(foot,
      table.hidden && empty(word("noConversations"), word(filters.search ? "noneOfTheirs" : "noConversationsHint")),
      page.next && button("plain", word("more"), () => load(page.next).catch(fail)));
    if (after) rows[0]?.querySelector("a").focus();
  }

  const search = searchBox(word("findCustomer"), filters.search, (text) => {
    filters.search = text;
    load().catch(fail);
  });
  await load();
  fill(root, el("section.panel.listing", {},
    el("div.bar", {}, el("h1", {}, word("conversations")), el("span.gap"), search),
    el("div.scroller", {}, table, foot)));
}

async function showTimeline(place) {
  const { root, signal, argument: id, titleOf } = place;
  const conversation = await get(at`conversations/${id}`, {}, signal);
  const [timeline, graph, { learnLabels, label }] = [el("ol.timeline"), graphPanel(place, id), nodeLabels(signal)];
  let [seen, runs, day] = [0, [], ""];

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
    run_ended: (data) => ["run", [word("runEnded", { title: titleOf(data.workflow) }), tag(data.outcome), data.by && el("span.hint", {}, word("by", data))], said(data.reason)],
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
    write_answered_late: (data) => ["write", [word("event_write_answered_late"), tag(data.status)], details("result", data.result)],
    block_ended: (data) => ["write", [word("event_block_ended"), tag(data.status)]],
    filled: (data) => ["user", [word("event_filled"), data.fields.map((name) => el("code", {}, name))]],
    voted: (data) => ["gate", word("event_voted", data), said(data.reason)],
    amended: (data) => ["gate", word("event_amended", data), json(data.changes)],
    escalated: (data) => ["gate", word("event_escalated", data)],
    covered: (data) => ["gate", word(data.passed ? "event_covered" : "event_not_covered"), details("payload", data)],
    wait_started: (data) => ["run", word("event_wait_started", data)],
    wait_reminded: () => ["run", word("event_wait_reminded")],
    wait_ended: (data) => ["gate", [word(`event_wait_${data.how}`, data), data.event_id && el("code", {}, data.event_id)], details("payload", data.data)],
    run_suspended: (data) => ["gate", word("event_run_suspended", data)],
    run_resumed: () => ["gate", word("event_run_resumed")],
  };

  function entry(event) {
    const described = describe[event.kind]?.(event.data) ?? ["run", event.kind, details("payload", event.data)];
    if (!described) return [];
    const [tone, headline, ...rest] = described;
    const time = el("time", { datetime: event.at, title: new Date(event.at).toLocaleString(language) }, clock(event.at));
    const before = day;
    day = new Date(event.at).toLocaleDateString(language, { dateStyle: "full" });
    const line = el(`li.${tone}`, {}, time, el("div", {}, el("div.headline", {}, headline), rest));
    return day === before ? line : [el("li.day", {}, el("h3", {}, day)), line];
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
      el("div.bar", {}, el("a", { href: address("conversations") }, `‹ ${word("conversations")}`), el("h1", {}, conversation.user), el("span.hint.id", { title: id }, subjectOf(conversation, titleOf))),
      el("div.scroller", { tabindex: 0, role: "group", "aria-label": word("timeline") }, timeline)),
    graph.element);
  await follow(id, signal, update);
}
