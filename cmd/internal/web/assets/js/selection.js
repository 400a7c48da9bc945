// Choosing several memories, and the bar that acts on them all.

import { batchButtons } from "./actions.js";
import { get, ref } from "./api.js";
import { byId, fill, h } from "./dom.js";
import { cardsIn } from "./place.js";

/** @import { Card } from "./types.js" */

/** @type {Map<string, Card>} each as it was shown, also those on other pages of a list */
const chosen = new Map();
/** @type {WeakMap<Element, Card>} */
const memoryOf = new WeakMap();
let lastId = "";

/** @param {Element} card */
const boxOf = (card) => /** @type {HTMLInputElement | null} */ (card.querySelector(".pick"));

/**
 * A card's check box. A memory that has changed since it was chosen is chosen no more.
 * @param {Card} memory
 */
export function checkBox(memory) {
  if (chosen.get(memory.id)?.revision !== memory.revision) chosen.delete(memory.id);
  const box = h("input", {
    type: "checkbox", class: "pick", checked: chosen.has(memory.id), onclick: pick,
    "aria-label": "Select this memory", "aria-keyshortcuts": "x", title: "Select (x)",
  });
  memoryOf.set(box, memory);
  return box;
}

/** @param {Event} event with Shift, it also takes the cards up to the one picked before */
function pick(event) {
  const box = /** @type {HTMLInputElement} */ (event.target);
  const cards = cardsIn(/** @type {Element} */ (box.closest("[data-list]")));
  const here = cards.findIndex((card) => card.contains(box));
  const before = cards.findIndex(({ dataset }) => dataset.id === lastId);
  const from = /** @type {MouseEvent} */ (event).shiftKey && before >= 0 ? before : here;
  lastId = cards[here].dataset.id ?? "";
  choose(memoriesOf(cards.slice(Math.min(from, here), Math.max(from, here) + 1)), box.checked);
}

/** @param {Element[]} cards */
function memoriesOf(cards) {
  return cards.flatMap((card) => memoryOf.get(boxOf(card) ?? card) ?? []);
}

/**
 * @param {Card[]} memories
 * @param {boolean} on
 */
export function choose(memories, on = true) {
  for (const memory of memories) {
    if (on) chosen.set(memory.id, memory);
    else chosen.delete(memory.id);
  }
  showSelection();
}

/** @param {Element} list */
export const chooseShown = (list) => choose(memoriesOf(cardsIn(list)));

export const clearSelection = () => choose([...chosen.values()], false);

/** Drops what has changed or gone, also on the pages of a list that are not drawn. */
export async function pruneSelection() {
  if (chosen.size === 0) return;
  const asked = [...chosen.values()];
  /** @type {{memories: Card[]}} */
  const { memories } = await get("memories", { ids: asked.map(({ id }) => id) });
  const current = new Set(memories.map(ref));
  choose(asked.filter((memory) => !current.has(ref(memory))), false);
}

export function showSelection() {
  for (const card of document.querySelectorAll(".card")) {
    const box = boxOf(card);
    if (box) box.checked = chosen.has(card.getAttribute("data-id") ?? "");
  }
  const bar = byId("selection");
  const buttons = batchButtons([...chosen.values()], clearSelection);
  bar.hidden = chosen.size === 0 || !document.querySelector("main [data-list]"); // it waits while one memory is read
  fill(bar, !bar.hidden && [
    h("strong", { role: "status" }, `${chosen.size} selected`),
    ...buttons,
    h("button", { class: "quiet", "aria-keyshortcuts": "Escape", title: "Clear (Esc)", onclick: clearSelection }, "Clear"),
  ]);
}
