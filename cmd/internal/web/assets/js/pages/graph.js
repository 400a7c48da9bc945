// The links between memories, as a picture and as a list for the keyboard.

import { get } from "../api.js";
import { card, list } from "../card.js";
import { fill, h } from "../dom.js";
import { command, empty, heading, memoryLink, stateBadge } from "../parts.js";
import { clip, counted, prose } from "../text.js";

/** @import { Core, NodeSingular, StylesheetJson } from "cytoscape" */
/** @import { Graph, Memory, Visit } from "../types.js" */

const library = "/assets/third_party/cytoscape/cytoscape-3.35.1.min.js";
const states = ["draft", "proposed", "approved", "published", "rejected"];
/** The least room that a memory takes, with the gap to the next. */
const cell = { width: 225, height: 112 };
const hint = "Click a memory to pick out its links, and again to open it.";

/** @param {Visit} visit */
export async function graphPage({ id, signal }) {
  /** @type {Graph} */
  const graph = await get("graph", { id, limit: 30 }, signal);
  if (graph.edges.length === 0) {
    return empty("graph", id ? "This memory has no links" : "No memories are linked yet",
      "Say that one memory supports, refines, contradicts or depends on another, and they are drawn here.",
      command("open-memex relate FROM refines TO"));
  }
  /** @type {{default: typeof import("cytoscape")}} */
  const { default: cytoscape } = await import(library); // only this page pays for it
  const canvas = h("div", { class: "canvas", role: "img", "aria-label": "The linked memories, which the list below also holds" });
  const caption = h("div", { class: "caption soft", role: "status" }, h("span", {}, hint));
  /** @type {Core | undefined} */
  let picture;
  let width = 0;

  // The layout needs the width of the canvas, which it has once it is on the page.
  const resized = new ResizeObserver(() => requestAnimationFrame(() => {
    if (canvas.clientWidth === width || signal.aborted) return;
    width = canvas.clientWidth;
    if (!picture) {
      picture = cytoscape({
        container: canvas, elements: elements(graph), style: style(),
        userZoomingEnabled: false, userPanningEnabled: false, boxSelectionEnabled: false, autoungrabify: true, autounselectify: true,
      });
      listen(picture, (node) => describe(caption, graph.nodes.find((memory) => memory.id === node?.id())), signal);
      if (id) picture.getElementById(graph.nodes[0].id).emit("tap");
    }
    arrange(picture, canvas);
  }));
  resized.observe(canvas);
  signal.addEventListener("abort", () => resized.disconnect());

  const extent = graph.truncated ? `The ${graph.nodes.length} ${id ? "nearest" : "best-connected"} memories` : counted(graph.nodes.length);
  const legend = [...states, "personal"].map((state) => h("span", { class: "row", "data-state": state }, h("span", { class: "dot" }), state));
  return h("div", { class: "page" },
    heading("Graph", h("p", { class: "soft" }, extent), id && h("a", { href: "#/graph" }, "Show all"),
      h("div", { class: "legend row end" }, legend, h("span", { class: "row" }, h("span", { class: "dot retired" }), "retired"))),
    h("div", { class: "panel atlas" }, caption, canvas),
    h("details", {}, h("summary", {}, "As a list"), list("nodes", graph.nodes.map((memory) => card(memory, { badge: stateBadge(memory) })))));
}

/**
 * @param {HTMLElement} caption
 * @param {Memory} [memory]
 */
function describe(caption, memory) {
  if (!memory) return fill(caption, h("span", {}, hint));
  fill(caption, h("a", { href: memoryLink(memory.id) }, prose(clip(memory.content, 200))), h("a", { class: "button", href: `#/graph/${memory.id}` }, "Around it"));
}

/** @param {Graph} graph */
function elements({ nodes, edges }) {
  return [
    ...nodes.map(({ id, content, scope, status, review_state: state }) => {
      const text = content.replaceAll("`", "").replace(/\s+/g, " ").replace(/\S{19}(?=\S)/gu, "$&\u200b");
      const retired = status !== "active";
      return {
        data: { id, label: retired ? `${status.toUpperCase()}\n${clip(text, 36)}` : clip(text, 56) },
        classes: retired ? "retired" : scope === "personal" ? "" : state,
      };
    }),
    ...edges.map(({ from, type, to }) => ({ data: { source: from, target: to, label: type.replaceAll("_", " ") }, classes: type })),
  ];
}

/**
 * A force layout brings linked memories together. Each then takes the nearest free cell
 * of a grid as wide as the canvas, so that none overlaps and the text keeps its size.
 * @param {Core} picture
 * @param {HTMLElement} canvas
 */
function arrange(picture, canvas) {
  const nodes = picture.nodes();
  const width = canvas.clientWidth;
  const columns = Math.min(Math.max(2, Math.floor(width / cell.width)), Math.ceil(Math.sqrt(2 * nodes.length)));
  const rows = Math.ceil((nodes.length * (columns > 2 && nodes.length > 4 ? 1.2 : 1)) / columns);
  const step = Math.min(width / columns, 1.3 * cell.width);
  const left = (width - step * columns) / 2;
  canvas.style.height = `${rows * cell.height}px`;
  picture.resize();

  const boundingBox = { x1: 0, y1: 0, w: columns * 100, h: rows * 100 };
  nodes.addClass("square");
  picture.layout({ name: "circle", fit: false, boundingBox }).run(); // the same start each time
  picture.layout({ name: "cose", fit: false, boundingBox, animate: false, randomize: false }).run();
  picture.elements().removeClass("square").toggleClass("slim", step < 190);

  const free = Array.from({ length: columns * rows }, (_, i) => ({ column: i % columns, row: Math.floor(i / columns) }));
  for (const node of nodes.sort((a, b) => b.degree(false) - a.degree(false))) {
    const { x, y } = node.position();
    /** @param {{column: number, row: number}} place */
    const distance = ({ column, row }) => Math.hypot(column + 0.5 - x / 100, row + 0.5 - y / 100);
    const [{ column, row }] = free.sort((a, b) => distance(a) - distance(b)).splice(0, 1);
    node.position({ x: left + (column + 0.5) * step, y: (row + 0.5) * cell.height });
  }
  picture.viewport({ zoom: 1, pan: { x: 0, y: 0 } });
}

/**
 * @param {Core} picture
 * @param {(node?: NodeSingular) => void} onPick
 * @param {AbortSignal} signal
 */
function listen(picture, onPick, signal) {
  const canvas = /** @type {HTMLElement} */ (picture.container());
  picture.on("tap", ({ target }) => {
    const node = target !== picture && target.isNode() ? target : undefined;
    if (node?.hasClass("picked")) {
      location.hash = memoryLink(node.id());
      return;
    }
    picture.elements().removeClass("picked far");
    if (node) picture.elements().not(node.addClass("picked").closedNeighborhood()).addClass("far");
    onPick(node);
  });
  picture.on("mouseover", "node", () => (canvas.style.cursor = "pointer"));
  picture.on("mouseout", "node", () => (canvas.style.cursor = ""));
  const restyle = () => picture.style(style());
  addEventListener("theme-changed", restyle, { signal });
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", restyle, { signal });
  signal.addEventListener("abort", () => picture.destroy());
}

/**
 * A canvas knows no CSS variables, so each is read off an element.
 * @param {string} name
 */
function colour(name) {
  const probe = document.body.appendChild(h("span"));
  probe.style.color = `var(--${name})`;
  const { color } = getComputedStyle(probe);
  probe.remove();
  return color;
}

/** @returns {StylesheetJson} */
function style() {
  const text = { label: "data(label)", "font-family": "Inter, system-ui, sans-serif" };
  const tinted = (/** @type {string} */ name) => ({ "border-color": colour(name) });
  return [
    { selector: "node", style: {
      ...text, ...tinted("accent"), shape: "round-rectangle", width: 160, height: 64, "background-color": colour("page"), "border-width": 1.5,
      color: colour("ink"), "font-size": 12, "line-height": 1.25, "text-wrap": "wrap", "text-max-width": "146px", "text-valign": "center",
    } },
    ...states.map((state) => ({ selector: `node.${state}`, style: tinted(state) })),
    { selector: "node.retired", style: { ...tinted("soft"), "border-style": "dashed", color: colour("soft"), "background-color": colour("surface") } },
    { selector: "node.picked", style: { "border-width": 3.5 } },
    { selector: "node.square", style: { width: 60, height: 60 } },
    { selector: "node.slim", style: { width: 136, "text-max-width": "126px" } },
    { selector: "edge", style: {
      ...text, width: 1.2, "curve-style": "bezier", "target-arrow-shape": "triangle", "line-opacity": 0.7,
      "line-color": colour("soft"), "target-arrow-color": colour("soft"), color: colour("soft"), "font-size": 11, "text-margin-y": -11,
      "text-background-color": colour("surface"), "text-background-opacity": 1, "text-background-padding": "1px",
    } },
    { selector: "edge.contradicts", style: { "line-color": colour("rejected"), "target-arrow-color": colour("rejected"), color: colour("rejected") } },
    { selector: "edge.supersedes", style: { "line-style": "dashed" } },
    { selector: "edge.slim", style: { "text-opacity": 0 } }, // the gaps are too small for words
    { selector: ".far", style: { opacity: 0.25 } },
  ];
}
