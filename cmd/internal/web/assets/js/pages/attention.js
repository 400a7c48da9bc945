// What only a person can settle: doubts, conflicts and broken files.

import { get, session } from "../api.js";
import { card, list } from "../card.js";
import { codeChanges } from "../code.js";
import { h } from "../dom.js";
import { empty, heading, pager, section, stateBadge } from "../parts.js";
import { choose } from "../selection.js";
import { counted, number, prose } from "../text.js";
import { fact, merge } from "./conflicts.js";

/** @import { Card, Visit } from "../types.js" */
/** @import { Merge, Slot } from "./conflicts.js" */
/** @typedef {{path: string, line: number, message: string, hint: string}} Problem */
/** @typedef {Record<"high" | "merges" | "facts" | "low" | "problems", number>} Counts */

/** @param {Visit} visit */
export async function attentionPage({ query, signal }) {
  /** @type {{total: number, counts: Counts, merges: Merge[], facts: Slot[], stale: Card[], problems: Problem[]}} */
  const { total, counts, merges, facts, stale, problems } = await get("attention", query, signal);
  if (total === 0) {
    return empty("check", "Nothing needs you", "Memories that the code has left behind, merge conflicts, facts with two values and unreadable files would show here.");
  }

  /** @type {(name: keyof Counts, title: string, why: string, items: HTMLElement[], cards?: Card[]) => HTMLElement | false} */
  const part = (name, title, why, items, cards = []) => counts[name] > 0 && section(title,
    [
      h("span", { class: name === "low" ? "count plain" : "count warn" }, number(counts[name])),
      h("p", { class: "soft" }, why),
      cards.length > 1 && !session.read_only && h("button", { class: "quiet end", onclick: () => choose(cards) }, `Select these ${cards.length}`),
    ],
    list(name, items), pager(name, { shown: items.length, total: counts[name] }));
  const [high, low] = ["high", "low"].map((level) => stale.filter(({ doubt }) => doubt === level));

  return h("div", { class: "page medium" },
    heading("Needs attention", h("p", { class: "soft" }, counted(total, "thing", "things") + " that only a person can settle")),
    part("high", "High doubt", "Something that they name has gone, or you flagged them. Agents are warned.", high.map(doubted), high),
    part("merges", "Merge conflicts", "Two sides changed the same memory.", merges.map(merge)),
    part("facts", "Conflicting facts", "Agents are told none of these values until you choose.", facts.map(fact)),
    part("problems", "Files with problems", "Repair these in an editor.", problems.map(broken)),
    part("low", "Low doubt", "Only their code has changed. Most of them still hold.", low.map(doubted), low));
}

/** @param {Card} memory */
function doubted(memory) {
  const folded = h("details", {}, h("summary", {}, "What changed"));
  folded.addEventListener("toggle", () => folded.append(codeChanges(memory)), { once: true });
  return card(memory, {
    badge: stateBadge(memory),
    note: memory.stale,
    detail: memory.doubt === "high" ? codeChanges(memory) : folded,
    actions: ["still_true", "edit", "supersede", "forget"],
  });
}

/** @param {Problem} problem */
function broken({ path, line, message, hint }) {
  return h("li", { class: "panel prose" }, path && h("code", {}, line ? `${path}:${line}` : path), h("p", {}, prose(message)), h("p", { class: "soft" }, prose(hint)));
}
