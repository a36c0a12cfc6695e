// Plays a board without reloading. The server still draws every state: this sends the same forms,
// and hands the answers to follow.js. It keeps to what Safari 15 has.
"use strict";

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

// ---- Requests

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
    // It may have been saved all the same, or be about to be. Under a new name, this tab will hear.
    tabName = newName();
    catchUp();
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
    options: { method: "POST", body },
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

// While a press has failed or is pending, the bar is about that, and not about the connection.
function onConnection(event) {
  event.preventDefault();
  if (failedRequest?.tookEffect?.()) failedRequest = null;
  if (failedRequest) return;
  if (!event.detail) showTrouble(words.connectionLost);
  else if (!pending.size) clearTrouble();
}

const redraw = () => state().url && fetchAndShow(`${state().url}?seen=${state().seen}`);

if (canFollow) {
  // Drop ?seen= from the address, so that a reload shows the table as it is.
  if (state().url && location.search) history.replaceState(null, "", state().url + location.hash);
  addEventListener("connection", onConnection);
  // Back can bring back an old copy of the page, from before there was a table to follow.
  addEventListener("pageshow", ({ persisted }) => persisted && !state().stamp && enqueue(redraw).catch(() => {}));
  document.addEventListener("click", onClick);
  document.addEventListener("submit", onSubmit);
}
