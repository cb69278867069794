// Requests and conversations in a few words: what one is about, and what came of it.
import { age, el } from "./dom.js";
import { language, word } from "./words.js";

/** @type {Record<string, string>} */
const TONES = { done: "good", not_done: "bad", voided: "bad", rejected: "bad", unknown: "warm", partly_done: "warm", under_way: "warm", amended: "warm" };

/** @type {(request: any) => string} */
export const textOf = (request) => request.translations[language] ?? request.text;

// An approval with no payload is no gate's. It asks whether to try a failing step again.
/** @type {(request: any) => string} */
export const kindOf = (request) => (request.kind === "approval" && request.payload === null ? "retry" : request.kind);

// A list's first item would pass for the whole, so a row leaves lists out.
/** @type {(request: any) => string[]} */
export const gist = (request) => textOf(request).split("\n").filter((line, at) => !at || !/^\s*([-•*]|\d+\.)\s/.test(line));

/** @type {(conversation: any, titleOf: (workflow: string) => string) => string} */
export const subjectOf = ({ subject, workflows }, titleOf) =>
  [workflows.map(titleOf).join(", "), subject].filter(Boolean).join(" · ") || word("noSubject");

/** @type {(request: any, me: string) => unknown[]} */
export const badges = ({ count, votes, escalation, taken_by: by, unanswered }, me) => [
  count > 1 && el("span.tag", {}, word("votes", { given: votes.length, count })),
  escalation?.reached && el("span.tag.failed", {}, word("escalatedTo", { role: escalation.role })),
  by && el("span.tag.handover", {}, word(by === me ? "withYou" : "withColleague", { by })),
  unanswered > 0 && el("span.tag.underWay", {}, word("unanswered", { count: unanswered })),
];

/** @type {(request: any, me: string) => string} */
export const closing = ({ status, closed_by: by }, me) => word(by === me ? "closedByYou" : by ? "closedBy" : "closed", { status: word(status), by });

/**
 * Green is for a write that was done, and not for the approval that allowed it.
 * @param {any} request
 * @param {any} found What `GET /requests/{id}/outcome` gave.
 * @param {string} me
 */
export function outcomeOf(request, found, me) {
  const { status, reason } = request;
  const result = found?.result;
  const isGoingOn = result === "partly_done" && !found.ended;
  const shown = (/** @type {unknown} */ value) => (typeof value === "string" ? value : JSON.stringify(value));
  return el(`div.outcome.${TONES[result ?? status] ?? "plain"}`, {},
    el("strong", {}, closing(request, me)), " ", age(request.closed_at),
    status === "amended" && found?.amend_form.map((/** @type {any} */ { label, value }) => el("p", { dir: "auto" }, word("termIs", { label, value: shown(value) }))),
    result && el("p.result", {}, word(isGoingOn ? "approved_so_far" : `${status === "resolved" ? status : "approved"}_${result}`)),
    reason && el("p", { dir: "auto" }, word(status === "resolved" ? "noteIs" : "reasonIs", { reason })),
    found?.late && el("p", {}, word(`late_${found.late.status}`)),
    result && found.told.length > 0 && el("p.told", { dir: "auto" }, word("toldIs", { text: found.told.join("\n") })));
}
