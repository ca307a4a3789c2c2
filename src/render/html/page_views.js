// Shows the view that the address names: "#VIEW" or "#VIEW?PARAMETERS". All that a reader sets is in
// the parameters, so it survives Back and a reload, and can be sent to someone.
/* global mountGrid, mountFlame, mountChart */
/* exported setParameter */
"use strict";

/** @typedef {{widgets: Widget[], hash: string, scroll: number}} Visit */

/** @type {Map<Element, Visit>} */
const visits = new Map();
/** @type {HTMLElement | null} */
let shownView = null;

/** @returns {{address: string, parameters: URLSearchParams}} */
function readAddress() {
    const [address, query] = location.hash.slice(1).split("?");
    return { address, parameters: new URLSearchParams(query) };
}

/**
 * @param {string} address
 * @returns {HTMLElement} that view, built if it was not yet; or else the first
 */
function findView(address) {
    const unbuilt = address && !document.getElementById(address) &&
        document.querySelector(`noscript[data-view="${CSS.escape(address)}"]`);
    if (unbuilt) {
        unbuilt.outerHTML = unbuilt.textContent || "";
    }
    return /** @type {HTMLElement} */ (document.getElementById(address) || document.querySelector(".view"));
}

/**
 * @param {HTMLElement} view
 * @returns {Visit}
 */
function visitOf(view) {
    const visit = visits.get(view) || {
        widgets: [
            ...Array.from(view.querySelectorAll(".grid"), mountGrid),
            ...Array.from(view.querySelectorAll(".flame"), mountFlame),
            ...Array.from(view.querySelectorAll(".chart"), (chart) => mountChart(chart, view)),
        ],
        hash: "",
        scroll: 0,
    };
    visits.set(view, visit);
    return visit;
}

/**
 * @param {HTMLElement} view
 * @returns {void}
 */
function enter(view) {
    const previous = shownView;
    shownView = view;
    if (previous) {
        visitOf(previous).scroll = scrollY;
        previous.classList.remove("shown");
    }
    view.classList.add("shown");
    const home = visits.get(findView(""));
    const back = view.querySelector("a.back");
    if (back && home) {
        back.setAttribute("href", home.hash);
    }
    if (previous) {
        view.tabIndex = -1;
        view.focus({ preventScroll: true });
    }
}

/** @returns {void} */
function showAddress() {
    const { address, parameters } = readAddress();
    const view = findView(address);
    const isNew = view !== shownView;
    if (isNew) {
        enter(view);
    }
    const visit = visitOf(view);
    visit.hash = location.hash || `#${view.id}`;
    if (isNew) {
        scrollTo(0, visit.scroll);
    }
    visit.widgets.forEach((widget) => widget(parameters));
}

/**
 * @param {string} key
 * @param {string} value "" removes it
 * @param {boolean} isStep whether Back undoes it
 * @returns {void}
 */
function setParameter(key, value, isStep) {
    const { parameters } = readAddress();
    if ((parameters.get(key) || "") === value) {
        return;
    }
    if (value) {
        parameters.set(key, value);
    } else {
        parameters.delete(key);
    }
    const query = parameters.toString();
    const hash = `#${shownView ? shownView.id : ""}${query ? "?" : ""}${query}`;
    history[isStep ? "pushState" : "replaceState"](null, "", hash);
    showAddress();
}

/**
 * "/" goes to the view's last search box, which is its table's.
 * @param {KeyboardEvent} event
 * @returns {void}
 */
function onPageKey(event) {
    const input = shownView && Array.from(shownView.querySelectorAll("input")).pop();
    if (event.key === "/" && input && !(event.target instanceof HTMLInputElement)) {
        event.preventDefault();
        input.select();
        input.focus();
    }
}

document.documentElement.classList.add("has-scripts");
history.scrollRestoration = "manual";
addEventListener("DOMContentLoaded", showAddress);
addEventListener("hashchange", showAddress);
addEventListener("keydown", onPageKey);
