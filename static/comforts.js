// Extras at a table: the Menu, the keyboard, sound, and a screen that stays awake.
"use strict";

// Browsers let sound and wake locks begin only during a press: any tap, click or key.
function onEveryPress(listener) {
  for (const type of ["click", "touchend", "keydown"]) addEventListener(type, listener, true);
}

// ---- The Menu and the languages. base.css makes a tap outside close them.

// Checkboxes that the browser remembers: their ids, and the names they are stored under.
const REMEMBERED = { instant: "instant", "use-shortcuts": "shortcuts" };

// Run for every new page too, since #instant is there only while a computer plays.
function restoreCheckboxes() {
  for (const [id, name] of Object.entries(REMEMBERED)) {
    const stored = recall("localStorage", name);
    if (stored && byId(id)) byId(id).checked = stored === "on";
  }
}

restoreCheckboxes();
addEventListener("shown", restoreCheckboxes);
addEventListener("change", ({ target }) => {
  if (REMEMBERED[target.id]) remember("localStorage", REMEMBERED[target.id], target.checked ? "on" : "off");
});

// The focus would otherwise be lost with the item that had it.
function closeMenu() {
  const menu = document.querySelector(".menu[open]");
  if (!menu) return;
  menu.open = false;
  menu.querySelector("summary").focus({ preventScroll: true });
}

// Players opens with the way to play that is ticked in the lobby.
addEventListener("click", ({ target }) => {
  if (target.id === "manage" && byId("play")) target.search = `play=${byId("moves").elements.play.value}`;
});

// Invite unfolds the invitation, which patch.js would leave as it was.
addEventListener("pressed", ({ detail: button }) => {
  if (button.value === "invite" && byId("invitation")) byId("invitation").open = true;
});

addEventListener("pressed", closeMenu);
addEventListener("pagehide", closeMenu); // or Back would find it open
addEventListener("keyup", ({ key, target }) => {
  const menu = document.querySelector(".menu[open]");
  if (key === "Tab" && menu && !menu.contains(target)) menu.open = false;
});

// ---- A tap on the dice presses Roll

addEventListener("click", ({ target }) => byId(target.closest("[data-presses]")?.dataset.presses)?.click());

// ---- The keyboard

function moveFocusByArrow(from, key) {
  const buttons = [...from.parentElement.children];
  const perRow = buttons.filter((button) => button.offsetTop === buttons[0].offsetTop).length;
  const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -perRow, ArrowDown: perRow }[key];
  buttons[buttons.indexOf(from) + step]?.focus();
}

// The data-key that a key stands for. On a layout without that character, it goes by position.
function shortcutFor({ key, code, shiftKey }) {
  if (/^[a-z0-9]$/i.test(key)) return key.toLowerCase();
  if (/^Digit/.test(code) && !shiftKey) return code.slice(-1);
  if (/^[-=]$/.test(key)) return key;
  if (/^Key/.test(code)) return code.slice(-1).toLowerCase();
  return { Minus: "-", Equal: "=" }[code];
}

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (!key || event.ctrlKey || event.metaKey || event.altKey) return;
  if (key === "Escape") return closeMenu();
  if (target.matches("input:not([type=checkbox]), select, textarea")) return;
  if (key.startsWith("Arrow") && target.matches("[data-arrows] > *")) {
    event.preventDefault();
    moveFocusByArrow(target, key);
  } else if (event.repeat) {
    if (key === "Enter") event.preventDefault(); // a key that is held down presses once
  } else if (byId("use-shortcuts").checked && key.length === 1) {
    const control = document.querySelector(`[data-key="${shortcutFor(event)}"]`);
    if (control) event.preventDefault();
    control?.click();
  }
});

// ---- Sound. Each is a list of notes: [seconds from now, pitch in Hz, seconds long].

const SOUNDS = {
  clack: [[0, 640, 0.05], [0, 210, 0.09]],
  rattle: [0, 0.06, 0.1, 0.17, 0.25, 0.36].map((at, n) => [at, 900 + ((n * 370) % 700), 0.035]),
  end: [[0.45, 330, 0.25], [0.65, 247, 0.45]],
  turn: [[0.3, 659, 0.25], [0.45, 880, 0.5]],
  win: [523, 659, 784, 1047].map((pitch, n) => [0.4 + n * 0.13, pitch, n < 3 ? 0.25 : 0.9]),
  // A creak as it swings, a thud as it lands, and then a fanfare.
  lid: [
    ...[0, 1, 2, 3, 4].map((n) => [0.3 + n * 0.07, 150 + n * 22, 0.06]),
    [0.8, 70, 0.4], [0.8, 110, 0.25], [0.8, 165, 0.1],
    ...[523, 523, 659, 784].map((pitch, n) => [1.1 + n * 0.13, pitch, 0.2]),
    ...[659, 784, 1047].map((pitch) => [1.7, pitch, 1.4]),
  ],
};
// Pontoon's counter goes up a note with each hop, so that a move can be counted by ear.
const SCALE = [523, 587, 659, 698, 784, 880, 988, 1047, 1175].map((pitch, n) => [n * 0.14, pitch, 0.1]);
for (let hops = 1; hops <= SCALE.length; hops++) SOUNDS[`hops-${hops}`] = SCALE.slice(0, hops);

let audio;

const isSoundOn = () => recall("localStorage", "sound") === "on";
const showSoundSwitch = () => byId("sound").setAttribute("aria-pressed", isSoundOn());

// Resolves once the browser allows sound, which may not be until the next press.
function startAudio() {
  if (audio?.state === "interrupted") { // Safari after a phone call, when resuming does nothing
    audio.close();
    audio = null;
  }
  audio ??= new AudioContext();
  return audio.resume().catch(() => {});
}

async function play(name) {
  if (!isSoundOn()) return;
  const askedAt = Date.now();
  await startAudio();
  if (Date.now() - askedAt > 1000) return; // too late to mean anything
  for (const [delay, pitch, length] of SOUNDS[name] ?? []) {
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

showSoundSwitch();
addEventListener("storage", showSoundSwitch); // it was switched in another tab
onEveryPress(() => isSoundOn() && startAudio());

addEventListener("click", ({ target }) => {
  if (!target.closest("#sound")) return;
  remember("localStorage", "sound", isSoundOn() ? "off" : "on");
  showSoundSwitch();
  play("clack");
});

addEventListener("pressed", ({ detail: button }) => play(button.matches("[data-rolls]") ? "rattle" : "clack"));

addEventListener("shown", ({ detail: before }) => {
  const now = state();
  const gameMovedOn = now.seen !== before.seen || now.status !== before.status;
  const playedOnPress = pending.size && ["clack", "rattle"].includes(now.sound);
  if (gameMovedOn && !playedOnPress) play(now.sound);
  // data-called: it is this device's turn, at a table that has other devices.
  if ("called" in now && !("called" in before) && isSoundOn()) {
    play("turn");
    if (navigator.userActivation?.hasBeenActive ?? true) navigator.vibrate?.([120, 60, 120]);
  }
});

// ---- Keeping the screen awake. The lock is lost whenever the tab is hidden.

let wakeLock;

async function stayAwake() {
  const isHeld = wakeLock && !wakeLock.released;
  if (isHeld || document.hidden || !state().stamp || !navigator.wakeLock) return;
  wakeLock = "asking";
  wakeLock = await navigator.wakeLock.request("screen").catch(() => null);
}

stayAwake();
onEveryPress(stayAwake);
addEventListener("shown", stayAwake);
document.addEventListener("visibilitychange", stayAwake);
