// Committing memories: where the commit goes, and what came of it.

import { Failure, get, isOutdated, outdated, post, session } from "./api.js";
import { openDialog, problem, toast } from "./dialog.js";
import { fill, h } from "./dom.js";
import { command } from "./parts.js";
import { counted, marked, prose, sentence } from "./text.js";

/** @import { Piece } from "./types.js" */
/** @typedef {Awaited<ReturnType<typeof destination>>} Destination */
/** @typedef {{branch: string, base: string, cautions: string[]}} Foreseen */

/** @type {Record<string, (foreseen: Foreseen) => string>} */
const outlook = {
  here: ({ branch }) => `One commit on ${branch}. Nothing is pushed.`,
  branch: () => "Your checkout switches to the new branch, which gets one commit. Nothing is pushed.",
  pr: ({ branch, base }) => `One commit is pushed to ${branch || "a new branch"}, for a pull request into ${base}. Your checkout stays as it is.`,
  later: () => "The files change in your work tree. The inbox then offers to commit them.",
};

/**
 * The choice of where a commit goes, which says what each would do before it is done.
 * @param {{optional: boolean}} how whether the changes may also stay uncommitted
 */
export async function destination({ optional }) {
  const now = new Date().toLocaleString("sv").replace(" ", "-").replaceAll(":", "");
  const branch = h("input", { name: "branch", value: `memory/${now}`, "aria-label": "The new branch's name", autocomplete: "off", spellcheck: "false", oninput: refresh });
  const hereLabel = h("span");
  const forecast = h("div", { class: "stack", role: "status" });
  /** @type {(value: string, label: Node | string) => HTMLElement} */
  const option = (value, label) => h("label", { class: "option" }, h("input", { type: "radio", name: "where", value, checked: value === "here", onchange: refresh }), label);
  const element = h("fieldset", { class: "stack destination" }, h("legend", { class: "unshown" }, "Where the commit goes"),
    option("here", hereLabel),
    h("div", { class: "row" }, option("branch", "Commit on a new branch"), branch),
    session.pull_request && option("pr", "Open a pull request"),
    optional && option("later", "Commit later"),
    forecast);
  const chosen = () => /** @type {HTMLInputElement} */ (element.querySelector(":checked")).value;
  const request = () => ({ branch: chosen() === "branch" ? branch.value.trim() : "", pr: chosen() === "pr" });
  /** @type {Foreseen} */
  let foreseen = { branch: session.branch, base: "", cautions: [] };
  let on = session.branch;
  let asking = new AbortController();

  async function refresh() {
    asking.abort();
    const { signal } = (asking = new AbortController());
    branch.required = chosen() === "branch";
    branch.pattern = branch.required ? ".*\\S.*" : ".*";
    if (branch.required && !branch.value.trim()) {
      fill(forecast, h("p", { class: "soft" }, "Name the new branch."));
      forecast.ariaBusy = "false";
      return;
    }
    forecast.ariaBusy = "true";
    try {
      ({ branch: on } = await get("session", {}, signal));
      fill(hereLabel, on ? `Commit on ${on}` : "Commit here");
      foreseen = chosen() === "later" ? { ...foreseen, cautions: [] } : await get("destination", request(), signal);
      fill(forecast, h("p", { class: "soft" }, outlook[chosen()](foreseen)), foreseen.cautions.map(caution));
    } catch (error) {
      if (signal.aborted) return;
      fill(forecast, problem(error));
    }
    forecast.ariaBusy = "false";
  }

  /** Fails where the commit would, so that a step before it is not taken in vain. */
  async function check() {
    if (chosen() === "later") return;
    const ahead = await get("destination", request());
    if (chosen() === "here" && ahead.branch !== on) throw new Failure({ code: "revision_conflict", message: `${on} is no longer checked out`, hint: "" });
  }

  /**
   * @param {string[]} refs
   * @param {string[]} [retires] what they replace, as it was shown
   */
  async function commit(refs, retires) {
    report(await post("submit", { ids: refs, retires, on, ...request() }), foreseen.cautions);
  }

  await refresh();
  return { element, suffix: h("span", { class: "if-pull" }, "and push"), refresh, check, commit, isWanted: () => chosen() !== "later" };
}

/** @param {string} text */
const caution = (text) => h("p", { class: "notice warn" }, prose(sentence(text)));

/**
 * @param {{commit: string, branch: string, pushed?: boolean, pull_request?: {number: number, url: string}, next: string[], warnings: string[]}} done
 * @param {string[]} said the cautions that were given beforehand
 */
function report({ commit, branch, pushed, pull_request: pull, next, warnings }, said) {
  let title = commit ? `Committed ${commit.slice(0, 7)} on ${branch}` : "There was nothing to commit";
  if (pushed) title = pull ? `Pull request ${pull.number} is open` : `Pushed ${branch}`;
  const news = warnings.filter((warning) => !said.some((text) => warning.includes(text)));
  if (!pull && next.length + news.length === 0) return toast(title);
  openDialog({
    title,
    body: [
      news.map(caution),
      pull && h("p", {}, outside(pull.url)),
      next.length > 0 && h("p", {}, "To bring it to your team:"),
      next.map((line) => (pushed ? h("p", {}, outside(line.replace(/^open (?=http)/, ""))) : command(line))),
    ],
  });
}

/** @param {string} address from the forge, which is a link only if it is one to a web page */
function outside(address) {
  return /^https?:\/\//.test(address) ? h("a", { class: "prose", href: address, target: "_blank", rel: "noreferrer" }, address) : address;
}

/** @typedef {{id: string, change: string, ref: string, content: Piece[], fields: {field: string, diff: Piece[]}[]}} Edit */

/** Shows what has changed in each uncommitted memory, and commits those that stay ticked. */
export async function commitChanges() {
  const list = h("ul", { class: "stack batch", "aria-label": "The changes" });
  /** @type {Edit[]} */
  let edits = [];

  /** @param {string[]} unticked */
  async function load(unticked) {
    const known = new Set(edits.map(({ ref }) => ref));
    const pending = await get("uncommitted");
    edits = pending.edits;
    const rest = pending.total - edits.length;
    fill(list, edits.map((edit) => change(edit, !unticked.includes(edit.id), known.size > 0 && !known.has(edit.ref))),
      rest > 0 && h("li", { class: "notice warn" }, `${counted(rest, "more file stays", "more files stay")} uncommitted: a commit here takes 500, and none that is unreadable.`));
  }

  /** @param {Record<string, string>} values */
  async function run(values) {
    const taken = edits.filter(({ id }) => values[`take ${id}`]);
    if (taken.length === 0) throw new Failure({ code: "usage", message: "no change is ticked", hint: "tick those that are to be committed" });
    try {
      await where.commit(taken.map(({ ref }) => ref));
    } catch (error) {
      if (!isOutdated(error)) throw error;
      await Promise.all([load(edits.filter((edit) => !taken.includes(edit)).map(({ id }) => id)), where.refresh()]);
      throw outdated("this is how it stands now");
    }
  }

  const [where] = await Promise.all([destination({ optional: false }), load([])]);
  openDialog({ title: `Commit: ${counted(edits.length, "change", "changes")}`, body: [list, where.element], confirm: ["Commit", where.suffix], run });
}

/**
 * @param {Edit} edit
 * @param {boolean} ticked
 * @param {boolean} fresh whether it has changed since the dialog first showed it
 */
function change({ id, change: kind, content, fields }, ticked, fresh) {
  return h("li", {}, h("label", { class: "option" }, h("input", { type: "checkbox", name: `take ${id}`, checked: ticked }),
    h("span", { class: "change" },
      h("span", { class: "row" }, h("span", { class: "type" }, kind), fresh && h("span", { class: "badge warn" }, "changed meanwhile")),
      h("span", { class: "prose" }, marked(content)),
      fields.map(({ field, diff }) => h("span", { class: "prose soft" }, `${field.replaceAll("_", " ")}: `, marked(diff))))));
}
