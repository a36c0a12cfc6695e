// Plays a board without reloading. The server still draws every state: this sends the same forms,
// and hands the answers to patch.js. It keeps to what Safari 15 has.
"use strict";

const STILL_MS = 30000;
const SLOWEST_POLL_MS = 4000;
const HIDDEN_POLL_MS = 5000;
const RETRY_MS = 1500;
const SLOW_MS = 1000;

const isDisabled = (control) => control.hasAttribute("aria-disabled");

// ---- The bar that says when a request has failed

const troubleBar = byId("trouble");
let hasOfferedRetry = false;

function showTrouble(text, retry) {
  if (troubleBar.contains(document.activeElement)) byId("headline")?.focus({ preventScroll: true });
  if (troubleBar.textContent !== text) troubleBar.textContent = text;
  if (!retry) return;
  const button = document.createElement("button");
  troubleBar.append(Object.assign(button, { className: "button", textContent: words.tryAgain, onclick: retry }));
  hasOfferedRetry = true;
}

// A finger may be on its way to Try again, so the bar goes on covering New Game for a moment.
function clearTrouble() {
  const saysRecovered = () => troubleBar.textContent === words.recovered;
  if (hasOfferedRetry) {
    hasOfferedRetry = false;
    showTrouble(words.recovered);
    setTimeout(() => saysRecovered() && showTrouble(""), 2000);
  } else if (!saysRecovered()) {
    showTrouble("");
  }
}

// ---- Requests. Pages are fetched one at a time, so that an older one never replaces a newer.

let queue = Promise.resolve();
const enqueue = (job) => (queue = queue.catch(() => {}).then(job));

async function fetchText(url, options, timeLimit) {
  const stop = new AbortController();
  const timer = setTimeout(() => stop.abort(), timeLimit);
  const response = await fetch(url, { ...options, signal: stop.signal });
  const text = await response.text();
  clearTimeout(timer);
  return [response, text];
}

// A page that is not a board, or is from a newer release or in another language, is opened as usual.
function showAnswer([response, text], address = response.url) {
  const page = parsePage(text);
  const editionOf = ({ documentElement: html }) => html.dataset.release + html.lang;
  const hasBoard = page.getElementById("board");
  if (hasBoard && editionOf(page) === editionOf(document)) return show(page);
  if (hasBoard || response.ok || response.status === 404) return location.assign(address);
  throw { reason: page.getElementById("failure")?.textContent, busy: response.status === 503 };
}

const fetchAndShow = async (url, options) => showAnswer(await fetchText(url, options, 25000));

// The request that Try again would repeat, if the last one failed.
let failedRequest;

// Send what a person asked for. If only the answer was lost, `tookEffect` stops it being sent twice.
async function send(request, failures = 0) {
  const { url, options, afterwards, tookEffect } = request;
  const slow = setTimeout(showTrouble, SLOW_MS, words.waiting);
  failedRequest = null;
  try {
    if (failures) await redraw();
    if (!(failures && tookEffect?.())) await fetchAndShow(url, options);
    clearTrouble();
    afterwards();
  } catch (failure) {
    const failed = (failedRequest = { ...request });
    const retry = () => enqueue(() => failedRequest === failed && send(request, failures + 1));
    showTrouble(failure.reason ?? words.noAnswer, retry);
    if (failure.busy && failures < 15) setTimeout(retry, 2000);
  }
  clearTimeout(slow);
}

function moveFocusTo(id) {
  byId(id)?.focus({ preventScroll: true });
  byId(id)?.scrollIntoView({ block: "nearest" });
}

// ---- Presses

// Buttons waiting for an answer, each with whether it rolled the dice.
const pending = new Map();

// Every mark is worked out afresh from `pending`, so none can be left behind.
function markPending() {
  for (const button of document.querySelectorAll("button")) button.toggleAttribute("data-pressed", pending.has(button));
  byId("board").toggleAttribute("data-rolling", [...pending.values()].includes(true));
}

function press(form, button) {
  // A disabled button is queued too while others are pending: their answers may enable it.
  if (pending.has(button) || (isDisabled(button) && !pending.size)) return;
  const whenPressed = { ...state() };
  const body = new URLSearchParams(new FormData(form));
  body.set(button.name, button.value);
  pending.set(button, button.matches("[data-rolls]"));
  markPending();
  dispatchEvent(new CustomEvent("pressed", { detail: button }));
  enqueue(() => sendPress(form, button, body, whenPressed).finally(() => {
    pending.delete(button);
    markPending();
  }));
}

async function sendPress(form, button, body, whenPressed) {
  // If only boxes were flipped while it was queued, the press applies to the board as it is now.
  // After a roll or a move, it goes with its old version, and the server refuses it.
  const stillApplies = state().seen === whenPressed.seen;
  if (stillApplies && isDisabled(button)) return;
  const { version, board } = stillApplies ? state() : whenPressed;
  body.set("version", version);
  body.set("board", board);
  body.set("seen", state().seen);
  await send({
    url: form.getAttribute("action"),
    options: { method: "POST", body, headers: { "Parlour-Script": "1" } }, // asks for the page, not a 303
    tookEffect: () => state().board !== board || !button.isConnected,
    afterwards() {
      history.replaceState(null, "", state().url);
      if (button.value === "invite") moveFocusTo("invite");
      if (button.value === "join") moveFocusTo("headline");
    },
  });
}

let lastClicked; // Safari before 15.4 does not say which button sent a form

function onSubmit(event) {
  const button = event.submitter ?? lastClicked;
  if (button?.form !== event.target) return;
  press(event.target, button);
  event.preventDefault();
}

// For links such as Skip ahead, and a review's steps.
function onClick(event) {
  lastClicked = event.target.closest("button");
  const link = event.target.closest("a[data-in-place]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  let href;
  const afterwards = () => {
    if (!state().url) history.replaceState(null, "", href); // a review, whose address holds the step
    moveFocusTo(link.dataset.to);
  };
  enqueue(() => send({ url: (href = link.href), afterwards })); // read late: Next may have moved on
}

// ---- Following the table. #board's attributes say how:
//   data-stamp      what a poll asks about; absent until there is a table
//   data-poll       how many ms to wait between polls
//   data-seen       how much of the game has been shown
//   data-pause      a computer's turn is being played back: its next step is due in this many ms
//   data-redraw-in  in this many seconds the page will read differently, though nobody has moved

let followTimer;
let redrawAt;
let changedAt;

const skipsPlayback = () => document.hidden || (byId("instant") && recall("localStorage", "instant") === "on");

const pageQuery = () => `seen=${state().seen}${skipsPlayback() ? "&skip=1" : ""}`;

function redraw() {
  return state().url && fetchAndShow(`${state().url}?${pageQuery()}`);
}

function onNewBoard({ detail: before } = {}) {
  if (before?.stamp !== state().stamp || !before) changedAt = Date.now();
  redrawAt = Date.now() + (state().redrawIn ?? Infinity) * 1000;
  scheduleFollow();
}

function scheduleFollow() {
  const { stamp, pause, poll, sound } = state();
  clearTimeout(followTimer);
  if (!stamp) return;
  // Even someone who skips playback is shown the roll that ended their own turn.
  const skipsPause = pause && skipsPlayback() && sound !== "end";
  // The longer a table has been still, the less often it is asked.
  const stillFor = Date.now() - changedAt;
  const whenStill = stillFor > STILL_MS ? Math.min(stillFor / 15, SLOWEST_POLL_MS) : 0;
  const untilPoll = document.hidden ? HIDDEN_POLL_MS : Math.max(poll, whenStill);
  followTimer = setTimeout(follow, skipsPause ? 0 : pause ?? untilPoll);
}

async function follow() {
  const { url, stamp, seen, pause } = state();
  if (!stamp) return;
  // A press that is ahead in the queue may bring a newer board first.
  const unlessOvertaken = (job) => enqueue(() => state().stamp === stamp && state().seen === seen && job());
  try {
    const isBehind = pause || failedRequest;
    const newer = !isBehind && (await pageIfChanged(url, stamp));
    if (newer) await unlessOvertaken(() => showAnswer(newer, url));
    else if (isBehind || Date.now() >= redrawAt) await unlessOvertaken(redraw);
    if (failedRequest?.tookEffect?.()) failedRequest = null;
    if (!failedRequest && !pending.size) clearTrouble();
    scheduleFollow();
  } catch {
    if (!failedRequest) showTrouble(words.connectionLost);
    clearTimeout(followTimer);
    followTimer = setTimeout(follow, document.hidden ? HIDDEN_POLL_MS : RETRY_MS);
  }
}

async function pageIfChanged(url, stamp) {
  const [response, text] = await fetchText(`${url}/poll?since=${stamp}&${pageQuery()}`, {}, 8000);
  return (text || !response.ok) && [response, text];
}

// In a browser that lacks any of these, forms and links are left alone.
if (window.fetch && window.AbortController && window.URLSearchParams && document.body.toggleAttribute) {
  // Drop ?seen= from the address, so that a reload shows the table as it is.
  if (state().url && location.search) history.replaceState(null, "", state().url + location.hash);
  onNewBoard();
  addEventListener("shown", onNewBoard);
  addEventListener("online", follow);
  // Back can bring back an old copy of the page, from before there was a table to poll.
  addEventListener("pageshow", ({ persisted }) => persisted && enqueue(() => redraw()).catch(follow));
  document.addEventListener("visibilitychange", () => document.hidden || follow());
  document.addEventListener("click", onClick);
  document.addEventListener("submit", onSubmit);
  document.documentElement.classList.add("live-board");
}
