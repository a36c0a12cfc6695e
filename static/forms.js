// For the forms of every page but a board, whose own are looked after by board.js.
"use strict";

// ---- Back and Forward can bring back an old copy of a page, whose forms are out of date

addEventListener("pageshow", async ({ persisted }) => {
  const version = document.querySelector("[name=version]");
  if (!version || byId("failure")) return; // an error page is there to send its old form again
  const address = location.pathname + location.search;
  if (persisted && document.querySelector("[data-private]")) {
    document.body.hidden = true; // pupils' details, and the browser may be someone else's by now
    return location.replace(address);
  }
  const mayHoldTyping = version.form.querySelector("input:not([type=hidden])");
  if (!mayHoldTyping) {
    if (persisted) location.replace(address);
    return;
  }
  // The answer to a POST, such as a set-up with a seat added, comes from the HTTP cache instead.
  if (!persisted && performance.getEntriesByType("navigation")[0]?.type !== "back_forward") return;
  const html = await fetch(address).then((response) => response.text(), () => null);
  if (!html) return;
  const fresh = (name) => parsePage(html).querySelector(`[name=${name}]`)?.value;
  if (fresh("version") !== version.value) return location.replace(address);
  // Keep what was typed. A ticket that has been used would only lead to the table that it opened.
  const { ticket } = version.form.elements;
  if (ticket) ticket.value = fresh("ticket");
});

// ---- A cookie now has the language. Left in the address, Back would put it in place of a later choice.

{
  const address = new URL(location);
  if (address.searchParams.has("lang") && navigator.cookieEnabled) {
    address.searchParams.delete("lang");
    history.replaceState(null, "", address);
  }
}

addEventListener("pagehide", () => (byId("languages").open = false)); // or Back would find it open

// ---- A form that starts a game says that none of it has been seen, so a computer's first turn is played back

addEventListener("submit", ({ target: form, defaultPrevented }) => {
  if (defaultPrevented || form.method !== "post" || form.elements.seen) return;
  form.append(Object.assign(document.createElement("input"), { type: "hidden", name: "seen", value: "0.0" }));
});

// ---- A page whose dates were drawn for another time zone, or another day, is fetched again.
// It has data-today if it depends on today's date, and each <time> has its Unix time in data-at.

const dateHere = (at = new Date()) => new Date(at - at.getTimezoneOffset() * 60000).toISOString().slice(0, 10);
const dateWhenLoaded = dateHere();

function keepToOwnCalendar() {
  tellZone();
  // Unless something has changed, fetching again would bring the same page, and do so for ever.
  if (zoneInCookies() === zoneWhenLoaded && dateHere() === dateWhenLoaded) return;
  const today = document.querySelector("[data-today]")?.dataset.today;
  const isWrong = (time) => time.dateTime !== dateHere(new Date(time.dataset.at * 1000));
  if ((today && today !== dateHere()) || [...document.querySelectorAll("time[data-at]")].some(isWrong)) location.reload();
}

keepToOwnCalendar();
addEventListener("pageshow", ({ persisted }) => persisted && keepToOwnCalendar());
document.addEventListener("visibilitychange", () => document.hidden || keepToOwnCalendar());

// ---- Choosing a named game clears the numbers that were typed, which would be used in its place

addEventListener("change", ({ target: { name, form } }) => {
  if (name === "preset") form.elements.limit.value = form.elements.highest.value = "";
});
