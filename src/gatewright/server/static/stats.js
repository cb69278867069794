// How the assistant is used, as figures and bars.
import { get } from "./api.js";
import { el, empty, fill, number, segments } from "./dom.js";
import { language, word } from "./words.js";

const sum = (counts) => counts.reduce((total, count) => total + count, 0);
const TONES = { finished: "good", resolved: "good", approved: "good", happened: "good", answered: "good", rejected: "bad", amended: "warm", went_on: "good", handed_over: "warm", failed: "bad", done: "good", unknown: "warm", refused: "bad" };
const KEY = { good: "finished", warm: "handed_over", grey: "stopped", bad: "failed", blue: "underWay" };

// A row is its label and its parts, each part a tone and a count.
function chart(title, rows, key) {
  const total = ([, parts]) => sum(parts.map(([, count]) => count));
  const most = Math.max(...rows.map(total));
  const part = ([tone, count, name]) => {
    const bar = el(`i.${tone}`, { title: name && `${name}: ${number(count)}` });
    bar.style.width = `${(100 * count) / most}%`;
    return count > 0 && bar;
  };
  const told = (parts) => parts.filter(([, count, name]) => count && name).map(([, count, name]) => `${name}: ${count}`).join(", ");
  const row = (one) => el("tr", {},
    el("th", { scope: "row" }, one[0]),
    el("td.bars", {}, el("div", {}, one[1].map(part)), el("span.unseen", {}, told(one[1]))),
    el("td", {}, number(total(one))));
  return el("section.panel.chart", {}, el("h2", {}, word(title)), key,
    rows.length ? el("table", {}, el("tbody", {}, rows.sort((one, other) => total(other) - total(one)).map(row))) : el("p.hint", {}, word("none")));
}

const placed = (counts, name, titleOf) => Object.entries(counts).map(([place, count]) => {
  const [workflow, ...rest] = place.split(": ");
  return [[titleOf(workflow), " · ", name(rest)], count];
});

function duration(seconds) {
  if (seconds === null) return "–";
  const [unit, size] = [["day", 86400], ["hour", 3600], ["minute", 60]].find(([, size]) => seconds >= size) ?? ["second", 1];
  return (seconds / size).toLocaleString(language, { style: "unit", unit, maximumFractionDigits: 1 });
}

function report(stats, titleOf) {
  const used = Object.entries(stats.workflows).filter(([, use]) => use.started || Object.keys(use.outcomes).length);
  const processes = [
    ...Object.entries(stats.gates).map(([kind, count]) => [word(`count_${kind}`), count]),
    ...placed(stats.waits, ([name, what]) => [el("code", {}, name), " ", word(`wait_${what}`)], titleOf),
    ...placed(stats.blocks, ([status]) => `${word("event_block_ended")}: ${word(status)}`, titleOf),
    ...placed(stats.suspended, () => word("suspended"), titleOf),
    ...Object.entries(stats.follow_ups).map(([status, count]) => [word("count_followUps", { status: word(status) }), count]),
    ...Object.entries(stats.held).map(([status, count]) => [word("count_held", { status: word(status) }), count]),
    [word("count_late"), stats.late_answers],
    [word("unmatchedEvents"), stats.unmatched_events],
  ].filter(([, count]) => count);
  const counted = [used, processes, Object.keys(stats.writes), Object.keys(stats.requests), Object.keys(stats.refusals)];
  if (!counted.some((rows) => rows.length) && !stats.routed) return el("section.panel", {}, empty(word("noStats"), word("noStatsHint")));
  const figure = (name, value, ...notes) =>
    el("div.figure.panel", {}, el("span", {}, word(name)), el("b", {}, value), notes.map((note) => note && el("span.hint", {}, note)));
  const outcomes = ({ under_way, outcomes: ended }) => [
    ...Object.keys(KEY).flatMap((tone) =>
      Object.entries(ended).filter(([how]) => (TONES[how] ?? "grey") === tone).map(([how, count]) => [tone, count, word(how)])),
    ["blue", under_way, word("underWay")],
  ];
  const byPlace = (counts, tone) => placed(counts, (rest) => el("code", {}, rest.join(": ")), titleOf).map(([name, count]) => [name, [[tone, count]]]);
  const share = (stats.abstentions / (stats.routed || 1)).toLocaleString(language, { style: "percent" });
  const key = el("p.key", {}, Object.entries(KEY).map(([tone, name]) => el("span", {}, el(`i.${tone}`), word(name))));
  return [
    el("div.figures", {},
      figure("runsStarted", number(sum(used.map(([, use]) => use.started))), word("ofWorkflows", { used: used.length, all: Object.keys(stats.workflows).length })),
      figure("writesDone", number(stats.writes.done ?? 0), word("unknownCount", { count: number(stats.writes.unknown ?? 0) })),
      figure("approvals", number(stats.requests["approval: approved"] ?? 0), word("rejections", { count: number(stats.requests["approval: rejected"] ?? 0) }),
        stats.requests["approval: amended"] && word("amendments", { count: number(stats.requests["approval: amended"]) })),
      figure("decisionTime", duration(stats.median_decision_seconds),
        stats.longest_decision_seconds !== null && word("medianAndLongest", { longest: duration(stats.longest_decision_seconds) })),
      figure("abstentions", share, word("ofRouted", { count: number(stats.abstentions), all: number(stats.routed) })),
      figure("modelCalls", number(stats.model_calls), word("tokens", { in: number(stats.input_tokens), out: number(stats.output_tokens) }),
        stats.fallbacks > 0 && word("fallbacks", { count: number(stats.fallbacks) }))),
    el("div.charts", {},
      el("div", {},
        chart("byWorkflow", used.map(([name, use]) => [titleOf(name), outcomes(use)]), key),
        chart("staffRequests", Object.entries(stats.requests).map(([name, count]) => {
          const [kind, how] = name.split(": ");
          return [`${word(kind)} · ${word(how)}`, [[TONES[how] ?? "grey", count]]];
        })),
        stats.never_chosen.length > 0 && el("section.panel.chart", {}, el("h2", {}, word("neverChosen")),
          el("p.steps.loose", {}, stats.never_chosen.map((name) => el("span", {}, titleOf(name)))))),
      el("div", {},
        chart("writes", Object.entries(stats.writes).map(([status, count]) => [word(status), [[TONES[status] ?? "grey", count]]])),
        chart("processes", processes.map(([name, count]) => [name, [["blue", count]]])),
        chart("refusals", byPlace(stats.refusals, "warm")),
        chart("dropOuts", byPlace(stats.drop_outs, "grey")))),
  ];
}

export function statsPage({ root, signal, titleOf, fail }) {
  const content = el("div.report");
  let period;
  async function load(days) {
    period = days;
    const stats = await get("stats", { days }, signal);
    if (period === days) fill(content, report(stats, titleOf));
  }
  const periods = [[1, word("day")], [7, word("days", { count: 7 })], [30, word("days", { count: 30 })], [null, word("all")]];
  fill(root, el("div.sheet", {},
    el("div.title", {}, el("h1", {}, word("stats")), segments(word("period"), periods, 30, (days) => load(days).catch(fail))),
    content));
  load(30).catch(fail);
}
