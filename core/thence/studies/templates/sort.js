// A click on a heading sorts by it, a second the other way, and a third restores the order.
for (const table of document.querySelectorAll("table.sortable")) {
  const body = table.tBodies[0];
  const written = [...body.rows];
  const headings = [...table.tHead.rows[table.tHead.rows.length - 1].cells];
  headings.forEach((heading, position) => {
    const button = document.createElement("button");
    button.append(...heading.childNodes);
    heading.append(button);
    button.addEventListener("click", () => {
      const order = { descending: "ascending", ascending: null }[heading.ariaSort];
      for (const other of headings) other.ariaSort = null;
      heading.ariaSort = order === undefined ? "descending" : order;
      const sign = heading.ariaSort === "ascending" ? 1 : -1;
      const compare = (first, second) => {
        const [a, b] = [first, second].map((row) => row.cells[position]);
        if (position === 0) return sign * a.textContent.localeCompare(b.textContent);
        const [x, y] = [a, b].map((cell) => parseFloat(cell.dataset.value));
        return isNaN(x) || isNaN(y) ? isNaN(x) - isNaN(y) : sign * (x - y);
      };
      body.append(...(heading.ariaSort ? [...written].sort(compare) : written));
    });
  });
}
