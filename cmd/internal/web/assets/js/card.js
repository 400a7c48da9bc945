// Memories in brief, and lists of them.

import { buttons } from "./actions.js";
import { h } from "./dom.js";
import { marks, memoryLink, reachOf } from "./parts.js";
import { checkBox } from "./selection.js";
import { clip, prose, visible, when } from "./text.js";

/** @import { Child } from "./dom.js" */
/** @import { Card, Memory } from "./types.js" */

/** The most characters that a card shows. */
const cardLength = 280;

/**
 * A memory as a link to its page.
 * @param {Memory | Card} memory
 * @param {object} options
 * @param {Child} [options.text] in place of the start of the content
 * @param {Child} [options.badge]
 * @param {string} [options.note]
 * @param {Child} [options.detail]
 * @param {string} [options.by] who proposed or approved it
 * @param {string[]} [options.actions] those to show, if the memory offers them
 */
export function card(memory, { text, badge, note, detail, by, actions = [] }) {
  const start = clip(memory.content, cardLength);
  const active = "actions" in memory && memory.actions.length > 0;
  const controls = active ? buttons(memory, { whole: !text && start === memory.content, only: actions }) : [];
  return h("li", { class: "card stack", "data-id": memory.id },
    h("div", { class: "row" },
      active && checkBox(memory),
      h("span", { class: "type" }, visible(memory.type)),
      badge,
      marks(memory)),
    h("a", { class: "prose", href: memoryLink(memory.id) }, text ?? prose(start)),
    reachOf(memory),
    note && h("p", { class: "quote prose" }, prose(clip(note, cardLength))),
    detail,
    h("div", { class: "row" },
      memory.tags.slice(0, 6).map((tag) => h("span", { class: "tag" }, visible(tag))),
      h("span", { class: "end by" }, by && visible(`${by} · `), when(memory.updated_at ?? memory.created_at))),
    controls.length > 0 && h("div", { class: "row controls" }, controls));
}

/**
 * @param {string} name by which the focus finds the list again
 * @param {HTMLElement[]} cards
 */
export const list = (name, cards) => h("ul", { class: "stack cards", "data-list": name }, cards);
