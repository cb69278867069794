// Keeps the reader's language and place through a reload, in a file or inside the console.

/**
 * The language last chosen in this tab. A page that opens in another language starts afresh.
 * @param {string} opening
 * @param {string[]} offered
 */
export function keptLanguage(opening, offered) {
  try {
    const kept = sessionStorage.getItem(`gatewright-review-${opening}`);
    return kept && offered.includes(kept) ? kept : opening;
  } catch {
    // A sandboxed viewer, such as a CI system's, has no storage.
    return opening;
  }
}

/** @param {string} opening @param {string} chosen */
export function keepLanguage(opening, chosen) {
  try {
    sessionStorage.setItem(`gatewright-review-${opening}`, chosen);
  } catch {
    // The choice then lasts as long as the page.
  }
}

/** The console reloads its own address and not its frame's, so it has to be told of each move. */
export function tellConsole() {
  window.frameElement?.dispatchEvent(new CustomEvent("moved", { detail: location.hash.slice(1) }));
}
