/** Fills the page's panels from the viewer's description of its state. */
import { byId, fill, fillPairs, fillText, make } from "./dom";
import type { Description, Legend, Pair, PlaceList } from "./engine";
import { type Actions, showControls } from "./widgets";

function legendParts({ ramp, swatches }: Legend): HTMLElement[] {
    const bar = make("div", { className: "ramp", hidden: ramp.length === 0 });
    bar.style.background = `linear-gradient(to right, ${ramp.map(([color]) => color).join()})`;
    const ticks = ramp.filter(([, text]) => text).map(([, text]) => make("span", {}, text));
    const keys = swatches.map(([color, text]) => {
        const swatch = make("i");
        swatch.style.background = color;
        return make("p", {}, swatch, make("bdi", {}, text));
    });
    return [bar, make("div", { className: "ticks" }, ...ticks), ...keys];
}

function showLegend({ legend, conditions }: Description): void {
    byId("legend").hidden = !legend.title && conditions.length === 0;
    fillText(byId("legend-title"), legend.title || "The study");
    fill(byId("legend-key"), legend, () => (legend.title ? legendParts(legend) : []));
    fill(byId("conditions"), conditions, () => conditions.map((line) => make("p", { dir: "auto" }, line)));
}

function showCard([heading, ...facts]: Pair[]): void {
    const card = byId<HTMLDetailsElement>("facts");
    card.open ||= card.hidden;
    card.hidden = !heading;
    fillText(byId("facts-title"), heading?.[1] ?? "");
    fillPairs(byId("facts-list"), facts);
}

export function showPanels(view: Description, actions: Actions): void {
    fillText(byId("title"), view.title);
    fillText(byId("credit"), view.credit);
    fillText(byId("hint"), view.hint);
    fillPairs(byId("instructions"), view.instructions);
    for (const { title, controls } of view.groups) {
        showControls(byId(title), controls, actions, title === "Look" || title === "Sun" ? "form" : "bar");
    }
    byId("menus").hidden = byId("all-settings").hidden = byId("save-site").hidden = !view.hasMenus;
    showCard(view.facts);
    showLegend(view);
}

export function showPlaces(lists: PlaceList[], go: (id: string) => void): void {
    fill(byId("found"), lists, () =>
        lists.flatMap(({ title, places }) => [
            make("h2", { dir: "auto", className: places.length > 0 ? "" : "none" }, title),
            ...places.map(({ id, name, detail }) =>
                make(
                    "button",
                    { onclick: () => go(id) },
                    make("b", { dir: "auto" }, name),
                    make("span", { dir: "auto" }, detail),
                ),
            ),
        ]),
    );
}

let toastTimer = 0;

/** Shows a message for a few seconds. */
export function toast(text: string): void {
    const card = byId("toast");
    // A message that starts with a setting's name keeps that as it is spelled.
    card.textContent = /^\w+\.\w/.test(text) ? text : text.charAt(0).toUpperCase() + text.slice(1);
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
