// Keeps a page up to date: a board, a list of names, the teacher's screen or a wall. It asks the server
// to answer when the page is out of date, as app/web/following.py describes. One element says how:
//   data-url     the page's address
//   data-stamp   what it shows; absent on a board that has no table yet
//   data-topics  whose news would change it
//   data-pace    for a page that changes all the time, the fewest ms between redraws
//   data-seen    on a board, how much of the game has been shown
//   data-pause   a computer's turn is being played back: its next step is due in this many ms
"use strict";

const HELD_MS = 35000; // the server holds a question for less than this
const AT_ONCE_MS = 8000;
const RETRY_MS = 1500;
const HIDDEN_MS = 25000;
const HIDDEN_WITH_SOUND_MS = 5000;

const followed = () => document.querySelector("[data-stamp]")?.dataset ?? {};

// ---- Fetching pages. They are shown one at a time, so that an older one never replaces a newer.

let queue = Promise.resolve();
const enqueue = (job) => (queue = queue.catch(() => {}).then(job));

// Sent with every request, so that the server does not tell this tab of its own presses.
const newName = () => Math.random().toString(36).slice(2);
let tabName = newName();

async function fetchText(url, options, timeLimit, stop = new AbortController()) {
  const timer = setTimeout(() => stop.abort(), timeLimit);
  try {
    // Without `cache`, Chromium makes a question wait for another window's that has the same address.
    const headers = { "Parlour-Script": tabName };
    const response = await fetch(url, { ...options, headers, cache: "no-store", signal: stop.signal });
    return [response, await response.text()];
  } finally {
    clearTimeout(timer);
  }
}

// Another kind of page needs its own scripts, as does one from a newer release or in another language.
function kindOf(page) {
  const { dataset, lang } = page.documentElement;
  const scripts = [...page.scripts].map((script) => script.getAttribute("src"));
  return [dataset.release, lang, page.getElementById("board") ? "board" : scripts].join();
}

function showAnswer([response, text], address = response.url) {
  const page = parsePage(text);
  const canBeShown = page.querySelector("#board, [data-stamp]");
  if (canBeShown && kindOf(page) === kindOf(document)) return show(page);
  if (canBeShown || response.ok || [403, 404].includes(response.status)) {
    stopAsking();
    return location.assign(address);
  }
  throw { reason: page.getElementById("failure")?.textContent, busy: response.status === 503 };
}

// ---- A browser has only six connections to a host, and presses need some. So each window that is
// showing signs a list, and only the first few on it have their questions held. The rest keep asking.

const MOST_HOLDING = 4;
const signature = `following ${newName()}`;

function mayHold() {
  try {
    if (document.hidden) return localStorage.removeItem(signature), false;
    // Every change to the list wakes the other windows, so it is signed again only when need be.
    if (!(localStorage[signature] > Date.now() + HELD_MS)) localStorage[signature] = Date.now() + 1.5 * HELD_MS;
    const signed = Object.keys(localStorage).filter((key) => key.startsWith("following "));
    for (const key of signed) if (localStorage[key] < Date.now()) localStorage.removeItem(key); // it crashed
    return signed.sort().indexOf(signature) < MOST_HOLDING;
  } catch {
    return !document.hidden; // storage is blocked
  }
}

// ---- Asking

let question; // the one that is out
let followTimer;
let askedAt = -Infinity;

const skipsPlayback = () => document.hidden || (byId("instant") && recall("localStorage", "instant") === "on");

function stopAsking() {
  clearTimeout(followTimer);
  question?.stop.abort();
  question = null;
}

function askIn(ms, options) {
  stopAsking();
  if (followed().stamp) followTimer = setTimeout(() => ask(options), ms);
}

// After a sleep or a failure, an answer at once shows whether the server can be reached.
const catchUp = () => askIn(0, { atOnce: true });

async function ask({ atOnce } = {}) {
  const { url, stamp, topics, seen, pause } = followed();
  const isHeld = !atOnce && !pause && mayHold();
  const query = new URLSearchParams({
    since: pause ? "" : stamp, // a step of playback is due whatever the stamp
    ...(isHeld && { on: topics }),
    ...(seen && { seen }),
    ...(seen && skipsPlayback() && { skip: 1 }),
  });
  const asked = (question = { stop: new AbortController(), topics, isHeld });
  try {
    const answer = await fetchText(`${url}?${query}`, {}, isHeld ? HELD_MS : AT_ONCE_MS, asked.stop);
    const [{ status, headers }] = answer;
    asked.isHeld = false;
    // A press that is ahead in the queue may bring a newer page first.
    const isStillWanted = () => question === asked && followed().stamp === stamp && followed().seen === seen;
    if (status !== 204) await enqueue(() => isStillWanted() && showAnswer(answer, url));
    showConnection(true);
    if (question === asked) askAgain(atOnce ? 0 : headers.get("Retry-After") * 1000);
  } catch {
    if (question !== asked) return;
    showConnection(false);
    askIn(document.hidden ? HIDDEN_MS : RETRY_MS, { atOnce: true });
  }
}

function askAgain(wait = 0) {
  const { pause, pace = 0, sound } = followed();
  // Even someone who skips playback is shown the roll that ended their own turn.
  if (pause) return askIn(skipsPlayback() && sound !== "end" ? 0 : pause);
  if (document.hidden) return askIn(recall("localStorage", "sound") === "on" ? HIDDEN_WITH_SOUND_MS : HIDDEN_MS);
  const ms = Math.max(wait, askedAt + Number(pace) - performance.now());
  askedAt = performance.now() + ms;
  askIn(ms);
}

// board.js has more to say about presses that failed, so it takes this event over.
function showConnection(isUp) {
  const isOurs = dispatchEvent(new CustomEvent("connection", { detail: isUp, cancelable: true }));
  if (isOurs) byId("trouble").textContent = isUp ? "" : words.connectionLost;
}

// A held question outlasts this tab's own presses, unless the page now has something else to wait for.
function onNewPage() {
  const { topics, pause } = followed();
  if (pause || !(question?.isHeld && question.topics === topics)) askAgain();
}

// A laptop that wakes may say nothing of it, but its clock will have jumped.
let tickedAt = Date.now();

function noticeSleep() {
  if (Date.now() - tickedAt > 5000 && !document.hidden) catchUp();
  tickedAt = Date.now();
}

// In a browser that lacks any of these, pages are left alone, with their Refresh buttons.
const canFollow = window.fetch && window.AbortController && window.URLSearchParams && document.body.toggleAttribute;

if (canFollow) {
  askAgain();
  addEventListener("shown", onNewPage);
  // A form that leaves the page changes it too. Hearing of that would cut the form's own answer short.
  addEventListener("submit", ({ defaultPrevented }) => defaultPrevented || askIn(AT_ONCE_MS));
  addEventListener("online", catchUp);
  addEventListener("offline", catchUp);
  addEventListener("storage", () => question?.isHeld && !mayHold() && catchUp());
  addEventListener("pageshow", ({ persisted }) => persisted && catchUp());
  addEventListener("pagehide", () => {
    stopAsking();
    try { localStorage.removeItem(signature); } catch {}
  });
  document.addEventListener("visibilitychange", () => (mayHold(), document.hidden ? askAgain() : catchUp()));
  setInterval(noticeSleep, 1000);
  document.documentElement.classList.add("live-board"); // which hides Refresh
}
