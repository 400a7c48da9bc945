// {{ownership}}
//
// The open-memex plugin for opencode. It only relays events: every rule lives
// in the open-memex binary, or in the server at the option baseUrl.

import { spawn } from "node:child_process";

/**
 * @typedef {import("@opencode-ai/plugin").Hooks} Hooks
 * @typedef {import("@opencode-ai/plugin").ToolContext} ToolContext
 * @typedef {ReturnType<typeof readOptions>} Options
 * @typedef {{context?: string, ask?: string, disabled?: boolean, unavailable?: boolean, error?: string}} Reply
 * @typedef {(request: Record<string, unknown>) => Promise<Reply>} Send
 * @typedef {{subagent?: boolean, active?: boolean, summarising?: boolean, brief?: Promise<string>}} Session
 */

/**
 * A value of the wrong type gives way to the default. Strings count, since
 * opencode's `{env:NAME}` yields nothing else.
 * @param {Record<string, unknown>} given
 */
function readOptions(given) {
  /** @type {(key: string, fallback: number, least: number) => number} */
  const milliseconds = (key, fallback, least) => {
    const value = Number.parseFloat(String(given[key]));
    return value >= least ? Math.min(value, 2 ** 31 - 1) : fallback;
  };
  /** @type {(key: string) => boolean} */
  const enabled = (key) => String(given[key]).toLowerCase() !== "false";
  return {
    baseUrl: String(given.baseUrl ?? "").trim().replace(/\/+$/, ""),
    command: [given.command || "open-memex"].flat().map(String),
    requestTimeoutMs: milliseconds("requestTimeoutMs", 8000, 1),
    failureCooldownMs: milliseconds("failureCooldownMs", 60000, 0),
    sessionChoreography: enabled("sessionChoreography"),
    turnSync: enabled("turnSync"),
    tools: enabled("tools"),
  };
}

/**
 * @param {string[]} command
 * @param {string} body
 * @param {AbortSignal} signal
 * @returns {Promise<string>}
 */
function runBinary([program, ...flags], body, signal) {
  return new Promise((resolve, reject) => {
    const child = spawn(program, ["hook", "opencode", ...flags], {
      stdio: ["pipe", "pipe", "ignore"],
      signal,
      killSignal: "SIGKILL",
      windowsHide: true,
    });
    let output = "";
    child.stdout.setEncoding("utf8").on("data", (chunk) => (output += chunk));
    child.on("error", (error) => reject("code" in error && error.code === "ENOENT" ? new Error(`{{notice}}`) : error));
    child.on("close", (code) => (code === 0 ? resolve(output) : reject(new Error(`${program} exited with ${code}`))));
    child.stdin.on("error", () => {}); // the exit says more than a broken pipe
    child.stdin.end(body);
  });
}

/**
 * @param {string} baseUrl
 * @param {string} body
 * @param {AbortSignal} signal
 */
async function post(baseUrl, body, signal) {
  const key = process.env.OPEN_MEMEX_KEY?.trim();
  if (!key) throw new Error("baseUrl needs a token in OPEN_MEMEX_KEY");
  const response = await fetch(`${baseUrl}/hook`, {
    method: "POST",
    headers: { authorization: `Bearer ${key}`, "content-type": "application/json" },
    redirect: "error",
    body,
    signal,
  });
  // These refuse one request, and say why. The server itself is well.
  if (!response.ok && ![400, 403, 413].includes(response.status)) {
    throw new Error(`${baseUrl} answered ${response.status}`);
  }
  return response.text();
}

/**
 * Returns a Send that never rejects. After a failure it answers at once for
 * the length of the cooldown, so a dead back end costs one time-out.
 * @param {Options} options
 * @param {(message: string) => void} warn
 * @returns {Send}
 */
function connect(options, warn) {
  let failure = "";
  let retryAt = 0;
  return async (request) => {
    if (Date.now() >= retryAt) {
      const signal = AbortSignal.timeout(options.requestTimeoutMs);
      try {
        const body = JSON.stringify(request);
        const text = await (options.baseUrl ? post(options.baseUrl, body, signal) : runBinary(options.command, body, signal));
        const { context, ask, disabled, error } = JSON.parse(text);
        return { context: typeof context === "string" ? context : "", ask, disabled, error: error?.message ?? error };
      } catch (error) {
        failure = signal.aborted ? `no answer within ${options.requestTimeoutMs} ms` : messageOf(error);
        retryAt = Date.now() + options.failureCooldownMs;
        warn(`memory is unavailable: ${failure}`);
      }
    }
    return { unavailable: true, error: failure };
  };
}

/** @param {unknown} error */
function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}

const scope = { type: "string", enum: ["project", "personal"] };

/** The first argument of each tool is required, and travels as the event's text. */
const tools = {
  memex_recall: {
    event: "recall",
    description: "Search long-term memory for earlier decisions, rules and preferences. Try it before you ask the user.",
    args: {
      query: { type: "string", description: "Words to look for" },
      scope: { ...scope, description: "Default: both" },
      limit: { type: "integer", description: "Most memories to return" },
    },
  },
  memex_store: {
    event: "store",
    description: "Save one lasting statement for later conversations. No secrets, guesses or passing tasks.",
    args: {
      content: { type: "string", description: "The statement, complete by itself" },
      type: { type: "string", description: "Such as fact, preference, decision, constraint or gotcha" },
      scope: { ...scope, description: "personal: about the user, in every project. Default: project" },
    },
  },
  memex_get: {
    event: "get",
    description: "Read one memory in full.",
    args: { id: { type: "string", description: "An id from memex_recall" } },
  },
};

/**
 * @param {(event: string, sessionID: string, fields: object) => Promise<Reply>} tell
 * @returns {Hooks}
 */
function toolHooks(tell) {
  const definitions = Object.entries(tools).map(([name, { event, description, args }]) => {
    /** @type {(given: Record<string, unknown>, context: ToolContext) => Promise<string>} */
    const execute = async (given, context) => {
      const reply = await tell(event, context?.sessionID, {
        text: String(given?.[Object.keys(args)[0]] ?? ""),
        type: String(given?.type ?? ""),
        scope: String(given?.scope ?? ""),
        limit: Math.trunc(Number(given?.limit)) || undefined,
      });
      const { context: text = "", disabled = false, unavailable = false, error = "" } = reply;
      // opencode takes only a string from a tool.
      return disabled || error ? JSON.stringify({ disabled: disabled || unavailable, unavailable, error: error || text }) : text;
    };
    return [name, { description, args, execute }];
  });
  return {
    tool: Object.fromEntries(definitions),
    // Arguments without zod are all advertised as required, unless the schema is replaced.
    "tool.definition": async ({ toolID }, output) => {
      const args = Object.entries(tools).find(([name]) => name === toolID)?.[1].args;
      if (args) Object.assign(output, { jsonSchema: { type: "object", properties: args, required: Object.keys(args).slice(0, 1) } });
    },
  };
}

/**
 * Returns what the user typed. `opencode run` puts quotes round an argument with spaces.
 * @param {import("@opencode-ai/sdk").Part[]} parts
 */
function wordsOf(parts) {
  const texts = parts.flatMap((part) => (part.type === "text" && !part.synthetic && !part.ignored ? [part.text] : []));
  const text = texts.join("\n");
  // In opencode 2 the plugin runs in a server, which cannot tell how the prompt came.
  const quoted = ["run", "--stdio", "--service"].some((word) => process.argv.includes(word)) && /^"((?:[^"]|(?<=\\)")*)"$/.exec(text.trim());
  return quoted ? quoted[1].replaceAll('\\"', '"') : text;
}

/** @type {Record<string, string>} */
const actions = { read: "read", edit: "edit", write: "write", bash: "run", shell: "run", apply_patch: "run", patch: "run" };

/**
 * Keeps both ends of a long text, so that an event stays within a server's limit.
 * @param {unknown} text
 */
function clipped(text = "") {
  const whole = String(text);
  const half = 100_000;
  return whole.length > 2 * half ? `${whole.slice(0, half)}\n${whole.slice(-half)}` : whole;
}

/**
 * Puts a tool call in the words of the hook protocol.
 * @param {string} tool
 * @param {Record<string, any>} args
 */
function callOf(tool, args) {
  const first = Number(args.offset) || 1;
  return {
    action: actions[tool],
    path: args.filePath ?? args.path,
    dir: args.workdir,
    lines: args.offset || args.limit ? `${first}-${args.limit ? first + Number(args.limit) - 1 : ""}` : "",
    old_text: clipped(args.oldString),
    text: clipped(args.newString ?? args.content),
    command: clipped(args.command ?? args.patchText),
  };
}

/**
 * @param {Options} options
 * @param {Send} send
 * @param {string} cwd
 * @returns {Hooks}
 */
function hooksOf(options, send, cwd) {
  /** @type {Map<string, Session>} */
  const sessions = new Map();
  /** @param {string} id */
  const session = (id) => {
    const known = sessions.get(id) ?? {};
    sessions.set(id, known);
    return known;
  };
  /** @type {(event: string, id: string, fields?: object) => Promise<Reply>} */
  const tell = (event, id, fields) => send({ event, session_id: id, cwd, subagent: sessions.get(id)?.subagent ?? false, ...fields });

  /**
   * The brief is asked for once, so that the system prompt stays the same and caches hold.
   * @param {string} id
   */
  const briefOf = async (id) => {
    const s = session(id);
    s.active = true;
    if (!options.sessionChoreography) return "";
    s.brief ??= tell("start", id).then((reply) => {
      if (reply.unavailable) s.brief = undefined;
      return reply.context ?? "";
    });
    return s.brief;
  };

  /** @param {string} id */
  const end = async (id) => {
    if (options.sessionChoreography) await tell("end", id);
    sessions.delete(id);
  };

  return {
    ...(options.tools ? toolHooks(tell) : {}),

    "experimental.chat.system.transform": async ({ sessionID }, { system }) => {
      if (!sessionID || system[0]?.startsWith("You are a title generator")) return;
      const brief = await briefOf(sessionID);
      // Some models refuse a second system message, so the brief joins the last one.
      if (brief) system.push([system.pop(), brief].filter(Boolean).join("\n\n"));
    },

    "chat.message": async ({ sessionID }, { message, parts }) => {
      session(sessionID).summarising = false;
      await briefOf(sessionID);
      const text = wordsOf(parts);
      if (!options.turnSync || !text) return;
      const { context } = await tell("prompt", sessionID, { text });
      // Parts are ordered by id. A synthetic one reaches the model, but not the screen.
      const id = `${parts.at(-1)?.id}m`;
      if (context) parts.push({ id, sessionID, messageID: message?.id, type: "text", synthetic: true, text: context });
    },

    // Only opencode 2 can ask the user, so only its adapter sets canAsk and reads ask.
    "tool.execute.before": async (input, output) => {
      if (!options.turnSync || !("canAsk" in input) || actions[input.tool] !== "run") return;
      const { ask } = await tell("before_tool", input.sessionID, { ...callOf(input.tool, output.args), can_ask: true });
      Object.assign(output, { ask });
    },

    "tool.execute.after": async (input, result) => {
      if (!options.turnSync || !Object.hasOwn(actions, input.tool)) return;
      const call = callOf(input.tool, input.args);
      const output = call.action === "run" ? clipped(result.output) : "";
      const failed = Boolean(result.metadata?.exit);
      const { context } = await tell("tool", input.sessionID, { ...call, output, failed, can_ask: "canAsk" in input });
      if (context) result.output += `\n\n${context}`;
    },

    "experimental.text.complete": async ({ sessionID }, { text }) => {
      if (options.turnSync && text.trim() && !session(sessionID).summarising) await tell("answer", sessionID, { text });
    },

    "experimental.session.compacting": async ({ sessionID }, output) => {
      const s = session(sessionID);
      s.summarising = true;
      if (!options.sessionChoreography) return;
      const { context } = await tell("compact", sessionID);
      if (!context) return;
      output.context.push(context);
      s.brief = Promise.resolve(context); // a summary may drop it, and the cache is lost anyway
    },

    event: async ({ event }) => {
      if (event.type === "session.created" || event.type === "session.updated") {
        if (event.properties.info.parentID) session(event.properties.info.id).subagent = true;
      } else if (event.type === "session.compacted") {
        session(event.properties.sessionID).summarising = false;
      } else if (event.type === "session.deleted") {
        await end(event.properties.info.id);
      }
    },

    dispose: async () => {
      await Promise.all([...sessions].filter(([, s]) => s.active).map(([id]) => end(id)));
    },
  };
}

/**
 * Returns hooks that never throw, since opencode would fail the user's turn.
 * @param {Hooks} hooks
 * @param {(message: string) => void} warn
 * @returns {Hooks}
 */
function guarded(hooks, warn) {
  /** @type {(name: string, hook: Function) => (...args: unknown[]) => Promise<void>} */
  const guard = (name, hook) => async (...args) => {
    try {
      await hook(...args);
    } catch (error) {
      warn(`${name}: ${messageOf(error)}`);
    }
  };
  return Object.fromEntries(Object.entries(hooks).map(([name, hook]) => [name, typeof hook === "function" ? guard(name, hook) : hook]));
}

/**
 * Silences a copy of this plugin that was loaded before for the same directory,
 * as when both the user's and the project's configuration list one.
 * @param {string} directory
 * @param {Hooks} hooks
 */
function takeOver(directory, hooks) {
  const key = Symbol.for(`open-memex ${directory}`);
  const earlier = Reflect.get(globalThis, key) ?? {};
  for (const name of Object.keys(earlier)) {
    if (name !== "dispose") delete earlier[name];
  }
  Reflect.set(globalThis, key, hooks);
  return hooks;
}

/** @type {import("@opencode-ai/plugin").Plugin} */
export default async function openMemex({ client, directory }, given) {
  /** @param {string} message */
  const warn = (message) => {
    Promise.resolve()
      .then(() => client.app.log({ body: { service: "open-memex", level: "warn", message } }))
      .catch(() => {}); // there is nowhere else to say it
  };
  const options = readOptions(given ?? {});
  return takeOver(directory, guarded(hooksOf(options, connect(options, warn), directory), warn));
}
