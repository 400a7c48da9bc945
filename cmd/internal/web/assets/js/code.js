// The code behind a memory: what has become of it, and what its scope and guard match.

import { get } from "./api.js";
import { problem } from "./dialog.js";
import { fill, h } from "./dom.js";
import { prose, sentence, visible } from "./text.js";

/** @import { Card, Guard } from "./types.js" */
/** @typedef {{heading: string, lines: string[]}} Patch */

/** @type {Map<string, Patch[]>} so that drawing a page again neither asks git nor moves the cards */
const known = new Map();

/**
 * A stale memory's code then and now. It fills in when git has answered.
 * @param {Card} memory
 */
export function codeChanges({ id, revision, seen }) {
  const key = id + revision + seen;
  const element = h("div", { class: "stack patches" }, known.get(key)?.map(patch));
  if (known.has(key)) return element;
  get(`memories/${id}/diff`).then(
    ({ patches }) => {
      known.set(key, patches);
      fill(element, patches.map(patch));
    },
    (error) => fill(element, problem(error)),
  );
  return element;
}

/** @param {Patch} patch */
function patch({ heading, lines }) {
  const tags = /** @type {Record<string, "ins" | "del" | undefined>} */ ({ "+": "ins", "-": "del" });
  const rows = lines.map((line) => h(tags[line[0]] ?? "span", {}, visible(`${line.slice(1)}\n`)));
  return h("div", { class: "stack" }, h("p", { class: "soft prose" }, prose(heading)), rows.length > 0 && h("pre", { class: "patch", tabindex: 0 }, rows));
}

/** @typedef {{summary: string[], files: string[], lines: {path: string, line: number, code: string}[]}} Matches */

/**
 * The files and lines that a scope and a guard match today, or why they are no good.
 * @param {string[]} scope
 * @param {Guard} guard
 * @param {AbortSignal} [signal]
 */
export async function matches(scope, guard, signal) {
  try {
    /** @type {Matches} */
    const { summary, files, lines } = await get("matches", { applies_to: scope, guard }, signal);
    return [
      summary.length > 0 && h("p", { class: "soft prose" }, visible(summary.map(sentence).join(" "))),
      lines.length > 0 && h("ul", { class: "matches", tabindex: 0, "aria-label": "The first lines that match" }, lines.map(({ path, line, code }) =>
        h("li", {}, h("span", { class: "soft" }, visible(`${path}:${line}`)), " ", visible(code)))),
      scope.length > 0 && files.length > 0 && h("details", { open: lines.length === 0 && files.length <= 8 }, h("summary", {}, "Files it applies to"),
        h("ul", { class: "matches", tabindex: 0, "aria-label": "The first files it applies to" }, files.map((file) => h("li", {}, visible(file))))),
    ];
  } catch (error) {
    return [problem(error)];
  }
}
