// One memory: its text, its code, its past and its neighbours.

import { buttons } from "../actions.js";
import { get, session } from "../api.js";
import { codeChanges, matches } from "../code.js";
import { problem } from "../dialog.js";
import { h, icon } from "../dom.js";
import { marks, memoryLink, panel, reachOf, searchLink, stateBadge } from "../parts.js";
import { clip, marked, prose, visible, when } from "../text.js";

/** @import { Child } from "../dom.js" */
/** @import { Card, Excerpt, Graph, Memory, Piece, Visit } from "../types.js" */
/** @typedef {{at?: string, by?: string, commit?: string, replaces?: string, diff: Piece[]}} Change */

/** @param {Visit} visit */
export async function memoryPage({ id, signal }) {
  /** @type {{memory: Card, code: Excerpt[], graph: Graph}} */
  const { memory, code, graph } = await get(`memories/${encodeURIComponent(id)}`, {}, signal);
  const current = code.filter(({ text, stale }) => !stale || (text && !session.owner)); // the owner gets the rest as a diff
  const body = h("div", { class: "stack" }, statement(memory), doubt(memory), reach(memory, signal),
    current.length > 0 && panel("The code it speaks of", current.map(excerpt)));
  // The page does not wait for git, which is slow in a long history.
  get(`memories/${memory.id}/history`, {}, signal).then(
    ({ changes }) => changes.length > 0 && body.append(panel("Earlier versions", changes.map(change))),
    (error) => body.append(panel("Earlier versions", problem(error))),
  );
  return h("div", { class: "page medium" },
    pointer("A newer memory has taken this one's place.", memory.superseded_by),
    pointer("A newer memory will take this one's place once it is in the repository.", memory.replacement_pending),
    pointer("Another memory contradicts this one.", memory.contradicted_by?.[0]),
    h("div", { class: "detail" }, body, h("aside", { class: "stack" }, about(memory), history(memory), links(memory, graph))));
}

/**
 * @param {string} text
 * @param {string | undefined} id
 */
function pointer(text, id) {
  return id && h("div", { class: "notice row" }, h("span", {}, text), h("a", { href: memoryLink(id) }, "Open it"));
}

/** @param {Card} memory */
function statement(memory) {
  return h("article", { class: "panel stack" },
    h("div", { class: "row" }, h("span", { class: "type" }, visible(memory.type)), stateBadge(memory), marks(memory)),
    h("h1", { class: "statement prose" }, prose(memory.content)),
    memory.tags.length > 0 && h("div", { class: "row" }, memory.tags.map(tagLink)),
    memory.actions.length > 0 && h("div", { class: "row" }, buttons(memory, { whole: true })));
}

/** @param {Card} memory */
function doubt(memory) {
  const high = memory.doubt === "high";
  return memory.stale && panel(high ? "It may no longer hold" : "Its code has changed",
    h("p", { class: high ? "notice warn prose" : "notice plain prose" }, prose(memory.stale)), codeChanges(memory));
}

/**
 * @param {Card} memory
 * @param {AbortSignal} signal
 */
function reach(memory, signal) {
  const rules = reachOf(memory);
  if (!rules) return undefined;
  const element = panel(memory.guard ? "Applies to, and guard" : "Applies to", rules);
  matches(memory.applies_to ?? [], memory.guard ?? {}, signal).then((found) => element.append(h("div", { class: "stack reach" }, found)));
  return element;
}

/** @param {string} tag */
const tagLink = (tag) => h("a", { class: "tag", href: searchLink({ tag }) }, visible(tag));

/** @param {Excerpt} excerpt */
function excerpt({ anchor, state, path = anchor.path, first_line: first = 1, text, stale, clipped }) {
  const lines = text.trimEnd().split("\n").map((line, i) => h("span", { "data-line": first + i }, visible(line + "\n")));
  return h("div", { class: "stack" },
    h("div", { class: "row soft" }, icon("code"), h("span", { class: "prose" }, path),
      state !== "fresh" && h("span", { class: stale ? "badge warn" : "badge plain", title: stale }, state)),
    text && h("pre", { class: "listing", tabindex: 0 }, lines, clipped && "…"));
}

/** @param {Change} change */
function change({ at, by, commit, replaces, diff }) {
  let cause = h("span", {}, "Edited, and not committed yet");
  if (replaces) cause = h("span", {}, "Took the place of ", h("a", { href: memoryLink(replaces) }, "an earlier memory"));
  if (commit) cause = h("span", {}, `${by} edited it in `, h("code", {}, commit.slice(0, 7)));
  return h("div", { class: "stack" }, h("div", { class: "row soft" }, cause, h("span", { class: "end" }, when(at))), h("p", { class: "diff prose" }, marked(diff)));
}

const places = { personal: "your personal store", outbox: "your outbox", repo: "the repository" };

/** @param {Memory} memory */
function about(memory) {
  /** @type {[string, Child][]} */
  const rows = [
    ["Origin", memory.origin.replaceAll("-", " ")],
    ["Source", memory.source],
    ["Importance", `${memory.importance} of 5`],
    ["Found by", memory.aliases.length > 0 && visible(memory.aliases.join("; "))],
    ["Created", when(memory.created_at)],
    ["Changed", memory.updated_at !== memory.created_at && when(memory.updated_at)],
    ["Expires", when(memory.expires_at)],
    ["Kept in", h("span", { title: memory.path }, visible(memory.followed ?? (memory.elsewhere ? memory.waiting_on ?? "another branch" : places[memory.location])))],
    ["Id", h("code", {}, memory.id)],
  ];
  return panel("About", h("dl", { class: "facts" }, rows.map(([name, value]) => value && [h("dt", {}, name), h("dd", {}, value)])));
}

/** @param {Memory} memory */
function history({ review_history: record }) {
  return record.length > 0 && panel("Review history", h("ol", { class: "timeline" }, record.map(({ at, by, to, note }) =>
    h("li", { "data-state": to }, h("span", { class: "dot" }), h("strong", {}, to), by && ` by ${by}`, when(at),
      note && h("p", { class: "quote prose" }, prose(note))))));
}

/** @type {Record<string, string>} */
const backwards = {
  supports: "supported by", contradicts: "contradicted by", refines: "refined by",
  depends_on: "needed by", related_to: "related to", supersedes: "superseded by",
};

/**
 * @param {Memory} memory
 * @param {Graph} graph
 */
function links({ id }, { nodes, edges }) {
  const items = edges.flatMap(({ from, type, to }) => {
    const other = [from, to].includes(id) && nodes.find((node) => node.id === (from === id ? to : from));
    if (!other) return [];
    return h("li", {}, h("span", { class: "type" }, from === id ? type.replaceAll("_", " ") : backwards[type]),
      h("a", { href: memoryLink(other.id) }, prose(clip(other.content, 110))));
  });
  return items.length > 0 && panel("Links", h("ul", { class: "links stack" }, items),
    h("a", { class: "button", href: `#/graph/${id}`, "aria-keyshortcuts": "g" }, icon("graph"), "Show in the graph"));
}
