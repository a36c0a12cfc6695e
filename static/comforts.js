// Comforts at a table: remembered choices, the keyboard, sound, and a screen that stays awake.
"use strict";

for (const [name, box] of [["instant", byId("instant")], ["shortcuts", byId("use-shortcuts")]]) {
  box.checked = (keep("localStorage", name) ?? (box.checked ? "on" : "off")) === "on";
  box.onchange = () => keep("localStorage", name, box.checked ? "on" : "off");
}

addEventListener("click", ({ target }) => target.closest("#menu") || (byId("menu").open = false));
addEventListener("click", ({ target }) => byId(target.closest("[data-presses]")?.dataset.presses)?.click());

// ---- The keyboard

function moveAcross(group, from, key) {
  const buttons = [...group.children];
  const across = buttons.filter((button) => button.offsetTop === buttons[0].offsetTop).length;
  const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -across, ArrowDown: across }[key];
  buttons[buttons.indexOf(from) + step]?.focus();
}

// On other layouts, the key that is meant is the one in the usual place.
function meant({ key, code, shiftKey }) {
  if (/^[a-z0-9]$/i.test(key)) return key.toLowerCase();
  if (/^Digit/.test(code) && !shiftKey) return code.slice(-1);
  if (/^[-=]$/.test(key)) return key;
  return { Minus: "-", Equal: "=" }[code] ?? (/^Key/.test(code) ? code.slice(-1).toLowerCase() : "none");
}

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (!key || event.ctrlKey || event.metaKey || event.altKey || target.matches("input:not([type=checkbox])")) return;
  if (key === "Escape") {
    byId("menu").open = false;
  } else if (key.startsWith("Arrow") && target.matches("[data-arrows] > *")) {
    event.preventDefault();
    moveAcross(target.parentElement, target, key);
  } else if (event.repeat) {
    if (key === "Enter") event.preventDefault();
  } else if (byId("use-shortcuts").checked && key.length === 1) {
    const control = document.querySelector(`[data-key="${meant(event)}"]`);
    if (control) event.preventDefault();
    control?.click();
  }
});

// ---- Sound. Each is a few knocks and notes: [seconds from now, pitch, seconds long].

const RATTLE = [0, 0.06, 0.1, 0.17, 0.25, 0.36].map((at, n) => [at, 900 + ((n * 370) % 700), 0.035]);
const SOUNDS = {
  clack: [[0, 640, 0.05], [0, 210, 0.09]],
  rattle: RATTLE,
  end: [[0.45, 330, 0.25], [0.65, 247, 0.45]],
  turn: [[0.3, 659, 0.25], [0.45, 880, 0.5]],
  win: [523, 659, 784, 1047].map((pitch, n) => [0.4 + n * 0.13, pitch, n < 3 ? 0.25 : 0.9]),
};

let audio;
const isHeard = () => byId("sound").getAttribute("aria-pressed") === "true";

function play(name) {
  if (!audio || !isHeard()) return;
  for (const [delay, pitch, length] of SOUNDS[name]) {
    const [tone, loudness, start] = [audio.createOscillator(), audio.createGain(), audio.currentTime + delay];
    tone.type = "triangle";
    tone.frequency.value = pitch;
    loudness.gain.setValueAtTime(0.35, start);
    loudness.gain.exponentialRampToValueAtTime(0.001, start + length);
    tone.connect(loudness).connect(audio.destination);
    tone.start(start);
    tone.stop(start + length);
  }
}

byId("sound").setAttribute("aria-pressed", keep("localStorage", "sound") === "on");

// Browsers let sound begin only with a press.
document.addEventListener("click", ({ target }) => {
  const switched = target.closest("#sound");
  if (switched) switched.setAttribute("aria-pressed", keep("localStorage", "sound", isHeard() ? "off" : "on") === "on");
  if (!isHeard()) return;
  audio = audio ?? new AudioContext();
  audio.resume();
  if (switched) play("clack");
});

addEventListener("pressed", ({ detail: button }) => play(button.matches("[data-rolls]") ? "rattle" : "clack"));

addEventListener("shown", ({ detail: before }) => {
  const now = state();
  const heardAlready = waiting.size && ["clack", "rattle"].includes(now.sound);
  if ((now.seen !== before.seen || now.status !== before.status) && !heardAlready) play(now.sound);
  if ("called" in now && !("called" in before) && isHeard()) {
    play("turn");
    if (audio) navigator.vibrate?.([120, 60, 120]);
  }
});

// ---- Staying awake

const stayAwake = () => document.hidden || (state().stamp && navigator.wakeLock?.request("screen").catch(() => {}));
document.addEventListener("visibilitychange", stayAwake);
addEventListener("shown", ({ detail: before }) => before.stamp || stayAwake());
stayAwake();
