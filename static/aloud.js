// Reads the prompt aloud, for a player who cannot read yet.
"use strict";

// Apple lists its joke voices, and its old robotic ones, among the real ones, and often first.
// Their names are translated, but in Safari their addresses are not.
const NOVELTY = /eloquence|\b(Albert|Bad ?News|Bahh|Bells|Boing|Bubbles|Cellos|Deranged|Eddy|Flo|Fred|Good ?News|Grandma|Grandpa|Hysterical|Jester|Junior|Kathy|Organ|Princess|Ralph|Reed|Rocko|Sandy|Shelley|Superstar|Trinoids|Whisper|Wobble|Zarvox)\b/i;

// Other voices send the text to a server, so only the device's own will do.
function ownVoice() {
  const wanted = document.documentElement.lang.toLowerCase();
  const languageOf = (voice) => voice.lang.toLowerCase().replace("_", "-");
  const own = speechSynthesis.getVoices()
    .filter((voice) => voice.localService && !NOVELTY.test(`${voice.voiceURI} ${voice.name}`))
    .sort((one, other) => Boolean(other.default) - Boolean(one.default));
  return own.find((voice) => languageOf(voice) === wanted)
    ?? own.find((voice) => languageOf(voice).split("-")[0] === wanted.split("-")[0]);
}

function readAloud() {
  const voice = ownVoice();
  if (!voice) return;
  // Once a game is over, the headline has the result. A notice says what was wrong, or is a hint.
  const isPlaying = byId("board")?.dataset.status === "playing";
  const parts = document.querySelectorAll(`${isPlaying ? "" : "#headline, "}#prompt, #message.notice`);
  speechSynthesis.cancel();
  for (const { textContent } of parts) {
    speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(textContent), { voice, lang: voice.lang, rate: 0.9 }));
  }
}

if (window.speechSynthesis) {
  const offer = () => document.documentElement.classList.toggle("can-speak", Boolean(ownVoice()));
  offer();
  speechSynthesis.onvoiceschanged = offer; // the list of voices often arrives late
  addEventListener("click", ({ target }) => target.closest("#aloud") && readAloud());
}
