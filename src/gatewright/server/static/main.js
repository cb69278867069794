// The frame: signing in, the navigation, and the page that the address after # names.
import { Refusal, call, explain, get, holdToken, pinSession, poll, url, workflows } from "./api.js";
import { chatPage } from "./chat.js";
import { conversationsPage } from "./conversations.js";
import { address, button, el, empty, fill, segments } from "./dom.js";
import { isEmbedded, tokenFromParent } from "./embedded.js";
import { inboxPage } from "./inbox.js";
import { runsPage } from "./runs.js";
import { statsPage } from "./stats.js";
import { forgetEverything } from "./storage.js";
import { language, setLanguage, word } from "./words.js";

const PAGES = { chat: chatPage, inbox: inboxPage, runs: runsPage, conversations: conversationsPage, stats: statsPage, review: reviewPage };
const [header, main] = ["header", "main"].map((name) => document.querySelector(name));
const count = el("span.count");
const otherTabs = new BroadcastChannel(`gatewright-sign-out:${location.pathname}`);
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
  if (isEmbedded || document.body.dataset.signIn === "host") return fill(main, empty(word("signIn"), word("signInElsewhere")));
  const token = el("input", { id: "token", type: "password", autocomplete: "off", required: true });
  const onsubmit = (event) => {
    event.preventDefault();
    const pasted = token.value.normalize("NFKC").replace(/\s/g, "");
    const found = (pasted.match(/#token=([\w.-]+)/) ?? pasted.match(/^([\w.-]+)$/))?.[1];
    if (found) signIn(found);
    else showSignIn(word("error_unauthenticated"));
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

async function signInEmbedded() {
  leave();
  holdToken(await tokenFromParent());
  try {
    session = { ...(await call("GET", "session")), pages: ["chat"], can_sign_out: false };
  } catch {
    return showSignIn();
  }
  await enter();
}

async function signOut() {
  leave();
  await call("DELETE", "session", { query: { everyone: true } }).catch(() => null);
  otherTabs.postMessage("out");
  showSignedOut();
}

function showSignedOut() {
  forgetEverything();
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
  if (session.pages.includes("inbox")) poll(15_000, signal, () => showCount(signal));
}

async function showCount(signal) {
  const { open, more } = await get("requests/count", {}, signal);
  fill(count, open > 0 && `${open}${more ? "+" : ""}`);
}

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
addEventListener("signedout", () => session && (isEmbedded ? current && signInEmbedded() : showSignIn(word("sessionEnded"))));
otherTabs.onmessage = showSignedOut;
// Leaving a page ends its calls, and an ended session is dealt with above.
addEventListener("unhandledrejection", (event) => {
  if (event.reason?.name === "AbortError" || event.reason?.status === 401) event.preventDefault();
});
if (isEmbedded) signInEmbedded();
else signIn(takeToken());
