// What staff can do with a request: vote, offer other terms, settle a write, or talk.
import { Refusal, at, explain, newId, post } from "./api.js";
import { button, el, fill } from "./dom.js";
import { ask, inputsFor } from "./form.js";
import { draftOf, keepDraft } from "./storage.js";
import { gist, kindOf } from "./summaries.js";
import { word } from "./words.js";

/**
 * Why this person may not act on it, as a word's key.
 * @param {any} request
 * @param {import("./request.js").Place["session"]} session
 */
function obstacle(request, { user, roles }) {
  if (request.user === user) return "ownRequest";
  if (!roles.includes(request.role) && !(request.escalation?.reached && roles.includes(request.escalation.role))) return "notYours";
  return null;
}

/**
 * @param {import("./request.js").Place} place
 * @param {any} request
 * @param {() => Promise<void>} reload
 */
export function decisionForm({ session, signal }, request, reload) {
  const { id } = request;
  const kind = kindOf(request);
  const note = el("textarea", { id: "note", rows: 2, maxlength: 10000, dir: "auto" });
  const setNote = keepDraft(note, draftOf(session.user, `note:${id}`));
  const [problem, actions, element] = [el("p.problem", { role: "alert" }), el("div.actions"), el("div")];
  const form = el("div.decision", {}, el("label", { for: "note" }, word(`note_${kind}`)), note, problem, actions);
  /** @type {any} */
  let found = null;
  let [isBusy, lost, offered] = [false, "", ""];

  /**
   * @param {string} verb
   * @param {object} body
   * @param {string} what The key of what to say if a colleague was first.
   * @returns {Promise<string | void>} Why it was refused.
   */
  async function send(verb, body, what) {
    if (isBusy) return;
    const typed = note.value;
    const words = verb === "answer" ? { text: typed.trim(), message_id: newId("m") } : { reason: typed.trim() || undefined };
    isBusy = true;
    form.classList.add("busy");
    fill(problem);
    try {
      await post(at`requests/${id}/${verb}`, { ...body, ...words });
      // What was typed meanwhile is the start of the next message.
      setNote(note.value.startsWith(typed) ? note.value.slice(typed.length) : note.value);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (/** @type {any} */ (error).code !== "request_closed") return explain(error, true);
      lost = what;
    } finally {
      isBusy = false;
      form.classList.remove("busy");
    }
    show(request, found);
    // Not awaited, so that a dialog has closed before the outcome takes the focus.
    void reload();
  }

  /** @type {(verb: string, body: object, what: string, needs?: string) => () => Promise<void>} */
  const act = (verb, body, what, needs) => async () => {
    if (isBusy) return;
    if (needs && !note.value.trim()) {
      fill(problem, word(needs));
      return note.focus();
    }
    fill(problem, await send(verb, body, what));
    if (verb === "answer" && note.isConnected) note.focus();
  };

  function amend() {
    const draft = draftOf(session.user, `amend:${id}`);
    const inputs = inputsFor(found.amend_form, draft, { asJson: true });
    ask({ title: word("amend"), hint: word("amendHint"), content: inputs.element, verb: word("sendOffer"), signal }, async () => {
      const changes = inputs.changes();
      if (!Object.keys(changes).length) return word("changeSomething");
      return (await send("decide", { approve: true, amend: changes }, "lost_approval")) ?? draft.drop();
    });
  }

  /** @param {boolean} happened */
  function settle(happened) {
    const draft = draftOf(session.user, `result:${id}`);
    const inputs = happened && found?.result_form && inputsFor([found.result_form], draft, { asJson: true });
    const isNeeded = inputs && found.result_form.required;
    const content = inputs && (isNeeded ? el("div", {}, el("p.hint", {}, word("resultNeeded")), inputs.element)
      : el("details", { open: Boolean(draft.get()) }, el("summary", {}, word("giveResult")), inputs.element));
    const hint = `${gist(request).join("\n")}\n\n${word(happened ? "settleHappened" : "settleDidNot")}`;
    ask({ title: word(happened ? "itHappened" : "itDidNot"), hint, content, verb: word("settle"), signal }, async () => {
      const body = { happened, ...((isNeeded || content?.open) && inputs.values()) };
      return (await send("resolve", body, "lost_answer")) ?? draft.drop();
    });
  }

  const reply = act("answer", { close: false }, "lost_answer", "answerNeeded");
  note.onkeydown = (/** @type {KeyboardEvent} */ event) => {
    if (kind === "handover" && event.key === "Enter" && (event.ctrlKey || event.metaKey)) void reply();
  };

  function buttons() {
    const hasVoted = request.votes.some((/** @type {any} */ vote) => vote.actor === session.user);
    const bar = hasVoted ? "voteCounted" : request.barred.includes(session.user) && "approvedEarlier";
    if (kind === "unknown_outcome") return [button("plain", word("itHappened"), () => settle(true)), button("plain", word("itDidNot"), () => settle(false))];
    if (kind === "handover") {
      const close = () => act("answer", {}, "lost_answer", request.taken_by ? undefined : "answerNeeded")();
      return [button("primary", word("send"), reply), button("plain", word(request.taken_by && !note.value.trim() ? "closeHandover" : "sendAnswer"), close)];
    }
    return [
      bar ? el("p.hint", {}, word(bar)) : button("primary", word(kind === "retry" ? "tryAgain" : "approve"), act("decide", { approve: true }, "lost_approval")),
      !bar && found?.amend_form.length > 0 && button("plain", word("amend"), amend),
      button("danger", word(kind === "retry" ? "endIt" : "reject"), act("decide", { approve: false }, "lost_rejection", "reasonNeeded")),
    ];
  }

  /** @type {(now: any, outcome: any) => void} */
  function show(now, outcome) {
    [request, found] = [now, outcome];
    const bar = obstacle(request, session);
    if (request.status !== "open") {
      note.readOnly = true;
      const unsent = !isBusy && note.value.trim() && [el("label", { for: "note" }, word("notSent")), note];
      return fill(element, el("div.unsent", {}, lost && el("p.problem", { role: "alert" }, word(lost)), unsent));
    }
    if (bar) return fill(element, el("p.hint", {}, word(bar)));
    // Drawn again only when they differ, so that a button keeps the focus.
    const fresh = buttons();
    const look = fresh.map((one) => one?.textContent).join();
    if (look !== offered) fill(actions, fresh);
    offered = look;
    if (!element.contains(form)) fill(element, form);
  }

  note.addEventListener("input", () => show(request, found));
  return { element, show };
}
