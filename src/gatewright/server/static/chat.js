// The customer's side: messages, confirmation cards and option buttons, kept live by a long poll.
import { Refusal, all, at, explain, follow, get, post } from "./api.js";
import { address, bubble, button, el, empty, fill, headed, tag } from "./dom.js";
import { graphPanel } from "./graph.js";
import { language, takeLanguageChange, word } from "./words.js";

const SUGGESTIONS = 6;
const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
const timezone = zone === "Etc/Unknown" ? undefined : zone;

const newId = (prefix) =>
  `${prefix}-${[...crypto.getRandomValues(new Uint8Array(8))].map((byte) => byte.toString(16).padStart(2, "0")).join("")}`;

export function chatPage(place) {
  open(place).catch(place.fail);
}

async function open(place) {
  const { root, signal, session, list, titleOf } = place;
  const earlier = (await get("conversations", { user: session.user, limit: 20 }, signal)).items;
  const id = place.argument || earlier[0]?.id || newId("chat");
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

  input.onkeydown = (event) => {
    // Enter also picks a word in a Chinese input method. Safari tells that only by the key's code.
    if (event.key === "Enter" && !event.shiftKey && !event.isComposing && event.keyCode !== 229) submit(event);
  };

  async function submit(event) {
    event.preventDefault();
    const text = input.value.trim();
    if (!text || isBusy) return;
    input.value = "";
    if (!(await send(text))) input.value ||= text;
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
      await post(path, body);
      return true;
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
    }
  }

  function send(text) {
    const fixed = takeLanguageChange() && log.firstChild ? language : undefined;
    // Never left out, or a typed yes could answer a confirmation that is not on this screen yet.
    const reply_to = waiting?.id ?? "nothing";
    const body = { text, message_id: newId("m"), reply_to, timezone, language: fixed };
    return act(at`conversations/${id}/messages`, body, text);
  }

  function start(workflow) {
    const body = { workflow, message_id: newId("m"), timezone, language: language === "en" ? undefined : language };
    return act(at`conversations/${id}/runs`, body);
  }

  function confirmation(message, request, isLive, isLast) {
    const lines = message.text.split("\n");
    const how = lines.length > 1 && /\bYES\b|“确认”/.test(lines.at(-1)) && lines.pop();
    const decide = (approve) => () => act(at`requests/${request.id}/decide`, { approve });
    const status = { approved: "confirmed", rejected: "declined" }[request.status] ?? request.status;
    return el(`div.card.${isLive ? "live" : "past"}`, { role: "group", "aria-label": word("confirmation") },
      el("div.card-head", {}, word(isLive ? "pleaseConfirm" : "confirmation"), isLast && status !== "open" && tag(status)),
      headed("card-body", lines),
      isLive && el("div.actions", {}, button("primary", word("confirm"), decide(true)), button("plain", word("decline"), decide(false))),
      how && el("p.hint", {}, how));
  }

  function question(message, { options }) {
    const listed = new Set(options.flatMap(({ label }, index) => [`${index + 1}. ${label}`, `- ${label}`]));
    const text = message.text.split("\n").filter((line) => !listed.has(line)).join("\n");
    const option = ({ label }, index) => {
      // The label reads better in the transcript, unless it could be taken for another option.
      const isClear = options.filter((other) => other.label === label).length === 1;
      const content = [el("span.place", { "aria-hidden": "true" }, index + 1), el("span", {}, label)];
      return button("option", content, () => send(isClear ? label : `#${index + 1}`));
    };
    return [bubble(message, text), el("div.options", {}, options.map(option))];
  }

  function showRequests() {
    const last = new Map(asked.map((line) => [line.message.request, line]));
    for (const line of asked) {
      const { message } = line;
      const [request, isLast] = [requests.get(message.request), last.get(message.request) === line];
      const isLive = isLast && waiting?.id === message.request;
      const look = `${isLive} ${isLast} ${request?.status}`;
      if (look === line.look) continue;
      line.look = look;
      if (request?.kind === "confirmation") fill(line.element, confirmation(message, request, isLive, isLast));
      else fill(line.element, isLive && waiting.options.length ? question(message, waiting) : bubble(message));
    }
    const withStaff = [...requests.values()].filter((request) => request.status === "open" && request.role);
    fill(waits, withStaff.map((request) =>
      el("div.wait", {},
        el("span", {}, word(`waits_${request.kind}`, { title: titleOf(request.workflow) })),
        request.kind === "approval" && button("quiet", word("withdraw"), () => act(at`requests/${request.id}/withdraw`)))));
  }

  const toEnd = () => scroller.scrollTo(0, scroller.scrollHeight);
  // Someone who has scrolled up to read is left there. A phone's keyboard must not hide the end.
  scroller.onscroll = () => (isAtEnd = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < 120);
  new ResizeObserver(() => isAtEnd && toEnd()).observe(scroller);

  async function show(page) {
    if (!page.items.length) {
      const suggest = ({ name, title }) => button("option", title, () => start(name));
      if (!isBusy) fill(welcome, empty(word("welcome"), word("welcomeHint"), el("div.options", {}, list.slice(0, SUGGESTIONS).map(suggest))));
      return;
    }
    const found = await all("requests", { conversation: id, status: "any" }, signal);
    [requests, waiting] = [new Map(found.map((request) => [request.id, request])), page.waiting];
    fill(welcome);
    if (!isBusy || page.items.some((message) => message.role === "user")) fill(outgoing);
    for (const message of page.items) {
      const element = message.request ? el("div.asked") : bubble(message);
      if (message.request) asked.push({ message, element });
      log.append(element);
    }
    showRequests();
    if (isAtEnd) toEnd();
    if (graph) get(at`conversations/${id}/runs`, { limit: 1 }, signal).then((runs) => graph.show(runs.items[0]));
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
          others.map((other) => el("option", { value: other.id }, when(other.updated_at)))),
        button("plain", word("newChat"), () => (location.hash = address("chat", newId("chat"))))),
      scroller, waits, problem, form),
    graph?.element);
  if (matchMedia("(pointer: fine)").matches && document.activeElement === document.body) input.focus();
  await follow(id, signal, show);
}
