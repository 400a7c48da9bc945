// Pieces that several pages show.

import { attempt, toast } from "./dialog.js";
import { h, icon } from "./dom.js";
import { turning } from "./place.js";
import { number, prose, visible } from "./text.js";

/** @import { Child } from "./dom.js" */
/** @import { Card, Memory } from "./types.js" */

/** @param {string} id */
export const memoryLink = (id) => `#/memory/${id}`;

/** @param {Record<string, string>} query */
export const searchLink = (query) => `#/search?${new URLSearchParams(query)}`;

/**
 * What sets a memory apart, each in a word or two.
 * @param {Memory & Partial<Card>} memory
 */
export function marks({ status, doubt, stale, captured, private: kept, elsewhere, waiting_on: branch, followed, expires_at: expiry }) {
  /** @type {(tone: string, text: string, title?: string) => HTMLElement} */
  const badge = (tone, text, title) => h("span", { class: `badge ${tone}`, title }, h("span", {}, visible(text)));
  return [
    status !== "active" && badge("plain", status),
    expiry && new Date(expiry) < new Date() && badge("plain", "expired"),
    doubt === "high" && badge("warn", "high doubt", stale),
    captured && badge("", "captured", "Taken from a conversation. Share it or drop it."),
    kept && badge("plain", "private"),
    elsewhere && badge("warn", `waiting on ${branch ?? "another branch"}`),
    followed && badge("", `followed from ${followed}`),
  ];
}

/**
 * A memory's scope and guard, in full, since an approval covers them.
 * @param {Memory} memory
 */
export function reachOf({ applies_to: scope, guard = {} }) {
  const rows = Object.entries({ for: scope, forbids: guard.forbid, "along with": guard.with, "asks before": guard.command })
    .flatMap(([name, value]) => (value ? [h("dt", {}, name), h("dd", {}, [value].flat().map((text) => h("code", {}, visible(text))))] : []));
  return rows.length > 0 && h("dl", { class: "scope prose" }, rows);
}

/**
 * All that a person decides on, for a dialog.
 * @param {Card} card
 * @param {boolean} doubted whether the decision is about its staleness
 */
export function quoted(card, doubted) {
  return h("div", { class: "quote stack" },
    h("p", { class: "prose" }, prose(card.content)),
    reachOf(card),
    card.retires?.map(({ content }) => h("p", { class: "soft prose" }, "Submitting it retires: ", prose(content))),
    doubted && h("p", { class: "soft prose" }, prose(card.stale ?? "")),
    doubted && card.gone && h("p", { class: "prose" }, visible(`It will no longer point to ${card.gone.join(", ")}, where the code is gone.`)));
}

/**
 * Links to the pages before and after this part of a list.
 * @param {string} name the list's, and the key of its offset in the address
 * @param {object} part
 * @param {number} part.shown
 * @param {number} [part.total]
 * @param {boolean} [part.more] for a list whose length is not known
 * @param {number} [part.size] of a full page
 */
export function pager(name, { shown, total, more, size = 30 }) {
  const [path, search] = location.hash.split("?");
  const query = new URLSearchParams(search);
  const offset = Math.max(0, Number(query.get(name)) || 0);
  /** @param {number} to */
  const address = (to) => `${path || "#/inbox"}?${new URLSearchParams({ ...Object.fromEntries(query), [name]: String(to) })}`;
  /** @type {(label: string, to: number) => HTMLElement} */
  const link = (label, to) => h("a", { class: "button", href: address(to), onclick: () => turning(name) }, label);
  const hasNext = more ?? offset + size < (total ?? 0);
  if (shown === 0 && offset > 0) location.replace(address(total && offset <= total ? Math.max(0, offset - size) : 0)); // its last item has just left
  const extent = `${number(offset + 1)}–${number(offset + shown)}${total ? ` of ${number(total)}` : ""}`;
  return (offset > 0 || hasNext) && h("div", { class: "row pager" },
    h("span", { class: "soft" }, extent),
    offset > 0 && link("Previous", Math.max(0, offset - size)),
    hasNext && link("Next", offset + size));
}

/**
 * Personal memories are never reviewed, so they show their scope in place of a state.
 * @param {Pick<Memory, "scope" | "review_state">} memory
 */
export function stateBadge({ scope, review_state: state }) {
  return scope === "personal" ? h("span", { class: "badge" }, scope) : h("span", { class: "badge", "data-state": state }, state);
}

/**
 * @param {string} title
 * @param {...Child} beside
 */
export function heading(title, ...beside) {
  return h("header", { class: "heading" }, h("h1", {}, title), ...beside);
}

/**
 * @param {string} title
 * @param {...Child} body
 */
export function panel(title, ...body) {
  return h("section", { class: "panel stack" }, h("h2", {}, title), ...body);
}

/**
 * What a page says when it has nothing to show.
 * @param {string} symbol
 * @param {string} title
 * @param {string} text
 * @param {...Child} next
 */
export function empty(symbol, title, text, ...next) {
  return h("div", { class: "empty" }, icon(symbol), h("h1", {}, title), h("p", {}, prose(text)), ...next);
}

/**
 * A shell command with a button that copies it.
 * @param {string} line
 */
export function command(line) {
  const copy = () => attempt(() => navigator.clipboard.writeText(line).then(() => toast("Copied")));
  return h("div", { class: "command" }, h("code", {}, line), isSecureContext && h("button", { type: "button", class: "quiet", onclick: copy }, "Copy"));
}

/**
 * A button with a key that presses it while its card or page has the focus.
 * @param {string} label
 * @param {string} key
 * @param {() => unknown} run
 * @param {string} [style] its class
 */
export function keyed(label, key, run, style) {
  return h("button", { type: "button", class: style, "aria-keyshortcuts": key, title: `${label} (${key})`, onclick: run }, label);
}

/**
 * A part of a page, with a few words on what it is.
 * @param {string} title
 * @param {Child} beside
 * @param {...Child} body
 */
export function section(title, beside, ...body) {
  return h("section", { class: "stack part", "aria-label": title }, h("header", { class: "heading" }, h("h2", {}, title), beside), ...body);
}
