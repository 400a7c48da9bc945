// Taking a step with one memory or with many.

import { get, isOutdated, outdated, ref } from "./api.js";
import { codeChanges } from "./code.js";
import { destination } from "./commit.js";
import { attempt, openDialog, problem, toast } from "./dialog.js";
import { fill, h, icon } from "./dom.js";
import { edit, supersede } from "./editing.js";
import { keyed, quoted } from "./parts.js";
import { isTracked, steps } from "./steps.js";
import { counted, prose } from "./text.js";

/** @import { Destination } from "./commit.js" */
/** @import { Done, Step } from "./steps.js" */
/** @import { Card } from "./types.js" */

/** @type {Record<string, {label: string, key: string, open: (card: Card) => unknown}>} */
const editors = {
  edit: { label: "Edit", key: "e", open: edit },
  supersede: { label: "Supersede", key: "u", open: supersede },
};

/** What a card has room for only as a symbol. */
const symbols = new Map([["edit", "edit"], ["keep_private", "lock"]]);
const lesser = ["reject", "keep_private", "edit", "supersede", "forget", "forget_fact"];

/**
 * @param {string} name
 * @param {Card[]} cards
 */
function labelOf(name, cards) {
  const { label } = steps[name] ?? editors[name];
  if (cards.every((card) => card.captured)) return { submit: "Share", forget: "Drop" }[name] ?? label;
  return name === "forget" && cards.every((card) => card.actions.includes("submit")) ? "Discard" : label;
}

/**
 * The buttons for one memory.
 * @param {Card} card
 * @param {object} how
 * @param {boolean} how.whole whether all of its text is on the screen
 * @param {string[]} [how.only] the actions that a card has room for
 */
export function buttons(card, { whole, only }) {
  const names = card.actions.filter((name) => !only || only.includes(name));
  return names.map((name, i) => {
    const label = labelOf(name, [card]);
    const run = () => attempt(() => (name in editors ? editors[name].open(card) : take(name, card, whole)));
    const leads = i === 0 && !lesser.includes(name);
    const { key } = steps[name] ?? editors[name];
    if (!only) return keyed(label, key, run, leads ? "primary" : name.startsWith("forget") ? "quiet danger end" : "");
    const button = keyed(label, key, run, leads ? "next" : "quiet");
    const symbol = symbols.get(name);
    if (symbol) fill(button, icon(symbol), h("span", { class: "unshown" }, label));
    return button;
  });
}

/**
 * The buttons for the steps that all of the cards offer.
 * @param {Card[]} cards
 * @param {() => void} after
 */
export function batchButtons(cards, after) {
  const shared = Object.keys(steps).filter((name) => !steps[name].single && cards.every((card) => card.actions.includes(name)));
  if (shared.length === 0) return [h("span", { class: "soft" }, "They have no step in common")];
  return shared.map((name, i) =>
    keyed(labelOf(name, cards), steps[name].key, () => attempt(() => ask(name, cards, after)), i === 0 && !lesser.includes(name) ? "primary" : ""));
}

/**
 * Nobody approves a text of which a card showed only the start.
 * @param {string} name
 * @param {Card} card
 * @param {boolean} whole
 */
async function take(name, card, whole) {
  const { direct, run } = steps[name];
  if (!direct || !run || !whole || (name === "still_true" && card.gone)) return ask(name, [card]);
  try {
    toast((await run([card], {})).message);
  } catch (error) {
    if (!isOutdated(error)) throw error;
    await askAgain(name, { cards: [card] });
  }
}

/** @param {Card} card */
const shownAs = (card) => JSON.stringify([ref(card), card.seen, card.retires]);

/**
 * A try that was refused, since something had changed behind it.
 * @typedef {{cards: Card[], typed?: Record<string, string>, where?: Destination}} Refusal
 */

/**
 * Shows how things stand now, after a refusal.
 * @param {string} name
 * @param {Refusal} refused
 * @param {() => void} [after]
 */
async function askAgain(name, refused, after) {
  /** @type {{memories: Card[]}} */
  const { memories } = await get("memories", { ids: refused.cards.map(({ id }) => id) });
  const cards = memories.filter((card) => card.actions.includes(name));
  if (cards.length === 0) throw outdated("the step no longer applies");
  await refused.where?.refresh();
  await ask(name, cards, after, refused);
}

/**
 * Shows every memory whole with what will happen, and then takes the step with all or none.
 * @param {string} name
 * @param {Card[]} cards
 * @param {() => void} [after]
 * @param {Refusal} [refused]
 */
async function ask(name, cards, after, refused) {
  const step = steps[name];
  const label = labelOf(name, cards);
  const commits = !step.run || (cards.length > 1 && cards.some(isTracked));
  const where = refused?.where ?? (commits ? await destination({ optional: Boolean(step.run) }) : undefined);
  const list = listed(name, cards, refused?.cards ?? cards);

  /** @param {Record<string, string>} typed */
  async function run(typed) {
    try {
      await carryOut(step, cards, typed, where);
    } catch (error) {
      if (!isOutdated(error)) throw error;
      return askAgain(name, { cards, typed, where }, after);
    }
    after?.();
    if (name.startsWith("forget") && !typed.soft && location.hash.startsWith("#/memory/")) location.replace("#/inbox");
  }

  openDialog({
    title: `${label}: ${counted(cards.length)}`,
    subject: cards.map(({ id }) => id).join(),
    body: [
      refused && problem(outdated("this is how it stands now; read it again, and then decide")),
      list, h("p", { class: "soft" }, step.effect(cards)), step.fields?.(cards, refused?.typed ?? {}), where?.element,
    ],
    confirm: [label, where?.suffix],
    danger: step.danger,
    wary: Boolean(refused),
    run,
  });
}

/**
 * The memories of a dialog. Those that differ from what was shown before come first.
 * @param {string} name
 * @param {Card[]} cards
 * @param {Card[]} before
 */
function listed(name, cards, before) {
  const known = new Set(before.map(shownAs));
  const doubted = name === "still_true";
  const left = before.length - cards.length;
  return h("ul", { class: "stack batch", tabindex: 0, "aria-label": "The memories" },
    left > 0 && h("li", { class: "notice warn" }, `${counted(left)} changed so that this no longer applies, and will be left out.`),
    cards.filter((card) => !known.has(shownAs(card))).map((card) =>
      h("li", { class: "stack" }, h("p", {}, h("span", { class: "badge warn" }, "changed meanwhile")), quoted(card, doubted), doubted && codeChanges(card))),
    cards.filter((card) => known.has(shownAs(card))).map((card) => h("li", {}, quoted(card, doubted))));
}

/**
 * @param {Step} step
 * @param {Card[]} cards
 * @param {Record<string, string>} values
 * @param {Destination} [where]
 */
async function carryOut(step, cards, values, where) {
  if (!step.run) return where?.commit(cards.map(ref), cards.flatMap(({ retires = [] }) => retires.map((old) => old.ref)));
  await where?.check();
  const done = await step.run(cards, values);
  if (done.warning) openDialog({ title: done.message, body: h("p", { class: "notice warn prose" }, prose(done.warning)) });
  if (!where?.isWanted()) return toast(done.message);
  try {
    const refs = await changed(cards, done);
    await (refs.length > 0 ? where.commit(refs) : toast(`${done.message}. No file changed, so there is no commit.`));
  } catch (error) {
    openDialog({ title: `${done.message}, but not committed`, body: [problem(error), h("p", {}, "The change is in your work tree, and the inbox offers to commit it.")] });
  }
}

/**
 * Names the files that a step has left different from HEAD.
 * @param {Card[]} cards
 * @param {Done} done
 */
async function changed(cards, { written = [] }) {
  /** @type {{edits: {id: string, ref: string}[]}} */
  const { edits } = await get("uncommitted", { ids: cards.map(({ id }) => id) });
  return edits.map((each) => written.filter(({ id }) => id === each.id).map(ref)[0] ?? each.ref);
}
