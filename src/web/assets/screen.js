// The screen for a television shows the children of each part marked data-turns one at a time.

if (document.body.matches(".screen")) {
  let turn = 0;
  const showTurn = () => {
    for (const { children } of document.querySelectorAll("[data-turns]")) {
      [...children].forEach((child, index) => (child.hidden = index !== turn % children.length));
    }
  };
  setInterval(() => {
    turn += 1;
    showTurn();
  }, document.body.dataset.seconds * 1000);
  // New scores replace the whole screen, which must not start again from its first table.
  new MutationObserver(showTurn).observe(document.getElementById("main"), { childList: true });
}
