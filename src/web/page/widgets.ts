/** Builds the viewer's controls as HTML elements. */
import { fill, make } from "./dom";
import type { Control, Group } from "./engine";

export interface Actions {
    operate(id: string, value: string): void;
    slide(id: string, position: number): void;
}

/** Toggles and choices are buttons in a bar, and fields in a form. */
export type Style = "bar" | "form";

interface Widget {
    parts: HTMLElement[];
    update(control: Control): void;
}

function pill(control: Control, actions: Actions): Widget {
    const button = make("button", {}, control.label);
    button.onclick = () => actions.operate(control.id, String(button.getAttribute("aria-pressed") !== "true"));
    const update = ({ kind, value }: Control) => kind === "toggle" && button.setAttribute("aria-pressed", value);
    return { parts: [button], update };
}

function pills(control: Control, actions: Actions): Widget {
    const parts = control.choices.map((name) =>
        make("button", { onclick: () => actions.operate(control.id, name) }, name),
    );
    return {
        parts,
        update: ({ value }) =>
            parts.forEach((part) => part.setAttribute("aria-pressed", String(part.textContent === value))),
    };
}

function field(control: Control, actions: Actions, type: "text" | "color"): Widget {
    const input = make("input", { type, spellcheck: false });
    let isTyping = false;
    const send = () => {
        isTyping = false;
        actions.operate(control.typedId || control.id, input.value);
    };
    input.setAttribute("aria-label", control.label);
    input.oninput = type === "color" ? send : () => (isTyping = true);
    input.onchange = send;
    input.onblur = () => (isTyping = false);
    input.onfocus = () => input.select();
    return {
        parts: [input],
        update({ value }) {
            const text = type === "color" && value === "auto" ? "#ffffff" : value;
            if (!isTyping && input.value !== text) {
                input.value = text;
            }
        },
    };
}

function slider(control: Control, actions: Actions): Widget {
    const range = make("input", { type: "range", min: "0", max: String(control.steps) });
    // Several positions may share one value, which must not pull a moving thumb back to the first of them. So the
    // thumb stays where it was put for as long as the value is the one that it gave.
    let hasMoved = false;
    let givenValue: string | undefined;
    range.oninput = () => {
        hasMoved = true;
        actions.slide(control.id, range.valueAsNumber);
    };
    const readout = field(control, actions, "text");
    readout.parts[0]?.setAttribute("aria-label", control.isSetting ? control.label : `Type the ${control.typedId}`);
    return {
        parts: [range, ...readout.parts],
        update(now) {
            givenValue = hasMoved || givenValue === now.value ? now.value : undefined;
            hasMoved = false;
            if (givenValue === undefined || !now.isSetting) {
                range.valueAsNumber = now.position;
            }
            range.setAttribute("aria-valuetext", now.value);
            readout.update(now);
        },
    };
}

function list(control: Control, actions: Actions): Widget {
    const select = make("select", { onchange: () => actions.operate(control.id, select.value) });
    select.setAttribute("aria-label", control.label);
    return {
        parts: [select],
        update({ choices, value }) {
            fill(select, choices, () => choices.map((name) => make("option", { value: name }, name)));
            select.value = value;
        },
    };
}

/** Puts buttons for the step before and the next on either side of a widget. */
function withSteps(widget: Widget, label: string, step: (now: Control, by: number) => void): Widget {
    let latest: Control | undefined;
    const button = (text: string, name: string, by: number) => {
        const made = make("button", { className: "step", onclick: () => latest && step(latest, by) }, text);
        made.setAttribute("aria-label", `${name} ${label}`);
        return made;
    };
    return {
        parts: [button("‹", "Previous", -1), ...widget.parts, button("›", "Next", 1)],
        update: (now) => widget.update((latest = now)),
    };
}

function stepper(control: Control, actions: Actions): Widget {
    return withSteps(list(control, actions), control.label.toLowerCase(), ({ choices, value }, by) =>
        actions.operate(control.id, choices[(choices.indexOf(value) + by + choices.length) % choices.length] ?? value),
    );
}

function formWidget(control: Control, actions: Actions): Widget {
    if (control.kind === "toggle") {
        const box = make("input", {
            type: "checkbox",
            onchange: () => actions.operate(control.id, String(box.checked)),
        });
        return { parts: [box], update: ({ value }) => (box.checked = value === "true") };
    }
    if (control.kind === "choice") {
        return list(control, actions);
    }
    return control.kind === "slider"
        ? slider(control, actions)
        : field(control, actions, control.kind === "color" ? "color" : "text");
}

const updates = new WeakMap<Element, Widget["update"]>();

function build(control: Control, actions: Actions, style: Style, place: string): HTMLElement {
    const row = make("div", { className: `control ${control.kind}`, title: control.help });
    row.dataset.id = control.id;
    if (style === "bar" && control.kind !== "slider") {
        const builder =
            control.kind === "stepper"
                ? stepper
                : control.id === "rule"
                  ? list
                  : control.kind === "choice"
                    ? pills
                    : pill;
        const widget = builder(control, actions);
        row.classList.add("pills");
        row.append(...widget.parts);
        updates.set(row, widget.update);
        return row;
    }
    let widget = formWidget(control, actions);
    const id = `${place}-${control.id}`;
    widget.parts[0]?.setAttribute("id", id);
    if (control.id === "day") {
        widget = withSteps(widget, "day", ({ position, steps }, by) =>
            actions.slide("day", (position + by + steps + 1) % (steps + 1)),
        );
    }
    const reset = make(
        "button",
        { className: "reset", title: "Reset", onclick: () => actions.operate("reset", control.id) },
        "↺",
    );
    reset.setAttribute("aria-label", `Reset ${control.label}`);
    row.append(make("label", { htmlFor: id }, control.label), ...widget.parts, ...(control.isSetting ? [reset] : []));
    updates.set(row, (now) => {
        widget.update(now);
        reset.disabled = !now.isChanged;
    });
    return row;
}

/** Updates an element's children to match `items`. Those still wanted stay in place, and keep any focus or drag. */
function reconcile<Item>(
    parent: HTMLElement,
    items: Item[],
    idOf: (item: Item) => string,
    create: (item: Item) => HTMLElement,
): HTMLElement[] {
    const old = new Map(
        Array.from(parent.children as HTMLCollectionOf<HTMLElement>, (child) => [child.dataset.id, child]),
    );
    const wanted = items.map((item) => old.get(idOf(item)) ?? create(item));
    old.forEach((child) => wanted.includes(child) || child.remove());
    wanted.forEach(
        (child, i) => parent.children[i] === child || parent.insertBefore(child, parent.children[i] ?? null),
    );
    return wanted;
}

export function showControls(parent: HTMLElement, controls: Control[], actions: Actions, style: Style): void {
    const rows = reconcile(
        parent,
        controls,
        ({ id }) => id,
        (control) => build(control, actions, style, parent.id),
    );
    controls.forEach((control, i) => updates.get(rows[i] as HTMLElement)?.(control));
}

/** Shows each group of controls as a collapsible section. */
export function showGroups(parent: HTMLElement, groups: Group[], actions: Actions, unfold: boolean): void {
    const folds = reconcile(
        parent,
        groups,
        ({ title }) => title,
        ({ title }) => {
            const fold = make("details", {}, make("summary", {}, title), make("div", { className: "rows" }));
            fold.dataset.id = title;
            return fold;
        },
    );
    groups.forEach(({ controls }, i) => {
        const fold = folds[i] as HTMLDetailsElement;
        fold.open ||= unfold;
        showControls(fold.lastElementChild as HTMLElement, controls, actions, "form");
    });
}
