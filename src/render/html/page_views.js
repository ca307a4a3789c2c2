// Shows the view that the address names: "#VIEW" or "#VIEW?PARAMETERS". All that a reader sets is in
// the parameters, so it survives Back and a reload, and can be sent to someone.
/* global mountGrid, mountFlame, mountChart, focusIn */
/* exported setParameter, listOf, keyFolds */
"use strict";

/**
 * A view as the reader left it.
 * @typedef {{widgets: Widget[], hash: string | null, scroll: number, focus: HTMLElement | null}} Visit
 */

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
 * @param {string | null} parameter
 * @returns {string[]} its items, of which the last was opened last
 */
function listOf(parameter) {
    return parameter ? parameter.split("_") : [];
}

/**
 * Names the folds in an element, so that the address can say which are open.
 * @param {Element} holder
 * @param {string} prefix
 * @returns {void}
 */
function keyFolds(holder, prefix) {
    holder.querySelectorAll("details").forEach((fold, place) => (fold.dataset.key = prefix + place));
}

/**
 * Keeps a view's folds, such as its findings, in step with "open". Without that, they are as written.
 * @param {HTMLElement} view
 * @returns {Widget}
 */
function mountFolds(view) {
    keyFolds(view, "");
    const folds = () => Array.from(view.querySelectorAll("details")).filter((fold) => fold.dataset.key);
    const keyOf = (/** @type {HTMLElement} */ fold) => fold.dataset.key || "";
    const openKeys = () => folds().filter((fold) => fold.open).map(keyOf);
    const usual = openKeys();
    let wanted = usual;
    view.addEventListener("toggle", () => {
        const open = openKeys();
        const keys = new Set([...wanted.filter((key) => open.includes(key)), ...open]);
        const list = Array.from(keys).join("_");
        if (view === shownView && list !== wanted.join("_")) {
            setParameter("open", list === usual.join("_") ? "" : list || "none", false);
        }
    }, true);
    return (parameters) => {
        const keys = parameters.has("open") ? listOf(parameters.get("open")) : usual;
        const all = folds();
        all.forEach((fold) => (fold.open = keys.includes(keyOf(fold))));
        wanted = keys.filter((key) => all.some((fold) => keyOf(fold) === key));
        const inSight = wanted.map((key) => all.find((fold) => keyOf(fold) === key && !fold.closest("details:not([open])")));
        return { open: inSight.filter(Boolean).pop() };
    };
}

/**
 * @param {HTMLElement} view
 * @returns {Visit}
 */
function visitOf(view) {
    let visit = visits.get(view);
    if (!visit) {
        // The folds are named before the other widgets add any, and follow the address after them.
        const folds = mountFolds(view);
        const widgets = [
            ...Array.from(view.querySelectorAll(".grid"), mountGrid),
            ...Array.from(view.querySelectorAll(".flame"), mountFlame),
            ...Array.from(view.querySelectorAll(".chart"), (chart) => mountChart(chart, view)),
            folds,
        ];
        visits.set(view, (visit = { widgets, hash: null, scroll: 0, focus: null }));
    }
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
    if (back && home && home.hash) {
        back.setAttribute("href", home.hash);
    }
    if (previous) {
        view.tabIndex = -1;
        view.focus({ preventScroll: true });
    }
}

/**
 * @param {HTMLElement} view
 * @param {URLSearchParams} parameters
 * @returns {Record<string, Element | undefined>} what each parameter is about
 */
function follow(view, parameters) {
    const visit = visitOf(view);
    visit.hash = location.hash || `#${view.id}`;
    return Object.assign({}, ...visit.widgets.map((widget) => widget(parameters)));
}

/**
 * @param {Element | null | undefined} element
 * @returns {void}
 */
function reveal(element) {
    if (element) {
        element.scrollIntoView();
        focusIn(element);
    }
}

/**
 * A reader who returns gets the place that they left. Any other gets what was set last.
 * @param {Event} event
 * @returns {void}
 */
function showAddress(event) {
    const { address, parameters } = readAddress();
    const view = findView(address);
    const previous = shownView;
    if (view !== previous) {
        enter(view);
    }
    const visit = visitOf(view);
    const isReturn = view !== previous && visit.hash === (location.hash || `#${view.id}`);
    const subjects = follow(view, parameters);
    const subject = Array.from(parameters.keys(), (key) => subjects[key]).filter(Boolean).pop();
    if (isReturn) {
        scrollTo(0, visit.scroll);
        (visit.focus || view).focus({ preventScroll: true });
    } else if (event.type === "hashchange" && view === previous && history.state) {
        scrollTo(0, history.state.scroll);
    } else if (subject) {
        reveal(subject);
    } else if (view !== previous) {
        scrollTo(0, 0);
        // After a reload, the way back is still the link that led from here.
        const link = previous && view.querySelector(`a[href="#${CSS.escape(previous.id)}"]`);
        if (link && view === findView("")) {
            reveal(link.parentElement);
        }
    }
}

/**
 * @param {[string, string][]} changes an empty value removes its key
 * @param {boolean} isStep whether Back undoes them
 * @returns {Record<string, Element | undefined>} what each parameter is about
 */
function setParameters(changes, isStep) {
    const view = /** @type {HTMLElement} */ (shownView);
    const { parameters } = readAddress();
    const before = parameters.toString();
    for (const [key, value] of changes) {
        parameters.delete(key);
        if (value) {
            parameters.append(key, value);
        }
    }
    const query = parameters.toString();
    if (query !== before) {
        if (isStep) {
            history.replaceState({ scroll: scrollY }, "");
        }
        history[isStep ? "pushState" : "replaceState"](null, "", `#${view.id}${query ? "?" : ""}${query}`);
    }
    return follow(view, parameters);
}

/**
 * @param {string} key
 * @param {string} value
 * @param {boolean} isStep
 * @returns {void}
 */
function setParameter(key, value, isStep) {
    setParameters([[key, value]], isStep);
}

/**
 * A link to "#?PARAMETERS" stays in its view.
 * @param {MouseEvent} event
 * @returns {void}
 */
function onPageClick(event) {
    const link = event.target instanceof Element && event.target.closest('a[href^="#?"]');
    if (link instanceof HTMLAnchorElement) {
        event.preventDefault();
        const changes = Array.from(new URLSearchParams(link.hash.slice(1)));
        reveal(setParameters(changes, true)[changes[changes.length - 1][0]]);
    }
}

/**
 * @param {FocusEvent} event
 * @returns {void}
 */
function onPageFocus({ target }) {
    const visit = shownView && visits.get(shownView);
    if (visit && target instanceof HTMLElement && !target.matches(".view, .back")) {
        visit.focus = target;
    }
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
addEventListener("click", onPageClick);
addEventListener("focusin", onPageFocus);
addEventListener("keydown", onPageKey);
