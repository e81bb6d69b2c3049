// Asks for the admin token, in place of the board.

import { hasToken, keepToken } from "./api.js";
import { byId, fill, notice } from "./dom.js";

const panel = byId("sign-in");
const form = panel.querySelector("form");
const result = form.querySelector(".result");

/** Resolves once a token has been entered. */
export function askForToken() {
  document.querySelector("dialog[open]")?.close();
  byId("board").hidden = true;
  panel.hidden = false;
  fill(result, hasToken() && notice("bad", "The producer refused that token."));
  form.elements.token.focus();
  return new Promise((resolve) => {
    form.onsubmit = (event) => {
      event.preventDefault();
      keepToken(form.elements.token.value.trim());
      form.reset();
      fill(result);
      resolve();
    };
  });
}

export function signedIn() {
  panel.hidden = true;
}
