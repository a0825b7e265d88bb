// Scoring without reloading the page. Each tap waits in a queue, which outlasts its tab, and is
// sent again with the same key until the server answers. The server carries out a key once.
/* global abortingAfter, BadAnswer, causeOf, ignoreTap, pauseFollowing, readPage, showPage */

(function sendTaps() {
  const FIRST_PATIENCE_MS = 8000;
  const LONGEST_PATIENCE_MS = 30000;
  const LONGEST_PAUSE_MS = 5000;

  /** A second tap within this time is impatience. After it, the scorer may mean a second goal. */
  const IMPATIENCE_MS = 10000;
  /** By then the match has been put right in some other way. */
  const LONGEST_WAIT_MS = 12 * 60 * 60 * 1000;

  const queue = {
    read: () => JSON.parse(localStorage.getItem("taps") ?? "[]"),
    write: (taps) => localStorage.setItem("taps", JSON.stringify(taps)),
  };
  try {
    queue.write(queue.read());
  } catch {
    // Where a browser stores nothing, the forms are sent as they are without JavaScript.
    return;
  }

  const matchOf = (page) => page.getElementById("scoring")?.dataset.match;
  const status = Object.assign(document.createElement("p"), { id: "saving", hidden: true });
  const stop = Object.assign(document.createElement("button"), { className: "quiet", textContent: "Stop trying" });
  status.setAttribute("role", "status");
  document.querySelector("main").append(status);

  let isSending = false;
  let request;
  let pressed;
  /** The refusals and warnings since the queue was last empty, which a later answer must not hide. */
  let urgent;

  /** `error` is the reason that the last attempt failed, if it did. */
  function showProgress(error) {
    const taps = queue.read();
    status.hidden = taps.length === 0;
    status.className = error ? "notice toast missing" : "notice toast";
    status.textContent = `Saving… ${taps.map((tap) => tap.label).join(", ")}.`;
    if (error) status.append(` ${causeOf(error)}. These are sent once it answers.`, stop);
    for (const button of document.querySelectorAll("#scoring button[id]")) {
      const isWaiting = taps.some((tap) => tap.button === button.id && tap.match === matchOf(document));
      if (isWaiting) button.setAttribute("aria-busy", "true");
      else button.removeAttribute("aria-busy");
    }
  }

  function showMessages(notices) {
    const messages = document.getElementById("messages");
    messages.replaceChildren(...notices);
    if (messages.querySelector(".problem, .missing")) messages.scrollIntoView({ block: "nearest" });
  }

  function warn(textContent) {
    showMessages([Object.assign(document.createElement("p"), { className: "notice missing", textContent })]);
  }

  function tapOf(form, button) {
    const data = new URLSearchParams(new FormData(form));
    if (button?.name) data.set(button.name, button.value);
    const revision = data.get("revision");
    data.delete("revision");
    data.delete("key");
    // The form's own key may have been used: the form stays on the page after its answer.
    const key = crypto.getRandomValues(new Uint32Array(4)).join("-");
    const typedIn = form.closest("[data-typed-in]")?.id;
    const action = form.getAttribute("action");
    const label = (button ?? form.querySelector("button")).innerText.split(/\s+/).join(" ");
    const [match, madeAt] = [matchOf(document), Date.now()];
    return { action, fields: String(data), key, revision, match, button: button?.id, label, madeAt, typedIn };
  }

  async function send({ action, fields, key, revision }, patience) {
    const body = new URLSearchParams(fields);
    body.set("key", key);
    if (revision) body.set("revision", revision);
    request = abortingAfter(patience);
    const response = await fetch(action, { method: "POST", body, signal: request.signal });
    if (response.status >= 500) throw new BadAnswer(response);
    return { page: await readPage(response), response };
  }

  /**
   * Takes an answered tap out of the queue. Its own change must not put the later taps out of date,
   * and if someone else has scored the match, this answer has already refused or warned.
   */
  function retire(tap, { page, response }) {
    const later = queue.read().filter(({ key }) => key !== tap.key);
    const revision = page.querySelector("#scoring > [data-live] [name=revision]")?.value;
    if (response.ok && revision) {
      for (const next of later) if (next.match === tap.match && !next.wasSent) next.revision = revision;
    }
    queue.write(later);
  }

  /** What tells a box from the same box of another goal. */
  const nameOf = ({ form, name }) => [form.getAttribute("action"), form.elements.goal?.value, name].join();
  const boxes = () => [...document.querySelectorAll("#scoring form input:not([type=hidden])")];

  /** Notes what is typed in the forms that have not been sent. Returns a function that puts it back. */
  function keepTyping() {
    const isTypedIn = (box) => box.value !== box.defaultValue || box.checked !== box.defaultChecked;
    const unsent = boxes().filter((box) => isTypedIn(box) && !box.form.dataset.sent);
    const kept = new Map(unsent.map((box) => [nameOf(box), { value: box.value, checked: box.checked }]));
    return () => {
      for (const box of boxes().filter((box) => kept.has(nameOf(box)))) {
        Object.assign(box, kept.get(nameOf(box)));
        box.closest("details")?.setAttribute("open", "");
        box.closest("[data-live]").dataset.typedIn = "yes";
      }
    };
  }

  function showAnswer(tap, { page, response }) {
    const isOpen = tap.match === matchOf(document);
    if (isOpen && matchOf(page) === tap.match) {
      const restoreTyping = keepTyping();
      showPage(page);
      if (!response.ok && tap.typedIn) {
        // What was typed into a refused form must outlast the next poll.
        document.getElementById(tap.typedIn).dataset.typedIn = "yes";
      }
      // A part that looks the same has not been replaced, and would give its scorer to the next goal.
      for (const form of document.querySelectorAll("#scoring > [data-live]:not([data-typed-in]) form")) form.reset();
      restoreTyping();
    } else if (isOpen && response.redirected && response.ok) {
      // The match has been removed.
      location.assign(response.url);
    }
    const said = [...urgent, ...page.querySelectorAll("#messages > *, main > .problem")];
    urgent = said.filter((notice) => notice.matches(".problem, .missing"));
    showMessages(said);
    if (!response.ok) document.querySelector("#scoring [aria-invalid=true]")?.focus();
  }

  async function sendAll() {
    if (isSending || queue.read().length === 0) return;
    isSending = true;
    urgent = [];
    pauseFollowing(true);
    showProgress();
    let failures = 0;
    while (queue.read().length > 0) {
      const [tap, ...later] = queue.read();
      // From now on the tap must not change, or the server would take it for another.
      queue.write([{ ...tap, wasSent: true }, ...later]);
      const patience = Math.min(FIRST_PATIENCE_MS * (failures + 1), LONGEST_PATIENCE_MS);
      const answer = await send(tap, patience).catch((error) => ({ error }));
      failures = answer.error ? failures + 1 : 0;
      if (!answer.error) {
        retire(tap, answer);
        showAnswer(tap, answer);
      }
      showProgress(answer.error);
      if (answer.error) {
        await new Promise((resume) => setTimeout(resume, Math.min(500 * failures, LONGEST_PAUSE_MS)));
      }
    }
    isSending = false;
    pauseFollowing(false);
  }

  stop.addEventListener("click", () => {
    queue.write([]);
    request.abort();
    showProgress();
    warn("Your last taps may not have been saved. Check the score before you make them again.");
  });

  /** A tap that repeats a waiting one is a second goal only if the scorer says so. */
  function isMeant(tap, waiting) {
    const twin = waiting.filter(({ action, fields }) => action === tap.action && fields === tap.fields).pop();
    if (!twin) return true;
    const isImpatient = twin === waiting[waiting.length - 1] && tap.madeAt - twin.madeAt < IMPATIENCE_MS;
    if (isImpatient || tap.action !== "/live") return false;
    return confirm(`“${twin.label}” is still waiting to be saved. Is this another goal?`);
  }

  document.addEventListener("input", ({ target }) => delete target.form?.dataset.sent);

  // A submit event names its button only from Safari 15.4 on.
  document.addEventListener("click", ({ target }) => (pressed = target.closest("button")));

  document.getElementById("scoring")?.addEventListener("submit", (event) => {
    event.preventDefault();
    const form = event.target;
    const tap = tapOf(form, pressed?.form === form ? pressed : null);
    const taps = queue.read();
    if (!isMeant(tap, taps)) {
      ignoreTap("Your first tap is still being saved, so this one does not count.");
      return;
    }
    queue.write([...taps, tap]);
    form.dataset.sent = "yes";
    // The next goal may come before the answer, and must not get this one's scorer.
    if (tap.action === "/live") form.reset();
    // The answer may now replace every part, except one that is typed in while it is awaited.
    for (const part of document.querySelectorAll("[data-typed-in]")) delete part.dataset.typedIn;
    if (document.activeElement.matches("input, select")) document.activeElement.blur();
    showProgress();
    sendAll();
  });

  // A page that is opened, or gone back to, takes over the taps that an earlier one left.
  addEventListener("pageshow", () => {
    const isRecent = (tap) => Date.now() - tap.madeAt < LONGEST_WAIT_MS;
    const stale = queue.read().filter((tap) => !isRecent(tap));
    queue.write(queue.read().filter(isRecent));
    if (stale.length > 0) warn(`These old taps may not have been saved: ${stale.map((tap) => tap.label).join(", ")}.`);
    sendAll();
  });
})();
