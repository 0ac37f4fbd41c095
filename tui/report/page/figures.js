/* global make, Viewport, parseFigure, go */
/* exported FigureView */
// The sequence chart or the timeline. Each shape knows its step, plus 1.

class FigureView {
    constructor(figure, title, advice) {
        const svg = parseFigure(figure.svg);
        svg.setAttribute("role", "img");
        svg.setAttribute("aria-label", `${title}. ${advice}`);
        svg.classList.add("chart");
        this.parts = [...svg.querySelectorAll("[data-element]:not([data-element='0'])")];
        for (const part of this.parts) part.addEventListener("click", () => go({ step: part.dataset.element - 1 }));
        this.viewport = new Viewport(title, 1.05, 1.25);
        this.viewport.show(svg);
        this.element = make("div", { class: "view" },
            make("div", { class: "bar" },
                make("span", { class: "quiet" }, figure.from
                    ? `This starts at step ${figure.from}; “tazone trace” draws all of it.` : "Choose any part to go to its step."),
                this.viewport.buttons),
            this.viewport.frame);
    }

    show({ position }) {
        const nearest = this.parts.reduce((best, { dataset }) => (
            dataset.element - 1 <= position ? Math.max(best, dataset.element) : best), 0);
        for (const part of this.parts) part.classList.toggle("current", Number(part.dataset.element) === nearest);
        this.viewport.centre(this.parts.find((part) => part.matches(".node.current")) ||
            this.parts.find((part) => part.matches(".current")));
    }
}
