// Pieces that several pages show.

import { attempt, toast } from "./dialog.js";
import { h, icon } from "./dom.js";
import { clip, prose, visible, when } from "./text.js";

/** @import { Child } from "./dom.js" */
/** @import { Memory } from "./types.js" */

/** The most characters that a card shows. */
export const cardLength = 280;

/** @param {string} id */
export const memoryLink = (id) => `#/memory/${id}`;

/**
 * A memory in brief, as a link to its page.
 * @param {Memory} memory
 * @param {object} options
 * @param {Child} [options.text] in place of the start of the content
 * @param {Child} [options.badges]
 * @param {string} [options.note]
 * @param {string} [options.by] who proposed or approved it
 * @param {HTMLElement[]} [options.actions]
 */
export function card(memory, { text, badges, note, by, actions = [] }) {
  return h("li", { class: "card stack", "data-id": memory.id },
    h("div", { class: "row" },
      h("span", { class: "type" }, memory.type),
      badges,
      memory.status !== "active" && h("span", { class: "badge plain" }, memory.status),
      memory.stale && h("span", { class: "badge warn", title: memory.stale }, "stale"),
      h("span", { class: "end" }, when(memory.updated_at ?? memory.created_at))),
    h("a", { class: "prose", href: memoryLink(memory.id) }, text ?? prose(clip(memory.content, cardLength))),
    note && h("p", { class: "quote prose" }, prose(clip(note, cardLength))),
    (by || memory.applies_to || memory.tags.length > 0) && h("div", { class: "row" },
      memory.applies_to && h("span", { class: "tag" }, visible(`for ${memory.applies_to.join(", ")}`)),
      memory.tags.slice(0, 6).map((tag) => h("span", { class: "tag" }, visible(tag))),
      by && h("span", { class: "end by" }, visible(by))),
    actions.length > 0 && h("div", { class: "row" }, actions));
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
  return h("div", { class: "empty" }, icon(symbol), h("h2", {}, title), h("p", {}, prose(text)), ...next);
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
export function action(label, key, run, style) {
  // The second click of a double click would land on the card that has moved up.
  const once = (/** @type {Event} */ event) => /** @type {MouseEvent} */ (event).detail > 1 || run();
  return h("button", { type: "button", class: style, "aria-keyshortcuts": key, title: `${label} (${key})`, onclick: once }, label);
}
