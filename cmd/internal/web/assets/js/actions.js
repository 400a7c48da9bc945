// Taking a step with one memory or with many.

import { Failure, get, isOutdated, ref } from "./api.js";
import { codeChanges } from "./code.js";
import { destination } from "./commit.js";
import { attempt, openDialog, problem, toast } from "./dialog.js";
import { fill, h, icon } from "./dom.js";
import { edit, supersede } from "./editing.js";
import { keyed, quoted } from "./parts.js";
import { isTracked, steps } from "./steps.js";
import { counted } from "./text.js";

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
const lesser = ["reject", "keep_private", "edit", "supersede", "forget"];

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
    if (!only) return keyed(label, (steps[name] ?? editors[name]).key, run, leads ? "primary" : name === "forget" ? "quiet danger end" : "");
    const button = keyed(label, (steps[name] ?? editors[name]).key, run, leads ? "next" : "quiet");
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
  const shared = Object.keys(steps).filter((name) => cards.every((card) => card.actions.includes(name)));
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
    const now = await current(name, [card]);
    if (now.length === 0) throw nothingLeft();
    await ask(name, now, undefined, [card]);
  }
}

/**
 * The cards as they are now, without those to which the step no longer applies.
 * @param {string} name
 * @param {Card[]} cards
 */
async function current(name, cards) {
  /** @type {{memories: Card[]}} */
  const { memories } = await get("memories", { ids: cards.map(({ id }) => id) });
  return memories.filter((card) => card.actions.includes(name));
}

const nothingLeft = () => new Failure({ code: "gone", message: "this has changed meanwhile, and the step no longer applies", hint: "nothing was done" });

/** @param {Card} card */
const shownAs = (card) => ref(card) + card.seen;

/**
 * Shows every memory whole with what will happen, and then takes the step with all or none.
 * @param {string} name
 * @param {Card[]} cards
 * @param {() => void} [after]
 * @param {Card[]} [earlier] the cards on which a first try was refused
 */
async function ask(name, cards, after, earlier) {
  const step = steps[name];
  const label = labelOf(name, cards);
  const commits = !step.run || (cards.length > 1 && cards.some(isTracked));
  const where = commits ? await destination({ optional: Boolean(step.run) }) : undefined;
  const list = h("ul", { class: "stack batch", tabindex: 0, "aria-label": "The memories" });

  /** @param {Card[]} before */
  function showCards(before) {
    const known = new Set(before.map(shownAs));
    const left = before.length - cards.length;
    /** @param {Card} card */
    const news = (card) => h("div", { class: "stack" }, h("p", {}, h("span", { class: "badge warn" }, "changed meanwhile")), name === "still_true" && codeChanges(card));
    fill(list, left > 0 && h("li", { class: "notice warn" }, `${counted(left)} changed so that this no longer applies, and will be left out.`),
      cards.map((card) => h("li", {}, !known.has(shownAs(card)) && news(card), quoted(card, name === "still_true"))));
    list.querySelector(".warn")?.scrollIntoView({ block: "nearest" });
  }

  /** @param {Record<string, string>} values */
  async function run(values) {
    try {
      if (cards.length === 0) throw nothingLeft();
      await carryOut(step, cards, values, where);
    } catch (error) {
      if (!isOutdated(error)) throw error;
      const before = cards;
      cards = await current(name, cards);
      showCards(before);
      await where?.refresh();
      throw new Failure({ code: "outdated", message: "something has changed since it was shown, so nothing was done", hint: "this is how it stands now; read it again, and then decide" });
    }
    after?.();
    if (name === "forget" && !values.soft && location.hash.startsWith("#/memory/")) location.replace("#/inbox");
  }

  showCards(earlier ?? cards);
  openDialog({
    title: `${label}: ${counted(cards.length)}`,
    subject: cards.map(ref).join(),
    body: [list, h("p", { class: "soft" }, step.effect(cards)), step.fields?.(cards), where?.element],
    confirm: [label, where?.suffix],
    danger: step.danger,
    run,
  });
}

/**
 * @param {Step} step
 * @param {Card[]} cards
 * @param {Record<string, string>} values
 * @param {Destination} [where]
 */
async function carryOut(step, cards, values, where) {
  if (!step.run) return where?.commit(cards.map(ref));
  await where?.check();
  const done = await step.run(cards, values);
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
