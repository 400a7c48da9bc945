// What each action on memories is called, says beforehand, and sends.
// Which of them a memory offers is the server's to say.

import { post, ref } from "./api.js";
import { h } from "./dom.js";

/** @import { Card } from "./types.js" */

/**
 * @typedef {object} Step
 * @property {string} label
 * @property {string} key
 * @property {(cards: Card[]) => string} effect
 * @property {(cards: Card[], typed: Record<string, string>) => HTMLElement | false} [fields]
 * @property {boolean} [direct] needs no dialog for one memory that was shown whole
 * @property {boolean} [danger]
 * @property {boolean} [single] takes one memory at a time
 * @property {(cards: Card[], values: Record<string, string>) => Promise<Done>} [run] none where the commit is all
 */

/** @typedef {{message: string, warning?: string, written?: {id: string, revision: string}[]}} Done */

/** @param {Card[]} cards */
const named = (cards) => ({ id: ref(cards[0]), more: cards.slice(1).map(ref) });

/** @param {Card} card */
export const isTracked = (card) => card.location === "repo" && !card.elsewhere;

/**
 * @param {Card[]} cards
 * @param {{reject?: boolean, resubmit?: boolean, note?: string}} how
 */
async function promote(cards, how) {
  const result = await post("promote", { ...named(cards), ...how });
  const written = result.memories ?? [result];
  return { message: `Now ${written[0].to}`, written };
}

/**
 * @param {Card[]} cards
 * @param {Record<string, string>} values
 */
async function forget(cards, { soft }) {
  const result = await post("forget", { ...named(cards), soft: Boolean(soft) });
  return soft ? { message: "Retracted" } : forgotten(result.memories ?? [result]);
}

/** @param {Card[]} cards of which there is one */
async function forgetFact([{ fact, scope, revision }]) {
  const { result } = await post("facts/forget", { entity: fact?.entity, attribute: fact?.attribute, scope, expected_revision: revision });
  return forgotten([result]);
}

/** @param {{remains?: string[]}[]} results */
function forgotten(results) {
  const remains = new Set(results.flatMap((each) => each.remains ?? []));
  return { message: "Forgotten", warning: remains.size > 0 ? `Copies of the text remain: ${[...remains].join("; ")}` : undefined };
}

/** @param {Card[]} cards */
function effectOfForgetting(cards) {
  /** @type {(some: Card[], effect: string) => string[]} */
  const about = (some, effect) => (some.length > 0 ? [`${some.length < cards.length ? `For ${some.length} of them, this` : "This"} ${effect}`] : []);
  return [
    ...about(cards.filter((card) => card.location !== "repo" && !card.elsewhere), "erases the text, which cannot be undone."),
    ...about(cards.filter(isTracked), "deletes the file from the work tree. Git's history keeps what was committed."),
    ...about(cards.filter((card) => card.elsewhere), "erases your own copy. The branch on which it waits still has it."),
  ].join(" ");
}

/** @param {Card[]} cards */
export async function revalidate(cards) {
  const { memories } = await post("revalidate", { ...named(cards), seen: cards.flatMap((card) => card.seen ?? []), drop_gone: true });
  return { message: "Marked as still true", written: memories };
}

/** @type {Record<string, Step>} */
export const steps = {
  still_true: {
    label: "Still true", key: "y", direct: true, run: revalidate,
    effect: () => "This ends the doubt, and anchors each memory to its code as that is now.",
  },
  submit: {
    label: "Submit", key: "s",
    effect: (cards) => `One commit proposes ${cards.length > 1 ? "them" : "it"} to the team, and holds no other files.`,
  },
  approve: {
    label: "Approve", key: "a", direct: true, run: (cards) => promote(cards, {}),
    effect: () => "The approval is recorded under this checkout's git name. It covers the text, the globs and the guard.",
  },
  publish: {
    label: "Publish", key: "p", direct: true, run: (cards) => promote(cards, {}),
    effect: () => "Agents are given published memories first.",
  },
  resubmit: {
    label: "Resubmit", key: "s", direct: true, run: (cards) => promote(cards, { resubmit: true }),
    effect: () => "A resubmitted memory is up for review again.",
  },
  reject: {
    label: "Reject", key: "r", danger: true, run: (cards, { note }) => promote(cards, { reject: true, note }),
    effect: () => "Agents are no longer given a rejected memory.",
    fields: (_, { note }) => h("label", {}, "Why? The note stays in the review history.",
      h("textarea", { name: "note", rows: 2, required: true, autofocus: true }, note)),
  },
  propose: {
    label: "Propose to the project", key: "p", direct: true,
    effect: () => "A copy goes to this project's outbox, and stays private until you submit it.",
    async run(cards) {
      /** @type {{drafts: {created: boolean}[]}} */
      const { drafts } = await post("propose", { ids: cards.map(ref) });
      const made = drafts.filter(({ created }) => created).length;
      if (made === 0) return { message: "The project has this already, so no copy was made" };
      return { message: drafts.length === 1 ? "A copy is in the outbox" : `${made} of ${drafts.length} were new, and are in the outbox` };
    },
  },
  keep_private: {
    label: "Keep private", key: "v", direct: true,
    effect: () => "Your own agents still get a private draft, and it is no longer offered for sharing.",
    run: (cards) => post("keep-private", { ids: cards.map(ref) }).then(() => ({ message: "Kept private" })),
  },
  forget: {
    label: "Forget", key: "f", danger: true, effect: effectOfForgetting, run: forget,
    fields: (cards, { soft }) => cards.every((card) => !card.elsewhere)
      && h("label", { class: "option" }, h("input", { type: "checkbox", name: "soft", checked: Boolean(soft) }), "Only retract, and keep the file"),
  },
  forget_fact: {
    label: "Forget", key: "f", danger: true, single: true, run: forgetFact,
    effect: () => "This erases the fact's values, quotes and history, which cannot be undone.",
  },
};
