/* global make, makeShape, Viewport, parseFigure, go */
/* exported FigureView */
// The sequence chart or the timeline. Each shape knows its step, plus 1.

class FigureView {
    // Time runs `across` it, or else downwards.
    constructor(figure, title, advice, across) {
        const svg = parseFigure(figure.svg);
        svg.setAttribute("role", "img");
        svg.setAttribute("aria-label", `${title}. ${advice}`);
        svg.classList.add("chart");
        this.parts = [...svg.querySelectorAll("[data-element]:not([data-element='0'])")];
        for (const part of this.parts) part.addEventListener("click", () => go({ step: part.dataset.element - 1 }));
        this.viewport = new Viewport(title, 0.95, 1.25);
        this.viewport.show(svg);
        this.pinHeadings(svg, across);
        this.element = make("div", { class: "view" },
            make("div", { class: "bar" },
                make("span", { class: "quiet" }, figure.from
                    ? `This starts at step ${figure.from}; “tazone trace” draws all of it.` : "Choose any part to go to its step."),
                this.viewport.buttons),
            this.viewport.frame);
    }

    // The names, which are all that is bold, stay in view while the rest scrolls beneath them.
    pinHeadings(svg, across) {
        const backdrop = makeShape("rect", { fill: "#ffffff", width: 0, height: 0 });
        const names = makeShape("g", {}, [...svg.querySelectorAll("[font-weight]")].map((text) => text.parentNode));
        const pinned = makeShape("g", {}, backdrop, names);
        const { frame } = this.viewport;
        svg.append(pinned);
        frame.addEventListener("scroll", () => {
            const { x, y, width, height } = names.getBBox();
            const [outer, inner] = [frame, svg].map((each) => each.getBoundingClientRect());
            const hidden = Math.max(across ? outer.left - inner.left : outer.top - inner.top, 0) / this.viewport.scale;
            backdrop.setAttribute("width", across ? x + width + 4 : "100%");
            backdrop.setAttribute("height", across ? "100%" : y + height + 3);
            pinned.setAttribute("transform", across ? `translate(${hidden} 0)` : `translate(0 ${hidden})`);
        });
    }

    show({ position }) {
        const nearest = this.parts.reduce((best, { dataset }) => (
            dataset.element - 1 <= position ? Math.max(best, dataset.element) : best), 0);
        for (const part of this.parts) part.classList.toggle("current", Number(part.dataset.element) === nearest);
        this.viewport.centre(this.parts.find((part) => part.matches(".node.current")) ||
            this.parts.find((part) => part.matches(".current")));
    }
}
