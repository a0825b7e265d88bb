// Every page works without the scripts. This one keeps pages up to date, and has what the others
// share. They are served as one file, and must run in Safari 14.
/* exported fetchPage, pauseFollowing */

const address = new URL(location.href);
if (address.searchParams.has("done")) {
  // A message is for now, and not for a reload or a bookmark.
  address.searchParams.delete("done");
  history.replaceState(null, "", address);
}

let toastTimer;

/** Tells the visitor that a tap has been ignored. */
function ignoreTap(why) {
  const toast = document.getElementById("double-tap");
  toast.textContent = why;
  toast.hidden = false;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (toast.hidden = true), 4000);
}

// The server knows a form that comes twice. But the answer to a tap can arrive before the second
// tap of a pair, which then lands on a fresh form.
const DOUBLE_TAP_MS = 500;
document.addEventListener("click", (event) => {
  if (event.target.closest("button")?.form?.method !== "post") return;
  const isSoon = Date.now() - Number(sessionStorage.getItem("tapped")) < DOUBLE_TAP_MS;
  // Safari's clicks do not say what made them.
  const isTouch = event.pointerType ? event.pointerType === "touch" : event.detail > 0 && "ontouchend" in document;
  if (event.detail > 1 || (isSoon && isTouch)) {
    event.preventDefault();
    ignoreTap("A double tap counts once.");
  } else {
    sessionStorage.setItem("tapped", Date.now());
  }
});

/** Something answered, but not with the page that was wanted. */
class BadAnswer extends Error {
  constructor({ ok, status }) {
    super(ok ? "The network answered in place of the server" : `The server answered with error ${status}`);
  }
}

/** Says why a request failed, as the start of a sentence. */
function causeOf(error) {
  return error instanceof BadAnswer ? error.message : "The server is not answering";
}

/** One of this site's own pages, which may be a refusal. What a proxy says instead is an error. */
async function readPage(response) {
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  if (!page.getElementById("offline")) throw new BadAnswer(response);
  return page;
}

async function fetchPage(url, signal) {
  return readPage(await fetch(url, { signal }));
}

/** In place of AbortSignal.timeout, which came with Safari 16. */
function abortingAfter(milliseconds) {
  const controller = new AbortController();
  setTimeout(() => controller.abort(), milliseconds);
  return controller;
}

// Following: each part marked data-live is replaced when it has changed, unless it is in use.

/** What a part shows, with what its boxes were filled in with. */
function content(part) {
  const boxes = [...part.querySelectorAll("input:not([type=hidden])")];
  return [part.textContent, ...boxes.map((box) => `${box.defaultValue} ${box.defaultChecked}`)].join();
}

/** A part that would look the same now is not out of date, whatever else has changed. */
function renew(part, fresh) {
  const revision = fresh.querySelector("[name=revision]")?.value;
  for (const input of part.querySelectorAll("[name=revision]")) input.value = revision;
}

function isInUse(part) {
  return part.dataset.typedIn || part.querySelector("input:focus, select:focus, button:active");
}

function replace(part, fresh) {
  const summary = (fold) => fold.querySelector("summary").textContent.replace(/\d+/, "");
  const opened = new Set([...part.querySelectorAll("details[open]")].map(summary));
  const scrolled = [...part.querySelectorAll(".scroll, .tall")].map((box) => [box.scrollLeft, box.scrollTop]);
  const focused = part.contains(document.activeElement) && document.activeElement.id;
  for (const fold of fresh.querySelectorAll(":not(li) > details")) fold.open ||= opened.has(summary(fold));
  part.replaceWith(fresh);
  fresh.querySelectorAll(".scroll, .tall").forEach((box, index) => box.scrollTo(...(scrolled[index] ?? [0, 0])));
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}

/** Where the live parts come from. The organiser's notices alone are not worth making the page again. */
function newsAddress() {
  if (document.querySelector("[data-live]:not(#posted)")) return location.href;
  return document.getElementById("posted")?.dataset.source;
}

/** Brings the live parts up to a newer copy of the page. Returns false if any had to be left. */
function showPage(page) {
  let isWhole = true;
  for (const part of document.querySelectorAll("[data-live]")) {
    const fresh = page.getElementById(part.id);
    if (!fresh) continue;
    if (content(fresh) === content(part)) renew(part, fresh);
    else if (isInUse(part)) isWhole = false;
    else replace(part, fresh);
  }
  if (newsAddress() === location.href) document.title = page.title;
  return isWhole;
}

const POLL_PATIENCE_MS = 10000;
const following = { tag: null, poll: null, isPaused: false };

/** While a change is on its way, a poll could bring a page that is older than the change's answer. */
function pauseFollowing(isPaused) {
  Object.assign(following, { tag: null, poll: null, isPaused });
  document.getElementById("offline").hidden = true;
}

/** Gives no page if nothing has changed since the one with this tag. */
async function fetchNews(tag, signal) {
  const response = await fetch(newsAddress(), { signal, headers: tag ? { "If-None-Match": tag } : {} });
  if (response.status === 304) return { tag };
  if (!response.ok) throw new BadAnswer(response);
  return { page: await readPage(response), tag: response.headers.get("ETag") };
}

async function follow() {
  if (!newsAddress()) return;
  if (!document.hidden && !following.isPaused) {
    const poll = (following.poll = abortingAfter(POLL_PATIENCE_MS));
    const { page, tag, error } = await fetchNews(following.tag, poll.signal).catch((error) => ({ error }));
    if (following.poll === poll) {
      following.tag = !page || showPage(page) ? tag : null;
      const notice = document.getElementById("offline");
      const words = `${causeOf(error)}, so this page may be out of date.`;
      // A screen reader would read out the same words again.
      if (notice.textContent !== words) notice.textContent = words;
      notice.hidden = !error;
    }
  }
  followSoon();
}

function followSoon() {
  setTimeout(follow, document.querySelector("[data-live=often]") ? 500 : 3000 + Math.random() * 1000);
}

document.addEventListener("input", (event) => event.target.closest("[data-live]")?.setAttribute("data-typed-in", "yes"));
// A refused form is at an address that is not its page's, and holds what was typed.
if (!document.querySelector("#messages .problem")) followSoon();
