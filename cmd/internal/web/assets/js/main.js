// The frame around the pages, and the choice of page by address.

import { Failure, get, send, session } from "./api.js";
import { attempt, closeDialogs, hasUnsavedText, problem } from "./dialog.js";
import { byId, fill, h, icon } from "./dom.js";
import { add } from "./editing.js";
import { onKey, showShortcuts } from "./keys.js";
import { attentionPage } from "./pages/attention.js";
import { graphPage } from "./pages/graph.js";
import { helpingPage } from "./pages/helping.js";
import { inboxPage } from "./pages/inbox.js";
import { memoryPage } from "./pages/memory.js";
import { searchPage } from "./pages/search.js";
import { statsPage } from "./pages/stats.js";
import { arrive, leave, noteFocus, refocus } from "./place.js";
import { clearSelection, pruneSelection, showSelection } from "./selection.js";
import { number } from "./text.js";

const pages = [
  { name: "inbox", title: "Inbox", keys: "1", draw: inboxPage },
  { name: "search", title: "Search", keys: "2 /", draw: searchPage },
  { name: "attention", title: "Needs attention", keys: "3", draw: attentionPage },
  { name: "graph", title: "Graph", keys: "4", draw: graphPage },
  { name: "stats", title: "Statistics", keys: "5", draw: statsPage },
  { name: "helping", title: "Is it helping?", keys: "6", draw: helpingPage },
  { name: "memory", title: "Memory", draw: memoryPage },
];

const main = byId("page");
const waiting = h("span", { class: "count warn" });
const searchField = () => /** @type {HTMLInputElement | null} */ (main.querySelector("[type=search]"));
let drawing = new AbortController();
let listPage = ""; // to which the selection belongs
let arriving = true; // false when the same page is only brought up to date

async function draw() {
  drawing.abort();
  drawing = new AbortController();
  const { signal } = drawing;
  const [path, query] = location.hash.slice(2).split("?");
  const [name, id = ""] = path.split("/");
  const page = pages.find((p) => p.name === name) ?? pages[0];
  if (page.name !== "memory" && page.name !== listPage) {
    listPage = page.name;
    clearSelection();
  }
  main.ariaBusy = "true";
  try {
    Object.assign(session, await get("session", {}, signal));
    drawBar(page.name);
    await pruneSelection();
    const content = await page.draw({ id, query: new URLSearchParams(query), signal });
    signal.throwIfAborted();
    fill(main, content);
    countWaiting(signal, !main.dataset.page || (arriving && page.name === "attention"));
    main.dataset.page = page.name;
    document.title = `${page.title} · ${session.project}`;
    showSelection();
    if (arriving) arrive(searchField() ?? main);
    else refocus();
    arriving = false;
  } catch (error) {
    if (signal.aborted) return;
    fill(main, failed(error));
  }
  main.ariaBusy = "false";
}

/** @param {unknown} error */
function failed(error) {
  const next = { unauthorized: "Sign in", offline: "Try again" }[error instanceof Failure ? error.code : ""];
  return h("div", { class: "empty" }, icon("attention"), h("h1", {}, "This page cannot be shown"), problem(error),
    next ? h("button", { class: "primary", onclick: () => location.reload() }, next) : h("a", { class: "button", href: "/" }, "Go to the inbox"));
}

/** @param {string} current */
function drawBar(current) {
  const links = pages.filter((page) => page.keys).map(({ name, title, keys }) =>
    h("a", { href: `#/${name}`, title, "aria-keyshortcuts": keys, "aria-current": name === current && "page", onclick: focusSearch },
      icon(name), h("span", { class: "label" }, title), name === "attention" && waiting));
  /** @type {(symbol: string, label: string, run: () => unknown, key?: string) => HTMLElement} */
  const tool = (symbol, label, run, key) =>
    h("button", { class: "quiet", id: symbol, "aria-label": label, "aria-keyshortcuts": key, title: key ? `${label} (${key})` : label, onclick: run }, icon(symbol));
  fill(byId("bar"),
    h("a", { class: "brand", href: "#/inbox" }, h("img", { src: "/assets/icon.svg", alt: "open-memex", width: 26, height: 26 }), h("span", {}, session.project)),
    session.branch && h("span", { class: "badge plain", title: "The branch that is checked out" }, icon("branch"), h("span", {}, session.branch)),
    session.namespace !== "default" && h("span", { class: "badge", title: "The namespace" }, session.namespace),
    session.read_only && h("span", { class: "badge warn" }, "read-only"),
    h("nav", { "aria-label": "Pages" }, links),
    tool("theme", "Light or dark", switchTheme, "t"),
    tool("keys", "Keyboard", showShortcuts, "?"),
    tool("leave", "Sign out", () => attempt(signOut)),
    !session.read_only && h("button", { class: "primary", "aria-keyshortcuts": "n", onclick: add }, icon("plus"), h("span", { class: "label" }, "New memory")));
}

async function signOut() {
  await send("/logout", {});
  location.reload();
}

/**
 * On the search page, its own link keeps the query and returns to the field.
 * @param {Event} event
 */
function focusSearch(event) {
  const field = searchField();
  if (field && /** @type {HTMLAnchorElement} */ (event.currentTarget).hash === "#/search") {
    event.preventDefault();
    field.select();
    field.focus();
  }
}

/**
 * The count comes after the page, since it reads source files. Low doubts can wait, and are not in it.
 * @param {AbortSignal} signal
 * @param {boolean} survey whether to look afterwards for names that have left the repository, which takes longer
 */
async function countWaiting(signal, survey) {
  try {
    const known = await get("attention", {}, signal);
    const urgent = known.total - known.counts.low;
    fill(waiting, urgent > 0 && number(urgent));
    if (!survey) return;
    const { counts } = await get("attention", { survey });
    if (counts.high === known.counts.high) return;
    if (main.dataset.page === "attention") draw();
    else countWaiting(drawing.signal, false);
  } catch {
    if (!signal.aborted) fill(waiting, "!");
  }
}

function switchTheme() {
  const root = document.documentElement;
  const dark = root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  root.dataset.theme = dark ? "light" : "dark";
  localStorage.setItem("theme", root.dataset.theme);
  dispatchEvent(new Event("theme-changed"));
}

// Agents and git change the files while the window is away. A page that holds
// a dialog, a click or selected text is left as it is.
function catchUp() {
  const busy = main.ariaBusy === "true" || document.querySelector("dialog[open], [type=search]:focus, canvas, :active");
  if (!busy && !getSelection()?.toString()) draw();
}

/** @param {MouseEvent} event the second click of a double click would land on whatever has moved there */
function ignoreSecondClick(event) {
  if (event.detail < 2 || !(/** @type {Element} */ (event.target).closest("button"))) return;
  event.preventDefault();
  event.stopPropagation();
}

function navigate() {
  closeDialogs();
  leave();
  arriving = true;
  draw();
}

document.documentElement.dataset.theme = localStorage.getItem("theme") ?? "";
history.scrollRestoration = "manual";
addEventListener("hashchange", navigate);
addEventListener("memories-changed", draw);
addEventListener("dialog-closed", refocus);
addEventListener("focusin", noteFocus);
addEventListener("click", ignoreSecondClick, { capture: true });
addEventListener("beforeunload", (event) => hasUnsavedText() && event.preventDefault());
// The delay lets the click that brought the window back land first.
addEventListener("blur", () => addEventListener("focus", () => setTimeout(catchUp, 300), { once: true }));
addEventListener("keydown", onKey);
navigate();
