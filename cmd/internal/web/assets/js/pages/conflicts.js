// Choosing between two sides of a merge, or between the values of a fact.

import { post, session } from "../api.js";
import { attempt, toast, valuesOf } from "../dialog.js";
import { h } from "../dom.js";
import { clip, marked, prose, when } from "../text.js";

/** @import { Child } from "../dom.js" */
/** @import { Piece } from "../types.js" */
/** @typedef {{field: string, base: Piece[], ours: Piece[], theirs: Piece[], ours_diff: Piece[], theirs_diff: Piece[]}} Conflict */
/** @typedef {{id: string, revision: string, content: string, ours: string, theirs: string, conflicts: Conflict[], successors?: Record<string, string>}} Merge */
/** @typedef {{value: string, kind?: string, valid_until_ms?: number, source?: {text: string, occurred_at_ms: number}}} Claim */
/** @typedef {Claim & {id: string, entity: string, attribute: string, scope: string, revision: string, expires_at?: string, conflicts: Claim[]}} Slot */

/** @type {Map<string, Record<string, string>>} the sides that are ticked, by conflict and revision, which outlast a redrawing */
const ticked = new Map();

/**
 * A form of choices, none of which is made in advance.
 * @param {string} key
 * @param {Child} body
 * @param {string} confirm
 * @param {(values: Record<string, string>) => Promise<unknown>} run
 */
function decision(key, body, confirm, run) {
  const form = h("form", { class: "stack" }, body, !session.read_only && h("div", { class: "row" }, h("button", { class: "primary end" }, confirm)));
  for (const radio of form.querySelectorAll("input")) radio.checked = ticked.get(key)?.[radio.name] === radio.value;
  form.addEventListener("change", () => ticked.set(key, valuesOf(form)));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (!form.closest("[aria-busy=true]")) attempt(() => run(valuesOf(form)));
  });
  return h("li", { class: "panel" }, form);
}

/**
 * @param {{name: string, value: string, disabled?: boolean}} radio
 * @param {Child} title
 * @param {...Child} body
 */
function choice(radio, title, ...body) {
  return h("label", { class: "choice" }, h("span", { class: "row" }, h("input", { type: "radio", required: true, ...radio }), h("strong", {}, title)), ...body);
}

/** @param {Merge} merge */
export function merge({ id, revision, content, ours, theirs, conflicts, successors = {} }) {
  const fields = conflicts.map(({ field, ...sides }) => {
    /** @type {(value: Piece[], changes?: Piece[]) => HTMLElement} */
    const text = (value, changes = value) => {
      const successor = successors[value.map((piece) => piece.text).join("")];
      if (value.length === 0) return h("em", { class: "soft" }, field === "file" ? "no such file" : "not set");
      return h("span", { class: "prose" }, typeof successor === "string" ? prose(successor) : marked(changes));
    };
    return h("fieldset", { class: "choices" }, h("legend", { class: "type" }, field.replaceAll("_", " ")),
      h("div", { class: "choice base stack" }, h("strong", {}, "Before both"), text(sides.base)),
      choice({ name: field, value: "ours" }, `Ours · ${ours}`, text(sides.ours, sides.ours_diff)),
      choice({ name: field, value: "theirs" }, `Theirs · ${theirs}`, text(sides.theirs, sides.theirs_diff)));
  });
  const body = [
    h("p", { class: "row" }, h("strong", { class: "prose" }, prose(clip(content, 90))), h("code", { class: "prose soft end" }, id)),
    ...fields,
    fields.length === 0 && h("p", {}, "The two sides changed different things, so both changes can be kept."),
  ];
  return decision(id + revision, body, "Resolve", async (take) => {
    await post("resolve", { id, revision, take: Object.entries(take).map(([field, side]) => `${field}=${side}`) });
    toast("Resolved. When all are, finish the merge, rebase or sync.");
  });
}

/** @param {Slot} slot */
export function fact(slot) {
  const { id, entity, attribute, scope, revision, expires_at: expiry } = slot;
  const claims = [{ ...slot, valid_until_ms: expiry ? Date.parse(expiry) : undefined }, ...slot.conflicts];
  const choices = claims.map(({ value, source, valid_until_ms: until }, i) => {
    const expired = until !== undefined && until <= Date.now();
    return choice({ name: "claim", value: String(i), disabled: expired }, prose(value),
      source && h("span", { class: "soft prose" }, "“", prose(source.text), "” · ", when(source.occurred_at_ms)),
      until !== undefined && h("span", { class: "soft" }, expired ? "Expired " : "Expires ", when(until)));
  });
  const body = h("fieldset", { class: "choices" },
    h("legend", { class: "row" }, h("strong", { class: "prose" }, prose(`${entity} · ${attribute}`)), h("span", { class: "badge plain" }, scope)), choices);
  return decision(id + revision, body, "Keep this value", async ({ claim }) => {
    const { value, kind, valid_until_ms: until } = claims[Number(claim)];
    await post("facts/set", { entity, attribute, scope, revision, value, kind, expires: until && new Date(until).toISOString() });
    toast("The fact has one value again");
  });
}
