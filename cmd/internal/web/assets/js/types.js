// The shapes of the server's answers, for the type checker.

/**
 * @typedef {object} Session
 * @property {string} project
 * @property {string} branch
 * @property {string} namespace
 * @property {"project" | "personal" | "both"} scope
 * @property {boolean} read_only
 * @property {string[]} types
 * @property {boolean} owner
 * @property {boolean} pull_request
 * @property {boolean} merge_publishes
 * @property {boolean} by_meaning
 */

/**
 * What a page is asked to show.
 * @typedef {object} Visit
 * @property {string} id the memory in the address, if there is one
 * @property {URLSearchParams} query
 * @property {AbortSignal} signal aborts when the page is left or drawn again
 */

/** @typedef {"draft" | "proposed" | "approved" | "published" | "rejected"} State */
/** @typedef {{kind?: "match" | "insert" | "delete", text: string}} Piece */
/** @typedef {{at?: string, by?: string, from?: State, to?: State, note?: string}} Step */

/**
 * @typedef {object} Memory
 * @property {string} id
 * @property {string} type
 * @property {string} content
 * @property {string[]} tags
 * @property {string[]} aliases
 * @property {string[]} [applies_to]
 * @property {Guard} [guard]
 * @property {{path: string, lines?: string}[]} anchors
 * @property {string} [supersedes]
 * @property {string} status
 * @property {string} source
 * @property {string} origin
 * @property {number} importance
 * @property {string} [created_at]
 * @property {string} [updated_at]
 * @property {string} [expires_at]
 * @property {string} [superseded_by]
 * @property {State} review_state
 * @property {string} [proposed_by]
 * @property {string} [approved_by]
 * @property {string} [review_note]
 * @property {Step[]} review_history
 * @property {{entity: string, attribute: string}} [fact]
 * @property {"project" | "personal"} scope
 * @property {"personal" | "outbox" | "repo"} location
 * @property {string} path
 * @property {string} revision
 * @property {string} [stale]
 * @property {string} [replacement_pending]
 * @property {string[]} [contradicted_by]
 * @property {boolean} [elsewhere]
 * @property {string} [waiting_on]
 * @property {string} [followed]
 * @property {"high" | "low"} [doubt]
 */

/** @typedef {Memory & {actions: string[], captured?: boolean, private?: boolean, seen?: string[], gone?: string[], retires?: {ref: string, content: string}[]}} Card */
/** @typedef {{forbid?: string, with?: string[], command?: string}} Guard */
/** @typedef {{content: string, type: string, tags: string[], importance: number, applies_to: string[], anchors: string[], guard: Guard}} Form */

/** @typedef {{anchor: {path: string}, state: string, path?: string, first_line?: number, text: string, stale?: string, clipped: boolean}} Excerpt */
/** @typedef {{nodes: Memory[], edges: {from: string, type: string, to: string}[], truncated: boolean}} Graph */

export {};
