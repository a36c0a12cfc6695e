// Keeps a class's page up to date, unless it is a board, which board.js looks after.
// #live says how: data-ask is the poll, data-url the page, and data-every the wait between polls.
"use strict";

const USUAL_WAIT_MS = 2000;
const HIDDEN_WAIT_MS = 5000;

async function fetchSoon(url) {
  const stop = new AbortController();
  const timer = setTimeout(() => stop.abort(), 8000);
  const response = await fetch(url, { signal: stop.signal });
  if (!response.ok && response.status !== 404) throw new Error("The server is not answering.");
  return response.text().finally(() => clearTimeout(timer));
}

// In a lesson the page has nearly always changed, so asking first would only be a second request.
let isBusy = false;

async function catchUp() {
  const { ask, url } = byId("live").dataset;
  if (!isBusy && (await fetchSoon(ask)).trim() === "same") return;
  const page = parsePage(await fetchSoon(url));
  // Another kind of page, or one from a newer release, needs its own scripts.
  const kindOf = (each) => [...each.querySelectorAll("script")].map((script) => script.getAttribute("src")).join();
  if (page.getElementById("live") && kindOf(page) === kindOf(document)) show(page);
  else location.replace(url);
  isBusy = byId("live").dataset.ask !== ask;
}

async function keepUp() {
  const caughtUp = await catchUp().then(() => true, () => false);
  byId("trouble").textContent = caughtUp ? "" : words.connectionLost;
  setTimeout(keepUp, document.hidden ? HIDDEN_WAIT_MS : byId("live").dataset.every ?? USUAL_WAIT_MS);
}

byId("print")?.addEventListener("click", () => print()); // on the report

if (byId("live") && window.fetch && window.AbortController) {
  document.documentElement.classList.add("live-board"); // which hides Refresh
  setTimeout(keepUp, byId("live").dataset.every ?? USUAL_WAIT_MS);
}
