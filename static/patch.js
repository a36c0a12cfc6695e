// Shows a fetched page by changing only what differs, and announces what is new.
"use strict";

// The data attributes of #board: all that the scripts know about the table.
const state = () => byId("board")?.dataset ?? {};

// The person or a script sets these, so a fetched page has no say in them.
const SET_IN_BROWSER = ["open", "data-new", "data-pressed", "data-rolling", "aria-pressed"];

// Make `old` like `fresh`. Nodes that stay are kept, and so are their focus and what was typed.
function patch(old, fresh) {
  if (old.tagName) {
    patchAttributes(old, fresh);
    patchChildren(old, fresh);
  } else if (old.data !== fresh.data) {
    old.data = fresh.data;
  }
}

function patchAttributes(old, fresh) {
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name) && !SET_IN_BROWSER.includes(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value && !SET_IN_BROWSER.includes(name)) old.setAttribute(name, value);
  }
}

// Children are paired by id, or in order if they have none. CSS animates those marked data-new.
// Those marked data-keep hold the answer to a form, which no later page has, and are left alone.
function patchChildren(old, fresh) {
  const kept = [...old.children].filter((child) => child.hasAttribute("data-keep"));
  const wanted = [...fresh.childNodes].filter((node) => !node.id || !kept.some(({ id }) => id === node.id));
  const ids = new Set([...wanted, ...kept].map((node) => node.id));
  for (const child of [...old.children]) if (child.id && !ids.has(child.id)) child.remove();

  const unpaired = [...old.childNodes].filter((node) => !kept.includes(node));
  for (const node of wanted) {
    const partner = node.id ? unpaired.find((other) => other.id === node.id) : !unpaired[0]?.id && unpaired[0];
    if (partner?.nodeName === node.nodeName) {
      while (unpaired[0] !== partner) unpaired.shift().remove();
      patch(unpaired.shift(), node);
    } else {
      node.setAttribute?.("data-new", "");
      old.insertBefore(node, unpaired[0] ?? null);
    }
  }
  for (const node of unpaired) node.remove();
}

function textsToAnnounce() {
  const parts = document.querySelectorAll("#headline, #prompt, #match, #standing, [data-announce] p");
  return [state().news, ...[...parts].map((part) => part.textContent)];
}

// Ends with a "shown" event, whose detail is the state from before.
function show(page) {
  const focused = document.activeElement;
  const alreadySaid = textsToAnnounce();
  const before = { ...state() };
  for (const id of ["masthead", "main"]) patch(byId(id), page.getElementById(id));
  for (const sheet of page.querySelectorAll("link[rel=stylesheet]")) {
    if (!document.querySelector(`link[href="${sheet.getAttribute("href")}"]`)) document.head.append(sheet);
  }
  document.title = page.title;
  if (!focused.isConnected) {
    (byId(focused.id) ?? byId("headline") ?? byId("board")).focus({ preventScroll: true });
  }
  announce(textsToAnnounce().filter((text) => text && !alreadySaid.includes(text)));
  dispatchEvent(new CustomEvent("shown", { detail: before }));
}

function announce(texts) {
  const sentences = texts.map((text) => (/[.!?؟…]$/.test(text) ? text : `${text}.`));
  if (sentences.length) byId("announcer").textContent = sentences.join(" ");
}
