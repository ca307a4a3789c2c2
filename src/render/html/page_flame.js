// The differential flame graph, with zoom and search.
/* global make, makeButton, makeName, makeSearch, dataOf, counted, signed, matching, setParameter */
/* exported mountFlame */
"use strict";

/**
 * A frame's figures include all below it.
 * @typedef {object} Frame
 * @property {number} place
 * @property {string} title
 * @property {string} name
 * @property {string} searched its names, in lower case
 * @property {string} source markup that says where its code is
 * @property {Frame | null} parent
 * @property {Frame[]} children
 * @property {number} base
 * @property {number} change
 * @property {number} own its change without them
 * @property {number} stir rises and falls added up without their signs, so that they do not cancel
 * @property {number} cost of the dearer side
 */

/**
 * What is drawn for a frame, or for a fold that begins with it.
 * @typedef {{frame: Frame, element: HTMLElement, parent: Box | null, children: Box[]}} Box
 */
/** @typedef {{depth: number, left: number, width: number, parent: Box | null}} Spot in rows and pixels */
/** @typedef {{frames: number[], names: string[][], sources: string[], hasCosts: boolean}} FlameData see widgets.c */

const FRAME_HEIGHT = 24;
const NARROWEST_FRAME = 3;
const NARROWEST_FOR_A_FINGER = 24;
const SHORTEST_FOLD = 4;

/**
 * @param {FlameData} data
 * @returns {Frame[]}
 */
function framesOf(data) {
    /** @type {Frame[]} */
    const frames = [];
    const searched = data.names.map((names) => names.join(" ").toLowerCase());
    for (let at = 0; at < data.frames.length; at += 5) {
        const [nameAt, sourceAt, parentAt, base, candidate] = data.frames.slice(at, at + 5);
        const [title, name] = data.names[nameAt];
        const change = candidate - base;
        frames.push({ place: frames.length, title, name, searched: searched[nameAt], source: data.sources[sourceAt],
            parent: at ? frames[parentAt] : null, children: [],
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
        this.data = /** @type {FlameData} */ (dataOf(holder));
        this.frames = framesOf(this.data);
        this.largestOwn = this.frames.reduce((largest, { own }) => Math.max(largest, Math.abs(own)), 0);
        this.zoomed = this.frames[0];
        this.chosen = this.zoomed; // What the readout returns to when the mouse leaves.
        /** @type {Frame | null} */
        this.described = null;
        this.isFolded = true;
        this.narrowest = NARROWEST_FRAME;
        /** @type {"stir" | "cost"} */
        this.width = "stir";
        /** @type {Set<Frame> | null} */
        this.found = null;
        /** @type {Box[]} */
        this.boxes = [];
        this.rows = 0;
        this.drawn = "";
        this.input = makeSearch("Search frames", (query) => setParameter("find", query, false));
        this.input.addEventListener("keydown", (event) => event.key === "Enter" && this.zoomToNextFound());
        this.byChange = makeButton("Width by change", () => setParameter("width", "", false));
        this.byCost = makeButton("by cost", () => setParameter("width", "cost", false));
        this.reset = makeButton("Zoom out", () => this.zoomTo(this.frames[0]));
        this.fold = makeButton("Fold callers", () => setParameter("frames", "", true));
        this.status = make("output", "");
        this.canvas = make("div", "frames");
        this.canvas.addEventListener("pointerleave", () => this.describe(this.chosen));
        this.canvas.addEventListener("keyup", (event) => event.key === "Tab" && this.focus(this.chosen));
        this.readout = make("div", "readout");
        this.narrow = make("details", "rest narrow");
        const widths = this.data.hasCosts ? make("span", "choice", this.byChange, this.byCost) : "";
        holder.append(make("div", "tools", this.input, widths, this.reset, this.fold, this.status),
            make("div", "scroller", this.canvas), this.readout, this.narrow);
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
     * @param {Frame} frame
     */
    focus(frame) {
        const box = this.boxes.find((other) => other.frame === frame);
        if (box) {
            this.boxes.forEach((other) => (other.element.tabIndex = other === box ? 0 : -1));
            box.element.focus({ preventScroll: true });
            box.element.scrollIntoView({ block: "nearest" });
            // At the foot of the window, the readout may cover the frame.
            this.readout.classList.add("pinned");
            const covered = box.element.getBoundingClientRect().bottom - this.readout.getBoundingClientRect().top;
            scrollBy(0, Math.max(covered, 0));
        }
    }

    /**
     * @param {KeyboardEvent} event
     * @param {Box} box
     */
    onKey(event, box) {
        const siblings = box.parent ? box.parent.children : [];
        /** @type {Record<string, Box | null | undefined>} */
        const moves = {
            ArrowUp: box.parent,
            ArrowDown: box.children[0],
            ArrowLeft: siblings[siblings.indexOf(box) - 1],
            ArrowRight: siblings[siblings.indexOf(box) + 1],
        };
        if (event.key === "Escape") {
            this.zoomTo(this.frames[0]);
        } else if (event.key in moves && !event.altKey) {
            event.preventDefault();
            this.focus((moves[event.key] || box).frame);
        }
    }

    /**
     * @param {Frame} frame
     * @param {number} y of the mouse, which the readout must not come under
     */
    hover(frame, y) {
        this.describe(frame);
        if (y < innerHeight - this.readout.offsetHeight - FRAME_HEIGHT) {
            this.readout.classList.add("pinned");
        }
    }

    /** @param {Frame} frame */
    describe(frame) {
        if (frame === this.described) {
            return;
        }
        this.described = frame;
        const figures = this.data.hasCosts ? [`${counted(frame.base)} \u2192 ${counted(frame.base + frame.change)}`] : [];
        if (frame.children.length) {
            figures.push(`with its callees; its own change is ${signed(frame.own)}`);
        }
        const source = make("p", "");
        source.innerHTML = frame.source;
        this.readout.replaceChildren(make("p", "", make("b", "", signed(frame.change)), " ",
            make("span", "note", figures.join(", "))), make("p", "", makeName(frame.name)), source);
    }

    /**
     * @param {Frame} frame
     * @param {Spot} spot
     * @param {HTMLElement} element
     * @returns {Box}
     */
    addBox(frame, { depth, left, width, parent }, element) {
        const box = { frame, element, parent, children: [] };
        Object.assign(element.style, { left: `${left}px`, width: `${width}px`, top: `${depth * FRAME_HEIGHT}px` });
        this.canvas.append(element);
        this.rows = Math.max(this.rows, depth + 1);
        if (element instanceof HTMLButtonElement) {
            element.tabIndex = frame === this.zoomed ? 0 : -1;
            element.addEventListener("keydown", (event) => this.onKey(event, box));
            element.addEventListener("pointermove", (event) => this.hover(frame, event.clientY));
            element.addEventListener("focus", () => this.describe((this.chosen = frame)));
            this.boxes.push(box);
            (parent ? parent.children : []).push(box);
        }
        return box;
    }

    /**
     * One that is too narrow to aim at is only a picture.
     * @param {Frame} frame
     * @param {Spot} spot
     * @returns {Box}
     */
    addFrame(frame, spot) {
        const element = spot.width < this.narrowest ? make("div", "")
            : makeButton(spot.width > 30 ? make("span", "", frame.title) : "", () => this.zoomTo(frame));
        const amount = signed(frame.change);
        if (frame.change && spot.width > 7.5 * amount.length + 70) {
            element.append(make("b", "", amount));
        }
        element.setAttribute("aria-label", `${frame.title} ${amount}`);
        element.className = frame.change > 0 ? "rise" : frame.change < 0 ? "fall" : "";
        if (this.found) {
            element.classList.add(this.found.has(frame) ? "found" : "faded");
        }
        // A frame that only passes a change on is pale, so that the eye goes to where it arose.
        const strength = frame.own * frame.change > 0 ? Math.sqrt(Math.abs(frame.own) / this.largestOwn) : 0;
        element.style.setProperty("--strength", String(strength));
        return this.addBox(frame, spot, element);
    }

    /**
     * @param {Frame[]} frames each the caller of the next
     * @param {Spot} spot
     * @returns {Box}
     */
    addFold(frames, spot) {
        const words = `${frames.length} more callers, down to ${frames[frames.length - 1].title}`;
        const element = makeButton(make("span", "", spot.width > 100 ? words : "\u22ee"), () => {
            setParameter("frames", "all", true);
            this.focus(frames[0]);
        });
        element.className = "fold";
        element.setAttribute("aria-label", words);
        return this.addBox(frames[0], spot, element);
    }

    /**
     * @param {Frame[]} frames
     * @returns {Frame[]} the same, widest first
     */
    byWidth(frames) {
        return frames.sort((a, b) => b[this.width] - a[this.width] || b.cost - a.cost || a.place - b.place);
    }

    /**
     * @param {Frame} first
     * @returns {Frame[]} from it down, those that only pass a change on to one callee; without the last
     */
    passersFrom(first) {
        const passers = [];
        for (let frame = first; frame.children.length;) {
            const next = this.byWidth(frame.children)[0];
            if (next[this.width] < 0.8 * frame[this.width] || Math.abs(frame.own) > this.largestOwn / 20 ||
                (this.found && this.found.has(frame))) {
                break;
            }
            passers.push(frame);
            frame = next;
        }
        return passers.slice(0, -1);
    }

    /**
     * A fold has below it all that its frames call, so that it hides no change.
     * @param {Frame} frame
     * @param {Spot} spot
     */
    addTree(frame, spot) {
        const passers = this.isFolded && frame !== this.zoomed && spot.width >= this.narrowest ? this.passersFrom(frame) : [];
        const folded = passers.length < SHORTEST_FOLD ? [] : passers;
        const parent = folded.length ? this.addFold(folded, spot) : this.addFrame(frame, spot);
        const callees = frame.children.concat(...folded.slice(1).map(({ children }) => children))
            .filter((callee) => !folded.includes(callee));
        const by = frame[this.width] ? this.width : "cost";
        const narrow = [];
        let left = spot.left;
        for (const callee of this.byWidth(callees)) {
            const width = spot.width * callee[by] / frame[by];
            if (width >= NARROWEST_FRAME) {
                this.addTree(callee, { depth: spot.depth + 1, left, width, parent });
                left += width;
            }
            if (frame === this.zoomed && width > 0 && width < this.narrowest) {
                narrow.push(callee);
            }
        }
        if (frame === this.zoomed) {
            this.listNarrow(narrow);
        }
    }

    /** @param {Frame[]} frames the callees of the zoomed frame that are too narrow to aim at */
    listNarrow(frames) {
        const words = `${counted(frames.length)} narrow frame${frames.length === 1 ? "" : "s"} under ${this.zoomed.title}`;
        this.narrow.hidden = !frames.length;
        this.narrow.open = false;
        this.narrow.replaceChildren(make("summary", "", words), ...frames.map((frame) => make("div", "item",
            make("span", "amount", signed(frame.change)), " ", makeButton(makeName(frame.title), () => this.zoomTo(frame)))));
    }

    /**
     * @param {number} width
     * @returns {Spot} for the zoomed frame, below its callers
     */
    addCallers(width) {
        const callers = [];
        for (let frame = this.zoomed.parent; frame; frame = frame.parent) {
            callers.unshift(frame);
        }
        const rows = callers.map((frame) => [frame]);
        if (this.isFolded && callers.length >= SHORTEST_FOLD + 3) {
            rows.splice(1, callers.length - 3, callers.slice(1, -2));
        }
        /** @type {Box | null} */
        let parent = null;
        for (const [depth, frames] of rows.entries()) {
            /** @type {Spot} */
            const spot = { depth, left: 0, width, parent };
            parent = frames.length > 1 ? this.addFold(frames, spot) : this.addFrame(frames[0], spot);
            parent.element.classList.add("caller");
        }
        return { depth: rows.length, left: 0, width, parent };
    }

    draw() {
        const width = this.canvas.clientWidth;
        const wanted = [width, this.zoomed.place, this.width, this.isFolded, this.input.value].join();
        if (!width || wanted === this.drawn) {
            return;
        }
        this.drawn = wanted;
        this.narrowest = matchMedia("(pointer: coarse), (max-width: 44rem)").matches ? NARROWEST_FOR_A_FINGER : NARROWEST_FRAME;
        const hadFocus = this.canvas.contains(document.activeElement);
        this.boxes = [];
        this.rows = 0;
        this.canvas.replaceChildren();
        this.addTree(this.zoomed, this.addCallers(width));
        this.canvas.style.height = `${this.rows * FRAME_HEIGHT}px`;
        this.describe(this.chosen);
        if (hadFocus) {
            this.focus(this.chosen);
        }
    }

    /** @param {string} query */
    search(query) {
        const matches = matching(query, this.frames, ({ searched }) => searched);
        const found = matches && new Set(matches);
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
        const zoomed = this.frames[Number(parameters.get("zoom"))] || this.frames[0];
        this.chosen = zoomed === this.zoomed ? this.chosen : zoomed;
        this.zoomed = zoomed;
        this.width = this.data.hasCosts && parameters.get("width") === "cost" ? "cost" : "stir";
        this.isFolded = parameters.get("frames") !== "all";
        this.fold.disabled = this.isFolded;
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
    return (parameters) => {
        flame.update(parameters);
        return { zoom: holder, find: holder, width: holder, frames: holder };
    };
}
