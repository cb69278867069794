// Inputs for the fields that the server describes: a card's answers, an amendment, an event's data.
import { button, el, fill } from "./dom.js";
import { word } from "./words.js";

/**
 * @typedef {object} Field
 * @property {string} name
 * @property {string} label
 * @property {string} type
 * @property {any} value
 * @property {boolean} required
 * @property {boolean} many
 * @property {number | null} most
 * @property {{ key: string, label: string }[]} options
 * @property {Field[]} fields
 */
/** @typedef {{ element: HTMLElement, read: () => any }} Control An empty one reads as undefined. */
/** @typedef {{ path: string, asJson: boolean, isNeeded: boolean }} Context */

/** @type {Record<string, object>} */
const INPUTS = {
  integer: { inputmode: "numeric" },
  number: { inputmode: "decimal" },
  date: { type: "date" },
  time: { type: "time" },
  datetime: { type: "datetime-local" },
};
const LONG_LIST = 5;
let groups = 0;

/** @type {(field: Field, value: any, context: Context) => Control} */
function control(field, value, context) {
  const made = (field.type === "choice" ? choice : field.many ? list : field.type === "record" ? record
    : field.type === "boolean" ? flag : line)(field, value, { ...context, isNeeded: context.isNeeded && field.required });
  made.element.dataset.field = context.path;
  return made;
}

/** @type {(field: Field, value: any, context: Context) => Control} */
function line(field, value, { asJson, isNeeded }) {
  const given = typeof value === "object" && value ? JSON.stringify(value) : String(value ?? "");
  const input = el("input", { dir: "auto", maxlength: 10000, required: isNeeded && value == null, ...INPUTS[field.type] });
  input.value = field.type === "datetime" ? given.slice(0, 16) : given;
  const shown = input.value;
  function read() {
    const text = input.value.trim();
    if (input.value === shown) return value ?? undefined;
    if (!text) return undefined;
    if (!asJson) return text;
    if (field.type === "datetime") return new Date(text).toISOString();
    // An amount that a JavaScript number would alter stays text.
    return ["integer", "number"].includes(field.type) && String(Number(text)) === text ? Number(text) : text;
  }
  return { element: el("label.field", {}, el("span", { dir: "auto" }, field.label), input), read };
}

/** @type {(field: Field, value: any, context: Context) => Control} */
function choice(field, value, { isNeeded }) {
  const [name, picked] = [`group-${groups++}`, [value ?? []].flat().map(String)];
  // What has been picked from a long list takes one line, and leaves room for the other answers.
  if (!field.many && field.options.length > LONG_LIST && field.options.some(({ key }) => key === picked[0])) {
    const select = el("select", {}, field.options.map(({ key, label }) => el("option", { value: key, selected: key === picked[0] }, label)));
    return { element: el("label.field", {}, el("span", { dir: "auto" }, field.label), select), read: () => select.value };
  }
  const type = field.many ? "checkbox" : "radio";
  const inputs = field.options.map(({ key }) => el("input", { type, name, value: key, required: isNeeded && !field.many, checked: picked.includes(key) }));
  const ticks = field.options.map(({ label }, at) => el("label.tick", {}, inputs[at], el("span", { dir: "auto" }, label)));
  const keys = () => inputs.filter((input) => input.checked).map((input) => input.value);
  return { element: group(field.label, ticks), read: () => (field.many ? keys() : keys()[0]) };
}

/** @type {(field: Field, value: any, context: Context) => Control} */
function flag(field, value, context) {
  if (field.required) {
    const options = [{ key: "true", label: word("yes") }, { key: "false", label: word("no") }];
    const { element, read } = choice({ ...field, options }, value, context);
    return { element, read: () => read() && read() === "true" };
  }
  const input = el("input", { type: "checkbox", checked: value === true });
  const read = () => input.checked || (value == null ? undefined : false);
  return { element: el("label.tick", {}, input, el("span", {}, field.label)), read };
}

/** @type {(field: Field, value: any, context: Context) => Control} */
function record(field, value, context) {
  const parts = field.fields.map((part) => control(part, value?.[part.name], { ...context, path: `${context.path}.${part.name}` }));
  function read() {
    // A text that was emptied is sent as such, or the old one would be kept.
    const valueOf = (/** @type {Field} */ part, /** @type {number} */ at) =>
      parts[at].read() ?? (part.type === "text" && value?.[part.name] ? "" : undefined);
    const given = field.fields.map((part, at) => [part.name, valueOf(part, at)]).filter(([, one]) => one !== undefined);
    return given.length ? Object.fromEntries(given) : undefined;
  }
  const element = group(field.label, parts.map((part) => part.element));
  element.classList.add("record");
  return { element, read };
}

/** @type {(field: Field, value: any, context: Context) => Control} */
function list(field, value, context) {
  /** @type {Control[]} */
  const items = [];
  const rows = el("div.fields");
  const more = button("plain", word("addOne"), () => append(undefined).querySelector("input")?.focus());
  /** @param {unknown} given */
  function append(given) {
    const item = control({ ...field, many: false, label: `${items.length + 1}.` }, given, { ...context, isNeeded: false, path: `${context.path}.${items.length}` });
    const row = el("div", {}, item.element, button("quiet", word("removeOne"), () => {
      items.splice(items.indexOf(item), 1);
      row.remove();
      more.hidden = false;
      more.focus();
      rows.dispatchEvent(new Event("input", { bubbles: true }));
    }));
    items.push(item);
    rows.append(row);
    more.hidden = items.length >= (field.most ?? Infinity);
    return item.element;
  }
  for (const given of Array.isArray(value) && value.length ? value : [undefined]) append(given);
  const read = () => items.map((item) => item.read()).filter((one) => one !== undefined);
  return { element: group(field.label, [rows, more]), read };
}

/** @type {(label: string, children: unknown[]) => HTMLElement} */
const group = (label, children) => el("fieldset", {}, el("legend", { dir: "auto" }, label), children);

/**
 * `asJson` is for values that a type checks as they are. Without it, the server reads what was typed.
 * @param {Field[]} fields
 * @param {import("./storage.js").Draft} draft
 */
export function inputsFor(fields, draft, { asJson = false } = {}) {
  /** @param {(field: Field) => unknown} valueOf */
  const controls = (valueOf) => fields.map((field) => control(field, valueOf(field), { path: field.name, asJson, isNeeded: asJson }));
  const kept = draft.get();
  const before = controls((field) => field.value).map((one) => JSON.stringify(one.read() ?? null));
  const shown = controls((field) => (kept && field.name in kept ? kept[field.name] : field.value));
  const entries = () => fields.map((field, at) => [field.name, shown[at].read() ?? null]);
  const values = () => Object.fromEntries(entries());
  /** @type {HTMLElement} */
  const element = el("div.fields", { oninput: () => draft.set(values()) }, shown.map((one) => one.element));
  return {
    element,
    values,
    changes: () => Object.fromEntries(entries().filter(([, value], at) => JSON.stringify(value) !== before[at])),
    /** @param {{ field: string | null, message: string }[]} refusals */
    showRefusals(refusals) {
      for (const { field, message } of refusals) {
        const place = [...element.querySelectorAll("[data-field]")].find((one) => one.getAttribute("data-field") === field);
        place?.querySelector("input, select")?.setAttribute("aria-invalid", "true");
        (place ?? element).append(el("span.problem", { role: "alert" }, message));
      }
    },
  };
}

/**
 * A form over the page. It stays open, with the reason, if `submit` gives one.
 * @param {{ title: string, hint: string, content: unknown, verb: string, signal: AbortSignal }} parts
 * @param {() => Promise<string | void>} submit
 */
export function ask({ title, hint, content, verb, signal }, submit) {
  const problem = el("p.problem", { role: "alert" });
  /** @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    if (dialog.classList.contains("busy")) return;
    const gap = dialog.querySelector("input:invalid");
    if (gap) {
      fill(problem, word("isNeeded", { label: gap.closest("[data-field]").querySelector("legend, span").textContent }));
      return gap.focus();
    }
    dialog.classList.add("busy");
    const reason = await submit().finally(() => dialog.classList.remove("busy"));
    if (reason) fill(problem, reason);
    else dialog.close();
  }
  const dialog = el("dialog", { "aria-label": title, onclose: () => dialog.remove() },
    el("form.fields", { onsubmit, novalidate: true },
      el("h2", {}, title), el("p.explained", { dir: "auto" }, hint), content, problem,
      // Going back comes first, so that a held Enter key settles nothing.
      el("div.actions", {}, button("plain", word("goBack"), () => dialog.close()), el("button.primary", {}, verb))));
  signal.addEventListener("abort", () => dialog.close());
  document.body.append(dialog);
  dialog.showModal();
}
