// Adding, editing and superseding.

import { Failure, outdated, post, ref, send, session } from "./api.js";
import { codeChanges } from "./code.js";
import { openDialog, problem, toast } from "./dialog.js";
import { fill, h, select } from "./dom.js";
import { clash, differing, labels, memoryForm, requestOf, textsOf, textsOfCard } from "./form.js";
import { memoryLink } from "./parts.js";
import { revalidate } from "./steps.js";
import { prose } from "./text.js";

/** @import { Texts } from "./form.js" */
/** @import { Card, Form } from "./types.js" */

/**
 * A request with only what was changed, so that what only a file can hold survives an edit.
 * @param {Texts} before
 * @param {Texts} after
 */
function changes(before, after) {
  return requestOf(Object.fromEntries(differing(before, after).map((name) => [name, after[name]])));
}

/**
 * @param {string} message
 * @param {{redacted: boolean}} result
 */
const report = (message, { redacted }) => toast(redacted ? `${message}, with a secret masked` : message);

export function add() {
  const blank = textsOf({ content: "", type: session.types[0], tags: [], importance: 3, applies_to: [], anchors: [], guard: {} });
  const scopes = [["project", "This project"], ["personal", "Me, everywhere"]].filter(([scope]) => [scope, "both"].includes(session.scope));
  const form = memoryForm(blank, { extra: h("label", {}, "For", select({ name: "scope" }, scopes, "project")) });
  openDialog({
    title: "New memory",
    body: form.element,
    confirm: "Save",
    async run({ scope }) {
      const typed = form.read();
      const result = await post("add", { ...changes(blank, typed), type: typed.type, importance: Number(typed.importance), scope });
      report(result.created ? "Saved" : "That is known already, and now counts as confirmed", result);
      if (!result.created || scope === "personal") location.hash = memoryLink(result.id);
    },
  });
}

const newApproval = " A change of text, globs or guard needs a new approval.";
/** @type {Record<string, string | undefined>} */
const consequences = { superseded: " Agents get its successor, and not what you save here.", approved: newApproval, published: newApproval };

/**
 * A form on a memory that others may change while it is open. A save that comes
 * too late is refused; their change then joins the form, for a second look.
 * @param {Card} card
 * @param {string[]} without
 */
function sharedForm(card, without) {
  const form = memoryForm(textsOfCard(card), { without: card.scope === "personal" ? [...without, "anchors"] : without });
  const meanwhile = h("div", { class: "stack", id: "meanwhile" });
  let shown = textsOfCard(card);

  /**
   * @template Result
   * @param {(request: object, content: string) => Promise<Result>} write
   */
  async function save(write) {
    const typed = form.read();
    try {
      return await write({ id: ref(card), ...changes(shown, typed) }, typed.content);
    } catch (error) {
      if (error instanceof Failure && error.code === "revision_conflict") throw await merge(typed);
      throw error;
    }
  }

  /** @param {Texts} typed */
  async function merge(typed) {
    /** @type {{memory: Card, mine: Form, theirs: Form}} */
    const merged = await send("/api/merge-form", { id: card.id, shown: requestOf(shown), typed: requestOf(typed) });
    const [mine, theirs, before] = [textsOf(merged.mine), textsOf(merged.theirs), shown];
    const fate = [merged.memory.status !== card.status && merged.memory.status, merged.memory.review_state !== card.review_state && merged.memory.review_state];
    card = merged.memory;
    shown = textsOfCard(card);
    form.write(mine);
    const clashes = differing(mine, theirs);
    const joined = differing(before, shown).filter((name) => !clashes.includes(name));
    fill(meanwhile,
      fate.map((word) => word && h("p", { class: "notice warn" }, `Meanwhile it became ${word}.`, consequences[word])),
      joined.map((name) => h("p", { class: "notice prose" }, h("strong", {}, `${labels[name]}, saved meanwhile: `), prose(shown[name] || "empty"))),
      clashes.map((name) => clash(name, theirs[name], form)));
    meanwhile.scrollIntoView({ block: "nearest" });
    const hint = clashes.length > 0 ? "you both changed the same field: choose a side, then save again" : "read what has changed, at the top, and then save again";
    return outdated(hint);
  }

  return { element: h("div", { class: "stack" }, meanwhile, form.element), save };
}

/** @param {Card} card */
export function edit(card) {
  const form = sharedForm(card, []);
  const doubt = card.actions.includes("still_true") && h("div", { class: "stack" },
    h("p", { class: "notice warn prose" }, prose(card.stale ?? "")),
    codeChanges(card),
    h("label", { class: "option" }, h("input", { type: "checkbox", name: "settles", checked: true }),
      card.gone ? "It is true as I save it, and no longer points to the code that is gone" : "It is true of today's code as I save it"));
  openDialog({
    title: "Edit this memory",
    subject: card.id,
    body: [
      form.element,
      doubt,
      consequences[card.review_state] && h("p", { class: "soft" }, consequences[card.review_state]),
    ],
    confirm: "Save",
    async run({ settles }) {
      const saved = await form.save((request) => post("edit", request));
      if (!settles || !saved.stale) return report("Saved", saved);
      await revalidate([{ ...saved, seen: card.seen }]).then(
        () => report("Saved, and no longer stale", saved),
        (error) => openDialog({ title: "Saved, but still stale", body: problem(error) }),
      );
    },
  });
}

/** @param {Card} card */
export function supersede(card) {
  const form = sharedForm(card, ["importance"]);
  const effect = card.location === "repo"
    ? "The new memory starts as a draft. This one holds until you submit it."
    : "This memory is kept as history, and searches lead to the new one.";
  openDialog({
    title: "Supersede with a new memory",
    subject: card.id,
    body: [form.element, h("p", { class: "soft" }, effect)],
    confirm: "Supersede",
    async run() {
      const result = await form.save((request, content) => post("supersede", { ...request, content }));
      report("Superseded", result);
      location.hash = memoryLink(result.id);
    },
  });
}
