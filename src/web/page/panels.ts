/** Fills the page's panels from the viewer's description of its state. */
import { byId, fill, fillPairs, fillText, make } from "./dom";
import type { Description, Legend } from "./engine";
import { type Actions, showControls } from "./widgets";

function legendParts({ title, ramp, swatches }: Legend): HTMLElement[] {
    const bar = make("div", { className: "ramp", hidden: ramp.length === 0 });
    bar.style.background = `linear-gradient(to right, ${ramp.map(([color]) => color).join()})`;
    const ticks = ramp.filter(([, text]) => text).map(([, text]) => make("span", {}, text));
    const keys = swatches.map(([color, text]) => {
        const swatch = make("i");
        swatch.style.background = color;
        return make("p", {}, swatch, make("bdi", {}, text));
    });
    return [make("h2", { dir: "auto" }, title), bar, make("div", { className: "ticks" }, ...ticks), ...keys];
}

export function showPanels(view: Description, actions: Actions): void {
    fillText(byId("title"), view.title);
    fillText(byId("credit"), view.credit);
    fillPairs(byId("instructions"), view.instructions);
    for (const { title, controls } of view.groups) {
        if (title === "Look") {
            showControls(byId("looks"), controls.slice(0, 1), actions, "bar");
        }
        showControls(byId(title), controls, actions, title === "Time" || title === "View" ? "bar" : "form");
    }
    const [heading, ...facts] = view.facts;
    byId("facts").hidden = !heading;
    fillText(byId("facts-title"), heading?.[1] ?? "");
    fillPairs(byId("facts-list"), facts);
    byId("legend").hidden = !view.legend.title;
    fill(byId("legend"), view.legend, () => legendParts(view.legend));
}

let toastTimer = 0;

/** Shows a message for a few seconds. */
export function toast(text: string): void {
    const card = byId("toast");
    card.textContent = text.charAt(0).toUpperCase() + text.slice(1);
    card.hidden = false;
    clearTimeout(toastTimer);
    toastTimer = setTimeout(() => (card.hidden = true), 6000);
}

/** Covers the page with a message, or uncovers it if the text is empty. */
export function notice(text: string): void {
    byId("notice").textContent = text;
    byId("notice").hidden = !text;
    byId("controls").hidden = Boolean(text);
}
