// Calls to the server, and news of what they changed.

/** @import { Session } from "./types.js" */

/** A refusal by the server, with its next step. */
export class Failure extends Error {
  /** @param {{code: string, message: string, hint: string}} error */
  constructor({ code, message, hint }) {
    super(message);
    this.code = code;
    this.hint = hint;
  }
}

/**
 * Whether a write was refused because the page showed something that has since changed or gone.
 * @param {unknown} error
 */
export const isOutdated = (error) => error instanceof Failure && ["revision_conflict", "not_found"].includes(error.code);

/** @param {string} hint */
export const outdated = (hint) => new Failure({ code: "outdated", message: "something has changed since it was shown, so nothing was done", hint });

/**
 * Names a memory as it was shown, so that a write is refused if it has changed since.
 * @param {{id: string, revision: string}} memory
 */
export const ref = ({ id, revision }) => `${id}@${revision}`;

/** Where this browser is and what it may do, as of the page that is drawn. */
export const session = /** @type {Session} */ ({});

/**
 * @param {string} path
 * @param {RequestInit} init
 */
async function call(path, init) {
  let response, body;
  try {
    response = await fetch(path, init);
    body = await response.json(); // a proxy's own error page is no JSON
  } catch (error) {
    if (init.signal?.aborted) throw error;
    throw new Failure({ code: "offline", message: "the server does not answer", hint: "start it again with `open-memex ui`" });
  }
  if (!response.ok) throw new Failure(body.error);
  return body;
}

/**
 * @param {string} path below /api/
 * @param {Record<string, unknown> | URLSearchParams} query in which all but strings go as JSON
 * @param {AbortSignal} [signal]
 */
export function get(path, query = {}, signal = undefined) {
  const pairs = query instanceof URLSearchParams ? [...query] : Object.entries(query);
  const texts = pairs.map(([name, value]) => [name, typeof value === "string" ? value : JSON.stringify(value)]);
  return call(`/api/${path}?${new URLSearchParams(texts)}`, { signal });
}

/**
 * @param {string} path from the top
 * @param {object} body
 */
export function send(path, body) {
  return call(path, { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) });
}

/**
 * Makes a change. The page is drawn again even after a refusal, which often
 * means that it was out of date.
 * @param {string} path below /api/
 * @param {object} body
 */
export async function post(path, body) {
  try {
    return await send(`/api/${path}`, body);
  } finally {
    dispatchEvent(new Event("memories-changed"));
  }
}
