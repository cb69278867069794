// The customer's forms: a question that takes several values, and the answers behind a card.
import { button, el, fill } from "./dom.js";
import { inputsFor } from "./form.js";
import { word } from "./words.js";

/** @param {{ fields: import("./form.js").Field[] }} question */
export const needsForm = ({ fields }) => fields.some((field) => field.type === "record" || (field.many && field.type === "choice"));

/**
 * What was never asked for, and never given, comes last.
 * @param {import("./form.js").Field[]} fields
 */
function inOrder(fields) {
  const isExtra = (/** @type {import("./form.js").Field} */ field) => !field.required && field.value === null;
  return [...fields.filter((field) => !isExtra(field)), ...fields.filter(isExtra)];
}

/**
 * A question says that its options' numbers can be typed, so they are shown.
 * @param {import("./form.js").Field} field
 */
const numbered = (field) => ({ ...field, options: field.options.map(({ key, label }, at) => ({ key, label: `${at + 1}. ${label}` })) });

/**
 * With `close`, it is a card's form, and sends only what was changed.
 * @param {import("./form.js").Field[]} fields
 * @param {object} options
 * @param {import("./storage.js").Draft} options.draft
 * @param {{ field: string | null, message: string }[]} options.refusals
 * @param {(slots: object) => unknown} options.send
 * @param {() => void} [options.close]
 */
export function answersForm(fields, { draft, refusals, send, close }) {
  const [inputs, problem] = [inputsFor(close ? inOrder(fields) : fields.map(numbered), draft), el("p.problem", { role: "alert" })];
  inputs.showRefusals(refusals);
  /** @param {SubmitEvent} event */
  function onsubmit(event) {
    event.preventDefault();
    const slots = close ? inputs.changes() : inputs.values();
    if (close && !Object.keys(slots).length) return close();
    if (!close && !Object.values(slots).flat().some((value) => value !== null)) return fill(problem, word("fillItIn"));
    send(slots);
  }
  return el(`form.answers.fields${close ? "" : ".asking"}`, { onsubmit }, inputs.element, problem,
    el("div.actions", {}, el("button.primary", {}, word(close ? "saveChanges" : "goOn")), close && button("plain", word("goBack"), close)));
}
