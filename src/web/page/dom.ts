import type { Pair } from "./engine";

export function byId<Kind extends HTMLElement = HTMLElement>(id: string): Kind {
    return document.getElementById(id) as Kind;
}

/** Creates an element. Strings only ever become text nodes, so nothing in a site's data can be read as markup. */
export function make<Tag extends keyof HTMLElementTagNameMap>(
    tag: Tag,
    properties: Partial<HTMLElementTagNameMap[Tag]> = {},
    ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
    const element = Object.assign(document.createElement(tag), properties);
    element.append(...children);
    return element;
}

const shown = new WeakMap<HTMLElement, string>();

/** Replaces an element's children, but only if `data` has changed, so that selections and focus in it survive. */
export function fill(element: HTMLElement, data: unknown, children: () => (Node | string)[]): void {
    const key = JSON.stringify(data);
    if (shown.get(element) !== key) {
        shown.set(element, key);
        element.replaceChildren(...children());
    }
}

export function fillText(element: HTMLElement, text: string): void {
    fill(element, text, () => (text ? [text] : []));
}

/** Fills a description list. A pair with no name is a heading. */
export function fillPairs(list: HTMLElement, pairs: Pair[]): void {
    fill(list, pairs, () =>
        pairs.flatMap(([name, value]) =>
            name
                ? [
                      make("dt", { dir: "auto" }, name),
                      make("dd", { dir: "auto", className: value.length > 40 ? "long" : "" }, value),
                  ]
                : [make("dt", { dir: "auto", className: "heading" }, value)],
        ),
    );
}
