// What the page's scripts share. They are joined into one, in the order of their names.
// Text from an input becomes text nodes. The only markup that they insert is what symsift wrote.
/* exported make, makeButton, makeName, makeSearch, dataOf, counted, signed, matching, focusIn */
"use strict";

/**
 * A part of a view that follows the parameters in the page's address. For each parameter of its
 * own, it returns what a reader who set that wants to see.
 * @typedef {(parameters: URLSearchParams) => Record<string, Element | null | undefined>} Widget
 */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {...(Node | string)} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
function make(tag, className, ...children) {
    const element = document.createElement(tag);
    if (className) {
        element.className = className;
    }
    element.append(...children);
    return element;
}

/**
 * @param {Node | string} label
 * @param {() => void} act
 * @returns {HTMLButtonElement}
 */
function makeButton(label, act) {
    const button = make("button", "", label);
    button.addEventListener("click", act);
    return button;
}

/**
 * A name that a line may break at its joints, which are those of escape.c.
 * @param {string} name
 * @returns {HTMLElement}
 */
function makeName(name) {
    const code = make("code", "");
    let start = 0;
    for (let at = 1; at < name.length; at++) {
        const [before, here] = [name[at - 1], name[at]];
        if ((before === ":" && here !== ":") || before === "/" || here === "<" || here === "(" ||
            (before === "_" && at - start > 16)) {
            code.append(name.slice(start, at), make("wbr", ""));
            start = at;
        }
    }
    code.append(name.slice(start));
    return code;
}

/**
 * @param {string} label
 * @param {(query: string) => void} search
 * @returns {HTMLInputElement}
 */
function makeSearch(label, search) {
    const input = make("input", "");
    Object.assign(input, { type: "search", placeholder: label, spellcheck: false, autocapitalize: "off" });
    input.setAttribute("aria-label", label);
    input.addEventListener("input", () => search(input.value));
    return input;
}

/**
 * Gives the keyboard to the first control in an element, where it stands.
 * @param {Element} element
 * @returns {void}
 */
function focusIn(element) {
    const control = element.querySelector("a, summary, :is(th, td) button, [tabindex='0']");
    if (control instanceof HTMLElement || control instanceof SVGElement) {
        control.focus({ preventScroll: true });
    }
}

/** @type {WeakMap<Element, unknown>} */
const parsedData = new WeakMap();

/**
 * @param {Element} holder
 * @returns {unknown} the JSON that symsift wrote in it
 */
function dataOf(holder) {
    if (!parsedData.has(holder)) {
        const script = holder.querySelector("script");
        parsedData.set(holder, JSON.parse((script && script.textContent) || "null"));
    }
    return parsedData.get(holder);
}

/**
 * @param {number} value
 * @returns {string}
 */
function counted(value) {
    return String(value).replace(/\B(?=(\d{3})+$)/g, ",");
}

/**
 * @param {number} value
 * @returns {string}
 */
function signed(value) {
    return (value > 0 ? "+" : "") + counted(value);
}

/**
 * A short name is the full one with pieces left out, so a query matches word by word, and the
 * spaces and punctuation between its words do not count. A version is one word. A number at either
 * end of a word is matched whole if it can be, so that v1.1 does not find v1.10 or v11.1 as well.
 * @template Item
 * @param {string} query
 * @param {Item[]} items
 * @param {(item: Item) => string} textOf in lower case
 * @returns {Item[] | null} null for a blank query
 */
function matching(query, items, textOf) {
    const lower = query.toLowerCase();
    const words = lower.match(/(?:[\w\u00a1-\uffff]|\.(?=\d))+/g) || lower.match(/\S+/g);
    if (!words) {
        return null;
    }
    const found = items.filter((item) => words.every((word) => textOf(item).includes(word)));
    const wholes = words.filter((word) => /^\d|\d$/.test(word)).map((word) => new RegExp(
        `${/^\d/.test(word) ? "(^|[^\\d.])" : ""}${word.replace(/\./g, "\\.")}${/\d$/.test(word) ? "(?!\\d)" : ""}`));
    const exact = found.filter((item) => wholes.every((whole) => whole.test(textOf(item))));
    return exact.length ? exact : found;
}
