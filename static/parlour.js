// Loaded first by every page. Pages all work without any script.
"use strict";

const byId = (id) => document.getElementById(id);
const parsePage = (html) => new DOMParser().parseFromString(html, "text/html");

// What the scripts say is in base.html, where it can be translated.
const words = byId("words").dataset;

// ---- Storage. If the browser blocks it, a value lasts for this page only.

const unsaved = {};

function remember(storage, name, value) {
  try {
    window[storage][name] = value;
  } catch {
    unsaved[name] = value;
  }
}

function recall(storage, name) {
  try {
    return unsaved[name] ?? window[storage][name];
  } catch {}
}

// ---- The server cannot know the reader's date, so cookies tell it their time zone

const cookie = (name) => document.cookie.match(`(?:^|; )${name}=([^;]*)`)?.[1];
const zoneInCookies = () => `${cookie("parlour-zone-name")} ${cookie("parlour-zone")}`;
const zoneWhenLoaded = zoneInCookies();

function tellZone() {
  const zone = {
    "parlour-zone-name": Intl.DateTimeFormat().resolvedOptions().timeZone,
    "parlour-zone": -new Date().getTimezoneOffset(),
  };
  for (const [name, value] of Object.entries(zone)) {
    // Setting a cookie makes the browser drop the pages that it was keeping for Back.
    if (cookie(name) !== String(value)) document.cookie = `${name}=${value}; path=/; max-age=31536000; samesite=lax`;
  }
}

tellZone();

// ---- A double tap acts once, even if its first half led to another page or another button

const DOUBLE_TAP_MS = 550;
const DOUBLE_TAP_PIXELS = 24;
const CONTROL = "a, button, label, summary, [data-presses]";

let lastPress = JSON.parse(recall("sessionStorage", "press") || "{}");
let isSecondTap = false;

addEventListener("pointerdown", ({ clientX, clientY, target }) => {
  const samePlace = Math.hypot(clientX - lastPress.x, clientY - lastPress.y) < DOUBLE_TAP_PIXELS;
  const sameControl = lastPress.id && target.closest(CONTROL)?.id === lastPress.id;
  isSecondTap = (samePlace || sameControl) && Math.abs(Date.now() - lastPress.time) < DOUBLE_TAP_MS;
}, true);

addEventListener("click", (event) => {
  const control = event.target.closest(CONTROL);
  const byPointer = event.detail > 0; // not by a key or a script
  if (!control || !byPointer) return;
  if (isSecondTap && !control.matches("#steps a")) { // a review's steps are meant to be hurried
    event.preventDefault();
    event.stopPropagation();
  } else if (!control.hasAttribute("aria-disabled")) {
    lastPress = { x: event.clientX, y: event.clientY, time: Date.now(), id: control.id };
    remember("sessionStorage", "press", JSON.stringify(lastPress));
  }
}, true);

// ---- Share and Copy. Each button names the element whose text it passes on.

function sayOnButton(button, sentence) {
  const label = (button.usualLabel ??= button.textContent);
  button.textContent = byId("announcer").textContent = sentence;
  clearTimeout(button.labelTimer);
  button.labelTimer = setTimeout(() => (button.textContent = label), 4000);
}

addEventListener("click", async ({ target: button }) => {
  if (!button.matches("[data-share], [data-copy]")) return;
  const { share, copy } = button.dataset;
  const source = byId(share || copy);
  const text = source.textContent.trim();
  try {
    await (share ? navigator.share({ text }) : navigator.clipboard.writeText(text));
    if (copy) sayOnButton(button, words.copied);
  } catch (error) {
    if (error.name === "AbortError") return; // the person closed the list of apps to share with
    getSelection().selectAllChildren(source);
    sayOnButton(button, words.copyRefused);
  }
});

byId("print")?.addEventListener("click", () => print());

// base.css shows only what this browser can do. Sharing and copying need https or localhost.
document.documentElement.classList.add("has-script");
document.documentElement.classList.toggle("can-share", "share" in navigator);
document.documentElement.classList.toggle("can-copy", "clipboard" in navigator);
