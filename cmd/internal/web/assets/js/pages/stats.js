// The store in numbers. The charts are lists, so a screen reader reads them too.

import { get } from "../api.js";
import { h } from "../dom.js";
import { empty, heading, panel, searchLink } from "../parts.js";
import { counted, number, visible } from "../text.js";

/** @import { Visit } from "../types.js" */
/** @typedef {{name: string, count: number}} Count */
/** @typedef {Record<"total" | "live" | "stale" | "links" | "slots", number>} Totals */
/** @typedef {Record<"by_type" | "by_review_state" | "by_source" | "by_location" | "by_status", Record<string, number>>} Divisions */

/** @param {Visit} visit */
export async function statsPage({ signal }) {
  /** @type {Totals & Divisions & {tags: Count[], weeks: Count[]}} */
  const stats = await get("stats", {}, signal);
  if (stats.total === 0) return empty("stats", "There is nothing to count yet", "The charts fill in as you and your agents save memories.");

  const tiles = /** @type {const} */ ([["total", "Memories"], ["live", "Live"], ["stale", "Stale"], ["slots", "Fact slots"]]);
  const ladder = ["draft", "proposed", "approved", "published", "rejected"].map((name) => ({ name, count: stats.by_review_state[name] ?? 0 }));
  return h("div", { class: "page medium" },
    heading("Statistics"),
    h("div", { class: "tiles" },
      tiles.map(([count, name]) => h("a", { class: "panel", href: searchLink({ count }) }, h("span", { class: "soft" }, name), h("strong", {}, number(stats[count])))),
      h("p", { class: "panel" }, h("span", { class: "soft" }, "Links"), h("strong", {}, number(stats.links)))),
    panel("Saved each week", weeks(stats.weeks)),
    h("div", { class: "charts" },
      bars("Review state", ladder, "state"),
      bars("Location", ranked(stats.by_location), "location"),
      bars("Type", ranked(stats.by_type), "type"),
      bars("Tags", stats.tags.slice(0, 8), "tag"),
      bars("Source", ranked(stats.by_source), "source"),
      bars("Status", ranked(stats.by_status), "status")));
}

/** @param {Record<string, number>} counts */
function ranked(counts) {
  return Object.entries(counts).map(([name, count]) => ({ name, count })).sort((a, b) => b.count - a.count);
}

/**
 * A bar's length is set through the style object, which the content security
 * policy allows, unlike a style attribute.
 * @param {number} count
 * @param {Count[]} all
 */
function bar(count, all) {
  const element = h("span", { class: "bar" });
  element.style.setProperty("--ratio", String(count / Math.max(1, ...all.map((c) => c.count))));
  return element;
}

/**
 * @param {string} title
 * @param {Count[]} counts
 * @param {string} chart its name in a search for the memories behind a count
 */
function bars(title, counts, chart) {
  return counts.some((c) => c.count > 0) && panel(title, h("ul", { class: "bars" }, counts.map(({ name, count }) =>
    h("li", { "data-state": chart === "state" && name },
      h("a", { href: searchLink({ count: `${chart}:${name}` }) }, h("span", {}, visible(name)), bar(count, counts), h("span", { class: "soft" }, number(count)))))));
}

/** @param {Count[]} counts named by their Mondays */
function weeks(counts) {
  return h("ol", { class: "weeks" }, counts.map(({ name, count }) =>
    h("li", {}, h("a", { href: searchLink({ count: `week:${name}` }), title: `${counted(count)} in the week of ${name}` }, count > 0 && h("span", {}, number(count)), bar(count, counts),
      h("time", { datetime: name }, new Date(name).toLocaleDateString("en", { month: "short", day: "numeric", timeZone: "UTC" }))))));
}
