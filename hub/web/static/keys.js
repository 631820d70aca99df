// "/" goes to the search box; "j" and "k" move through the results.
document.addEventListener("keydown", (event) => {
  const isTyping = event.target.closest("input, textarea, select");
  if (isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
  const hits = [...document.querySelectorAll(".hits h2 a")];
  const at = hits.indexOf(document.activeElement);
  const target = {
    "/": document.querySelector("input[type=search]"),
    j: hits[at + 1],
    k: hits[at - 1],
  }[event.key];
  if (target) {
    event.preventDefault();
    target.focus();
  }
});

// A link to a section opens it.
document.getElementById(location.hash.slice(1))?.closest("details")?.setAttribute("open", "");
