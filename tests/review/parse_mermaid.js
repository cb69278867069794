// Reads a JSON list of diagrams, and prints the nodes and edges that Mermaid finds in each.
import { readFileSync } from "node:fs";
import { JSDOM } from "jsdom";

globalThis.window = new JSDOM("").window;
globalThis.document = window.document;
const { default: mermaid } = await import("mermaid");

// Mermaid holds an entity in this form until it draws the label.
const shown = (text) => text.replace(/ﬂ°°(\d+)¶ß/g, (_, code) => String.fromCodePoint(code));
const parsed = [];
for (const diagram of JSON.parse(readFileSync(0, "utf8"))) {
  await mermaid.parse(diagram);
  const { db } = await mermaid.mermaidAPI.getDiagramFromText(diagram);
  parsed.push({
    nodes: Object.fromEntries([...db.getVertices()].map(([id, node]) => [id, shown(node.text)])),
    edges: db.getEdges().map((edge) => [edge.start, edge.end]),
  });
}
console.log(JSON.stringify(parsed));
