// Puts the chat on another site, in a frame that the site's own styles and scripts don't reach.
(() => {
  const script = /** @type {HTMLScriptElement} */ (document.currentScript);
  const { token, tokenUrl, language = document.documentElement.lang || navigator.language } = script.dataset;
  const chat = new URL(`../embed?${new URLSearchParams({ language })}`, script.src);
  const [open, close] = language.startsWith("zh") ? ["在线客服", "关闭"] : ["Chat with us", "Close"];
  const [frame, toggle] = [document.createElement("iframe"), document.createElement("button")];
  const floating = "position: fixed; z-index: 2147483000; right: 12px; border: 0; box-shadow: 0 4px 24px #0004;";

  frame.title = open;
  frame.style.cssText = `${floating} display: none; bottom: 68px; border-radius: 12px; background: #fff;
    width: min(400px, 100vw - 24px); height: min(640px, 100dvh - 80px);`;
  toggle.style.cssText = `${floating} bottom: 12px; padding: 12px 20px; border-radius: 99px; cursor: pointer;
    background: #1f5fd6; color: #fff; font: 600 15px/20px system-ui, sans-serif;`;

  /** @param {boolean} isOpen */
  function show(isOpen) {
    // Nothing is loaded for a visitor who never opens it.
    if (isOpen && !frame.src) frame.src = chat.href;
    frame.style.display = isOpen ? "block" : "none";
    toggle.textContent = isOpen ? close : open;
    toggle.ariaExpanded = String(isOpen);
    if (isOpen) frame.focus();
  }

  async function currentToken() {
    const response = tokenUrl ? await fetch(tokenUrl, { cache: "no-store" }).catch(() => null) : null;
    return response?.ok ? (await response.text()).trim() : token;
  }

  addEventListener("message", async ({ source, origin, data }) => {
    if (source !== frame.contentWindow || origin !== chat.origin) return;
    if (data === "gatewright:token") frame.contentWindow?.postMessage({ gatewrightToken: (await currentToken()) ?? "" }, chat.origin);
    if (data !== "gatewright:close") return;
    show(false);
    toggle.focus();
  });
  toggle.onclick = () => show(toggle.ariaExpanded !== "true");
  show(false);
  const mount = () => document.body.append(toggle, frame);
  if (document.body) mount();
  else addEventListener("DOMContentLoaded", mount);
})();
