// For the forms of every page but a board, whose own are looked after by board.js.
"use strict";

// ---- Back and Forward can bring back an old copy of a page, whose forms are out of date

addEventListener("pageshow", async ({ persisted }) => {
  const version = document.querySelector("[name=version]");
  if (!version || byId("failure")) return; // an error page is there to send its old form again
  const address = location.pathname + location.search;
  const mayHoldTyping = version.form.querySelector("input:not([type=hidden])");
  if (!mayHoldTyping) {
    if (persisted) location.replace(address);
    return;
  }
  // The answer to a POST, such as a set-up with a seat added, comes from the HTTP cache instead.
  if (!persisted && performance.getEntriesByType("navigation")[0]?.type !== "back_forward") return;
  const html = await fetch(address).then((response) => response.text(), () => null);
  if (!html) return;
  const fresh = (name) => parsePage(html).querySelector(`[name=${name}]`)?.value;
  if (fresh("version") !== version.value) return location.replace(address);
  // Keep what was typed. A ticket that has been used would only lead to the table that it opened.
  const { ticket } = version.form.elements;
  if (ticket) ticket.value = fresh("ticket");
});

// ---- A form that starts a game says that none of it has been seen, so a computer's first turn is played back

addEventListener("submit", ({ target: form, defaultPrevented }) => {
  if (defaultPrevented || form.method !== "post" || form.elements.seen) return;
  form.append(Object.assign(document.createElement("input"), { type: "hidden", name: "seen", value: "0.0" }));
});
