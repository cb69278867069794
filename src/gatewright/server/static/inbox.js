// What waits for staff: approvals, unknown outcomes and handovers.
import { Refusal, explain, first, poll } from "./api.js";
import { address, age, button, el, empty, fill, redraw, searchBox, segments, tag } from "./dom.js";
import { back, showRequest } from "./request.js";
import { filtersOf } from "./storage.js";
import { badges, gist, kindOf } from "./summaries.js";
import { word } from "./words.js";

const KINDS = ["approval", "unknown_outcome", "handover"];
const SORTS = ["oldest", "newest", "expiring"];
const PAGE = 50;
const REFRESH = 3000;

export function inboxPage(place) {
  const { root, signal, session, showCount } = place;
  const [list, detail] = [el("div.scroller"), el("section.detail.panel")];
  const filters = filtersOf("inbox", { kind: null, search: "", sort: "oldest", status: "open" });
  let [chosen, wanted, asked, stopDetail] = ["", PAGE, 0, new AbortController()];

  function item(request) {
    const isOpen = request.status === "open";
    return el("li", {}, el("a.item", { href: address("inbox", request.id), "data-id": request.id },
      el("span.row", {}, tag(kindOf(request)), el("strong", {}, request.user), el("span.gap"), age(request.created_at)),
      el("span.summary", { dir: "auto" }, gist(request).join("\n")),
      el("span.badges", {}, isOpen ? badges(request, session.user) : el("span.tag", {}, word(request.status)),
        isOpen && request.expires_at && el("span.hint", {}, word("expires"), " ", age(request.expires_at)))));
  }

  const mark = () => list.querySelectorAll("a").forEach((link) => (link.ariaCurrent = link.dataset.id === chosen ? "true" : null));

  async function refresh() {
    const turn = ++asked;
    const [page] = await Promise.all([first(wanted, "requests", filters, signal), showCount(signal)]);
    if (turn !== asked) return;
    const none = filters.search ? "nothingFound" : "inboxEmpty";
    const more = () => {
      wanted += PAGE;
      refresh().catch(place.fail);
    };
    redraw(list, [page, none], () => [
      page.items.length ? el("ul", {}, page.items.map(item)) : empty(word(none), word(`${none}Hint`)),
      page.next && el("div.more", { "data-id": "more" }, button("plain", word("more"), more))]);
    mark();
  }

  function filter(change) {
    Object.assign(filters, change);
    wanted = PAGE;
    list.scrollTo(0, 0);
    refresh().catch(place.fail);
  }

  function go(id) {
    stopDetail.abort();
    stopDetail = new AbortController();
    root.classList.toggle("has-detail", Boolean(id));
    if (!id) list.querySelector("[aria-current]")?.focus();
    chosen = id;
    mark();
    if (!id) return fill(detail, empty(word("pickRequest"), word("pickRequestHint")));
    fill(detail);
    showRequest({ ...place, root: detail, signal: stopDetail.signal }, id, refresh).catch((error) => {
      if (!(error instanceof Refusal)) throw error;
      fill(detail, el("div.bar", {}, back()), empty(word("cannotShow"), explain(error)));
    });
  }

  const kinds = [[null, word("all")], ...KINDS.map((one) => [one, word(`kinds_${one}`)])];
  const onchange = ({ target }) => filter({ status: target.checked ? "any" : "open" });
  fill(root,
    el("section.queue.panel", {},
      el("div.bar", {}, el("h1.unseen", {}, word("inbox")),
        segments(word("show"), kinds, filters.kind, (kind) => filter({ kind })),
        searchBox(word("findRequest"), filters.search, (search) => filter({ search })),
        el("select", { "aria-label": word("sort"), onchange: ({ target }) => filter({ sort: target.value }) },
          SORTS.map((sort) => el("option", { value: sort, selected: sort === filters.sort }, word(`sort_${sort}`)))),
        el("label.tick", {}, el("input", { type: "checkbox", checked: filters.status === "any", onchange }), word("closedToo"))),
      list),
    detail);
  signal.addEventListener("abort", () => stopDetail.abort());
  go(place.argument);
  poll(REFRESH, signal, refresh).catch(place.fail);
  return go;
}
