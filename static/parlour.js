// What every page has. Without scripts they all still work, and base.css guards against double taps.
"use strict";

const byId = (id) => document.getElementById(id);

// Storage can be blocked. A choice then lasts for this page only.
function keep(storage, name, value) {
  try {
    if (value !== undefined) window[storage][name] = value;
    return window[storage][name];
  } catch {
    return value;
  }
}

// ---- Two presses in one place act once, even if the first led to another page or another button

const SAME_TIME = 550;
const SAME_PLACE = 24;
const CONTROL = "a, button, label, summary, [data-presses]";

let lastPress = JSON.parse(keep("sessionStorage", "press") || "{}");
let isRepeat = false;

addEventListener("pointerdown", ({ clientX, clientY, target }) => {
  const near = Math.hypot(clientX - lastPress.x, clientY - lastPress.y) < SAME_PLACE;
  const same = lastPress.id && target.closest(CONTROL)?.id === lastPress.id;
  isRepeat = (near || same) && Math.abs(Date.now() - lastPress.time) < SAME_TIME;
}, true);

addEventListener("click", (event) => {
  const control = event.target.closest(CONTROL);
  if (!control || !event.detail) return; // keys and scripts do not slip
  if (isRepeat) {
    event.preventDefault();
    event.stopPropagation();
  } else if (!control.hasAttribute("aria-disabled")) {
    lastPress = { x: event.clientX, y: event.clientY, time: Date.now(), id: control.id };
    keep("sessionStorage", "press", JSON.stringify(lastPress));
  }
}, true);

// ---- Arrive at the start of a game, so that computers who go first can be watched

addEventListener("submit", ({ target: form, defaultPrevented }) => {
  if (defaultPrevented || form.method !== "post" || form.elements.seen) return;
  form.append(Object.assign(document.createElement("input"), { type: "hidden", name: "seen", value: "0.0" }));
});

// ---- A host whose screen is on has not gone

let stayed;

setInterval(() => {
  const form = byId("stay");
  if (!form || document.hidden) return;
  const body = new URLSearchParams(new FormData(form));
  const isQuiet = stayed === body.get("version");
  stayed = body.get("version");
  if (isQuiet) fetch(form.getAttribute("action"), { method: "POST", body, redirect: "manual" }).catch(() => {});
}, 12000);

// ---- Passing a link or a result on. Browsers allow these only on https and localhost.

addEventListener("click", async ({ target }) => {
  if (!target.matches("[data-share], [data-copy]")) return;
  const text = byId(target.dataset.share || target.dataset.copy).textContent.trim();
  if (target.matches("[data-share]")) return navigator.share({ text }).catch(() => {});
  await navigator.clipboard.writeText(text);
  target.textContent = byId("announcer").textContent = "Copied";
});

document.documentElement.classList.add("has-script");
document.documentElement.classList.toggle("can-share", "share" in navigator);
document.documentElement.classList.toggle("can-copy", "clipboard" in navigator);
