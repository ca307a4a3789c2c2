// Sorts and searches a table's data, and makes elements only for the rows in sight.
/* global make, makeButton, makeName, makeSearch, dataOf, counted, signed, matcherOf, setParameter */
/* exported mountGrid, makeDetails */
"use strict";

/** @typedef {string | number | null | [string, number]} Cell text, a count, or text and its size */
/** @typedef {{title: string, kind: string, heading: HTMLTableCellElement}} Column */
/**
 * @typedef {object} Row see widgets.c
 * @property {Cell[]} cells
 * @property {string} [address]
 * @property {string} [details]
 * @property {string} [words]
 * @property {number[]} [slower] the places of the cells of each colour
 * @property {number[]} [faster]
 * @property {number[]} [doubtful]
 * @property {string} [searched] all that a search looks at
 */

const FIRST_ROWS = 50;

/**
 * By a column's kind: whether its first order descends, and the words for it and for its reverse.
 * @type {Record<string, [boolean, string, string]>}
 */
const ORDERS = {
    name: [false, "A to Z", "Z to A"],
    words: [false, "A to Z", "Z to A"],
    order: [false, "first to last", "last to first"],
    verdict: [true, "worst first", "best first"],
    count: [true, "largest first", "smallest first"],
    change: [true, "largest first", "smallest first"],
};

/**
 * @param {Cell} cell
 * @returns {string}
 */
function cellText(cell) {
    return Array.isArray(cell) ? cell[0] : typeof cell === "number" ? signed(cell) : cell || "";
}

/**
 * @param {Cell} cell
 * @returns {string | number | null} null if it is empty
 */
function cellKey(cell) {
    const value = Array.isArray(cell) ? cell[1] : cell;
    return typeof value === "number" ? Math.abs(value) : value ? value.toLowerCase() : null;
}

/**
 * Empty cells come last either way, and equal ones stay in symsift's order.
 * @param {Row[]} rows
 * @param {number} column
 * @param {boolean} descends
 * @returns {Row[]}
 */
function sortedRows(rows, column, descends) {
    const keys = rows.map((row) => cellKey(row.cells[column]));
    const sign = descends ? -1 : 1;
    const places = rows.map((_, place) => place).sort((left, right) => {
        const a = keys[left];
        const b = keys[right];
        return a === b ? left - right : a === null ? 1 : b === null ? -1 : a < b ? -sign : sign;
    });
    return places.map((place) => rows[place]);
}

/**
 * @param {Row} row
 * @returns {string}
 */
function searchedText(row) {
    if (row.searched === undefined) {
        let text = row.words || "";
        for (const cell of row.cells) {
            text += typeof cell === "number" ? "" : ` ${cellText(cell)}`;
        }
        row.searched = text.toLowerCase();
    }
    return row.searched;
}

/**
 * @param {Row} row
 * @returns {HTMLElement}
 */
function makeDetails(row) {
    const details = make("div", "details");
    details.innerHTML = row.details || "";
    return details;
}

/**
 * @param {Row} row
 * @param {HTMLTableRowElement} line
 * @returns {HTMLElement} a link to the row's view, or a button that opens its details
 */
function makeRowName(row, line) {
    const name = makeName(cellText(row.cells[0]));
    if (row.address) {
        return Object.assign(make("a", "", name), { href: `#${row.address}` });
    }
    /** @type {HTMLElement | null} */
    let opened = null;
    const button = makeButton(name, () => {
        if (opened) {
            opened.remove();
            opened = null;
        } else {
            const cell = Object.assign(make("td", "", makeDetails(row)), { colSpan: row.cells.length });
            line.after((opened = make("tr", "opened", cell)));
        }
        button.setAttribute("aria-expanded", String(opened !== null));
    });
    button.setAttribute("aria-expanded", "false");
    return button;
}

/**
 * @param {Row} row
 * @param {Column[]} columns
 * @returns {HTMLTableRowElement}
 */
function makeRow(row, columns) {
    const line = make("tr", "");
    columns.forEach(({ title, kind }, place) => {
        const text = cellText(row.cells[place]);
        const cell = make("td", kind);
        cell.dataset.title = title;
        if (text) {
            cell.append(place ? text : makeRowName(row, line));
        }
        for (const tone of /** @type {const} */ (["slower", "faster", "doubtful"])) {
            cell.classList.toggle(tone, (row[tone] || []).includes(place));
        }
        line.append(cell);
    });
    return line;
}

class Grid {
    /** @param {Element} holder */
    constructor(holder) {
        const table = /** @type {HTMLTableElement} */ (holder.querySelector("table"));
        this.noun = holder.getAttribute("data-noun") || "";
        this.body = table.tBodies[0];
        this.rows = /** @type {Row[]} */ (dataOf(holder));
        this.sorted = this.rows;
        this.found = this.rows;
        this.shown = 0;
        /** @type {string | null} a column's title, behind "-" for the reverse of its first order */
        this.order = null;
        this.orderWords = "";
        this.query = "";
        /** @type {Column[]} */
        this.columns = Array.from(table.querySelectorAll("th"), (heading) => (
            { title: heading.textContent || "", kind: heading.className, heading }));
        this.usual = this.columns.find(({ heading }) => heading.hasAttribute("data-sorted")) || this.columns[0];
        for (const { title, heading } of this.columns) {
            const sort = () => setParameter("sort", this.order === title ? `-${title}` : title, false);
            heading.replaceChildren(makeButton(title, sort));
        }
        this.input = makeSearch(`Search ${this.noun}`, (query) => setParameter("q", query, false));
        this.status = make("output", "");
        this.more = makeButton("", () => this.showMore());
        this.more.className = "more";
        holder.prepend(make("div", "tools", this.input, this.status));
        holder.append(this.more);
    }

    /** @param {string} order */
    sort(order) {
        const column = this.columns.find(({ title }) => title === order.replace(/^-/, "")) || this.usual;
        const isReverse = order[0] === "-";
        const [firstDescends, ...words] = ORDERS[column.kind];
        const descends = firstDescends !== isReverse;
        this.order = order;
        const isSize = column.kind === "count" || column.kind === "change";
        this.orderWords = `sorted by ${isSize ? "the size of " : ""}\u201c${column.title}\u201d, ${words[Number(isReverse)]}`;
        this.sorted = sortedRows(this.rows, this.columns.indexOf(column), descends);
        this.columns.forEach(({ heading }) => heading.removeAttribute("aria-sort"));
        column.heading.setAttribute("aria-sort", descends ? "descending" : "ascending");
    }

    showMore() {
        const next = this.found.slice(this.shown, this.shown + Math.max(FIRST_ROWS, this.shown));
        const lines = next.map((row) => makeRow(row, this.columns));
        this.body.append(...lines);
        const first = this.shown && lines[0].querySelector("a, button");
        if (first instanceof HTMLElement) {
            first.focus();
        }
        this.shown += next.length;
        this.more.hidden = this.shown === this.found.length;
        this.more.textContent = `Show more (${counted(this.found.length - this.shown)} left)`;
    }

    /** @param {URLSearchParams} parameters */
    update(parameters) {
        const order = parameters.get("sort") || this.usual.title;
        const query = parameters.get("q") || "";
        if (order === this.order && query === this.query) {
            return;
        }
        if (order !== this.order) {
            this.sort(order);
        }
        const matches = matcherOf(query);
        this.query = this.input.value = query;
        this.found = matches ? this.sorted.filter((row) => matches(searchedText(row))) : this.sorted;
        const noun = this.rows.length === 1 ? this.noun.slice(0, -1) : this.noun;
        this.status.textContent =
            `${matches ? `${counted(this.found.length)} of ` : ""}${counted(this.rows.length)} ${noun}, ${this.orderWords}`;
        this.body.replaceChildren();
        this.shown = 0;
        this.showMore();
    }
}

/**
 * @param {Element} holder
 * @returns {Widget}
 */
function mountGrid(holder) {
    const grid = new Grid(holder);
    return (parameters) => grid.update(parameters);
}
