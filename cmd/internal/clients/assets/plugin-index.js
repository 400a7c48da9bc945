// {{ownership}}
//
// The plugin's entry for opencode 1 and 2. opencode 1 calls server, and opencode 2
// calls setup, which passes its events on to the same hooks.

import server from "../open-memex.js";

/**
 * @typedef {import("@opencode/plugin").Plugin.Context} Context
 * @typedef {(name: string, input: object, output?: object) => Promise<void>} Call
 */

/**
 * @param {Context} ctx
 * @param {Call} call
 */
async function relayTurns(ctx, call) {
  // What a prompt recalled joins it in each request, and so stays off the screen.
  /** @type {Map<string | undefined, string>} */
  const recalled = new Map();

  await ctx.session.hook("prompt", async ({ sessionID, messageID, prompt }) => {
    const info = await ctx.session.get({ sessionID });
    await call("event", { event: { type: "session.updated", properties: { info } } });
    const parts = [{ type: "text", text: prompt.text }];
    await call("chat.message", { sessionID }, { parts });
    if (parts[1]) recalled.set(messageID, parts[1].text);
  });

  await ctx.session.hook("context", async ({ sessionID, system, messages }) => {
    /** @type {string[]} */
    const brief = [];
    await call("experimental.chat.system.transform", { sessionID }, { system: brief });
    for (const text of brief) system.push({ type: "text", text });
    for (const [i, message] of messages.entries()) {
      const text = recalled.get(message.id);
      if (text && message.role === "user") messages[i] = { ...message, content: [...message.content, { type: "text", text }] };
    }
  });

  await ctx.session.hook("compaction", async ({ sessionID }) => {
    await call("experimental.session.compacting", { sessionID }, { context: [] });
    await call("event", { event: { type: "session.compacted", properties: { sessionID } } });
  });
}

/**
 * @param {Context} ctx
 * @param {Call} call
 */
async function relayTools(ctx, call) {
  /** @type {Map<string | undefined, string>} */
  const reasonsToAsk = new Map();

  await ctx.tool.hook("execute.before", async ({ tool, sessionID, id, input }) => {
    const output = { args: input, ask: "" };
    await call("tool.execute.before", { tool, sessionID, canAsk: true }, output);
    if (output.ask) reasonsToAsk.set(id, output.ask);
  });

  await ctx.permission.hook("evaluate", (request) => {
    const message = reasonsToAsk.get(request.source?.id);
    if (message && request.effect !== "deny") Object.assign(request, { effect: "ask", message });
  });

  await ctx.tool.hook("execute.after", async (event) => {
    reasonsToAsk.delete(event.id);
    if (event.status !== "completed") return;
    const { tool, sessionID, input, result } = event;
    const content = typeof result.content === "string" ? [textPart(result.content)] : (result.content ?? []);
    const said = content.map((part) => (part.type === "text" ? part.text : "")).join("\n");
    const output = { output: said, metadata: result.metadata };
    await call("tool.execute.after", { tool, sessionID, args: input, canAsk: true }, output);
    const added = output.output.slice(said.length);
    if (added) event.result = { ...result, content: [...content, textPart(added)] };
  });
}

/** @param {string} text */
function textPart(text) {
  return { type: /** @type {const} */ ("text"), text };
}

/**
 * @param {Context} ctx
 * @param {Call} call
 * @param {AbortSignal} signal
 */
async function relayEvents(ctx, call, signal) {
  for await (const event of ctx.event.subscribe({ signal })) {
    if (event.location && event.location.directory !== ctx.location.directory) continue;
    if (event.type === "session.text.ended") {
      await call("experimental.text.complete", event.data, event.data);
    } else if (event.type === "session.deleted") {
      await call("event", { event: { type: event.type, properties: { info: { id: event.data.sessionID } } } });
    }
  }
}

/**
 * Offers the plugin's own tools, where its options ask for them.
 * @param {Context} ctx
 * @param {Record<string, any>} tools
 */
function offer(ctx, tools) {
  return ctx.tool.transform((editor) => {
    for (const [name, { description, args, execute }] of Object.entries(tools)) {
      editor.add({
        name,
        description,
        input: { type: "object", properties: args, required: Object.keys(args).slice(0, 1) },
        execute: async (given, context) => ({ content: await execute(given, context) }),
      });
    }
  });
}

/** @param {Context} ctx */
async function setup(ctx) {
  if (!ctx.session) return; // opencode 1 calls this too, with nothing to hook
  const client = { app: { log: (/** @type {any} */ { body }) => process.stderr.write(`${body.service}: ${body.message}\n`) } };
  /** @type {Record<string, any>} */
  const hooks = await server(/** @type {any} */ ({ client, directory: ctx.location.directory }), ctx.options);
  /** @type {Call} */
  const call = async (name, input, output) => hooks[name]?.(input, output);

  await relayTurns(ctx, call);
  await relayTools(ctx, call);
  await offer(ctx, hooks.tool ?? {});
  const stop = new AbortController();
  const relaying = relayEvents(ctx, call, stop.signal).catch(() => {}); // the stream ends with the server
  return async () => {
    stop.abort();
    await relaying;
    await call("dispose", {});
  };
}

export default { id: "open-memex", server, setup };
