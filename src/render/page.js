// Sorts and searches the page's tables. It reads cells as text, and never writes markup.
"use strict";

/**
 * @param {HTMLTableCellElement} a
 * @param {HTMLTableCellElement} b
 * @returns {number}
 */
function compareCells(a, b) {
    if (a.classList.contains("number")) {
        return Number(a.dataset.value) - Number(b.dataset.value);
    }
    return (a.textContent || "").localeCompare(b.textContent || "");
}

/**
 * @param {HTMLTableElement} table
 * @param {HTMLTableCellElement} heading
 * @returns {void}
 */
function sortBy(table, heading) {
    const before = heading.getAttribute("aria-sort");
    const descends = before ? before === "ascending" : heading.classList.contains("number");
    const column = heading.cellIndex;
    const rows = Array.from(table.tBodies[0].rows);
    rows.sort((a, b) => (descends ? -1 : 1) * compareCells(a.cells[column], b.cells[column]));
    table.querySelectorAll("th").forEach((other) => other.removeAttribute("aria-sort"));
    heading.setAttribute("aria-sort", descends ? "descending" : "ascending");
    rows.forEach((row) => table.tBodies[0].append(row));
}

/**
 * @param {HTMLTableElement} table
 * @param {string} query
 * @returns {string} how many rows match
 */
function search(table, query) {
    const rows = Array.from(table.tBodies[0].rows);
    for (const row of rows) {
        row.hidden = !(row.textContent || "").toLowerCase().includes(query.toLowerCase());
    }
    return `${rows.filter((row) => !row.hidden).length} of ${rows.length} rows`;
}

document.querySelectorAll(".table").forEach((frame) => {
    const table = frame.querySelector("table");
    const input = frame.querySelector("input");
    const output = frame.querySelector("output");
    if (!table || !input || !output) {
        return;
    }
    table.querySelectorAll("th").forEach((heading) => {
        heading.addEventListener("click", () => sortBy(table, heading));
    });
    input.addEventListener("input", () => {
        output.textContent = search(table, input.value);
    });
    output.textContent = search(table, "");
});
