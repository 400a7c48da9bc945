// The reader's place: where a page was scrolled to, and which card had the focus.

import { byId } from "./dom.js";

/**
 * A card, and then its neighbours in the order in which they stand in for it.
 * @typedef {{list: string, ids: string[], byKeyboard: boolean}} Spot
 */

/** @type {Spot | undefined} */
let spot;
/** @type {Map<number, {top: number, spot?: Spot}>} by entry of the browser's history */
const places = new Map();
let entry = 0;
let turnedList = "";

/** @param {Element} list */
export const cardsIn = (list) => /** @type {HTMLElement[]} */ ([...list.querySelectorAll(":scope > .card")]);

/** @param {Element | undefined} card */
export const linkOf = (card) => /** @type {HTMLElement | null | undefined} */ (card?.querySelector(":scope > a"));

/** @param {string} name */
const listNamed = (name) => document.querySelector(`[data-list="${name}"]`);

/** @param {FocusEvent} event */
export function noteFocus(event) {
  const target = /** @type {HTMLElement} */ (event.target);
  if (target.closest("dialog, #selection")) return;
  const card = target.closest(".card");
  const list = card?.parentElement;
  if (!list) {
    spot = undefined;
    return;
  }
  const ids = cardsIn(list).map(({ dataset }) => dataset.id ?? "");
  const at = ids.indexOf(card.getAttribute("data-id") ?? "");
  spot = { list: list.dataset.list ?? "", ids: [...ids.slice(at), ...ids.slice(0, at).reverse()], byKeyboard: target.matches(":focus-visible") };
}

/** Gives a lost focus to its card or, if that has left its list, to the next one. */
export function refocus() {
  if (!spot || document.querySelector("dialog[open]") || document.activeElement !== document.body) return;
  const { list, ids, byKeyboard } = spot;
  const element = listNamed(list);
  const cards = element ? cardsIn(element) : [];
  const card = ids.map((id) => cards.find(({ dataset }) => dataset.id === id)).find(Boolean) ?? cards[0];
  (linkOf(card) ?? byId("page")).focus({ preventScroll: true });
  if (byKeyboard) card?.scrollIntoView({ block: "nearest" });
}

/** Remembers the place on the page that is being left. */
export function leave() {
  places.set(entry, { top: scrollY, spot });
  if (!history.state?.entry) history.replaceState({ entry: Math.random() }, "");
  entry = history.state.entry;
}

/** @param {string} list whose next or previous page is about to be drawn */
export function turning(list) {
  turnedList = list;
}

/**
 * Goes to where the reader was on this page, or else to its start.
 * @param {HTMLElement} start what has the focus on a first visit
 */
export function arrive(start) {
  const place = places.get(entry);
  const turned = listNamed(turnedList);
  turnedList = "";
  spot = place?.spot;
  scrollTo(0, place?.top ?? 0);
  if (turned) {
    turned.parentElement?.scrollIntoView();
    (turned.querySelector("a") ?? start).focus({ preventScroll: true });
  } else if (spot) {
    /** @type {HTMLElement | null} */ (document.activeElement)?.blur();
    refocus();
  } else {
    start.focus({ preventScroll: true });
  }
}
