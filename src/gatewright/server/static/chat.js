// The customer's side: messages, confirmation cards and option buttons, kept live by a long poll.
import { answersForm, needsForm } from "./answers.js";
import { Refusal, all, at, explain, follow, get, newId, post } from "./api.js";
import { address, bubble, button, el, empty, fill, headed, tag } from "./dom.js";
import { graphPanel } from "./graph.js";
import { draftOf, keepDraft } from "./storage.js";
import { subjectOf } from "./summaries.js";
import { language, takeLanguageChange, word } from "./words.js";

const SUGGESTIONS = 6;
const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
const timezone = zone === "Etc/Unknown" ? undefined : zone;

export function chatPage(place) {
  open(place).catch(place.fail);
}

async function open(place) {
  const { root, signal, session, list, titleOf } = place;
  const earlier = (await get("conversations", { user: session.user, limit: 20 }, signal)).items;
  // A chat whose first message is still a draft is known only to this browser.
  const unbegun = draftOf(session.user, "new chat");
  const id = place.argument || unbegun.get() || earlier[0]?.id || newId("chat");
  history.replaceState(null, "", address("chat", id));

  const log = el("div.log", { role: "log", "aria-label": word("transcript") });
  const [outgoing, welcome, waits] = [el("div.log"), el("div.welcome"), el("div.waits")];
  const problem = el("p.problem", { role: "alert" });
  const scroller = el("div.scroller", { tabindex: 0 }, welcome, log, outgoing);
  const input = el("textarea", { rows: 1, maxlength: 10000, placeholder: word("typeHere"), "aria-label": word("message"), dir: "auto" });
  const form = el("form.composer", { onsubmit: submit }, input, el("button.primary", {}, word("send")));
  const graph = session.pages.includes("graph") && graphPanel(place, id);
  // The lines that belong to a request, which change when it is answered.
  const asked = [];
  let [requests, waiting, isBusy, isAtEnd] = [new Map(), null, false, true];
  let [seen, refusals] = [0, { of: null, list: [] }];
  const setInput = keepDraft(input, draftOf(session.user, `chat:${id}`));
  // A message is kept until the server has taken it, and keeps its id if it is sent again.
  const unsent = draftOf(session.user, `unsent:${id}`);
  const restore = (text) => input.value.startsWith(text) || setInput([text, input.value].filter(Boolean).join("\n"));
  if (unsent.get()) restore(unsent.get().text);
  input.oninput = () => seen || unbegun.set(input.value && id);

  input.onkeydown = (event) => {
    // Enter also picks a word in a Chinese input method. Safari tells that only by the key's code.
    if (event.key === "Enter" && !event.shiftKey && !event.isComposing && event.keyCode !== 229) submit(event);
  };

  async function submit(event) {
    event.preventDefault();
    const text = input.value.trim();
    if (!text || isBusy) return;
    const again = unsent.get()?.text === text && unsent.get();
    const kept = again || { text, message_id: newId("m"), after: seen };
    unsent.set(kept);
    setInput("");
    if (await send(text, kept.message_id)) unsent.drop();
    else if (!signal.aborted) restore(text);
    if (again) fill(outgoing);
  }

  async function act(path, body, shown) {
    if (isBusy) return false;
    isBusy = true;
    root.classList.add("busy");
    fill(problem);
    fill(welcome);
    fill(outgoing, shown && bubble({ role: "user", text: shown }), el("div.typing", { "aria-hidden": "true" }, el("i"), el("i"), el("i")));
    toEnd();
    if (matchMedia("(pointer: fine)").matches) input.focus();
    try {
      return await post(path, body);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      fill(outgoing);
      fill(problem, explain(error));
      return false;
    } finally {
      isBusy = false;
      root.classList.remove("busy");
      // A repeated decision adds no message, and only a message would clear this.
      if (!shown) fill(outgoing);
      if (isAtEnd) toEnd();
    }
  }

  function send(text, message_id = newId("m")) {
    const fixed = takeLanguageChange() && log.firstChild ? language : undefined;
    // Never left out, or a typed yes could answer a confirmation that is not on this screen yet.
    const reply_to = waiting?.id ?? "nothing";
    const body = { text, message_id, reply_to, timezone, language: fixed };
    return act(at`conversations/${id}/messages`, body, text);
  }

  function start(workflow) {
    const body = { workflow, message_id: newId("m"), timezone, language: language === "en" ? undefined : language };
    return act(at`conversations/${id}/runs`, body);
  }

  const formDraft = (request) => draftOf(session.user, `form:${request.id}`);

  async function fillIn(request, slots) {
    const turn = await act(at`conversations/${id}/slots`, { slots, reply_to: request.id, message_id: newId("m"), timezone });
    if (!turn) return;
    refusals = { of: request.id, list: turn.refusals };
    if (!turn.refusals.length || turn.waiting?.id !== request.id) formDraft(request).drop();
    if (turn.waiting?.id === request.id) showAgain("[aria-invalid]");
  }

  function showAgain(focus) {
    const line = asked.findLast((one) => one.message.request === waiting?.id);
    if (!line) return;
    line.look = null;
    showRequests();
    line.element.scrollIntoView({ block: "nearest" });
    line.element.querySelector(focus)?.focus();
  }

  const formFor = (request, close) => answersForm(request.fields, {
    draft: formDraft(request), refusals: refusals.of === request.id ? refusals.list : [], send: (slots) => fillIn(request, slots), close,
  });

  function confirmation(message, request, isLive, isLast) {
    const lines = message.text.split("\n");
    const how = lines.length > 1 && /\bYES\b|“确认”/.test(lines.at(-1)) && lines.pop();
    const decide = (approve) => () => act(at`requests/${request.id}/decide`, { approve });
    const status = { approved: "confirmed", rejected: "declined" }[request.status] ?? request.status;
    const draft = formDraft(request);
    const change = () => {
      draft.set({});
      showAgain("select, input:not([type=radio]), input:checked");
    };
    const close = () => {
      draft.drop();
      refusals = { of: null, list: [] };
      showAgain(".change");
    };
    // While the form is open there is no Confirm, which would agree to the old answers.
    const changes = isLive && draft.get() && formFor(request, close);
    return el(`div.card.${isLive ? "live" : "past"}`, { role: "group", "aria-label": word("confirmation") },
      el("div.card-head", {}, word(isLive ? "pleaseConfirm" : "confirmation"), isLast && status !== "open" && tag(status)),
      headed("card-body", lines),
      changes || (isLive && el("div.actions", {}, button("primary", word("confirm"), decide(true)),
        request.fields.length > 0 && button("plain.change", word("change"), change), button("plain", word("decline"), decide(false)))),
      how && !changes && !isWithPerson() && el("p.hint", {}, how));
  }

  function question(message, request) {
    const { options, fields } = request;
    const listed = new Set(options.flatMap(({ label }, index) => [`${index + 1}. ${label}`, `- ${label}`]));
    const text = message.text.split("\n").filter((line) => !listed.has(line)).join("\n");
    if (needsForm(request)) return [bubble(message, text), formFor(request)];
    const option = ({ key, label }, index) => {
      // The label reads better in the transcript, unless it could be taken for another option.
      const isClear = options.filter((other) => other.label === label).length === 1;
      const content = [el("span.place", { "aria-hidden": "true" }, index + 1), el("span", {}, label)];
      // A message would go to the person, so the choice is sent as a form.
      const pick = () => (isWithPerson() && fields.length ? fillIn(request, { [fields[0].name]: key }) : send(isClear ? label : `#${index + 1}`));
      return button("option", content, pick);
    };
    return [bubble(message, text), el("div.options", {}, options.map(option))];
  }

  const isWithPerson = () => [...requests.values()].some((request) => request.status === "open" && request.taken_by);

  function showRequests() {
    const last = new Map(asked.map((line) => [line.message.request, line]));
    for (const line of asked) {
      const { message } = line;
      const [request, isLast] = [requests.get(message.request), last.get(message.request) === line];
      const isLive = isLast && waiting?.id === message.request;
      const look = `${isLive} ${isLast} ${request?.status} ${isWithPerson()}`;
      if (look === line.look) continue;
      line.look = look;
      if (request?.kind === "confirmation") fill(line.element, confirmation(message, request, isLive, isLast));
      else fill(line.element, isLive && (waiting.options.length || needsForm(waiting)) ? question(message, waiting) : bubble(message));
    }
    const withdraw = (request) => () => act(at`requests/${request.id}/withdraw`);
    const withStaff = [...requests.values()].filter((request) => request.status === "open" && request.role);
    fill(waits, withStaff.map((request) =>
      el("div.wait", {},
        el("span", {}, word(request.taken_by ? "withPerson" : `waits_${request.kind}`, { title: titleOf(request.workflow) })),
        request.kind === "approval" && request.payload !== null && button("quiet", word("withdraw"), withdraw(request)),
        request.kind === "handover" && (request.taken_by || request.payload === null) && button("quiet", word("leavePerson"), withdraw(request)))));
  }

  // The end is the start of the last line, if that is taller than the screen.
  const end = () => Math.min(scroller.scrollHeight - scroller.clientHeight, outgoing.firstChild || !log.lastChild ? Infinity : log.lastChild.offsetTop - 8);
  const toEnd = () => scroller.scrollTo(0, end());
  // Someone who has scrolled up to read is left there. A phone's keyboard must not hide the end.
  scroller.onscroll = () => (isAtEnd = end() - scroller.scrollTop < 120);
  new ResizeObserver(() => isAtEnd && scroller.scrollTop < end() && toEnd()).observe(scroller);

  async function show(page) {
    if (!page.items.length) {
      const suggest = ({ name, title }) => button("option", title, () => start(name));
      if (!isBusy && !welcome.firstChild) fill(welcome, empty(word("welcome"), word("welcomeHint"), el("div.options", {}, list.slice(0, SUGGESTIONS).map(suggest))));
      return;
    }
    const found = await all("requests", { conversation: id, status: "any" }, signal);
    [requests, waiting] = [new Map(found.map((request) => [request.id, request])), page.waiting];
    const kept = unsent.get();
    if (kept && page.items.some(({ role, text, seq }) => role === "user" && text === kept.text && seq > kept.after)) {
      if (!isBusy && input.value.startsWith(kept.text)) setInput(input.value.slice(kept.text.length).trimStart());
      unsent.drop();
    }
    seen = page.items.at(-1).seq;
    if (unbegun.get() === id) unbegun.drop();
    fill(welcome);
    if (!isBusy || page.items.some((message) => message.role === "user")) fill(outgoing);
    for (const message of page.items) {
      const element = message.request ? el("div.asked") : bubble(message);
      if (message.request) asked.push({ message, element });
      log.append(element);
    }
    // A refused value brings the form again, under its reason. Whoever is correcting it stays in their field.
    const field = document.activeElement.closest("[data-field]")?.dataset.field;
    showRequests();
    if (field && document.activeElement === document.body) log.querySelector(`[data-field="${CSS.escape(field)}"] :is(input, select)`)?.focus();
    if (isAtEnd) toEnd();
    if (graph) get(at`conversations/${id}/runs`, {}, signal).then(({ items }) =>
      graph.show(items.find((run) => run.workflow === waiting?.workflow && run.waits) ?? items[0]));
  }

  const when = (moment) => new Date(moment).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });
  const others = earlier.filter((other) => other.id !== id);
  const onchange = (event) => (location.hash = address("chat", event.target.value));
  fill(root,
    el("section.talk.panel", {},
      el("div.bar", {},
        el("h1", {}, word("chat")), el("span.gap"),
        others.length > 0 && el("select", { "aria-label": word("earlier"), onchange },
          el("option", { value: id }, word("earlier")),
          others.map((other) => el("option", { value: other.id }, `${subjectOf(other, titleOf).slice(0, 60)} · ${when(other.updated_at)}`))),
        button("plain", word("newChat"), () => (location.hash = address("chat", newId("chat"))))),
      scroller, waits, problem, form),
    graph?.element);
  if (matchMedia("(pointer: fine)").matches && document.activeElement === document.body) input.focus();
  await follow(id, signal, show);
}
