/** Starts the viewer, requests frames while it is busy, and keeps the current view in the URL's fragment. */
import { byId } from "./dom";
import { type Call, type Engine, type Pair, type Sizes, startEngine } from "./engine";
import { type Act, listen } from "./events";
import { showShapes } from "./paint";
import { notice, showPanels, showPlaces, toast } from "./panels";
import { savePicture, saveSite } from "./saving";
import { type Actions, showGroups } from "./widgets";

const canvas = byId<HTMLCanvasElement>("scene");
const search = byId<HTMLInputElement>("search");
const placeSearch = byId<HTMLInputElement>("place-search");
let engine: Engine | undefined;
let listed = "";
let frame = 0;
let fragmentTimer = 0;
let isStale = true;
let wantsScreenshot = false;

const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

function sizes(): Sizes {
    const { clientWidth: width, clientHeight: height } = canvas;
    const scale = Math.min(devicePixelRatio, 4096 / Math.max(width, height, 1));
    const side = (length: number) => Math.max(Math.round(length * scale), 1);
    return { window: [width, height], pixels: [side(width), side(height)] };
}

function wake(): void {
    canvas.setAttribute("aria-busy", "true");
    frame ||= requestAnimationFrame(tick);
}

const act: Act = (action) => {
    if (!engine) {
        return;
    }
    try {
        action(engine.call);
    } catch (error) {
        toast(messageOf(error));
    }
    isStale = true;
    wake();
};

const actions: Actions = {
    operate: (id, value) => act((call) => call("operate", { id, value })),
    slide: (id, position) => act((call) => call("slide", { id, position })),
};

function fragmentOf(bookmark: Pair[]): string {
    return new URLSearchParams(bookmark).toString().replace(/%2C/g, ",");
}

function writeFragment(): void {
    clearTimeout(fragmentTimer);
    fragmentTimer = 0;
    if (engine) {
        const fragment = fragmentOf(engine.call("describe", {}).bookmark);
        if (fragment !== location.hash.slice(1)) {
            try {
                history.replaceState(null, "", `#${fragment}`);
            } catch {
                // A sandboxed frame or a browser's rate limit may refuse the change. Only the bookmark is lost.
            }
        }
    }
}

const isNarrow = (): boolean => matchMedia("(max-width: 640px), (max-height: 600px)").matches;

/** Opens one of the two panels at the left, which closes the other, or closes both. */
function openPanel(wanted: "panel" | "places" | ""): void {
    for (const [button, panel] of [
        ["menu", "panel"],
        ["find", "places"],
    ] as const) {
        byId(panel).hidden = panel !== wanted;
        byId(button).setAttribute("aria-expanded", String(panel === wanted));
    }
    act(() => undefined);
}

function goTo(id: string): void {
    actions.operate("go", id);
    byId<HTMLDetailsElement>("facts").open = true;
    if (isNarrow()) {
        byId<HTMLDetailsElement>("legend").open = false;
        openPanel("");
    }
}

function describe(call: Call): void {
    const view = call("describe", {});
    showPanels(view, actions);
    showShapes(byId("drawing"), view.shapes, canvas.width, canvas.height);
    if (isStale && !byId("panel").hidden && byId<HTMLDetailsElement>("all-settings").open) {
        const groups = call("settings", { search: search.value });
        showGroups(byId("settings"), groups, actions, search.value !== "");
        byId("no-setting").hidden = groups.length > 0;
    }
    if (!byId("places").hidden && listed !== `${view.listKey} ${placeSearch.value}`) {
        listed = `${view.listKey} ${placeSearch.value}`;
        showPlaces(call("places", { search: placeSearch.value }), goTo);
    }
    isStale = false;
    fragmentTimer ||= setTimeout(writeFragment, 500); // Browsers limit how often the address may change.
}

function tick(): void {
    frame = 0;
    if (!engine) {
        return;
    }
    try {
        const { drew, busy } = engine.call("tick", { time: performance.now() / 1000 });
        if (drew) {
            notice("");
        }
        if (drew || isStale) {
            describe(engine.call);
        }
        if (busy) {
            wake();
            return;
        }
        writeFragment();
        if (wantsScreenshot) {
            wantsScreenshot = false;
            savePicture(engine, canvas);
        }
        canvas.setAttribute("aria-busy", "false");
    } catch (error) {
        notice(`The site could not be drawn: ${messageOf(error)}`);
    }
}

function resize(): void {
    const wanted = sizes();
    const [width, height] = wanted.pixels;
    if (canvas.width !== width || canvas.height !== height) {
        Object.assign(canvas, { width, height });
    }
    act((call) => call("resize", wanted));
}

function takeScreenshot(): void {
    wantsScreenshot = true;
    act((call) => call("hold", {}));
}

/** Opens the site from scratch, at the view that the URL's fragment gives. */
async function open(gl: WebGL2RenderingContext): Promise<void> {
    engine = undefined;
    if (!gl.isContextLost() && !gl.getExtension("EXT_color_buffer_float")) {
        notice(
            "This device's graphics lack something that the 3D site needs (EXT_color_buffer_float). Try another browser or a newer device.",
        );
        return;
    }
    try {
        engine = await startEngine(gl, sizes());
    } catch (error) {
        if (!gl.isContextLost()) {
            notice(
                `The site could not be opened. The file may be cut short, or the browser older than 2023. (${messageOf(error)})`,
            );
        }
        return;
    }
    resize();
    followLink(engine.call);
    byId<HTMLDetailsElement>("legend").open = !isNarrow() || engine.call("describe", {}).conditions.length === 0;
    if (!isNarrow() && engine.call("places", { search: "" }).length > 0) {
        openPanel("places");
    }
}

/** Applies all that can be used of the view in the URL's fragment. */
function followLink(call: Call): void {
    new URLSearchParams(location.hash.slice(1)).forEach((value, id) => {
        try {
            call("operate", { id, value });
        } catch {
            toast(
                "Part of this link could not be used, so you may not see what its sender saw. Ask them to send it again.",
            );
        }
    });
}

/** Lets scripts set a view, with the same ids and values as in the URL, and draws the final picture at once. */
function draw(view: Record<string, string>): void {
    for (const [id, value] of Object.entries(view)) {
        engine?.call("operate", { id, value });
    }
    engine?.call("finish", {});
}

function wireButtons(): void {
    const refresh = () => act(() => undefined);
    byId("menu").onclick = () => openPanel(byId("panel").hidden ? "panel" : "");
    byId("find").onclick = () => {
        openPanel(byId("places").hidden ? "places" : "");
        if (!isNarrow()) {
            placeSearch.focus();
        }
    };
    placeSearch.oninput = refresh;
    placeSearch.onkeydown = ({ key }) => {
        const first = key === "Enter" ? engine?.call("places", { search: placeSearch.value })[0]?.places[0] : undefined;
        if (first) {
            goTo(first.id);
            canvas.focus();
        }
    };
    byId("all-settings").ontoggle = search.oninput = refresh;
    byId("north").onclick = () => actions.operate("north", "");
    byId("close-facts").onclick = () => actions.operate("building", "");
    byId("save-picture").onclick = takeScreenshot;
    byId("save-site").onclick = () => engine && saveSite(engine);
}

function start(): void {
    const gl = canvas.getContext("webgl2", {
        alpha: false,
        antialias: false,
        depth: false,
        powerPreference: "high-performance",
    });
    if (!gl) {
        notice(
            "This page draws a 3D site with WebGL 2, which this browser lacks or has turned off. Turn on graphics " +
                "acceleration in its settings, or open the file in a recent Chrome, Edge, Firefox or Safari.",
        );
        return;
    }
    canvas.addEventListener("webglcontextlost", (event) => {
        event.preventDefault();
        writeFragment();
        engine = undefined;
        notice(
            "The browser has taken the graphics away. The site comes back when it returns them, or when you reload.",
        );
    });
    canvas.addEventListener("webglcontextrestored", () => void open(gl));
    addEventListener("hashchange", () => location.reload());
    addEventListener("resize", resize);
    listen(canvas, act, takeScreenshot);
    wireButtons();
    Object.assign(window, { sunfield: { draw } });
    void open(gl);
}

// The site's data comes after this script, so that a truncated file can still report that it is truncated.
addEventListener("DOMContentLoaded", start);
