// The differential flame graph, with zoom and search.
/* global make, makeButton, makeName, makeSearch, dataOf, counted, signed, matcherOf, setParameter */
/* exported mountFlame */
"use strict";

/**
 * A frame's figures include all below it.
 * @typedef {object} Frame
 * @property {number} place
 * @property {string} title
 * @property {string} name
 * @property {Frame | null} parent
 * @property {Frame[]} children
 * @property {number} base
 * @property {number} change
 * @property {number} own its change without them
 * @property {number} stir rises and falls added up without their signs, so that they do not cancel
 * @property {number} cost of the dearer side
 */

const FRAME_HEIGHT = 24;
const NARROWEST_FRAME = 3;

/**
 * @param {{frames: number[], names: [string, string][]}} data see widgets.c
 * @returns {Frame[]}
 */
function framesOf(data) {
    /** @type {Frame[]} */
    const frames = [];
    for (let at = 0; at < data.frames.length; at += 4) {
        const [nameAt, parentAt, base, candidate] = data.frames.slice(at, at + 4);
        const [title, name] = data.names[nameAt];
        const change = candidate - base;
        frames.push({ place: frames.length, title, name, parent: at ? frames[parentAt] : null, children: [],
            base, change, own: change, stir: Math.abs(change), cost: Math.max(base, candidate) });
    }
    for (const frame of frames.slice().reverse()) {
        if (frame.parent) {
            frame.parent.children.push(frame);
            for (const figure of /** @type {const} */ (["base", "change", "stir", "cost"])) {
                frame.parent[figure] += frame[figure];
            }
        }
    }
    return frames;
}

class Flame {
    /** @param {Element} holder */
    constructor(holder) {
        this.frames = framesOf(/** @type {Parameters<typeof framesOf>[0]} */ (dataOf(holder)));
        this.largestOwn = this.frames.reduce((largest, { own }) => Math.max(largest, Math.abs(own)), 0);
        this.zoomed = this.frames[0];
        /** @type {"stir" | "cost"} */
        this.width = "stir";
        /** @type {Set<Frame> | null} */
        this.found = null;
        /** @type {Map<Frame, HTMLElement>} */
        this.boxes = new Map();
        this.drawn = "";
        this.input = makeSearch("Search frames", (query) => setParameter("find", query, false));
        this.input.addEventListener("keydown", (event) => event.key === "Enter" && this.zoomToNextFound());
        this.byChange = makeButton("Width by change", () => setParameter("width", "", false));
        this.byCost = makeButton("by cost", () => setParameter("width", "cost", false));
        this.reset = makeButton("Zoom out", () => this.zoomTo(this.frames[0]));
        this.status = make("output", "");
        this.canvas = make("div", "frames");
        this.readout = make("p", "readout");
        const widths = make("span", "choice", this.byChange, this.byCost);
        holder.append(make("div", "tools", this.input, widths, this.reset, this.status),
            make("div", "scroller", this.canvas), this.readout);
        new ResizeObserver(() => this.draw()).observe(holder);
    }

    /** @param {Frame} frame */
    zoomTo(frame) {
        setParameter("zoom", frame.place ? String(frame.place) : "", true);
        this.focus(frame);
    }

    zoomToNextFound() {
        const found = Array.from(this.found || []).sort((a, b) => b[this.width] - a[this.width]);
        if (found.length) {
            this.zoomTo(found[(found.indexOf(this.zoomed) + 1) % found.length]);
            this.input.focus();
        }
    }

    /**
     * The graph is one stop for Tab, and the arrows move within it.
     * @param {Frame | null | undefined} frame
     */
    focus(frame) {
        const box = frame && this.boxes.get(frame);
        if (box) {
            this.boxes.forEach((other) => (other.tabIndex = other === box ? 0 : -1));
            box.focus();
        }
    }

    /**
     * @param {KeyboardEvent} event
     * @param {Frame} frame
     */
    onKey(event, frame) {
        const isDrawn = (/** @type {Frame} */ other) => this.boxes.has(other);
        const siblings = frame.parent ? frame.parent.children.filter(isDrawn) : [];
        /** @type {Record<string, Frame | null | undefined>} */
        const moves = {
            ArrowUp: frame.parent,
            ArrowDown: frame.children.find(isDrawn),
            ArrowLeft: siblings[siblings.indexOf(frame) - 1],
            ArrowRight: siblings[siblings.indexOf(frame) + 1],
        };
        if (event.key === "Escape") {
            this.zoomTo(this.frames[0]);
        } else if (event.key in moves && !event.altKey) {
            event.preventDefault();
            this.focus(moves[event.key]);
        }
    }

    /** @param {Frame} frame */
    describe(frame) {
        const sides = `${counted(frame.base)} to ${counted(frame.base + frame.change)}, with its callees; its own change is ${signed(frame.own)}`;
        this.readout.replaceChildren(make("b", "", signed(frame.change)), " ", make("span", "note", sides),
            make("br", ""), makeName(frame.name));
    }

    /**
     * @param {Frame} frame
     * @param {number} depth
     * @param {number} left in pixels
     * @param {number} width
     */
    addBox(frame, depth, left, width) {
        const box = makeButton(width > 30 ? make("span", "", frame.title) : "", () => this.zoomTo(frame));
        const amount = signed(frame.change);
        if (frame.change && width > 7.5 * amount.length + 70) {
            box.append(make("b", "", amount));
        }
        box.setAttribute("aria-label", `${frame.title} ${amount}`);
        box.className = frame.change > 0 ? "rise" : frame.change < 0 ? "fall" : "";
        if (this.found) {
            box.classList.add(this.found.has(frame) ? "found" : "faded");
        }
        // A frame that only passes a change on is pale, so that the eye goes to where it arose.
        const strength = frame.own * frame.change > 0 ? Math.sqrt(Math.abs(frame.own) / this.largestOwn) : 0;
        box.style.cssText = `left:${left}px;width:${width}px;top:${depth * FRAME_HEIGHT}px;--strength:${strength}`;
        box.tabIndex = frame === this.zoomed ? 0 : -1;
        box.addEventListener("keydown", (event) => this.onKey(event, frame));
        box.addEventListener("pointerenter", () => this.describe(frame));
        box.addEventListener("focus", () => this.describe(frame));
        this.boxes.set(frame, box);
    }

    /**
     * @param {Frame} frame
     * @param {number} depth
     * @param {number} left
     * @param {number} width
     * @returns {number} the depth of the deepest frame drawn
     */
    addTree(frame, depth, left, width) {
        this.addBox(frame, depth, left, width);
        const by = frame[this.width] ? this.width : "cost";
        let deepest = depth;
        for (const child of frame.children.sort((a, b) => b[by] - a[by] || a.place - b.place)) {
            const share = width * child[by] / frame[by];
            if (share >= NARROWEST_FRAME) {
                deepest = Math.max(deepest, this.addTree(child, depth + 1, left, share));
                left += share;
            }
        }
        return deepest;
    }

    draw() {
        const width = this.canvas.clientWidth;
        const wanted = [width, this.zoomed.place, this.width, this.input.value].join();
        if (!width || wanted === this.drawn) {
            return;
        }
        this.drawn = wanted;
        const hadFocus = this.canvas.contains(document.activeElement);
        this.boxes.clear();
        const callers = [];
        for (let frame = this.zoomed.parent; frame; frame = frame.parent) {
            callers.unshift(frame);
        }
        callers.forEach((frame, depth) => this.addBox(frame, depth, 0, width));
        this.boxes.forEach((box) => box.classList.add("caller"));
        this.canvas.style.height = `${(this.addTree(this.zoomed, callers.length, 0, width) + 1) * FRAME_HEIGHT}px`;
        this.canvas.replaceChildren(...this.boxes.values());
        this.describe(this.zoomed);
        if (hadFocus) {
            this.focus(this.zoomed);
        }
    }

    /** @param {string} query */
    search(query) {
        const matches = matcherOf(query);
        const found = matches && new Set(this.frames.filter(({ title, name }) => matches(`${title} ${name}`.toLowerCase())));
        // A match below another is in that one's change already.
        const covered = new Set();
        let change = 0;
        for (const frame of found ? this.frames : []) {
            if (covered.has(frame.parent)) {
                covered.add(frame);
            } else if (found && found.has(frame)) {
                covered.add(frame);
                change += frame.change;
            }
        }
        this.found = found;
        this.input.value = query;
        this.status.textContent = !found ? "" : !found.size ? "No frame matches."
            : `${counted(found.size)} found, with a change of ${signed(change)}. Enter zooms to each.`;
    }

    /** @param {URLSearchParams} parameters */
    update(parameters) {
        this.zoomed = this.frames[Number(parameters.get("zoom"))] || this.frames[0];
        this.width = parameters.get("width") === "cost" ? "cost" : "stir";
        this.byChange.setAttribute("aria-pressed", String(this.width === "stir"));
        this.byCost.setAttribute("aria-pressed", String(this.width === "cost"));
        this.reset.disabled = !this.zoomed.parent;
        this.search(parameters.get("find") || "");
        this.draw();
    }
}

/**
 * @param {Element} holder
 * @returns {Widget}
 */
function mountFlame(holder) {
    const flame = new Flame(holder);
    return (parameters) => flame.update(parameters);
}
