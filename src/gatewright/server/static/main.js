// The frame: signing in, the navigation, and the page that the address after # names.
import { Refusal, call, explain, get, pinSession, poll, url, workflows } from "./api.js";
import { chatPage } from "./chat.js";
import { conversationsPage } from "./conversations.js";
import { address, button, el, empty, fill, segments } from "./dom.js";
import { inboxPage } from "./inbox.js";
import { statsPage } from "./stats.js";
import { language, setLanguage, word } from "./words.js";

const PAGES = { chat: chatPage, inbox: inboxPage, conversations: conversationsPage, stats: statsPage, review: reviewPage };
const [header, main] = ["header", "main"].map((name) => document.querySelector(name));
const count = el("span.count");
let session, catalogue, current;
let signedIn = new AbortController();

function reviewPage({ root, argument }) {
  const [note, src] = [el("p.hint.empty", {}, word("drawing")), url("review", { language, session: session.id })];
  const frame = el("iframe", { title: word("review"), src: `${src}#${argument}`, onload: () => note.remove() });
  frame.addEventListener("moved", (event) => history.replaceState(null, "", address("review", event.detail)));
  fill(root, note, frame);
}

function showHeader() {
  document.documentElement.lang = language;
  const pages = Object.keys(PAGES).filter((page) => session?.pages.includes(page));
  const link = (page) => el("a", { href: address(page), "data-page": page }, word(page), page === "inbox" && count);
  fill(header,
    button("skip", word("skip"), () => main.focus()),
    el("span.brand", {}, el("img", { src: "static/icon.svg", alt: "" }), el("span", {}, "Gatewright")),
    pages.length > 1 && el("nav", { "aria-label": word("pages") }, pages.map(link)),
    el("div.account", {},
      segments(word("language"), [["en", "EN"], ["zh", "中文"]], language, changeLanguage),
      session && el("span.name", { title: [session.user, ...session.roles].join(" · ") }, session.user),
      session?.can_sign_out && button("quiet", word("signOut"), signOut)));
}

async function changeLanguage(chosen) {
  setLanguage(chosen);
  await (session ? enter() : showSignIn());
  header.querySelector("[aria-pressed=true]").focus();
}

function leave() {
  signedIn.abort();
  current?.stop.abort();
  current = null;
}

function showSignIn(problem) {
  leave();
  session = null;
  showHeader();
  document.title = `${word("signIn")} · Gatewright`;
  if (document.body.dataset.signIn === "host") return fill(main, empty(word("signIn"), word("signInElsewhere")));
  const token = el("input", { id: "token", type: "password", autocomplete: "off", required: true, pattern: "\\s*[\\w.\\-]+\\s*" });
  const onsubmit = (event) => {
    event.preventDefault();
    signIn(token.value.trim());
  };
  fill(main, el("form.sign-in.panel", { onsubmit },
    el("h1", {}, word("signIn")),
    el("p.hint", {}, word("signInHint")),
    problem && el("p.problem", { role: "alert" }, problem),
    el("label", { for: "token" }, word("token")), token,
    el("button.primary", {}, word("signIn"))));
  token.focus();
}

async function signIn(token) {
  try {
    session = await call(token ? "POST" : "GET", "session", { token });
  } catch (error) {
    return showSignIn(token ? explain(error) : null);
  }
  pinSession(session.id);
  await enter();
}

async function signOut() {
  leave();
  await call("DELETE", "session").catch(() => null);
  history.replaceState(null, "", location.pathname);
  showSignIn();
}

async function enter() {
  leave();
  const { signal } = (signedIn = new AbortController());
  catalogue = await workflows();
  if (signal.aborted) return;
  showHeader();
  showPage();
  if (session.pages.includes("inbox")) {
    poll(15_000, signal, async () => showCount(await get("requests", { limit: 99 }, signal)));
  }
}

const showCount = (page) => fill(count, page.items.length > 0 && `${page.items.length}${page.next ? "+" : ""}`);

function showPage() {
  const [, named, encoded = ""] = location.hash.match(/^#([^/]*)(?:\/(.*))?$/) ?? [];
  const argument = new URLSearchParams(`=${encoded}`).get("");
  const isAllowed = Object.hasOwn(PAGES, named) && session.pages.includes(named);
  const name = isAllowed ? named : session.pages.includes("inbox") ? "inbox" : "chat";
  if (current?.name === name && current.go) return current.go(isAllowed ? argument : "");

  current?.stop.abort();
  const [stop, root] = [new AbortController(), el(`div.page.${name}`)];
  for (const link of header.querySelectorAll("nav a")) link.ariaCurrent = link.dataset.page === name ? "page" : null;
  document.title = `${word(name)} · Gatewright`;
  fill(main, root);
  const fail = (error) => {
    if (!(error instanceof Refusal)) throw error;
    fill(root, empty(word("cannotShow"), explain(error)));
  };
  const place = { root, argument: isAllowed ? argument : "", signal: stop.signal, session, showCount, fail, ...catalogue };
  current = { name, stop, go: PAGES[name](place) };
}

// A link carries its token after the #, which reaches no server's log, and is dropped at once.
function takeToken() {
  const token = location.hash.match(/^#token=([\w.-]+)/)?.[1];
  if (token) history.replaceState(null, "", location.pathname);
  return token;
}

addEventListener("hashchange", () => {
  const token = takeToken();
  if (token) signIn(token);
  else if (current) showPage();
});
addEventListener("signedout", () => session && showSignIn(word("sessionEnded")));
// Leaving a page ends its calls, and an ended session is dealt with above.
addEventListener("unhandledrejection", (event) => {
  if (event.reason?.name === "AbortError" || event.reason?.status === 401) event.preventDefault();
});
signIn(takeToken());
