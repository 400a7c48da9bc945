// Dialogs and toasts.

import { Failure } from "./api.js";
import { byId, fill, h } from "./dom.js";
import { prose } from "./text.js";

/** @import { Child } from "./dom.js" */

/**
 * An error and its next step.
 * @param {unknown} error
 */
export function explain(error) {
  const message = error instanceof Error ? error.message : String(error);
  return [...prose(message), error instanceof Failure && h("small", {}, prose(error.hint))];
}

/** @param {unknown} error */
export const problem = (error) => h("p", { class: "problem", role: "alert" }, explain(error));

/**
 * Dialogs that were left with something typed in them, by what they are for.
 * @type {Map<string, HTMLDialogElement>}
 */
const parked = new Map();

/**
 * Opens a dialog. If run fails, the dialog stays with what was typed and says why.
 * @param {object} dialog
 * @param {string} dialog.title
 * @param {Child} dialog.body
 * @param {string} [dialog.subject] with the title, tells a dialog that was left from others
 * @param {Child} [dialog.confirm] the label of the button that calls run
 * @param {boolean} [dialog.danger]
 * @param {boolean} [dialog.wary] keeps the focus off that button, so that a key meant for the last dialog confirms nothing
 * @param {(values: Record<string, string>) => Promise<unknown>} [dialog.run]
 */
export function openDialog({ title, body, subject = "", confirm, danger, wary, run }) {
  const key = title + subject;
  const left = parked.get(key);
  if (left) return show(left);

  const dialog = h("dialog", { "aria-label": title });
  const trouble = h("p", { class: "problem", role: "alert" });
  const progress = h("span", { class: "soft", role: "status" });
  const go = h("button", { class: danger ? "primary danger" : "primary", hidden: !run }, confirm);
  const close = h("button", { type: "button", class: "end", onclick: discard }, run ? "Cancel" : "Close");
  const form = h("form", {}, h("h2", {}, title), h("div", { class: "stack body" }, body), trouble, h("footer", { class: "row" }, progress, close, go));

  function discard() {
    parked.delete(key);
    dialog.close();
  }

  /** @param {boolean} running once the server has the request, nothing can take it back */
  function setRunning(running) {
    go.disabled = close.disabled = running;
    dialog.setAttribute("closedby", running ? "none" : "closerequest");
    fill(progress, running && "Working. This cannot be cancelled.");
  }

  /** @param {Event} event */
  async function onSubmit(event) {
    event.preventDefault();
    if (go.disabled || form.querySelector("[aria-busy=true]")) return;
    setRunning(true);
    fill(trouble);
    const typedIn = parked.delete(key); // run may open its successor
    try {
      await run?.(valuesOf(form));
      dialog.close();
    } catch (error) {
      if (typedIn) parked.set(key, dialog);
      fill(trouble, explain(error));
      if (!dialog.open) show(dialog);
    }
    setRunning(false);
  }

  form.addEventListener("submit", onSubmit);
  form.addEventListener("input", ({ target }) => target instanceof Element && target.matches("textarea, [type=text]") && parked.set(key, dialog));
  form.addEventListener("keydown", (event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && form.requestSubmit());
  dialog.addEventListener("cancel", (event) => go.disabled && event.preventDefault());
  dialog.addEventListener("close", () => {
    if (dialog.open) return; // it was opened again before this event came
    dialog.remove();
    dispatchEvent(new Event("dialog-closed"));
    if (parked.get(key) === dialog) toast(`What you typed is kept. Open “${title}” again to go on.`);
  });
  if (!form.querySelector("[autofocus]")) (run && !danger && !wary ? go : close).autofocus = true;
  dialog.append(form);
  show(dialog);
}

/** @param {HTMLDialogElement} dialog */
function show(dialog) {
  document.body.appendChild(dialog).showModal();
}

/** Closes the dialogs of a page that is left, but for one whose answer is still to come. */
export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) {
    if (dialog.getAttribute("closedby") !== "none") dialog.close();
  }
}

export const hasUnsavedText = () => parked.size > 0;

/** @param {HTMLFormElement} form */
export function valuesOf(form) {
  return Object.fromEntries([...new FormData(form)].map(([name, value]) => [name, String(value)]));
}

/** @param {string} message */
export function toast(message) {
  const note = h("p", { class: "toast" }, prose(message));
  fill(byId("toasts"), note);
  setTimeout(() => note.remove(), 5000);
}

/**
 * Runs an action that has no dialog of its own, and opens one if it fails.
 * Meanwhile the page takes no other, which would act on what is about to change.
 * @param {() => unknown} action
 */
export async function attempt(action) {
  const { body } = document;
  if (body.ariaBusy === "true") return;
  body.ariaBusy = "true";
  try {
    await action();
  } catch (error) {
    openDialog({ title: "That did not work", body: problem(error) });
  }
  body.ariaBusy = "false";
}
