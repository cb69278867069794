// What the browser keeps: settings, a tab's filters, and text that has not been sent yet.
const DRAFT = `gatewright-draft:${location.pathname}:`;
const DRAFT_LIFE = 7 * 24 * 3600 * 1000;

/**
 * A browser may deny storage to a frame on another site. It then lasts as long as the page.
 * @param {"localStorage" | "sessionStorage"} name
 * @returns {Record<string, string | undefined>}
 */
function opened(name) {
  try {
    return window[name];
  } catch {
    return {};
  }
}

export const inBrowser = opened("localStorage");
export const inTab = opened("sessionStorage");

/**
 * A page's filters, which stay as they were set when its reader comes back.
 * @template {Record<string, unknown>} T
 * @param {string} page
 * @param {T} usual
 * @returns {T}
 */
export function filtersOf(page, usual) {
  const key = `gatewright-filters:${location.pathname}:${page}`;
  return new Proxy({ ...usual, ...JSON.parse(inTab[key] ?? "{}") }, {
    set(filters, name, value) {
      filters[name] = value;
      inTab[key] = JSON.stringify(filters);
      return true;
    },
  });
}

/** @typedef {{ get: () => any, set: (value: unknown) => void, drop: () => void }} Draft */

/**
 * One person's unsent input in one place. It outlives a reload, and their token.
 * @param {string} user
 * @param {string} place
 * @returns {Draft}
 */
export function draftOf(user, place) {
  const key = DRAFT + JSON.stringify([user, place]);
  const drop = () => void delete inBrowser[key];
  return {
    get: () => JSON.parse(inBrowser[key] ?? "{}").value,
    set: (value) => (value === "" ? drop() : void (inBrowser[key] = JSON.stringify({ at: Date.now(), value }))),
    drop,
  };
}

/**
 * @param {HTMLTextAreaElement} input
 * @param {Draft} draft
 * @returns {(text: string) => void} Sets the text of both.
 */
export function keepDraft(input, draft) {
  input.value = draft.get() ?? "";
  input.addEventListener("input", () => draft.set(input.value));
  return (text) => draft.set((input.value = text));
}

/** @param {number} before */
function dropDrafts(before) {
  for (const key of Object.keys(inBrowser)) {
    if (key.startsWith(DRAFT) && JSON.parse(inBrowser[key] ?? "{}").at <= before) delete inBrowser[key];
  }
}

// The next person at this browser must find nothing of the last.
export function forgetEverything() {
  dropDrafts(Infinity);
  for (const key of Object.keys(inTab)) if (key.startsWith("gatewright-filters:")) delete inTab[key];
}

dropDrafts(Date.now() - DRAFT_LIFE);
