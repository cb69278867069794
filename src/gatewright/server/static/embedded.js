// The chat's side of embed.js. The page's policy lets only an allowed origin be its parent.
export const isEmbedded = "embedded" in document.body.dataset;

/**
 * A frame on another site gets no cookies, so the site hands over a token whenever one is needed.
 * @returns {Promise<string>}
 */
export function tokenFromParent() {
  if (parent === window) return Promise.resolve("");
  return new Promise((resolve) => {
    addEventListener("message", function take({ source, data }) {
      if (source !== parent || typeof data?.gatewrightToken !== "string") return;
      removeEventListener("message", take);
      resolve(data.gatewrightToken);
    });
    parent.postMessage("gatewright:token", "*");
  });
}

if (isEmbedded) {
  addEventListener("keydown", ({ key, isComposing }) => key === "Escape" && !isComposing && parent.postMessage("gatewright:close", "*"));
}
