// The review ladder as columns.

import { get, session } from "../api.js";
import { card, list } from "../card.js";
import { commitChanges } from "../commit.js";
import { attempt } from "../dialog.js";
import { h, icon } from "../dom.js";
import { add } from "../editing.js";
import { command, empty, heading, keyed, pager } from "../parts.js";
import { choose } from "../selection.js";
import { counted, number, prose } from "../text.js";

/** @import { Card, State, Visit } from "../types.js" */
/** @typedef {{state: State, total: number, memories: Card[]}} Column */

const columns = {
  draft: { title: "Outbox", hint: "What you and your agents save waits here, private until you submit it.", actions: ["submit", "keep_private", "edit", "forget"] },
  proposed: { title: "Proposed", hint: "Nothing waits for a review.", actions: ["approve", "reject", "edit"] },
  approved: { title: "Approved", hint: "Approved memories wait here to be published.", actions: ["publish", "reject"] },
  published: { title: "Published", hint: "What the team has agreed on. Agents read these first.", actions: [] },
  rejected: { title: "Rejected", hint: "A rejected memory stays here, with the reason.", actions: ["resubmit", "edit"] },
};

/** @param {Visit} visit */
export async function inboxPage({ query, signal }) {
  if (session.scope === "personal") {
    return empty("inbox", "Only project memories are reviewed", "Here you can reach personal memories alone.", h("a", { class: "button", href: "#/search" }, "Browse them"));
  }
  /** @type {{columns: Column[], uncommitted_total: number}} */
  const { columns: all, uncommitted_total: changed } = await get("board", query, signal);
  if (all.every((c) => c.total === 0) && changed === 0) {
    return empty("inbox", "This project has no memories yet",
      "Save a decision, a constraint or a gotcha. It stays private until you submit it for review. To let your agents save them too, run:",
      command("open-memex init"),
      !session.read_only && h("button", { class: "primary", onclick: add }, icon("plus"), "Write the first one"));
  }
  const [drafts, proposed] = all;
  const summary = `${counted(drafts.total, "draft", "drafts")} in your outbox, ${counted(proposed.total)} to review`;
  return h("div", { class: "page" },
    heading("Inbox", h("p", { class: "soft" }, summary, session.merge_publishes && ". A merge into the default branch publishes them."),
      changed > 0 && h("div", { class: "notice row end", id: "uncommitted" }, icon("branch"),
        h("span", {}, counted(changed, "uncommitted change", "uncommitted changes")),
        !session.read_only && keyed("Commit", "c", () => attempt(commitChanges)))),
    h("div", { class: "board" }, all.filter(({ state }) => !session.merge_publishes || state !== "approved").map(column)));
}

/** @param {Column} column */
function column({ state, total, memories }) {
  const { title, hint, actions } = columns[state];
  const selectable = total > 1 && memories.some((memory) => memory.actions.some((name) => name === actions[0]));
  return h("section", { class: total === 0 ? "column stack vacant" : "column stack", "data-state": state, "aria-label": title },
    h("header", { class: "row" }, h("span", { class: "dot" }), h("h2", {}, title), h("span", { class: "count" }, number(total)),
      selectable && h("button", { class: "quiet end", onclick: () => attempt(() => selectAll(state)) }, total > 500 ? "Select 500" : "Select all")),
    total === 0 && h("p", { class: "hint" }, prose(hint)),
    list(state, memories.map((memory) => card(memory, {
      note: state === "rejected" ? memory.review_note : undefined,
      by: state === "proposed" || state === "rejected" ? memory.proposed_by : memory.approved_by,
      actions,
    }))),
    pager(state, { shown: memories.length, total }));
}

/**
 * Takes the column's other pages too, but not what waits on another branch or is kept private.
 * @param {State} state
 */
async function selectAll(state) {
  /** @type {{columns: Column[]}} */
  const board = await get("board", { whole: state });
  const { memories = [] } = board.columns.find((c) => c.state === state) ?? {};
  choose(memories.filter((memory) => !memory.private && memory.actions.includes(columns[state].actions[0])));
}
