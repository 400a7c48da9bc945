// The fields in which a memory is written.

import { get, session } from "./api.js";
import { matches } from "./code.js";
import { fill, h, select } from "./dom.js";
import { prose, visible } from "./text.js";

/** @import { Card, Form } from "./types.js" */
/** @typedef {Record<string, string>} Texts what each field holds */

/** @type {Record<string, string>} */
export const labels = {
  content: "Statement", type: "Type", tags: "Tags", importance: "Importance",
  applies_to: "Applies to", anchors: "Anchors", forbid: "Forbidden in new lines", with: "Must change along", command: "Ask before a command",
};

/**
 * @param {string} text
 * @param {string} between
 */
const items = (text, between) => text.split(between).map((item) => item.trim()).filter(Boolean);

/**
 * @param {Form} form
 * @returns {Texts}
 */
export function textsOf({ content, type, tags, importance, applies_to: scope, anchors, guard }) {
  return {
    content: content.replace(/\r\n?/g, "\n"), // as a text area would
    type, tags: tags.join(", "), importance: String(importance), applies_to: scope.join("\n"), anchors: anchors.join("\n"),
    forbid: guard.forbid ?? "", with: (guard.with ?? []).join("\n"), command: guard.command ?? "",
  };
}

/** @param {Card} card */
export function textsOfCard(card) {
  const anchors = card.anchors.map(({ path, lines }) => (lines ? `${path}:${lines}` : path));
  return textsOf({ ...card, applies_to: card.applies_to ?? [], anchors, guard: card.guard ?? {} });
}

/**
 * A request with the fields that texts has, and no others.
 * @param {Partial<Texts>} texts
 */
export function requestOf({ content, type, tags, importance, applies_to: scope, anchors, forbid, with: along, command }) {
  /** @type {(text: string | undefined, between?: string) => string[] | undefined} */
  const list = (text, between = "\n") => (text === undefined ? undefined : items(text, between));
  return {
    content, type, tags: list(tags, ","), importance: importance ? Number(importance) : undefined,
    applies_to: list(scope), anchors: list(anchors), guard: { forbid, with: list(along), command },
  };
}

/**
 * The fields in which after differs.
 * @param {Texts} before
 * @param {Texts} after
 */
export const differing = (before, after) => Object.keys(labels).filter((name) => before[name] !== after[name]);

/**
 * @param {Texts} texts
 * @param {object} how
 * @param {string[]} [how.without] fields that stay out of sight
 * @param {HTMLElement} [how.extra]
 */
export function memoryForm(texts, { without = [], extra }) {
  /** @type {(name: string, placeholder: string) => HTMLTextAreaElement} */
  const lines = (name, placeholder) => h("textarea", { name, rows: 2, class: "code", placeholder, spellcheck: "false" });
  /** @type {(name: string, placeholder: string) => HTMLInputElement} */
  const pattern = (name, placeholder) => h("input", { type: "text", name, class: "code", placeholder, autocomplete: "off", spellcheck: "false" });
  const tags = h("input", { type: "text", name: "tags", placeholder: "billing, ci", autocomplete: "off" });
  /** @type {Record<string, HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement>} */
  const inputs = {
    content: h("textarea", { name: "content", rows: 4, required: true, autofocus: true, placeholder: "One thing that is worth knowing next time, and why." }),
    type: select({ name: "type" }, session.types.map((type) => [type]), ""),
    importance: select({ name: "importance" }, [["1"], ["2"], ["3"], ["4"], ["5"]], ""),
    tags,
    applies_to: lines("applies_to", "pay/**"),
    anchors: lines("anchors", "pay/retry.go:40-58"),
    forbid: pattern("forbid", "time\\.Sleep"),
    with: lines("with", "docs/api.md"),
    command: pattern("command", "git push .*--force"),
  };
  /** @type {(name: string, help?: string) => HTMLElement | false} */
  const field = (name, help) => !without.includes(name) && h("label", {}, labels[name], inputs[name], help && h("small", {}, help));
  const reach = h("div", { class: "stack reach", role: "status" });
  const read = () => Object.fromEntries(Object.entries(inputs).map(([name, { value }]) => [name, value]));
  let asking = new AbortController();

  async function showReach() {
    asking.abort();
    const { signal } = (asking = new AbortController());
    await new Promise((resolve) => setTimeout(resolve, 200)); // until the typing pauses
    const { applies_to: scope = [], guard } = requestOf(read());
    const found = scope.length > 0 || guard.forbid || guard.command || guard.with?.length ? await matches(scope, guard, signal) : [];
    if (!signal.aborted) fill(reach, found);
  }

  /** @param {Texts} changed */
  function write(changed) {
    for (const [name, text] of Object.entries(changed)) {
      const input = inputs[name];
      if (input instanceof HTMLSelectElement && ![...input.options].some(({ value }) => value === text)) input.append(h("option", { value: text }, text));
      input.value = text;
    }
    showReach();
  }

  write(texts);
  const element = h("div", { class: "stack" },
    field("content"),
    h("div", { class: "fields" }, field("type"), field("importance"), extra),
    field("tags"), tagSuggestions(tags),
    h("details", { open: Boolean(texts.applies_to || texts.anchors), oninput: showReach }, h("summary", {}, "Where it applies"),
      h("div", { class: "fields" }, field("applies_to", "Globs, one a line. Empty means everywhere."), field("anchors", "The code that it speaks of, one a line."))),
    h("details", { open: Boolean(texts.forbid || texts.with || texts.command), oninput: showReach }, h("summary", {}, "Guard"),
      h("div", { class: "fields" }, field("forbid", "A regular expression."), field("command", "A regular expression."), field("with", "Globs. One must change."))),
    reach);
  return { element, read, write };
}

/**
 * Buttons that complete the last tag in a field.
 * @param {HTMLInputElement} input
 */
export function tagSuggestions(input) {
  const element = h("div", { class: "row suggestions", role: "group", "aria-label": "Tags that match" });
  input.addEventListener("input", async () => {
    const typed = input.value;
    const start = typed.replace(/[^,\s][^,]*$/, "");
    const part = typed.slice(start.length).trim();
    /** @type {{tags: string[]}} */
    const { tags } = part ? await get("tags", { part }).catch(() => ({ tags: [] })) : { tags: [] }; // a save says what is wrong
    if (input.value !== typed) return;
    fill(element, tags.filter((tag) => tag !== part.toLowerCase()).map((tag) => h("button", { type: "button", class: "tag", onclick: () => take(start + tag) }, visible(tag))));
  });

  /** @param {string} text */
  function take(text) {
    input.value = text;
    input.focus();
    input.dispatchEvent(new Event("input", { bubbles: true }));
  }
  return element;
}

/**
 * Both values of a field that two people changed. Neither is taken until one is chosen.
 * @param {string} name
 * @param {string} theirs
 * @param {ReturnType<typeof memoryForm>} form
 */
export function clash(name, theirs, form) {
  let mine = form.read()[name];
  /** @type {(title: string, text: string, choose: () => void) => HTMLElement} */
  const side = (title, text, choose) => h("label", { class: "choice" },
    h("span", { class: "row" }, h("input", { type: "radio", name: `clash ${name}`, required: true, onchange: choose }), h("strong", {}, title)),
    text ? h("span", { class: "prose" }, prose(text)) : h("em", { class: "soft" }, "empty"));
  return h("fieldset", { class: "choices" }, h("legend", { class: "type" }, labels[name]),
    side("Yours", mine, () => form.read()[name] === theirs && form.write({ [name]: mine })),
    side("Saved meanwhile", theirs, () => {
      mine = form.read()[name];
      form.write({ [name]: theirs });
    }));
}
