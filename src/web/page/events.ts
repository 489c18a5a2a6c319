/** Passes mouse, touch and keyboard events on to the viewer. */
import type { Call, Point } from "./engine";

/** Runs an action on the viewer, if one is running, and then updates the picture. */
export type Act = (action: (call: Call) => void) => void;

const pointerKinds = ["pointerdown", "pointermove", "pointerup", "pointercancel"] as const;

function listenToPointers(canvas: HTMLCanvasElement, act: Act): void {
    const pixelOf = (event: MouseEvent): Point => [event.clientX, event.clientY];
    pointerKinds.forEach((name, kind) =>
        canvas.addEventListener(name, (event) => {
            if (name === "pointerdown") {
                canvas.setPointerCapture(event.pointerId);
                canvas.focus();
            } else if (name === "pointermove" && event.buttons === 0) {
                return;
            }
            const turns = event.button > 0 || event.ctrlKey || event.shiftKey;
            act((call) =>
                call("pointer", {
                    kind,
                    id: event.pointerId,
                    pixel: pixelOf(event),
                    turns,
                    time: event.timeStamp / 1000,
                }),
            );
        }),
    );
    canvas.addEventListener("contextmenu", (event) => event.preventDefault());
    const onWheel = (event: WheelEvent) => {
        event.preventDefault();
        // A notch is 100 pixels or 3 lines. A pinch on a touchpad comes with Ctrl, in finer steps.
        const perNotch = event.deltaMode !== WheelEvent.DOM_DELTA_PIXEL ? 3 : event.ctrlKey ? 25 : 100;
        act((call) => call("wheel", { pixel: pixelOf(event), notches: -event.deltaY / perNotch }));
    };
    canvas.addEventListener("wheel", onWheel, { passive: false });
}

/** Returns whether a key is one that the focused control uses, and so must not go to the viewer. */
function isForControl({ target, key }: KeyboardEvent): boolean {
    if (target instanceof HTMLInputElement && target.type === "range") {
        return /^(Arrow|Page|Home|End)/.test(key);
    }
    return (
        target instanceof HTMLInputElement ||
        target instanceof HTMLSelectElement ||
        (target instanceof HTMLElement && target.matches("button, summary") && (key === " " || key === "Enter"))
    );
}

export function listen(canvas: HTMLCanvasElement, act: Act, takeScreenshot: () => void): void {
    listenToPointers(canvas, act);
    addEventListener("keydown", (event) => {
        const name = event.key.toLowerCase();
        if (
            isForControl(event) ||
            event.metaKey ||
            ((event.ctrlKey || event.altKey) && !event.getModifierState("AltGraph"))
        ) {
            return;
        }
        // Keys that step through time repeat while they are held. The others act once.
        if (event.repeat && !",.[]".includes(name)) {
            return;
        }
        if (name === "p") {
            takeScreenshot();
        } else {
            act((call) => call("key", { name, down: true }) && event.preventDefault());
        }
    });
    // A button that was clicked gives the keys back, so that Space plays the day and does not press it again.
    addEventListener("click", ({ target, detail }) => {
        const clicked = target instanceof Element ? target.closest("button, summary, [type=checkbox]") : null;
        if (detail > 0 && clicked && clicked === document.activeElement) {
            canvas.focus();
        }
    });
    addEventListener("keyup", (event) => act((call) => call("key", { name: event.key.toLowerCase(), down: false })));
    addEventListener("blur", () => act((call) => call("blur", {})));
}
