// Smoothness over a board that already works. The server draws every state: this only sends the
// same forms and fetches the same pages. It keeps to what Safari 15 has.
"use strict";

const POLL = 600;
const HIDDEN_POLL = 5000;
const RETRY_POLL = 1500;
const SLOW = 1000;

const isOff = (control) => control.hasAttribute("aria-disabled");

// ---- Talking to the server, one request at a time, so that answers cannot cross

let line = Promise.resolve();
const inTurn = (job) => (line = line.catch(() => {}).then(job));

async function ask(url, options, patience) {
  const stop = new AbortController();
  const timer = setTimeout(() => stop.abort(), patience);
  const response = await fetch(url, { ...options, signal: stop.signal });
  const text = await response.text();
  clearTimeout(timer);
  return [response, text];
}

async function load(url, options) {
  const [response, text] = await ask(url, options, 25000);
  const page = new DOMParser().parseFromString(text, "text/html");
  const upgraded = page.documentElement.dataset.release !== document.documentElement.dataset.release;
  const hasBoard = page.getElementById("board");
  if (hasBoard && !upgraded) return show(page);
  if (hasBoard || response.ok || response.status === 404) return location.assign(response.url);
  throw { reason: page.getElementById("failure")?.textContent, busy: response.status === 503 };
}

function trouble(text = "", retry) {
  const bar = byId("trouble");
  if (bar.contains(document.activeElement)) byId("headline")?.focus({ preventScroll: true });
  if (bar.textContent !== text) bar.textContent = text;
  if (!retry) return;
  const button = Object.assign(document.createElement("button"), { className: "button", onclick: retry });
  button.textContent = "Try again";
  bar.append(button);
}

// A press that failed. It may have been saved all the same, with only its answer lost.
let unanswered;

async function request(url, options, then, hasLanded = () => false, tries = 0) {
  const slow = setTimeout(trouble, SLOW, "Waiting for an answer…");
  unanswered = null;
  try {
    if (tries) await catchUp();
    if (!(tries && hasLanded())) await load(url, options);
    trouble();
    then?.();
  } catch (failure) {
    const failed = (unanswered = { hasLanded });
    const again = () => inTurn(() => unanswered === failed && request(url, options, then, hasLanded, tries + 1));
    trouble(failure.reason ?? "No answer came.", again);
    if (failure.busy && tries < 15) setTimeout(again, 2000);
  }
  clearTimeout(slow);
}

function goTo(id) {
  byId(id)?.focus({ preventScroll: true });
  byId(id)?.scrollIntoView({ block: "nearest" });
}

// ---- Presses

const waiting = new Set();

// A press shows at once. The answer then draws the truth, so a refused one goes back.
function showPress(button, on) {
  button.toggleAttribute("data-pressed", on);
  if (button.matches("[data-rolls]")) byId("board").toggleAttribute("data-rolling", on);
  if (on) waiting.add(button);
  else waiting.delete(button);
}

function press(form, button) {
  if (waiting.has(button) || (isOff(button) && !waiting.size)) return;
  const { seen, version, board } = state();
  const body = new URLSearchParams(new FormData(form));
  body.set(button.name, button.value);
  showPress(button, true);
  dispatchEvent(new CustomEvent("pressed", { detail: button }));
  if (button.closest("#menu")) byId("menu").open = false;
  inTurn(async () => {
    // Flips made while this press waited do not outdate it. A roll or another move does.
    const current = state().seen === seen;
    const from = current ? { ...state() } : { version, board };
    body.set("version", from.version);
    body.set("board", from.board);
    body.set("seen", state().seen);
    const done = () => {
      history.replaceState(null, "", state().url);
      if (button.value === "invite") goTo("invite");
      if (button.value === "join") goTo("headline");
    };
    const hasLanded = () => state().board !== from.board || !button.isConnected;
    if (!(current && isOff(button))) await request(form.getAttribute("action"), { method: "POST", body }, done, hasLanded);
    showPress(button, false);
  });
}

let clicked; // older browsers do not say which button sent a form

document.addEventListener("click", (event) => {
  clicked = event.target.closest("button");
  const link = event.target.closest("a[data-in-place]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  const { href, dataset } = link;
  inTurn(() => request(href, {}, () => {
    if (!state().url) history.replaceState(null, "", href);
    goTo(dataset.to);
  }));
});

// ---- Following the table: other devices' moves, and computers' moves one at a time

let timer;

const isInstant = () => document.hidden || byId("instant")?.checked;
const catchUp = () => state().url && load(`${state().url}?seen=${state().seen}${isInstant() ? "&skip=1" : ""}`);

function schedule(delay = document.hidden ? HIDDEN_POLL : state().poll ?? POLL) {
  const { stamp, pause, sound } = state();
  clearTimeout(timer);
  // Even in a hurry, a person sees the roll that ended their turn.
  if (stamp) timer = setTimeout(follow, pause && isInstant() && sound !== "end" ? 0 : pause ?? delay);
  for (const offer of document.querySelectorAll("[data-reveal-in][hidden]")) {
    if (offer.stamp !== stamp) offer.due = Date.now() + offer.dataset.revealIn * 1000;
    offer.stamp = stamp;
    offer.hidden = Date.now() < offer.due;
    if (!offer.hidden) announce([offer.textContent.trim()]);
  }
}

async function follow() {
  const { url, stamp, seen, pause } = state();
  if (!stamp) return;
  try {
    if (pause || unanswered || (await hasChanged(url, stamp))) {
      await inTurn(() => state().stamp !== stamp || state().seen !== seen || catchUp());
    }
    if (unanswered?.hasLanded()) unanswered = null;
    if (!unanswered && !waiting.size) trouble();
    schedule();
  } catch {
    if (!unanswered) trouble("Connection lost. Trying again…");
    clearTimeout(timer);
    timer = setTimeout(follow, document.hidden ? HIDDEN_POLL : RETRY_POLL);
  }
}

async function hasChanged(url, stamp) {
  const [response, text] = await ask(`${url}/poll?since=${stamp}`, {}, 4000);
  if (!response.ok) throw new Error("The server is not answering polls.");
  return text.trim() !== "same";
}

// In a browser that lacks any of these, the forms are left alone.
if (window.fetch && window.AbortController && window.URLSearchParams && document.body.toggleAttribute) {
  if (state().url && location.search) history.replaceState(null, "", state().url + location.hash);
  schedule();
  addEventListener("shown", () => schedule());
  addEventListener("online", follow);
  document.addEventListener("visibilitychange", () => document.hidden || follow());
  document.addEventListener("submit", (event) => {
    const button = event.submitter ?? clicked;
    if (button?.form !== event.target) return;
    press(event.target, button);
    event.preventDefault();
  });
  document.documentElement.classList.add("follows");
}
