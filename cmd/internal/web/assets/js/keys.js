// The keyboard. A key presses the control that names it in aria-keyshortcuts,
// so it can do nothing that the page does not offer.

import { openDialog } from "./dialog.js";
import { h } from "./dom.js";
import { cardsIn, linkOf } from "./place.js";
import { chooseShown } from "./selection.js";

const shortcuts = [
  ["1 2 3 4 5 6", "The pages, in the order of the bar"],
  ["/", "Search"],
  ["j k h l", "Move between cards; the arrows work too"],
  ["Enter", "Open the card"],
  ["x X", "Select the card, or all that its list shows"],
  ["s a p r", "Submit, approve, publish or reject the selection, or else the card"],
  ["y v f", "Still true, keep private, forget"],
  ["e u g", "Edit, supersede, show in the graph"],
  ["c", "Commit the changes"],
  ["n", "New memory"],
  ["t", "Light or dark"],
  ["Ctrl Enter", "Confirm a dialog"],
  ["Esc", "Close a dialog, leave a field, or clear the selection"],
];

export function showShortcuts() {
  const rows = shortcuts.map(([keys, what]) => [h("dt", { class: "row" }, keys.split(" ").map((key) => h("kbd", {}, key))), h("dd", {}, what)]);
  openDialog({ title: "Keyboard", body: h("dl", { class: "shortcuts", tabindex: 0 }, rows) });
}

/** @type {Record<string, [across: number, down: number] | undefined>} */
const steps = { j: [0, 1], k: [0, -1], h: [-1, 0], l: [1, 0], ArrowDown: [0, 1], ArrowUp: [0, -1], ArrowLeft: [-1, 0], ArrowRight: [1, 0] };

/** @param {KeyboardEvent} event */
export function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing || document.querySelector("dialog[open]")) return;
  const target = /** @type {HTMLElement} */ (event.target);
  const card = target.closest(".card");
  const typing = target.matches("input:not(.pick), select, textarea");
  const step = steps[event.key];

  if (typing && event.key === "Escape") {
    target.blur();
  } else if (typing) {
    if (event.key !== "ArrowDown" || !target.matches("[type=search]")) return;
    move(null, [0, 0]);
  } else if (step) {
    if (!card && event.key.startsWith("Arrow")) return; // they scroll the page
    move(card, step);
  } else if (event.key === "X" && card?.parentElement) {
    chooseShown(card.parentElement);
  } else if (event.repeat || !press(event.key, card)) {
    return;
  }
  event.preventDefault();
}

/**
 * @param {string} key
 * @param {Element | null} card the one with the focus
 * @returns {boolean} whether a control has that key
 */
function press(key, card) {
  const named = `[aria-keyshortcuts~="${CSS.escape(key)}"]`;
  const selecting = document.querySelector("#selection:not([hidden])") && key !== "x";
  const own = !selecting && card?.querySelector(named);
  const control = own || document.querySelector(`${named}:not(.card *)`);
  if (!(control instanceof HTMLElement)) return false;
  if (own && card && !isInSight(card)) card.scrollIntoView({ block: "nearest" });
  else if (!own || !card?.closest("[aria-busy=true]") || key === "x") control.click();
  return true;
}

/** @param {Element} element */
function isInSight(element) {
  const { top, bottom } = element.getBoundingClientRect();
  return bottom > 0 && top < innerHeight;
}

/**
 * @param {Element | null} card the one with the focus
 * @param {[number, number]} step
 */
function move(card, [across, down]) {
  const lists = [...document.querySelectorAll("main [data-list]:has(> .card)")].map(cardsIn);
  const all = lists.flat();
  const x = lists.findIndex((list) => list.some((each) => each === card));
  let next = all[all.findIndex((each) => each === card) + (card ? down : 1)];
  if (card && across) {
    const list = lists[x + across] ?? lists[x];
    next = list[Math.min(lists[x].findIndex((each) => each === card), list.length - 1)];
  }
  const field = down < 0 ? document.querySelector("[type=search]") : null;
  /** @type {HTMLElement | null} */ (linkOf(next) ?? field)?.focus({ preventScroll: Boolean(next) });
  next?.scrollIntoView({ block: "nearest" });
}
