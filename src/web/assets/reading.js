// Comforts for readers: the menu, printing, subscribing to a calendar, and "my team".

for (const link of document.querySelectorAll(".top nav a")) {
  if (link.pathname === location.pathname) link.setAttribute("aria-current", "page");
}

document.addEventListener("click", ({ target }) => {
  const menu = document.querySelector(".more");
  if (menu && !menu.contains(target)) menu.open = false;
});

for (const button of document.querySelectorAll("[data-print]")) {
  button.hidden = false;
  button.addEventListener("click", () => print());
}

// Only the browser knows the address by which it reached the server.
for (const link of document.querySelectorAll("[data-subscribe]")) {
  link.href = link.href.replace(/^https?:/, "webcal:");
  link.hidden = false;
}

const MY_TEAM = "my-team";

function showMyTeam() {
  const [pointer, button] = [document.getElementById(MY_TEAM), document.getElementById("choose-team")];
  const team = JSON.parse(localStorage.getItem(MY_TEAM));
  const here = button?.dataset.address;
  const isHere = team?.address === here;
  // The other pages are for work, where it would only be in the way.
  pointer.hidden = !team || !/^\/((tournaments|festivals)\/[^/]+(\/fixtures|\/programme)?)?$/.test(location.pathname);
  if (team) {
    const link = Object.assign(document.createElement("a"), { href: team.address, textContent: `My team: ${team.name}` });
    pointer.replaceChildren(link);
  }
  if (!button) return;
  button.hidden = false;
  button.setAttribute("aria-pressed", isHere);
  button.onclick = () => {
    localStorage.setItem(MY_TEAM, JSON.stringify(isHere ? null : { name: button.dataset.team, address: here }));
    showMyTeam();
  };
}

try {
  showMyTeam();
} catch {
  // A browser that stores nothing has no team to remember.
}
