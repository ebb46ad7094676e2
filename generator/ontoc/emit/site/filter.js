// Shows only the rows of the index that hold what is typed.
const box = document.querySelector("input");
const rows = [...document.querySelectorAll("tr:has(td)")].map((row) => [row, row.textContent.toLowerCase()]);
box.hidden = false;
box.addEventListener("input", () => {
  const wanted = box.value.trim().toLowerCase();
  for (const [row, text] of rows) row.hidden = !text.includes(wanted);
});
