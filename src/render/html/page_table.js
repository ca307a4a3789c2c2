// Sorts and searches a table's data, and makes elements only for the rows in sight.
/* global make, makeButton, makeName, makeSearch, dataOf, counted, signed, matching, setParameter, listOf, keyFolds,
    focusIn */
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
    sized: [true, "largest first", "smallest first"],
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
        // Without its figures, in which any short number could be found.
        row.searched = text.toLowerCase().replace(/ [+-]\d[\d,.]*(?![\w,.])/g, " ");
    }
    return row.searched;
}

/**
 * @param {Row} row
 * @param {string} key what the address calls it
 * @returns {HTMLElement}
 */
function makeDetails(row, key) {
    const details = make("div", "details");
    details.innerHTML = row.details || "";
    keyFolds(details, `${key}.`);
    return details;
}

/**
 * @param {Row} row
 * @param {() => void} toggle
 * @returns {HTMLElement} a link to the row's view, or a button that opens its details
 */
function makeRowName(row, toggle) {
    const name = makeName(cellText(row.cells[0]));
    if (row.address) {
        return Object.assign(make("a", "", name), { href: `#${row.address}` });
    }
    const button = makeButton(name, toggle);
    button.setAttribute("aria-expanded", "false");
    return button;
}

/**
 * @param {Row} row
 * @param {Column[]} columns
 * @param {() => void} toggle
 * @returns {HTMLTableRowElement}
 */
function makeRow(row, columns, toggle) {
    const line = make("tr", "");
    columns.forEach(({ title, kind }, place) => {
        const text = cellText(row.cells[place]);
        const cell = make("td", kind);
        cell.dataset.title = title;
        if (text) {
            cell.append(place ? text : makeRowName(row, toggle));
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
        this.holder = holder;
        this.noun = holder.getAttribute("data-noun") || "";
        this.body = table.tBodies[0];
        this.rows = /** @type {Row[]} */ (dataOf(holder));
        this.sorted = this.rows;
        this.found = this.rows;
        /** @type {Map<Row, HTMLTableRowElement>} the rows in sight */
        this.lines = new Map();
        /** @type {Map<Row, HTMLElement>} what those that are open have opened to */
        this.opened = new Map();
        /** @type {string[]} the places of the rows that the address opens */
        this.wanted = [];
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
        this.more = makeButton("", () => focusIn(this.showMore()[0]));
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
        const isSize = ["count", "change", "sized"].includes(column.kind);
        this.orderWords = `sorted by ${isSize ? "the size of " : ""}\u201c${column.title}\u201d, ${words[Number(isReverse)]}`;
        this.sorted = sortedRows(this.rows, this.columns.indexOf(column), descends);
        this.columns.forEach(({ heading }) => heading.removeAttribute("aria-sort"));
        column.heading.setAttribute("aria-sort", descends ? "descending" : "ascending");
    }

    /** @param {Row} row */
    toggle(row) {
        const key = String(this.rows.indexOf(row));
        const others = this.wanted.filter((other) => other !== key);
        setParameter("row", (this.opened.has(row) ? others : [...others, key]).join("_"), false);
    }

    /** @returns {HTMLElement[]} the lines that it added */
    showMore() {
        const shown = this.lines.size;
        const lines = this.found.slice(shown, shown + Math.max(FIRST_ROWS, shown)).map((row) => {
            const line = makeRow(row, this.columns, () => this.toggle(row));
            this.lines.set(row, line);
            return line;
        });
        this.body.append(...lines);
        this.more.hidden = this.lines.size === this.found.length;
        this.more.textContent = `Show more (${counted(this.found.length - this.lines.size)} left)`;
        return lines;
    }

    /**
     * @param {Row} row
     * @param {boolean} isOpen
     */
    setOpen(row, isOpen) {
        const line = this.lines.get(row);
        const before = this.opened.get(row);
        if (!line || !row.details || isOpen === Boolean(before)) {
            return;
        }
        line.querySelectorAll("button").forEach((button) => button.setAttribute("aria-expanded", String(isOpen)));
        if (before) {
            before.remove();
            this.opened.delete(row);
        } else {
            const cell = make("td", "", makeDetails(row, `r${this.rows.indexOf(row)}`));
            const opened = make("tr", "opened", Object.assign(cell, { colSpan: row.cells.length }));
            line.after(opened);
            this.opened.set(row, opened);
        }
    }

    /** @type {Widget} */
    update(parameters) {
        this.list(parameters.get("sort") || this.usual.title, parameters.get("q") || "");
        this.wanted = listOf(parameters.get("row"));
        const rows = this.wanted.map((place) => this.rows[Number(place)]).filter((row) => this.found.includes(row));
        while (rows.some((row) => !this.lines.has(row))) {
            this.showMore();
        }
        [...this.opened.keys(), ...rows].forEach((row) => this.setOpen(row, rows.includes(row)));
        return { sort: this.holder, q: this.holder, row: this.lines.get(rows[rows.length - 1]) };
    }

    /**
     * @param {string} order
     * @param {string} query
     */
    list(order, query) {
        if (order === this.order && query === this.query) {
            return;
        }
        if (order !== this.order) {
            this.sort(order);
        }
        const matches = matching(query, this.sorted, searchedText);
        this.query = this.input.value = query;
        this.found = matches || this.sorted;
        const noun = this.rows.length === 1 ? this.noun.slice(0, -1) : this.noun;
        this.status.textContent =
            `${matches ? `${counted(this.found.length)} of ` : ""}${counted(this.rows.length)} ${noun}, ${this.orderWords}`;
        this.body.replaceChildren();
        this.lines.clear();
        this.opened.clear();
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
