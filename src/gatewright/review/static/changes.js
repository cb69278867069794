// What a diff adds to the page: its findings, old code beside new, and marks in the navigation.

/**
 * @typedef {[kind: string, text: string, differs: boolean][]} Tokens
 * @typedef {{ name: string, old: Tokens, new: Tokens }} Edit
 * @typedef {{ level: string, said: Record<string, string>, places: string[], edits: Edit[] }} Change
 */

/** @param {string} text @param {string} tag @param {string} [className] */
function textElement(text, tag, className = "") {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

/**
 * Each definition that a finding is about, as it was and as it is.
 * @param {Edit[]} edits
 * @param {[before: string, after: string]} headings
 */
export function codeSideBySide(edits, headings) {
  return edits.map((edit) => {
    const pair = textElement("", "div", "edit");
    [edit.old, edit.new].forEach((tokens, side) => {
      if (!tokens.length) return;
      const column = textElement("", "div", side ? "after" : "before");
      const code = document.createElement("pre");
      code.append(...tokens.map(([kind, text, differs]) => textElement(text, differs ? "mark" : "span", kind)));
      column.append(textElement(`${headings[side]} · ${edit.name}`, "div", "quiet"), code);
      pair.append(column);
    });
    return pair;
  });
}

/**
 * The findings about a workflow, or about one of its nodes. The worst comes first.
 * @param {Change[]} changes
 * @param {string} workflow
 * @param {string} [node]
 */
export function changesAbout(changes, workflow, node) {
  /** @param {string} place */
  const isHere = (place) => (node ? place === `${workflow}/${node}` : place.split("/")[0] === workflow);
  return changes.filter((change) => change.places.some(isHere));
}
