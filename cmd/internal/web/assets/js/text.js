// Showing people's text, counts and times.

import { h } from "./dom.js";

/** @import { Piece } from "./types.js" */

// Characters that an agent reads but a reviewer would not see: controls, and
// Unicode's default ignorables (DI). Emoji and some scripts need the two joiners
// and U+FE0F, so those count only after ASCII, keycaps aside, or in a longer run.
const unseen = /([^\P{Cc}\n\t]|(?!\u200c|\u200d|\ufe0f)\p{DI}|(?<=\p{ASCII}|\p{DI}{2})(?!\ufe0f\u20e3)\p{DI})/u;

/**
 * Plain text, with each invisible character shown by its number.
 * @param {string} text
 */
export function visible(text) {
  return text.split(unseen).map((part, i) => {
    if (i % 2 === 0) return part;
    return h("span", { class: "unseen" }, `U+${part.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0")}`);
  });
}

/**
 * A memory's text. Only `code` is styled: a reviewer must see every word that
 * an agent will read, and rendered Markdown can hide some.
 * @param {string} text
 */
export function prose(text) {
  return text.split(/(?<!`)`([^`\n]+)`(?!`)/).flatMap((part, i) => (i % 2 === 0 ? visible(part) : [h("code", {}, visible(part))]));
}

/**
 * Text that the server cut into matches, insertions and deletions.
 * @param {Piece[]} pieces
 */
export function marked(pieces) {
  const tags = /** @type {const} */ ({ match: "mark", insert: "ins", delete: "del" });
  return pieces.flatMap(({ kind, text }) => (kind ? [h(tags[kind], {}, visible(text))] : visible(text)));
}

/**
 * @param {string} text
 * @param {number} most characters
 */
export function clip(text, most) {
  const characters = [...text];
  return characters.length > most ? characters.slice(0, most).join("").trimEnd() + "…" : text;
}

/** @param {string} text from the server, which writes for a terminal */
export const sentence = (text) => text.replace(/^./, (first) => first.toUpperCase()) + ".";

/** @param {number} n */
export const number = (n) => n.toLocaleString("en");

/**
 * @param {number} n
 * @param {string} one
 * @param {string} many
 */
export function counted(n, one = "memory", many = "memories") {
  return `${number(n)} ${n === 1 ? one : many}`;
}

/** @type {[Intl.RelativeTimeFormatUnit, number][]} */
const units = [["year", 31_536_000], ["month", 2_592_000], ["day", 86_400], ["hour", 3600], ["minute", 60]];
const relative = new Intl.RelativeTimeFormat("en", { style: "narrow" });

/**
 * How long ago, with the date as a tooltip.
 * @param {string | number | undefined} time
 */
export function when(time) {
  if (!time) return undefined;
  const date = new Date(time);
  const seconds = (date.getTime() - Date.now()) / 1000;
  const unit = units.find(([, length]) => Math.abs(seconds) >= length);
  const words = unit ? relative.format(Math.trunc(seconds / unit[1]), unit[0]) : "just now";
  return h("time", { datetime: date.toISOString(), title: date.toLocaleString() }, words);
}
