// Every page works without this. It keeps pages up to date, and makes the what-if page follow its
// controls without a reload.

const address = new URL(location.href);
if (address.searchParams.has("done")) {
  // A message is for now, and not for a reload or a bookmark.
  address.searchParams.delete("done");
  history.replaceState(null, "", address);
}

// The server knows a form that comes twice. But the answer to a tap can arrive before the second
// tap of a pair, which then lands on a fresh form.
const DOUBLE_TAP_MS = 500;
document.addEventListener("click", (event) => {
  if (event.target.closest("button")?.form?.method !== "post") return;
  const isSoon = Date.now() - Number(sessionStorage.getItem("tapped")) < DOUBLE_TAP_MS;
  if (event.detail > 1 || (isSoon && event.pointerType === "touch")) {
    event.preventDefault();
    document.getElementById("double-tap").hidden = false;
  } else {
    sessionStorage.setItem("tapped", Date.now());
  }
});

async function fetchPage(url, signal) {
  const response = await fetch(url, { signal });
  return new DOMParser().parseFromString(await response.text(), "text/html");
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
  for (const fold of fresh.querySelectorAll(":not(li) > details")) fold.open ||= opened.has(summary(fold));
  part.replaceWith(fresh);
  fresh.querySelectorAll(".scroll, .tall").forEach((box, index) => box.scrollTo(...(scrolled[index] ?? [0, 0])));
}

async function follow() {
  const parts = [...document.querySelectorAll("[data-live]")];
  if (parts.length === 0) return;
  if (!document.hidden) {
    try {
      const page = await fetchPage(location.href, AbortSignal.timeout(20000));
      for (const part of parts) {
        const fresh = page.getElementById(part.id);
        if (!fresh) continue;
        if (content(fresh) === content(part)) renew(part, fresh);
        else if (!isInUse(part)) replace(part, fresh);
      }
      document.getElementById("offline").hidden = true;
    } catch {
      document.getElementById("offline").hidden = false;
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
