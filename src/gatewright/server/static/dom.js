// Elements are built from nodes and strings, never from markup, so what people typed stays text.
import { language, word } from "./words.js";

const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);

export function el(tag, attributes = {}, ...children) {
  const [name, ...classes] = tag.split(".");
  const element = document.createElement(name);
  if (classes.length) element.className = classes.join(" ");
  for (const [key, value] of Object.entries(attributes)) {
    if (key.startsWith("on")) element[key] = value;
    else if (value !== false && value != null) element.setAttribute(key, value === true ? "" : value);
  }
  element.append(...present(children));
  return element;
}

export const fill = (element, ...children) => element.replaceChildren(...present(children));

const drawn = new WeakMap();

// Fills it only if `data` has changed. The focus stays in the row with the same `data-id`, or goes to the one in its place.
export function redraw(element, data, draw) {
  const look = JSON.stringify(data);
  if (drawn.get(element) === look) return;
  drawn.set(element, look);
  const rows = () => [...element.querySelectorAll("[data-id]")];
  const place = rows().findIndex((row) => row.contains(document.activeElement));
  const id = rows()[place]?.dataset.id;
  fill(element, draw());
  const row = (id !== "more" && rows().find((one) => one.dataset.id === id)) || rows()[place];
  (row?.querySelector("a, button") ?? row)?.focus();
}

export function searchBox(label, value, search) {
  const input = el("input", { type: "search", maxlength: 200, placeholder: label, "aria-label": label, value });
  let timer;
  input.oninput = () => {
    clearTimeout(timer);
    timer = setTimeout(() => search(input.value.trim()), 200);
  };
  return el("form", { role: "search", onsubmit: (event) => event.preventDefault() }, input);
}

// The second half of a double click is ignored: it may land on a button that has only just appeared.
export const button = (style, label, act) =>
  el(`button.${style}`, { type: "button", onclick: (event) => event.detail < 2 && act() }, label);

export const address = (page, argument) => `#${page}${argument ? `/${encodeURIComponent(argument)}` : ""}`;

export const empty = (title, hint, ...more) => el("div.empty", {}, el("h2", {}, title), el("p", {}, hint), more);

export const tag = (key) => el(`span.tag.${key}`, {}, word(key));

// A request's text, whose first line says what it is about.
export const headed = (style, [first, ...rest]) => el(`div.${style}`, { dir: "auto" }, el("strong", {}, first), rest.join("\n"));

export const json = (value) => el("pre", { tabindex: 0 }, JSON.stringify(value, null, 2));

export const number = (value) => value.toLocaleString(language);

export const clock = (moment) => new Date(moment).toLocaleTimeString(language, { hour12: false });

const UNITS = [["day", 86400], ["hour", 3600], ["minute", 60]];

function relative(moment) {
  const seconds = (new Date(moment) - Date.now()) / 1000;
  const [unit, size] = UNITS.find(([, size]) => Math.abs(seconds) >= size) ?? [];
  if (!unit) return word(seconds > 5 ? "inAMoment" : "justNow");
  return new Intl.RelativeTimeFormat(language).format(Math.round(seconds / size), unit);
}

export const age = (moment) =>
  el("time.age", { datetime: moment, title: new Date(moment).toLocaleString(language) }, relative(moment));

setInterval(() => document.querySelectorAll("time.age").forEach((time) => fill(time, relative(time.dateTime))), 20_000);

export function segments(label, choices, chosen, choose) {
  const group = el("div.segments", { role: "group", "aria-label": label });
  for (const [value, text] of choices) {
    const onclick = () => {
      for (const other of group.children) other.setAttribute("aria-pressed", String(other === one));
      choose(value);
    };
    const one = el("button", { type: "button", "aria-pressed": String(value === chosen), onclick }, text);
    group.append(one);
  }
  return group;
}

export const bubble = (message, ...content) =>
  el(`div.line.${message.role}`, {},
    el(message.role === "staff" ? "span.who" : "span.unseen", {}, word(`role_${message.role}`)),
    el("div.bubble", { dir: "auto" }, content.length ? content : message.text));
