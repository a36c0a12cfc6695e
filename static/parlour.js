// Smoothness over pages that already work. The server draws every state: this script only sends
// the same forms, fetches the same pages, and patches the difference in.
"use strict";

const POLL = 600;
const HIDDEN_POLL = 5000;
const RETRY_POLL = 1500;

const byId = (id) => document.getElementById(id);
const state = () => byId("board")?.dataset ?? {};
const isOff = (control) => control.hasAttribute("aria-disabled");

// ---- Patching the page

// Make `old` like `fresh`, keeping the nodes that stay, and so their focus and what was typed.
function patch(old, fresh) {
  if (!old.tagName) {
    if (old.data !== fresh.data) old.data = fresh.data;
    return;
  }
  const ours = (name) => name === "data-new" || name === "open";
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name) && !ours(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value && !ours(name)) old.setAttribute(name, value);
  }
  const wanted = [...fresh.childNodes];
  const ids = new Set(wanted.map((node) => node.id));
  for (const child of [...old.children]) if (child.id && !ids.has(child.id)) child.remove();

  const unused = [...old.childNodes];
  for (const node of wanted) {
    const at = node.id ? unused.findIndex((other) => other.id === node.id) : unused[0]?.id ? -1 : 0;
    if (unused[at]?.nodeName === node.nodeName) {
      for (const passed of unused.splice(0, at)) passed.remove();
      patch(unused.shift(), node);
    } else {
      node.setAttribute?.("data-new", "");
      old.insertBefore(node, unused[0] ?? null);
    }
  }
  for (const node of unused) node.remove();
}

const situation = () => [state().news, byId("headline")?.textContent, byId("prompt")?.textContent];

function show(page) {
  const focused = document.activeElement;
  const before = situation();
  for (const id of ["masthead", "main"]) patch(byId(id), page.getElementById(id));
  document.title = page.title;
  if (!focused.isConnected) {
    (byId(focused.id) ?? byId("headline") ?? byId("board")).focus({ preventScroll: true });
  }
  announce(situation().filter((text, i) => text && text !== before[i]));
  schedule();
}

function announce(texts) {
  const sentences = texts.map((text) => (/[.!?]$/.test(text) ? text : `${text}.`));
  if (sentences.length) byId("announcer").textContent = sentences.join(" ");
}

function trouble(text = "", retry) {
  const bar = byId("trouble");
  if (bar.textContent === text) return;
  if (bar.contains(document.activeElement)) byId("headline")?.focus({ preventScroll: true });
  bar.textContent = text;
  if (!retry) return;
  const button = Object.assign(document.createElement("button"), { className: "button" });
  button.textContent = "Try again";
  button.onclick = retry;
  bar.append(button);
}

// ---- Talking to the server, one request at a time, so that answers cannot cross

let line = Promise.resolve();
const inTurn = (job) => (line = line.catch(() => {}).then(job));

async function load(url, options) {
  const response = await fetch(url, { ...options, signal: AbortSignal.timeout(25000) });
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const upgraded = page.documentElement.dataset.release !== document.documentElement.dataset.release;
  const hasBoard = page.getElementById("board");
  if (hasBoard && !upgraded) return show(page);
  if (hasBoard || response.ok || response.status === 404) return location.assign(response.url);
  throw new Error("", { cause: page.getElementById("failure")?.textContent });
}

// What a person asked for. If it fails they are told, and can send the very same thing again.
async function request(url, options, then) {
  try {
    await load(url, options);
    trouble();
    then?.();
  } catch (error) {
    const again = () => inTurn(() => request(url, options, then));
    trouble(error.cause ?? "That did not get through.", again);
  }
}

function goTo(id) {
  byId(id)?.focus({ preventScroll: true });
  byId(id)?.scrollIntoView({ block: "nearest" });
}

// ---- Presses

const waiting = new Set();

function press(form, button) {
  const { seen, version } = state();
  if (waiting.has(button) || (isOff(button) && !waiting.size)) return;
  waiting.add(button);
  const body = new URLSearchParams(new FormData(form, button));
  inTurn(async () => {
    // Flips made while this press waited do not outdate it. A roll or another move does.
    const current = state().seen === seen;
    body.set("version", current ? state().version : version);
    body.set("seen", state().seen);
    if (!(current && isOff(button))) {
      await request(form.getAttribute("action"), { method: "POST", body }, () => {
        history.replaceState(null, "", state().url);
        if (button.value === "invite") goTo("invite");
        if (button.value === "join") goTo("headline");
      });
    }
    waiting.delete(button);
  });
}

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form.closest("#board") && event.submitter) {
    event.preventDefault();
    press(form, event.submitter);
  } else if (form.method === "post" && !form.elements.seen) {
    // Arrive at the start of the game, so that computers who go first can be watched.
    const field = { type: "hidden", name: "seen", value: "0.0" };
    form.append(Object.assign(document.createElement("input"), field));
  }
});

let lastClick = {};

document.addEventListener("click", (event) => {
  const { clientX: x, clientY: y, target } = event;
  // The second half of a double click, even if another button has since appeared under it.
  const repeated = event.detail > 1 && Math.hypot(x - lastClick.x, y - lastClick.y) < 12;
  const again = repeated && lastClick.onButton;
  lastClick = { x, y, onButton: again || target.closest("#board button") };
  if (again) return event.preventDefault();

  const link = target.closest("a[data-in-place]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  inTurn(() => request(link.href, {}, () => goTo(link.dataset.to)));
});

// ---- Following the table: other devices' moves, and computers' moves one at a time

let timer;

function schedule(delay = document.hidden ? HIDDEN_POLL : POLL) {
  clearTimeout(timer);
  if (state().stamp) timer = setTimeout(follow, state().pause ?? delay);
  for (const offer of document.querySelectorAll("[data-reveal-in][hidden]")) {
    if (offer.stamp !== state().stamp) offer.due = Date.now() + offer.dataset.revealIn * 1000;
    offer.stamp = state().stamp;
    offer.hidden = Date.now() < offer.due;
    if (!offer.hidden) announce([offer.textContent.trim()]);
  }
}

async function follow() {
  const { url, stamp, seen, pause } = state();
  if (!stamp) return;
  try {
    if (pause || (await hasChanged(url, stamp))) {
      const overtaken = () => state().stamp !== stamp || state().seen !== seen;
      await inTurn(() => overtaken() || load(`${url}?seen=${seen}${document.hidden ? "&skip=1" : ""}`));
    }
    if (!byId("trouble").children.length) trouble();
    schedule();
  } catch {
    if (!byId("trouble").children.length) trouble("Connection lost. Trying again…");
    schedule(document.hidden ? HIDDEN_POLL : RETRY_POLL);
  }
}

async function hasChanged(url, stamp) {
  const headers = { "If-None-Match": `"${stamp}"` };
  const response = await fetch(`${url}/poll`, { headers, signal: AbortSignal.timeout(4000) });
  await response.text();
  if (response.status >= 400) throw new Error("The server is not answering polls.");
  return response.status !== 304;
}

document.addEventListener("visibilitychange", () => document.hidden || follow());
addEventListener("online", follow);

// ---- The keyboard

const useShortcuts = byId("use-shortcuts");

function moveAcross(group, from, key) {
  const buttons = [...group.children];
  const across = buttons.filter((button) => button.offsetTop === buttons[0].offsetTop).length;
  const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -across, ArrowDown: across }[key];
  buttons[buttons.indexOf(from) + step]?.focus();
}

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (!useShortcuts || event.ctrlKey || event.metaKey || event.altKey) return;
  if (target.matches("input:not([type=checkbox])")) return;
  if (key.startsWith("Arrow") && target.matches("[data-arrows] > *")) {
    event.preventDefault();
    moveAcross(target.parentElement, target, key);
  } else if (event.repeat) {
    if (key === "Enter") event.preventDefault();
  } else if (useShortcuts.checked && key?.length === 1) {
    const control = document.querySelector(`[data-key="${CSS.escape(key.toLowerCase())}"]`);
    if (control) event.preventDefault();
    control?.click();
  }
});

if (useShortcuts) {
  byId("shortcuts").hidden = false;
  try {
    useShortcuts.checked = localStorage.shortcuts !== "off";
    useShortcuts.onchange = () => (localStorage.shortcuts = useShortcuts.checked ? "on" : "off");
  } catch {
    // Storage is blocked, so the choice lasts for this page only.
  }
}

document.documentElement.classList.add("has-script");
if (state().url && location.search) history.replaceState(null, "", state().url + location.hash);
schedule();
