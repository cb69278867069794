// Addresses are relative, so the console works under any prefix.
import { inTab } from "./storage.js";
import { language, word } from "./words.js";

// Which of the browser's sessions this tab uses. The token itself is in a cookie.
const SESSION = `gatewright-session:${location.pathname}`;
const LONGEST_PAUSE = 3000;

export class Refusal extends Error {
  constructor(status, { code, message }) {
    super(message);
    Object.assign(this, { status, code });
  }
}

let heldToken;
let signIns = 0;

export function pinSession(id) {
  inTab[SESSION] = id;
  signIns++;
}

export function holdToken(token) {
  heldToken = token;
  signIns++;
}

export const newId = (prefix) =>
  `${prefix}-${[...crypto.getRandomValues(new Uint8Array(8))].map((byte) => byte.toString(16).padStart(2, "0")).join("")}`;

export const at = (parts, ...ids) => String.raw(parts, ...ids.map(encodeURIComponent));

export function url(path, query = {}) {
  const given = Object.entries(query).filter(([, value]) => value != null);
  return `api/v1/${path}${given.length ? `?${new URLSearchParams(given)}` : ""}`;
}

export function pause(milliseconds, signal) {
  return new Promise((resolve, reject) =>
    setTimeout(() => (signal?.aborted ? reject(signal.reason) : resolve()), milliseconds));
}

function showOffline(is) {
  const banner = document.getElementById("offline");
  if (is !== Boolean(banner.textContent)) banner.textContent = is ? word("offline") : "";
}

// Every call is safe to repeat, so it is repeated until the server gives an answer that will last.
export async function call(method, path, { query, body, token = heldToken, signal } = {}) {
  const [session, signIn] = [inTab[SESSION], signIns];
  const headers = {
    ...(session && { "Gatewright-Session": session }),
    ...(token && { Authorization: `Bearer ${token}` }),
    ...(body && { "Content-Type": "application/json" }),
  };
  const request = new Request(url(path, query), { method, headers, signal, body: body && JSON.stringify(body) });
  for (let wait = 250; ; wait = Math.min(wait * 2, LONGEST_PAUSE)) {
    const answer = await fetch(request.clone()).then(read).catch(() => null);
    signal?.throwIfAborted();
    const error = answer?.content?.error;
    const willPass = !answer || [429, 503].includes(answer.status) || (answer.status > 500 && !error);
    showOffline(willPass);
    if (!willPass) {
      if (answer.status < 400) return answer.content;
      // A call that began before the latest sign-in says nothing about that session.
      if (answer.status === 401 && path !== "session" && signIn === signIns) dispatchEvent(new Event("signedout"));
      throw new Refusal(answer.status, error ?? { code: "internal_error", message: `HTTP ${answer.status}` });
    }
    await pause(wait, signal);
    // A long poll would not tell that the server is back until it ended.
    if (query?.wait) return call(method, path, { query: { ...query, wait: 0 }, signal });
  }
}

// A payload is shown exactly, even with an id too long for a JavaScript number.
const keepDigits = (_, value, context) =>
  Number.isInteger(value) && !Number.isSafeInteger(value) && context ? JSON.rawJSON(context.source) : value;

async function read(response) {
  const isJson = response.headers.get("content-type")?.startsWith("application/json") && response.status !== 204;
  const text = await response.text();
  return { status: response.status, content: isJson ? JSON.parse(text, keepDigits) : text };
}

export const get = (path, query, signal) => call("GET", path, { query, signal });

export const post = (path, body) => call("POST", path, { body });

export async function all(path, query, signal) {
  const items = [];
  let after = query?.after;
  do {
    const page = await get(path, { ...query, after, limit: 200 }, signal);
    items.push(...page.items);
    after = page.next;
  } while (after);
  return items;
}

export async function first(count, path, query, signal) {
  const items = [];
  let next;
  do {
    const page = await get(path, { ...query, after: next, limit: Math.min(200, count - items.length) }, signal);
    items.push(...page.items);
    next = page.next;
  } while (next && items.length < count);
  return { items, next };
}

// Calls `show` with each page of a conversation's messages, old and new, until `signal` ends it.
export async function follow(conversation, signal, show) {
  for (let after = 0, wait = 0; ; wait = 25) {
    const page = await get(at`conversations/${conversation}/messages`, { after, wait, limit: 200 }, signal);
    if (page.items.length || !after) await show(page);
    after = page.items.at(-1)?.seq ?? after;
    if (!page.items.length) await pause(200, signal);
  }
}

export async function poll(milliseconds, signal, work) {
  for (let first = true; ; first = false) {
    if (first || !document.hidden) await work();
    await pause(milliseconds, signal);
  }
}

export async function workflows() {
  const list = await all("workflows", { language });
  const titles = new Map(list.map(({ name, title }) => [name, title]));
  return { list, titleOf: (name) => titles.get(name) ?? name };
}

// The server's sentences are in English, and for engineers. Only staff get them, where they name a repair.
export function explain(error, inDetail = false) {
  const plain = word(`error_${error.code}`, {}, word("error_internal_error"));
  return !inDetail ? plain : language === "en" ? error.message : `${plain}（${error.message}）`;
}
