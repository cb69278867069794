// One staff request: what it asks, who has done what with it, and the customer's transcript.
import { all, at, follow, get, poll } from "./api.js";
import { decisionForm } from "./decisions.js";
import { address, age, bubble, el, fill, headed, json, tag } from "./dom.js";
import { filtersOf } from "./storage.js";
import { badges, gist, kindOf, outcomeOf, subjectOf, textOf } from "./summaries.js";
import { language, word } from "./words.js";

/**
 * What `main.js` gives each page.
 * @typedef {object} Place
 * @property {HTMLElement} root
 * @property {AbortSignal} signal
 * @property {{ user: string, roles: string[], pages: string[] }} session
 * @property {{ name: string, title: string, writes: boolean }[]} list
 * @property {(workflow: string) => string} titleOf
 * @property {(error: unknown) => void} fail
 */

const REFRESH = 3000;
const RELATED = 5;

export const back = () => el("a.back", { href: address("inbox", "") }, `‹ ${word("inbox")}`);

/** @type {(name: string, value: unknown) => HTMLElement} */
const fact = (name, value) => el("div", {}, el("dt", {}, word(name)), el("dd", {}, value));

/**
 * @param {Place} place
 * @param {string} id
 * @param {() => Promise<void>} refreshList
 */
export async function showRequest(place, id, refreshList) {
  const { root, signal, session, titleOf } = place;
  let request = await get(at`requests/${id}`, {}, signal);
  const heading = el("h2", { tabindex: -1 }, request.workflow ? titleOf(request.workflow) : word(request.kind));
  const [about, related, transcript] = [el("div"), el("div.related"), el("div.log", { role: "log" })];
  const outcome = el("div", { role: "status", tabindex: -1 });
  const lines = el("div.scroller", { tabindex: 0, role: "group", "aria-label": word("transcript") }, transcript);
  const isHandover = request.kind === "handover";
  let [shown, asked, isFinal] = ["", 0, false];

  async function reload() {
    if (isFinal) return;
    const turn = ++asked;
    const now = await get(at`requests/${id}`, {}, signal);
    const hasOutcome = now.role && !isHandover && (now.status !== "open" || now.kind === "unknown_outcome" || now.fields.length > 0);
    const found = hasOutcome ? await get(at`requests/${id}/outcome`, { language }, signal).catch(unlessForbidden) : null;
    const look = JSON.stringify([now, found]);
    if (turn !== asked || look === shown) return;
    [request, shown] = [now, look];
    isFinal = now.status !== "open" && (!found?.result || Boolean(found.ended));
    fill(about,
      el("dl.facts", {},
        fact("customer", now.user), fact("opened", age(now.created_at)),
        now.status === "open" && fact("expires", now.expires_at ? age(now.expires_at) : word("never")),
        fact("role", now.role ?? "–"),
        now.votes.length > 0 && now.count > 1 && fact("approvedSoFar", now.votes.map((/** @type {any} */ vote) => vote.actor).join(", ")),
        now.status === "open" && now.escalation && !now.escalation.reached && fact("escalates", [now.escalation.role, " ", age(now.escalation.at)])),
      now.status === "open" && el("p.badges", {}, badges(now, session.user)),
      headed("asks", /** @type {[string]} */ (textOf(now).split("\n"))));
    fill(outcome, now.status !== "open" && outcomeOf(now, found, session.user));
    form.show(now, found);
  }

  const form = decisionForm(place, request, async () => {
    await Promise.all([reload(), refreshList()]);
    if (request.status !== "open") outcome.focus();
  });
  await reload();
  fill(root,
    el("div.bar", {}, back(), heading, tag(kindOf(request)), el("span.gap"),
      session.pages.includes("conversations") && el("a", { href: address("conversations", request.conversation) }, word("timeline"))),
    el("div.halves", {},
      el("div.request", {}, about, outcome, !isHandover && form.element),
      el("div.transcript", {}, el("h3", {}, word("transcript")), lines, isHandover && form.element),
      el("div.exact", {}, related, request.payload !== null && [el("h3", {}, word("payload")), json(request.payload)])));
  heading.focus();

  const following = follow(request.conversation, signal, (/** @type {any} */ page) => {
    transcript.append(...page.items.map((/** @type {any} */ message) => bubble(message)));
    lines.scrollTo(0, lines.scrollHeight);
    return reload();
  }).catch((error) => {
    // An approver who is not staff may read a transcript only while their request is open.
    unlessForbidden(error);
    if (!transcript.firstChild) fill(transcript, el("p.hint", {}, word("transcriptClosed")));
  });
  await Promise.all([following, showRelated(place, request, related), poll(REFRESH, signal, reload)]);
}

/** @param {any} error */
function unlessForbidden(error) {
  if (error.status !== 403) throw error;
  return null;
}

/**
 * The customer's earlier rejections, and their other conversations.
 * @param {Place} place
 * @param {any} request
 * @param {HTMLElement} element
 */
async function showRelated({ signal, session, titleOf }, { id, user, conversation }, element) {
  const rejections = (await all("requests", { user, status: "rejected", sort: "newest" }, signal)).filter((one) => one.id !== id);
  /** @type {any[]} */
  const chats = session.pages.includes("conversations") ? (await get("conversations", { user, limit: RELATED + 1 }, signal)).items : [];
  const others = chats.filter((one) => one.id !== conversation);
  const findAll = () => void (filtersOf("conversations", { search: "" }).search = user);
  fill(element,
    rejections.length > 0 && [el("h3", {}, word("earlierRejections", { count: rejections.length })),
      el("ul", {}, rejections.slice(0, RELATED).map((one) => el("li", { dir: "auto" },
        el("a", { href: address("inbox", one.id) }, gist(one)[0]), " ", age(one.closed_at),
        one.reason && el("p.hint", {}, word("reasonIs", { reason: one.reason })))))],
    others.length > 0 && [el("h3", {}, word("otherConversations")),
      el("ul", {},
        others.map((one) => el("li", { dir: "auto" }, el("a", { href: address("conversations", one.id) }, subjectOf(one, titleOf)), " ", age(one.updated_at))),
        chats.length > RELATED && el("li", {}, el("a", { href: address("conversations", ""), onclick: findAll }, word("more"))))]);
}
