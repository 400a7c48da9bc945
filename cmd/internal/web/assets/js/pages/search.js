// Search as you type. With no words it lists the newest memories.

import { get, session } from "../api.js";
import { card, list } from "../card.js";
import { problem, valuesOf } from "../dialog.js";
import { fill, h, icon, select } from "../dom.js";
import { tagSuggestions } from "../form.js";
import { empty, pager, stateBadge } from "../parts.js";
import { showSelection } from "../selection.js";
import { counted, marked, visible } from "../text.js";

/** @import { Card, Piece, Visit } from "../types.js" */

/** @param {Visit} visit */
export async function searchPage({ query, signal }) {
  const given = (/** @type {string} */ name) => query.get(name) ?? "";
  const summary = h("span", { class: "soft end", role: "status" });
  const results = h("div", { id: "results", class: "stack" });
  const tag = h("input", { name: "tag", value: given("tag"), placeholder: "Any tag", "aria-label": "Tag", autocomplete: "off" });
  const types = [...new Set([...session.types, given("type")])].filter(Boolean);
  const form = h("form", { class: "stack", role: "search", oninput: update, onsubmit: openFirst },
    h("div", { class: "searchbox" }, icon("search"),
      h("input", { type: "search", name: "q", value: given("q"), placeholder: session.by_meaning ? "Search by words and meaning" : "Search memories", "aria-label": "Search memories", autocomplete: "off" })),
    h("div", { class: "filters row" },
      session.scope === "both" && select({ name: "scope", "aria-label": "Scope" }, [["", "Project and personal"], ["project", "Project"], ["personal", "Personal"]], given("scope")),
      select({ name: "type", "aria-label": "Type" }, [["", "Any type"], ...types.map((t) => [t])], given("type")),
      session.scope !== "personal" && select({ name: "state", "aria-label": "Review state" }, [["", "Any review state"], ["draft"], ["proposed"], ["approved"], ["published"], ["rejected"]], given("state")),
      tag, ["count", "folder"].map((name) => given(name) && within(name, given(name))),
      summary, h("button", { hidden: true })),
    tagSuggestions(tag));
  let running = new AbortController();
  let shown = Promise.resolve();

  function update() {
    const asked = new URLSearchParams(Object.entries(valuesOf(form)).filter(([, value]) => value));
    history.replaceState(history.state, "", `#/search?${asked}`);
    shown = search(asked);
  }

  /** @param {URLSearchParams} asked */
  async function search(asked) {
    running.abort(); // so that a slow answer cannot replace a later one
    running = new AbortController();
    const mine = AbortSignal.any([running.signal, signal]);
    results.ariaBusy = "true";
    try {
      /** @type {{hits: {memory: Card, excerpt: Piece[]}[], more: boolean, total?: number}} */
      const { hits, more, total } = await get("search", asked, mine);
      const words = asked.get("q")?.trim();
      const cards = hits.map(({ memory, excerpt }) => card(memory, { text: words ? marked(excerpt) : undefined, badge: stateBadge(memory) }));
      fill(summary, words && (more || asked.has("offset")) ? "The best first" : counted(total ?? hits.length));
      fill(results, hits.length === 0 ? nothing(asked.size > 0) : list("offset", cards), pager("offset", { shown: hits.length, total, more }));
      showSelection();
    } catch (error) {
      if (mine.aborted) return;
      fill(summary);
      fill(results, problem(error));
    }
    results.ariaBusy = "false";
  }

  /** @param {Event} event */
  async function openFirst(event) {
    event.preventDefault();
    await shown;
    results.querySelector("a")?.click();
  }

  await search(query);
  return h("div", { class: "page narrow" }, h("h1", { class: "unshown" }, "Search"), form, results);
}

/**
 * The count or the folder that led here, as a filter that can be switched off.
 * @param {string} name
 * @param {string} value
 */
function within(name, value) {
  const words = name === "folder" ? `for ${value}/` : value.replace(":", ": ");
  return h("label", { class: "option" }, h("input", { type: "checkbox", name, value, checked: true }), visible(words));
}

/** @param {boolean} narrowed */
function nothing(narrowed) {
  return narrowed
    ? empty("search", "Nothing matches", "Try other words or fewer filters. Words find only the memories that agents can be given, and no retired ones.")
    : empty("search", "There is nothing to search yet", "Memories show here as soon as you or an agent saves one.");
}
