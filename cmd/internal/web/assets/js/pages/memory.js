// One memory: its text, its code, its past and its neighbours.

import { get } from "../api.js";
import { attempt, explain } from "../dialog.js";
import { h, icon } from "../dom.js";
import { edit, forget, revalidate, supersede } from "../editing.js";
import { steps } from "../ladder.js";
import { action, memoryLink, panel, stateBadge } from "../parts.js";
import { clip, marked, prose, visible, when } from "../text.js";

/** @import { Child } from "../dom.js" */
/** @import { Excerpt, Graph, Memory, Piece, Session, Visit } from "../types.js" */
/** @typedef {{at?: string, by?: string, commit?: string, replaces?: string, diff: Piece[]}} Change */

/** @param {Visit} visit */
export async function memoryPage({ session, id, signal }) {
  /** @type {{memory: Memory, code: Excerpt[], graph: Graph}} */
  const { memory, code, graph } = await get(`memories/${encodeURIComponent(id)}`, {}, signal);
  const body = h("div", { class: "stack" }, statement(memory, session), code.length > 0 && panel("The code it speaks of", code.map(excerpt)));
  // The page does not wait for git, which is slow in a long history.
  get(`memories/${memory.id}/history`, {}, signal).then(
    ({ changes }) => changes.length > 0 && body.append(panel("Earlier versions", changes.map(change))),
    (error) => body.append(panel("Earlier versions", h("p", { class: "problem" }, explain(error)))),
  );
  return h("div", { class: "page medium" },
    memory.stale && h("div", { class: "notice warn row" }, icon("attention"), h("span", {}, "This may be out of date: ", prose(memory.stale)),
      !session.read_only && h("button", { onclick: () => attempt(() => revalidate(memory)) }, "Still true")),
    pointer("A newer memory has taken this one's place.", memory.superseded_by),
    pointer("A draft will take this one's place once it is submitted.", memory.replacement_pending),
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

/**
 * @param {Memory} memory
 * @param {Session} session
 */
function statement(memory, session) {
  const editable = !memory.fact && memory.status !== "retracted";
  return h("article", { class: "panel stack" },
    h("div", { class: "row" }, h("span", { class: "type" }, memory.type), stateBadge(memory),
      memory.status !== "active" && h("span", { class: "badge plain" }, memory.status)),
    h("h1", { class: "statement prose" }, prose(memory.content)),
    memory.tags.length > 0 && h("div", { class: "row" }, memory.tags.map(tagLink)),
    !session.read_only && h("div", { class: "row" },
      steps(memory, session, "page"),
      editable && action("Edit", "e", () => edit(memory, session)),
      editable && memory.status === "active" && action("Supersede", "u", () => supersede(memory, session)),
      action("Forget", "f", () => forget(memory), "quiet danger end")));
}

/** @param {string} tag */
const tagLink = (tag) => h("a", { class: "tag", href: `#/search?${new URLSearchParams({ tag })}` }, visible(tag));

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
    ["Applies to", memory.applies_to && visible(memory.applies_to.join(", "))],
    ["Found by", memory.aliases.length > 0 && visible(memory.aliases.join("; "))],
    ["Created", when(memory.created_at)],
    ["Changed", memory.updated_at !== memory.created_at && when(memory.updated_at)],
    ["Expires", when(memory.expires_at)],
    ["Kept in", h("span", { title: memory.path }, memory.elsewhere ? "another branch" : places[memory.location])],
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
