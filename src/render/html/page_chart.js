// A history's chart: each step's raw and real change as bars, and below them their drift as a line.
// It is drawn in pixels, again at each width, so that its text keeps its size.
/* global make, makeName, makeDetails, dataOf, signed, setParameter */
/* exported mountChart */
"use strict";

/**
 * @typedef {object} Point see report/document.h; its figures are absent if it was not compared
 * @property {number} index
 * @property {string} label
 * @property {number} [raw]
 * @property {number} [real]
 * @property {number} [level]
 * @property {boolean} [rename]
 * @property {boolean} [warning]
 * @property {boolean} [error]
 */
/**
 * @typedef {{address: string, indexes: number, first: string, last: string, levelTitle: string | null,
 *     isFlatBetween: boolean, points: Point[]}} ChartData
 */

const AXIS_WIDTH = 58;
const PLOT_HEIGHT = 100;
const MARK_ROW = 11;

/** @type {["rename" | "warning" | "error", string, string][]} each mark's legend, and its shape */
const MARKS = [
    ["rename", "Rename", "m0 -4l4 4l-4 4l-4 -4z"],
    ["warning", "Warning", "m0 -4l4.5 8h-9z"],
    ["error", "Unreadable or missing", "m-3.5 -3.5l7 7m0 -7l-7 7"],
];

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {...(Node | string)} children
 * @returns {SVGElement}
 */
function makeShape(tag, attributes, ...children) {
    const shape = document.createElementNS("http://www.w3.org/2000/svg", tag);
    Object.entries(attributes).forEach(([name, value]) => shape.setAttribute(name, String(value)));
    shape.append(...children);
    return shape;
}

/**
 * @param {string} className
 * @param {string} shape a path around (7, 7)
 * @param {string} words
 * @returns {HTMLElement}
 */
function makeKey(className, shape, words) {
    const icon = makeShape("svg", { width: 14, height: 14 }, makeShape("path", { class: className, d: `M7 7${shape}` }));
    return make("span", "", icon, words);
}

class Chart {
    /**
     * @param {Element} holder
     * @param {HTMLElement} view
     */
    constructor(holder, view) {
        this.data = /** @type {ChartData} */ (dataOf(holder));
        this.view = view;
        this.width = 0;
        this.height = 0;
        this.current = this.data.points.length - 1;
        this.chosen = this.current; // What the readout returns to when the mouse leaves.
        /** @type {string | null} */
        this.step = null;
        this.plot = makeShape("svg", { class: "plot", tabindex: 0, role: "application",
            "aria-label": "The change at each step. The arrows move, and Enter opens a step." });
        this.cursor = makeShape("path", { class: "cursor" });
        this.readout = make("output", "readout");
        this.panel = make("div", "step");
        const ends = make("div", "ends", makeName(this.data.first), makeName(this.data.last));
        holder.append(this.makeLegend(), this.plot, ends, this.readout, this.panel);
        this.plot.addEventListener("pointermove", (event) => this.point(this.nearest(event)));
        this.plot.addEventListener("pointerleave", () => this.point(this.chosen));
        this.plot.addEventListener("click", (event) => this.open(this.nearest(event)));
        this.plot.addEventListener("keydown", (event) => this.onKey(event));
        new ResizeObserver(() => this.draw(holder.clientWidth)).observe(holder);
        this.draw(holder.clientWidth);
    }

    /** @returns {HTMLElement} */
    makeLegend() {
        const square = "m-5 -5h10v10h-10z";
        const legend = make("div", "legend", makeKey("raw", square, "Raw"), makeKey("rise", square, "Real, slower"),
            makeKey("fall", square, "Real, faster"));
        for (const [kind, words, shape] of MARKS) {
            if (this.data.points.some((point) => point[kind])) {
                legend.append(makeKey(kind, shape, words));
            }
        }
        return legend;
    }

    /** @returns {number} the room for one step */
    slot() {
        return (this.width - AXIS_WIDTH - 6) / this.data.indexes;
    }

    /**
     * @param {Point} point
     * @returns {number}
     */
    xOf(point) {
        return AXIS_WIDTH + (point.index + 0.5) * this.slot();
    }

    /**
     * Among steps too close to tell apart, a marked or a large one is what the reader aims at.
     * @param {MouseEvent} event
     * @returns {number}
     */
    nearest(event) {
        const x = event.clientX - this.plot.getBoundingClientRect().left;
        const points = this.data.points;
        const distances = points.map((point) => Math.max(Math.abs(this.xOf(point) - x), 2));
        const weights = points.map((point) => point.error ? Infinity : Math.abs(point.real || 0) + Number(!!point.rename));
        return distances.reduce((best, distance, place) =>
            distance < distances[best] || (distance === distances[best] && weights[place] > weights[best]) ? place : best, 0);
    }

    /**
     * Adds a plot's axis, which always has 0 on it.
     * @param {string} title
     * @param {number[]} values
     * @returns {(value: number) => number} where a value goes
     */
    addAxis(title, values) {
        const low = values.reduce((a, b) => Math.min(a, b), 0);
        const high = values.reduce((a, b) => Math.max(a, b), 0);
        const top = this.height + 26;
        this.plot.append(makeShape("text", { class: "title", x: AXIS_WIDTH, y: top - 8 }, title));
        const yOf = (/** @type {number} */ value) => top + PLOT_HEIGHT * (high > low ? (high - value) / (high - low) : 0.5);
        const format = new Intl.NumberFormat("en", /** @type {Intl.NumberFormatOptions} */ (
            { notation: "compact", signDisplay: "exceptZero", maximumSignificantDigits: 3 }));
        for (const value of [0, low, high].filter((end, at) => !at || Math.abs(yOf(end) - yOf(0)) > 13)) {
            this.plot.append(makeShape("path", { class: value ? "rule" : "zero", d: `M${AXIS_WIDTH} ${yOf(value)}H${this.width}` }),
                makeShape("text", { x: AXIS_WIDTH - 6, y: yOf(value) + 4 }, format.format(value)));
        }
        this.height = top + PLOT_HEIGHT + 12;
        return yOf;
    }

    addBars() {
        const points = this.data.points;
        const yOf = this.addAxis("Each step", [...points.map(({ raw }) => raw || 0), ...points.map(({ real }) => real || 0)]);
        const paths = { raw: "", rise: "", fall: "" };
        const bar = (/** @type {Point} */ point, /** @type {number} */ value, /** @type {number} */ share) => {
            const width = Math.max(Math.min(this.slot(), 36) * share, 1);
            const height = Math.sign(-value) * Math.max(Math.abs(yOf(value) - yOf(0)), 1);
            return value ? `M${this.xOf(point) - width / 2} ${yOf(0)}h${width}v${height}h${-width}z` : "";
        };
        for (const point of points) {
            paths.raw += bar(point, point.raw || 0, 0.85);
            paths[(point.real || 0) > 0 ? "rise" : "fall"] += bar(point, point.real || 0, 0.45);
        }
        Object.entries(paths).forEach(([className, d]) => this.plot.append(makeShape("path", { class: className, d })));
    }

    addLevel() {
        const points = this.data.points.filter((point) => point.level !== undefined);
        const yOf = this.addAxis(this.data.levelTitle || "", points.map((point) => point.level || 0));
        if (!points.length) {
            return;
        }
        const [start, end] = this.data.isFlatBetween ? [AXIS_WIDTH, this.width]
            : [this.xOf(points[0]) - this.slot() / 2, this.xOf(points[points.length - 1]) + this.slot() / 2];
        const steps = points.map((point) => `H${this.xOf(point)}V${yOf(point.level || 0)}`);
        this.plot.append(makeShape("path", { class: "level", d: `M${start} ${yOf(0)}${steps.join("")}H${end}` }));
    }

    addMarks() {
        for (const [kind, , shape] of MARKS) {
            const xs = new Set(this.data.points.filter((point) => point[kind]).map((point) => Math.round(this.xOf(point))));
            if (xs.size) {
                const d = Array.from(xs, (x) => `M${x} ${this.height + 4}${shape}`).join("");
                this.plot.append(makeShape("path", { class: kind, d }));
                this.height += MARK_ROW;
            }
        }
    }

    /** @param {number} width */
    draw(width) {
        if (!width || width === this.width) {
            return;
        }
        this.width = width;
        this.height = 0;
        this.plot.replaceChildren(this.cursor);
        this.addBars();
        if (this.data.levelTitle) {
            this.addLevel();
        }
        this.addMarks();
        this.plot.setAttribute("height", String(this.height));
        this.point(this.current);
    }

    /** @param {number} place */
    point(place) {
        const point = this.data.points[place];
        const { levelTitle } = this.data;
        this.current = place;
        this.cursor.setAttribute("d", `M${this.xOf(point)} 0V${this.height}`);
        this.cursor.setAttribute("stroke-width", String(Math.max(Math.min(this.slot(), 36), 3)));
        const figures = [["real", point.real], ["raw", point.raw], [levelTitle, point.level]]
            .filter(([title, value]) => title && Number.isSafeInteger(value))
            .map(([title, value]) => `${String(title).toLowerCase()} ${signed(Number(value))}`);
        const marks = MARKS.filter(([kind]) => point[kind]).map(([, words]) => words.toLowerCase());
        this.readout.replaceChildren(makeName(point.label), " ", make("span", "note", figures.concat(marks).join(", ")));
    }

    /** @param {number} place */
    open(place) {
        this.chosen = place;
        if (this.data.address === this.view.id) {
            setParameter("step", String(place), true);
        } else {
            location.hash = `${this.data.address}?step=${place}`;
        }
    }

    /** @param {KeyboardEvent} event */
    onKey(event) {
        const last = this.data.points.length - 1;
        /** @type {Record<string, number>} */
        const moves = { ArrowLeft: this.current - 1, ArrowRight: this.current + 1, Home: 0, End: last };
        if (event.key === "Enter") {
            this.open(this.current);
        } else if (event.key in moves && !event.altKey) {
            event.preventDefault();
            this.chosen = Math.max(0, Math.min(last, moves[event.key]));
            this.point(this.chosen);
        }
    }

    /**
     * Shows the chosen step's details, which are those of its row in the view's table.
     * @param {URLSearchParams} parameters
     */
    update(parameters) {
        const step = parameters.get("step");
        const grid = this.view.querySelector(".grid");
        if (step === this.step || this.data.address !== this.view.id || !grid) {
            return;
        }
        this.step = step;
        const row = step && /** @type {Row[]} */ (dataOf(grid))[Number(step)];
        this.panel.replaceChildren();
        if (row) {
            this.chosen = Number(step);
            this.point(this.chosen);
            this.panel.append(make("h2", "", makeName(this.data.points[this.chosen].label)), makeDetails(row, `s${step}`));
            this.panel.scrollIntoView({ block: "nearest" });
        }
    }
}

/**
 * @param {Element} holder
 * @param {HTMLElement} view
 * @returns {Widget}
 */
function mountChart(holder, view) {
    const chart = new Chart(holder, view);
    return (parameters) => {
        chart.update(parameters);
        return chart.step ? { step: holder } : {};
    };
}
