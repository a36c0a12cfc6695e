// Plays a puzzle without reloading. The server draws every state, and patch.js shows it.
"use strict";

// Presses are sent one at a time, because each needs the pieces picked by those before it.
let presses = Promise.resolve();
let waiting = 0;

async function sendPress(button) {
  if (!button.isConnected || button.hasAttribute("aria-disabled")) return;
  const body = new URLSearchParams(new FormData(button.form));
  body.set(button.name, button.value);
  const stop = new AbortController();
  setTimeout(() => stop.abort(), 10000);
  const response = await fetch(button.form.getAttribute("action"), { method: "POST", body, signal: stop.signal });
  const page = parsePage(await response.text());
  if (!page.getElementById("puzzle")) throw { reason: page.getElementById("failure")?.textContent };
  show(page);
  byId("trouble").textContent = "";
  // An answer leads to an address of its own, which Back and a reload should return to.
  if (response.redirected) history.replaceState(null, "", response.url);
}

function pressOnPuzzle(button) {
  // A disabled button is queued too while others are waiting: their answers may enable it.
  if (button.hasAttribute("data-pressed") || (button.hasAttribute("aria-disabled") && !waiting)) return;
  button.setAttribute("data-pressed", "");
  waiting++;
  presses = presses
    .then(() => sendPress(button))
    .catch((failure) => (byId("trouble").textContent = failure.reason ?? words.noAnswer))
    .finally(() => {
      button.removeAttribute("data-pressed");
      waiting--;
    });
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("#answering button");
  if (!button) return;
  event.preventDefault();
  pressOnPuzzle(button);
});

// The keys that press a piece at a table press it here too.
document.addEventListener("keydown", ({ key, ctrlKey, metaKey, altKey, repeat }) => {
  const button = [...document.querySelectorAll("#answering [data-key]")].find((each) => each.dataset.key === key);
  if (button && !(ctrlKey || metaKey || altKey || repeat)) pressOnPuzzle(button);
});
