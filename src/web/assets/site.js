// Every page works without this. It only marks the current section, and makes the what-if page
// follow its controls without a reload.

for (const link of document.querySelectorAll("nav a")) {
  if (link.pathname === location.pathname) link.setAttribute("aria-current", "page");
}

const form = document.getElementById("scenario");
let pending;

async function recalculate() {
  const filled = [...new FormData(form)].filter(([name, value]) => value !== "" && name !== "name");
  const url = `/what-if?${new URLSearchParams(filled)}`;
  const result = document.getElementById("result");
  // An answer to older settings must not arrive after the newest.
  pending?.abort();
  pending = new AbortController();
  result.setAttribute("aria-busy", "true");
  try {
    const response = await fetch(url, { signal: pending.signal });
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    result.replaceChildren(...(page.getElementById("result") ?? page.body).childNodes);
    history.replaceState(null, "", url);
  } catch (error) {
    if (error.name === "AbortError") return;
    result.textContent = "The server does not answer. Is `tracker serve` still running?";
  }
  result.removeAttribute("aria-busy");
  document.getElementById("announce").textContent = (result.querySelector("p") ?? result).textContent;
}

if (form) {
  let timer;
  document.getElementById("recalculate").hidden = true;
  form.addEventListener("input", (event) => {
    if (event.target.name === "name") return;
    clearTimeout(timer);
    timer = setTimeout(recalculate, 120);
  });
  form.elements.name.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    document.getElementById("save").click();
  });
}
