/* global make, button */
/* exported Viewport, parseFigure */
// A picture with pan and zoom. Panning is the browser's own scrolling, so keys and touch work.

const ZOOM_STEP = 1.25;

// The text was written by an XML library, and is parsed as XML: nothing in it can run.
function parseFigure(text) {
    const svg = new DOMParser().parseFromString(text, "image/svg+xml").documentElement;
    svg.querySelector("title").remove();
    svg.querySelector("rect").remove();
    return document.adoptNode(svg);
}

class Viewport {
    // Until the reader zooms, the picture fits the frame as far as `least` and `most` allow.
    constructor(label, least, most) {
        Object.assign(this, { least, most, fitting: true, scale: 1 });
        this.frame = make("div", {
            class: "viewport", tabindex: 0, role: "group", "aria-label": label,
            keydown: (event) => this.press(event), pointerdown: (event) => this.drag(event),
        });
        this.frame.addEventListener("wheel", (event) => {
            if (!event.ctrlKey) return;
            event.preventDefault();
            this.zoom(event.deltaY < 0 ? 1.1 : 1 / 1.1, event);
        }, { passive: false });
        this.buttons = make("div", { class: "joined small" },
            button("−", () => this.zoom(1 / ZOOM_STEP), { "aria-label": `Zoom out of ${label}` }),
            button("Fit", () => this.fit(), { "aria-label": `Fit ${label}` }),
            button("+", () => this.zoom(ZOOM_STEP), { "aria-label": `Zoom into ${label}` }));
        new ResizeObserver(() => this.resize()).observe(this.frame, { box: "border-box" });
    }

    show(svg) {
        this.svg = svg;
        this.frame.replaceChildren(svg);
        this.resize();
    }

    resize() {
        if (!this.svg || !this.frame.isConnected) return;
        const { width, height } = this.svg.viewBox.baseVal;
        const fitted = Math.min((this.frame.offsetWidth - 4) / width, (this.frame.offsetHeight - 4) / height);
        this.setScale(this.fitting ? Math.min(Math.max(fitted, this.least), this.most) : this.scale);
        this.centre(this.centred);
    }

    setScale(scale) {
        const { width, height } = this.svg.viewBox.baseVal;
        this.scale = scale;
        this.svg.setAttribute("width", width * scale);
        this.svg.setAttribute("height", height * scale);
    }

    fit() {
        Object.assign(this, { fitting: true, least: 0.02 });
        this.resize();
    }

    // Keeps the point under the pointer, or else the middle, where it is.
    zoom(factor, pointer) {
        const frame = this.frame.getBoundingClientRect();
        const before = this.svg.getBoundingClientRect();
        const x = pointer ? pointer.clientX : frame.left + frame.width / 2;
        const y = pointer ? pointer.clientY : frame.top + frame.height / 2;
        this.fitting = false;
        this.setScale(Math.min(Math.max(this.scale * factor, 0.02), 8));
        const after = this.svg.getBoundingClientRect();
        this.frame.scrollBy(after.left + ((x - before.left) * after.width) / before.width - x,
            after.top + ((y - before.top) * after.height) / before.height - y);
    }

    centre(part) {
        this.centred = part;
        if (!part || !part.isConnected) return;
        const frame = this.frame.getBoundingClientRect();
        const box = part.getBoundingClientRect();
        this.frame.scrollBy(box.left + Math.min(box.width, frame.width / 2) / 2 - frame.left - frame.width / 2,
            box.top + Math.min(box.height, frame.height / 2) / 2 - frame.top - frame.height / 2);
    }

    drag(start) {
        if (start.pointerType !== "mouse" || start.button !== 0) return;
        const { scrollLeft, scrollTop } = this.frame;
        const move = (event) => {
            const [across, down] = [start.clientX - event.clientX, start.clientY - event.clientY];
            // With the pointer captured, the click that ends a drag chooses nothing.
            if (Math.hypot(across, down) > 4) this.frame.setPointerCapture(start.pointerId);
            this.frame.scrollTo(scrollLeft + across, scrollTop + down);
        };
        addEventListener("pointermove", move);
        addEventListener("pointerup", () => removeEventListener("pointermove", move), { once: true });
    }

    press(event) {
        const parts = [...this.frame.querySelectorAll("[role=button]")];
        const at = parts.indexOf(document.activeElement);
        const turn = (to) => parts.length && parts[(to + parts.length) % parts.length].focus();
        const action = {
            "+": () => this.zoom(ZOOM_STEP),
            "-": () => this.zoom(1 / ZOOM_STEP),
            0: () => this.fit(),
            "]": () => turn(at + 1),
            "[": () => turn(Math.max(at, 0) - 1),
        }[event.key];
        const chooses = at >= 0 && (event.key === "Enter" || event.key === " ");
        if ((!action && !chooses) || event.metaKey || (event.ctrlKey && !event.altKey)) return;
        event.preventDefault();
        if (chooses) parts[at].dispatchEvent(new MouseEvent("click", { bubbles: true }));
        else action();
    }
}
