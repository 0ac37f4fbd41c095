/* exported byId, make, makeShape, button, count, keepingFocus */
"use strict";
// Text from the model only ever becomes a text node or the value of an attribute.

const byId = (id) => document.getElementById(id);

function fill(element, attributes, children) {
    for (const [name, value] of Object.entries(attributes)) {
        if (typeof value === "function") element.addEventListener(name, value);
        else if (value !== false && value !== undefined) element.setAttribute(name, value);
    }
    for (const child of children.flat()) if (child) element.append(child);
    return element;
}

// An attribute whose value is a function is a listener for that event.
function make(tag, attributes, ...children) {
    return fill(document.createElement(tag), attributes, children);
}

function makeShape(tag, attributes, ...children) {
    return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

function button(text, click, attributes = {}) {
    return make("button", { type: "button", click, ...attributes }, text);
}

function count(number, noun, plural = `${noun}s`) {
    return `${number.toLocaleString("en")} ${number === 1 ? noun : plural}`;
}

// Redrawing replaces elements, so the focus goes to the one with the same data-key, or else to
// `fallback`.
function keepingFocus(container, redraw, fallback = container) {
    const focused = container.contains(document.activeElement) && document.activeElement;
    redraw();
    if (!focused || focused.isConnected) return;
    const heir = [...container.querySelectorAll("[data-key]")].find(
        (element) => element.dataset.key === focused.dataset.key);
    (heir || fallback).focus({ preventScroll: true });
}
