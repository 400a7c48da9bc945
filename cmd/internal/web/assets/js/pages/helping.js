// What agents were given, what they never are, and which parts of the repository have memories.

import { get } from "../api.js";
import { problem } from "../dialog.js";
import { fill, h, icon } from "../dom.js";
import { command, heading, memoryLink, pager, searchLink, section } from "../parts.js";
import { counted, number, prose, sentence, visible, when } from "../text.js";

/** @import { Visit } from "../types.js" */
/** @typedef {{id: string, gist: string, at?: string, why: string}} Entry */
/** @typedef {{at: string, client: string, branch: string, bytes: number, shown: Entry[]}} Conversation */
/** @typedef {{conversations: number, recent: Conversation[], never_shown: number, unseen: Entry[]}} Delivery */
/** @typedef {{path: string, files: number, memories: number, own: number, has_folders: boolean, bare: boolean, crowded: boolean}} Folder */
/** @typedef {{total: number, folders: Folder[], everywhere: number}} Folders */

const pageSize = 10;

/** @param {Visit} visit */
export async function helpingPage({ query, signal }) {
  /** @type {[{delivery?: Delivery}, Folders]} */
  const [{ delivery }, top] = await Promise.all([get("helping", query, signal), get("folders", {}, signal)]);
  return h("div", { class: "page" },
    heading("Is it helping?", h("p", { class: "soft" }, "A memory helps only if it reaches an agent.")),
    h("div", { class: "halves" }, h("div", { class: "page" }, conversations(delivery), neverShown(delivery)), await repository(top)));
}

/** @param {string} text */
const aside = (text) => h("p", { class: "soft" }, text);

/** @param {Delivery} [delivery] */
function conversations(delivery) {
  const title = "Recent conversations";
  if (!delivery) return section(title, undefined, h("p", { class: "panel soft" }, prose("Conversations are private. Their owner sees them here after `open-memex ui`.")));
  const { conversations: total, recent } = delivery;
  if (total === 0) {
    return section(title, undefined, h("div", { class: "panel stack" }, aside("No agent has worked here with the hooks yet. To set them up, run:"), command("open-memex init")));
  }
  return section(title, aside("Only you see these."),
    h("ul", { class: "stack", "data-list": "recent" }, recent.map(conversation)),
    pager("recent", { shown: recent.length, total, size: pageSize }));
}

/**
 * @param {Conversation} conversation
 * @param {number} position
 */
function conversation({ at, client, branch, bytes, shown }, position) {
  const later = shown.filter((each) => each.at !== "brief");
  const brief = shown.filter((each) => each.at === "brief");
  return h("li", { class: "panel" }, h("details", { class: "conversation", open: position === 0 },
    h("summary", {}, h("span", { class: "row" },
      h("strong", {}, visible(client || "An agent")),
      branch && h("span", { class: "badge plain" }, icon("branch"), h("span", {}, visible(branch))),
      h("span", { class: "soft" }, `${brief.length} in the brief, ${later.length} while it worked, ${number(bytes)} bytes`),
      h("span", { class: "soft end" }, when(at)))),
    shown.length === 0 ? aside("It was given no memory that still exists.") : h("ul", { class: "stack entries" }, [...later, ...brief].map(entry))));
}

/** @param {Entry} entry */
function entry({ id, gist, at, why }) {
  return h("li", {}, at && h("span", { class: at === "brief" ? "badge plain" : "badge" }, at),
    h("div", {}, h("a", { class: "prose", href: memoryLink(id) }, prose(gist)), at !== "brief" && h("p", { class: "soft prose" }, visible(why && sentence(why)))));
}

/** @param {Delivery} [delivery] */
function neverShown(delivery) {
  if (!delivery?.conversations) return undefined;
  const { conversations: total, never_shown: count, unseen } = delivery;
  return section("Never shown", aside(`${counted(count)}, in the last ${counted(total, "conversation", "conversations")}. The oldest come first.`),
    count > 0 && h("ul", { class: "panel stack entries", "data-list": "unseen" }, unseen.map(entry)),
    pager("unseen", { shown: unseen.length, total: count, size: pageSize }));
}

/** The folders that are open, which outlast a redrawing. */
const opened = new Set();

/** @param {Folders} top */
async function repository(top) {
  const title = "The repository";
  if (top.total === 0) return section(title, undefined, h("p", { class: "panel soft" }, "There are no folders to show."));
  return section(title, aside(`${counted(top.everywhere, "memory has", "memories have")} no globs or anchor, and no place in this tree.`),
    h("div", { class: "panel tree" },
      h("div", { class: "folder type", "aria-hidden": "true" }, h("span", {}, "Folder"), h("span", {}, "Files"), h("span", {}, "Its own"), h("span", {}, "In all")),
      h("ul", {}, await rows("", top, 0))),
    aside("A folder's own memories name a path in it. It is bare if it has none, and crowded if it has ten or more, and more than it has files."));
}

/**
 * @param {string} parent
 * @param {Folders} page
 * @param {number} offset
 * @returns {Promise<HTMLElement[]>}
 */
async function rows(parent, { total, folders }, offset) {
  const most = Math.max(1, ...folders.map(({ own }) => own));
  const items = await Promise.all(folders.map((each) => folder(each, most)));
  const next = offset + folders.length;
  /** @type {HTMLElement} */
  const more = h("li", {}, h("button", { class: "quiet", onclick: async () => more.replaceWith(...(await below(parent, next))) }, `${number(total - next)} more`));
  return next < total ? [...items, more] : items;
}

/**
 * @param {string} path
 * @param {number} offset
 */
function below(path, offset) {
  return get("folders", { path, offset }).then((page) => rows(path, page, offset), (error) => [h("li", {}, problem(error))]);
}

/**
 * @param {Folder} folder
 * @param {number} most own memories among its siblings
 */
async function folder({ path, files, memories, own, has_folders: parent, bare, crowded }, most) {
  const children = h("ul", {}, opened.has(path) && (await below(path, 0)));
  const name = [icon("folder"), h("span", {}, visible(path.slice(path.lastIndexOf("/") + 1)))];
  const opener = parent ? h("button", { class: "name", "aria-expanded": String(opened.has(path)), onclick: toggle }, name) : h("span", { class: "name" }, name);
  const bar = h("span", { class: "bar" });
  bar.style.setProperty("--ratio", String(own / most));

  async function toggle() {
    if (!opened.delete(path)) opened.add(path);
    opener.ariaExpanded = String(opened.has(path));
    const items = opened.has(path) ? await below(path, 0) : [];
    fill(children, opened.has(path) && items);
  }

  const all = h("a", { href: searchLink({ folder: path }), "aria-label": `${counted(memories)} for ${path}` }, number(memories));
  return h("li", { "data-path": path },
    h("div", { class: crowded ? "folder warn" : "folder" },
      h("span", { class: "lead" }, opener, bare && h("span", { class: "badge plain" }, "bare"), crowded && h("span", { class: "badge" }, "crowded")),
      h("span", { class: "soft" }, number(files), h("span", { class: "unshown" }, " files")),
      h("span", { class: "own" }, bar, number(own), h("span", { class: "unshown" }, " of its own")),
      memories > 0 ? all : h("span", { class: "soft" }, "0")),
    children);
}
