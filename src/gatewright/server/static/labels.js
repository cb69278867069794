// The labels of workflows' nodes, in the reader's language.
import { at, get } from "./api.js";
import { language } from "./words.js";

/** @param {AbortSignal} signal */
export function nodeLabels(signal) {
  /** @type {Map<string, Map<string, string>>} */
  const labels = new Map();
  return {
    /** @param {string} workflow */
    async learnLabels(workflow) {
      if (labels.has(workflow)) return;
      // A deploy may have removed the workflow. Its nodes then go by their ids.
      const picture = await get(at`graphs/${workflow}`, { format: "json", language }, signal).catch(() => ({ nodes: [] }));
      labels.set(workflow, new Map(picture.nodes.map((/** @type {any} */ node) => [node.id, node.label])));
    },
    /** @type {(workflow: string, node: string) => string} */
    label: (workflow, node) => labels.get(workflow)?.get(node) ?? node,
  };
}
