// What waits for staff: approvals, unknown outcomes and handovers, the oldest first.
import { Refusal, at, explain, follow, get, poll, post } from "./api.js";
import { address, age, bubble, button, el, empty, fill, headed, json, segments, tag } from "./dom.js";
import { word } from "./words.js";

const KINDS = ["approval", "unknown_outcome", "handover"];
const REFRESH = 3000;

export function inboxPage(place) {
  const { root, signal, showCount } = place;
  const [list, detail] = [el("div.scroller"), el("section.detail.panel")];
  let [kind, chosen, listed, stopDetail] = [null, "", null, new AbortController()];

  function item(request) {
    return el("li", {}, el("a.item", { href: address("inbox", request.id), "data-id": request.id },
      el("span.row", {}, tag(request.kind), el("strong", {}, request.user), el("span.gap"), age(request.created_at)),
      el("span.summary", { dir: "auto" }, request.text),
      request.expires_at && el("span.hint", {}, word("expires"), " ", age(request.expires_at))));
  }

  const mark = () => list.querySelectorAll("a").forEach((link) => (link.ariaCurrent = link.dataset.id === chosen ? "true" : null));

  async function refresh() {
    const asked = kind;
    const page = await get("requests", { kind, limit: 99 }, signal);
    if (!asked) showCount(page);
    const ids = page.items.map((request) => request.id).join();
    if (asked !== kind || ids === listed) return;
    listed = ids;
    const focused = list.contains(document.activeElement) && document.activeElement.dataset.id;
    fill(list,
      ids ? el("ul", {}, page.items.map(item)) : empty(word("inboxEmpty"), word("inboxEmptyHint")),
      page.next && el("p.hint.more", {}, word("moreWaiting")));
    mark();
    [...list.querySelectorAll("a")].find((link) => link.dataset.id === focused)?.focus();
  }

  function go(id) {
    stopDetail.abort();
    stopDetail = new AbortController();
    chosen = id;
    root.classList.toggle("has-detail", Boolean(id));
    mark();
    if (!id) return fill(detail, empty(word("pickRequest"), word("pickRequestHint")));
    fill(detail);
    showRequest({ ...place, root: detail, signal: stopDetail.signal }, id, refresh).catch((error) => {
      if (!(error instanceof Refusal)) throw error;
      fill(detail, el("div.bar", {}, back()), empty(word("cannotShow"), explain(error)));
    });
  }

  const filter = segments(word("show"), [[null, word("all")], ...KINDS.map((one) => [one, word(`kinds_${one}`)])], kind, (one) => {
    kind = one;
    refresh();
  });
  fill(root, el("section.queue.panel", {}, el("div.bar", {}, el("h1.unseen", {}, word("inbox")), filter), list), detail);
  signal.addEventListener("abort", () => stopDetail.abort());
  go(place.argument);
  poll(REFRESH, signal, refresh).catch(place.fail);
  return go;
}

const back = () => el("a.back", { href: address("inbox") }, `‹ ${word("inbox")}`);

async function showRequest({ root, signal, session, titleOf }, id, refreshList) {
  let request = await get(at`requests/${id}`, {}, signal);
  const heading = el("h2", { tabindex: -1 }, request.workflow ? titleOf(request.workflow) : word(request.kind));
  const outcome = el("div", { role: "status", tabindex: -1 });
  const problem = el("p.problem", { role: "alert" });
  const note = el("textarea", { id: "note", rows: 2, maxlength: 10000, dir: "auto" });
  const [form, transcript] = [el("div.decision"), el("div.log")];
  const lines = el("div.scroller", { tabindex: 0, role: "group", "aria-label": word("transcript") }, transcript);
  const fact = (name, value) => el("div", {}, el("dt", {}, word(name)), el("dd", {}, value));
  const expiry = fact("expires", request.expires_at ? age(request.expires_at) : word("never"));
  let isBusy = false;

  function showState() {
    if (request.status === "open") return;
    const { status, closed_by: by, reason } = request;
    const who = by === session.user ? "closedByYou" : by ? "closedBy" : "closed";
    form.remove();
    expiry.remove();
    fill(problem);
    fill(outcome, el(`div.outcome.${status}`, {},
      el("strong", {}, word(who, { status: word(status), by })), " ", age(request.closed_at),
      reason && el("p", { dir: "auto" }, word("reasonIs", { reason }))));
  }

  async function reload() {
    if (request.status !== "open") return;
    request = await get(at`requests/${id}`, {}, signal);
    showState();
  }

  const act = (verb, body, needs) => async () => {
    if (isBusy) return;
    const text = note.value.trim();
    if (needs && !text) {
      fill(problem, word(needs));
      return note.focus();
    }
    isBusy = true;
    form.classList.add("busy");
    try {
      await post(at`requests/${id}/${verb}`, { ...body, [verb === "answer" ? "text" : "reason"]: text || undefined });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (error.code !== "request_closed") fill(problem, explain(error));
    }
    isBusy = false;
    form.classList.remove("busy");
    await Promise.all([reload(), refreshList()]);
    if (request.status !== "open") outcome.focus();
  };

  const actions = {
    approval: [button("primary", word("approve"), act("decide", { approve: true })), button("danger", word("reject"), act("decide", { approve: false }, "reasonNeeded"))],
    unknown_outcome: [button("plain", word("itHappened"), act("resolve", { happened: true })), button("plain", word("itDidNot"), act("resolve", { happened: false }))],
    handover: [button("primary", word("sendAnswer"), act("answer", {}, "answerNeeded"))],
  }[request.kind];
  const bar = request.user === session.user ? "ownRequest" : !(actions && session.roles.includes(request.role)) && "notYours";
  fill(form, bar ? el("p.hint", {}, word(bar)) : [el("label", { for: "note" }, word(`note_${request.kind}`)), note, problem, el("div.actions", {}, actions)]);

  fill(root,
    el("div.bar", {}, back(), heading, tag(request.kind), el("span.gap"),
      session.pages.includes("conversations") && el("a", { href: address("conversations", request.conversation) }, word("timeline"))),
    el("div.halves", {},
      el("div.scroller.request", {},
        el("dl.facts", {},
          fact("customer", request.user), fact("opened", age(request.created_at)), expiry, fact("role", request.role ?? "–")),
        headed("asks", request.text.split("\n")),
        outcome, form,
        request.payload !== null && [el("h3", {}, word("payload")), json(request.payload)]),
      el("div.transcript", {}, el("h3", {}, word("transcript")), lines)));
  showState();
  heading.focus();

  const showLines = (page) => {
    transcript.append(...page.items.map((message) => bubble(message)));
    lines.scrollTo(0, lines.scrollHeight);
    return reload();
  };
  const following = follow(request.conversation, signal, showLines).catch((error) => {
    // An approver who is not staff may read a transcript only while their request is open.
    if (error.status !== 403) throw error;
    if (!transcript.firstChild) fill(transcript, el("p.hint", {}, word("transcriptClosed")));
  });
  await Promise.all([following, poll(REFRESH, signal, reload)]);
}
