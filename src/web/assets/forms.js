// The forms that follow what is typed: setting up and planning a tournament, and the what-if page.

// What is accepted is the draw or the timetable that is shown, so a change must be seen first.
document.querySelector("form#setup, form#plan")?.addEventListener("input", () => {
  document.getElementById("accept")?.setAttribute("disabled", "");
  document.getElementById("changed")?.removeAttribute("hidden");
});

// What if

const form = document.getElementById("scenario");
let pending;

// Half of a name is a mistake, so these boxes wait longer for the typing to end.
const TYPED_AT_LENGTH = ["suppose", "disallow", "allow", "without_player", "stage", "group"];
// These are no rules, so they outlast a change of "Start from".
const BESIDE_THE_RULES = ["t", "rules", "odds", "assume", ...TYPED_AT_LENGTH];

function scenarioUrl() {
  const filled = [...new FormData(form)].filter(([name, value]) => value !== "" && !["name", "key"].includes(name));
  const query = new URLSearchParams(filled);
  if (!query.has("rules")) query.delete("shown");
  return `/what-if?${query}`;
}

async function recalculate() {
  const [url, result] = [scenarioUrl(), document.getElementById("result")];
  // An answer to older settings must not arrive after the newest.
  pending?.abort();
  pending = new AbortController();
  result.setAttribute("aria-busy", "true");
  try {
    const page = await fetchPage(url, pending.signal);
    let isAtABox = false;
    for (const slot of form.querySelectorAll(".mistake")) {
      slot.textContent = page.querySelector(`.mistake[data-for="${slot.dataset.for}"]`)?.textContent ?? "";
      form.elements[slot.dataset.for].ariaInvalid = slot.textContent !== "";
      if (slot.textContent) slot.scrollIntoView({ block: "nearest" });
      isAtABox ||= slot.textContent !== "";
    }
    const messages = isAtABox ? [] : (page.getElementById("messages")?.childNodes ?? []);
    document.getElementById("messages").replaceChildren(...messages);
    result.replaceChildren(...(page.getElementById("result") ?? page.querySelector("main")).childNodes);
    history.replaceState(null, "", url);
    document.getElementById("offline").hidden = true;
  } catch (error) {
    if (error.name === "AbortError") return;
    document.getElementById("offline").hidden = false;
  }
  result.removeAttribute("aria-busy");
  const news = form.querySelector(".mistake:not(:empty)") ?? result.querySelector("p");
  document.getElementById("announce").textContent = news?.textContent ?? "";
}

if (form) {
  let timer;
  document.getElementById("recalculate").hidden = true;
  form.addEventListener("input", ({ target }) => {
    clearTimeout(timer);
    if (["rules", "name"].includes(target.name)) return;
    timer = setTimeout(recalculate, TYPED_AT_LENGTH.includes(target.name) || target.list ? 700 : 120);
  });
  // Another set fills in the controls of the rules afresh.
  form.elements.rules.addEventListener("change", () => {
    const kept = [...new FormData(form)].filter(([name, value]) => value !== "" && BESIDE_THE_RULES.includes(name));
    location.search = new URLSearchParams(kept);
  });
  // Back may bring this page back as it was left, with a "Start from" that its boxes do not show.
  addEventListener("pageshow", ({ persisted }) => {
    if (!persisted) return;
    const start = form.elements.rules;
    start.selectedIndex = Math.max(0, [...start.options].findIndex((option) => option.defaultSelected));
    recalculate();
  });
  form.elements.name.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    document.getElementById("save").click();
  });
}
