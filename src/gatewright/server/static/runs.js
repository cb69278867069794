// Runs that are waiting, suspended or stuck, events that no run took, and the switch for an incident.
import { Refusal, all, at, explain, first, poll, post } from "./api.js";
import { address, age, button, el, empty, fill, json, redraw, searchBox, segments, tag } from "./dom.js";
import { ask, inputsFor } from "./form.js";
import { nodeLabels } from "./labels.js";
import { draftOf, filtersOf, keepDraft } from "./storage.js";
import { language, word } from "./words.js";

const STATUSES = ["waiting", "suspended", "stuck"];
const PAGE = 50;
const REFRESH = 5000;

/** @param {import("./request.js").Place} place */
export function runsPage(place) {
  open(place).catch(place.fail);
}

/** @param {import("./request.js").Place} place */
async function open({ root, signal, session, list, titleOf, fail }) {
  /** @type {import("./form.js").Field[]} */
  const forms = await all("signals/forms", { language }, signal);
  const { learnLabels, label } = nodeLabels(signal);
  const filters = filtersOf("runs", { status: "", search: "" });
  const [held, unmatched, switches, news] = [el("div"), el("div"), el("div"), el("p.outcome.news", { role: "status", tabindex: -1 })];
  const wanted = { runs: PAGE, events: PAGE };
  let asked = 0;

  /** @param {string} name */
  const eventName = (name) => forms.find((form) => form.name === name)?.label ?? name;

  /**
   * @param {string} path
   * @param {object | undefined} body
   * @param {(answer: any) => string} tell
   * @param {Record<string, string>} [refusals] What to say for an error's code, in place of the server's words.
   */
  async function act(path, body, tell, refusals = {}) {
    try {
      fill(news, tell(await post(path, body)));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return refusals[/** @type {any} */ (error).code] ?? explain(error, true);
    }
    void refresh().then(() => news.focus(), fail);
  }

  /** @type {(run: any, form: import("./form.js").Field) => void} */
  function sendEvent(run, form) {
    const draft = draftOf(session.user, `event:${run.cursor}`);
    const inputs = inputsFor([form], draft, { asJson: true });
    // The audit trail then says who sent it, and sending it twice stores it once.
    const event = { name: run.event, key: run.key, event_id: `console:${run.cursor}:${[...session.user].slice(0, 100).join("")}` };
    const hint = word("eventHint", { key: run.key, user: run.user, title: titleOf(run.workflow) });
    ask({ title: word("recordEvent"), hint, content: inputs.element, verb: word("send"), signal }, async () => {
      const data = inputs.values()[form.name] ?? (form.type === "record" ? {} : null);
      return (await act("signals", { ...event, data }, ({ moved }) => word(moved ? "eventMoved" : "eventNotTaken", run))) ?? draft.drop();
    });
  }

  /** @type {(place: string) => { field: HTMLElement, read: () => { reason?: string }, clear: () => void }} */
  function noteFor(place) {
    const input = el("textarea", { rows: 2, maxlength: 10000, dir: "auto" });
    const setText = keepDraft(input, draftOf(session.user, place));
    const field = el("label.field", {}, el("span", {}, word("noteForColleagues")), input);
    return { field, read: () => ({ reason: input.value.trim() || undefined }), clear: () => setText("") };
  }

  /** @param {any} run */
  function endRun(run) {
    const [note, about] = [noteFor(`end:${run.run}`), { title: titleOf(run.workflow), user: run.user }];
    const hint = `${[about.title, run.user, run.key].filter(Boolean).join(" · ")}\n\n${word("endRunHint")}`;
    const refusals = { conflict: word("cannotEndRun"), not_found: word("runHasEnded") };
    ask({ title: word("endRun"), hint, content: note.field, verb: word("endIt"), signal }, async () =>
      (await act(at`conversations/${run.conversation}/runs/${run.run}/end`, note.read(), () => word("endRunDone", about), refusals)) ?? note.clear());
  }

  /** @type {(workflow: string, isSuspended: boolean) => void} */
  function flip(workflow, isSuspended) {
    const [verb, title] = [isSuspended ? "resume" : "suspend", titleOf(workflow)];
    const note = noteFor(`suspend:${workflow}`);
    ask({ title, hint: word(`${verb}Hint`), content: !isSuspended && note.field, verb: word(verb), signal }, async () =>
      (await act(at`workflows/${workflow}/${verb}`, isSuspended ? undefined : note.read(), () => word(`${verb}Done`, { title }))) ?? note.clear());
  }

  /** @param {any} run */
  function runRow(run) {
    const form = forms.find(({ name }) => name === run.event);
    const maySend = ["signal", `signal:${run.event}`].some((role) => session.roles.includes(role));
    const findRequests = () => void Object.assign(filtersOf("inbox", {}), { search: run.user, kind: null, status: "open" });
    return el("li", { "data-id": run.cursor },
      el("div", {},
        el("p.row", {}, tag(run.status), el("a", { href: address("conversations", run.conversation) }, titleOf(run.workflow)), el("strong", {}, run.user)),
        el("p", {}, word("standsAt", { node: label(run.workflow, run.node) }), run.key && [" ", el("code", {}, run.key)]),
        el("p.hint", {}, word("heldSince"), " ", age(run.since), run.until && [" · ", word("lapses"), " ", age(run.until)])),
      form && (maySend ? button("plain", word("recordEvent"), () => sendEvent(run, form)) : el("p.hint", {}, word("needsSignalRole"))),
      run.status === "stuck" && el("a", { href: address("inbox", ""), onclick: findRequests }, word("theirRequests")),
      run.run && button("quiet", word("endRun"), () => endRun(run)));
  }

  /** @param {any} event */
  const eventRow = (event) => el("li", { "data-id": event.number },
    el("div", {}, el("p", {}, el("strong", {}, eventName(event.name)), " ", el("code", {}, event.key), " ", age(event.at)),
      el("details", {}, el("summary", {}, word("payload")), json({ event_id: event.event_id, data: event.data }))));

  /** @type {(name: string, stop: any) => HTMLElement} */
  function switchRow(name, stop) {
    const control = button(stop ? "primary" : "quiet", word(stop ? "resume" : "suspend"), () => flip(name, Boolean(stop)));
    control.ariaLabel = `${control.textContent}: ${titleOf(name)}`;
    return el("li", { "data-id": name },
      el("div", {}, el("p.row", {}, stop && tag("suspended"), titleOf(name)),
        stop && el("p.hint", { dir: "auto" }, word("by", { by: stop.suspended_by }), " · ", age(stop.suspended_at), stop.reason && ` · ${stop.reason}`)),
      control);
  }

  /** @type {(page: any, row: (item: any) => HTMLElement, what: "runs" | "events", none?: string) => unknown[]} */
  const rows = (page, row, what, none = `no_${what}`) => [
    page.items.length ? el("ul.entries", {}, page.items.map(row)) : empty(word(none), word(`${none}Hint`)),
    page.next && el("div.more", { "data-id": "more" }, button("plain", word("more"), () => {
      wanted[what] += PAGE;
      refresh().catch(fail);
    })),
  ];

  async function refresh() {
    const turn = ++asked;
    const [runs, events, stops] = await Promise.all([
      first(wanted.runs, "runs/held", { status: filters.status || null, search: filters.search }, signal),
      first(wanted.events, "signals/unmatched", {}, signal),
      all("suspensions", {}, signal),
    ]);
    for (const run of runs.items) await learnLabels(run.workflow);
    if (turn !== asked) return;
    const names = new Set([...stops.map((stop) => stop.workflow), ...list.filter(({ writes }) => writes).map(({ name }) => name)]);
    const none = filters.search ? "nothingFound" : "no_runs";
    redraw(held, [runs, none], () => rows(runs, runRow, "runs", none));
    redraw(unmatched, events, () => rows(events, eventRow, "events"));
    redraw(switches, stops, () => el("ul.entries.tight", {}, [...names].map((name) => switchRow(name, stops.find((stop) => stop.workflow === name)))));
  }

  const choices = [["", word("all")], ...STATUSES.map((status) => [status, word(status)])];
  /** @param {object} change */
  function narrow(change) {
    Object.assign(filters, change);
    wanted.runs = PAGE;
    refresh().catch(fail);
  }
  const filter = [
    searchBox(word("findRequest"), filters.search, (/** @type {string} */ search) => narrow({ search })),
    segments(word("show"), choices, filters.status, (/** @type {string} */ status) => narrow({ status })),
  ];
  /** @type {(title: string, content: HTMLElement, more?: HTMLElement[]) => HTMLElement} */
  const panel = (title, content, more) => el("section.panel", {}, el("div.bar", {}, el("h2", {}, word(title)), el("span.gap"), more), content);
  fill(root, el("div.sheet", {}, el("div.title", {}, el("h1", {}, word("runs"))), news,
    el("div.charts", {},
      el("div", {}, panel("heldRuns", held, filter), panel("unmatchedEvents", unmatched)),
      el("div", {}, panel("switches", switches)))));
  await poll(REFRESH, signal, refresh);
}
