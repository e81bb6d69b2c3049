// What the dialogs share.

import { byId, fill, notice, toast } from "./dom.js";

/** The dialog with this id, which the button "open-ID" opens with an empty form. */
export function dialog(id, { opened, submitted }) {
  const node = byId(id);
  const form = node.querySelector("form");
  const result = form.querySelector(".result");
  let acting = false;

  byId(`open-${id}`).onclick = () => {
    form.reset();
    fill(result);
    node.showModal();
    opened?.();
  };
  form.querySelector(".close").onclick = () => node.close();
  form.onsubmit = (event) => {
    event.preventDefault();
    submitted();
  };

  /** Runs an action that returns a message, once however often it is clicked. A refusal leaves the dialog open. */
  async function act(action) {
    if (acting) return;
    acting = true;
    try {
      toast(await action());
      node.close();
    } catch (error) {
      const text = error.status === 0 ? `${error.message} It may have acted all the same: check before you repeat it.` : error.message;
      if (node.open) fill(result, notice("bad", text));
      else toast(text, "bad");
    } finally {
      acting = false;
    }
  }

  return { node, form, fields: form.elements, result, act };
}
