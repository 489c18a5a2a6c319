import { fill } from "./dom";
import type { Shape } from "./engine";

export const family = "Inter, system-ui, sans-serif";

/** Shortens a text to fit a width, and ends it in an ellipsis. */
function shortened(pen: CanvasRenderingContext2D, text: string, width: number): string {
    const letters = Array.from(text).slice(0, 300);
    let fitting = letters.join("");
    while (letters.length > 0 && pen.measureText(fitting).width > width) {
        letters.pop();
        fitting = `${letters.join("").trimEnd()}…`;
    }
    return fitting;
}

function paintLabel(pen: CanvasRenderingContext2D, { points: [[x, y]], size, text }: Shape): void {
    const shown = shortened(pen, text, 240);
    const { width } = pen.measureText(shown);
    pen.roundRect(x - width / 2 - 8, y - size - 10, width + 16, size + 10, 6);
    pen.fill();
    pen.fillStyle = "#fff";
    pen.fillText(shown, x, y - size / 2 - 4);
}

export function paintShapes(pen: CanvasRenderingContext2D, shapes: Shape[]): void {
    Object.assign(pen, { textAlign: "center", textBaseline: "middle", lineJoin: "round", lineCap: "round" });
    for (const shape of shapes) {
        const { kind, points, color, size, text } = shape;
        const [[x, y]] = points;
        pen.beginPath();
        Object.assign(pen, { fillStyle: color, strokeStyle: color, lineWidth: size });
        if (kind === "text" || kind === "label") {
            pen.font = `600 ${size}px ${family}`;
        }
        if (kind === "label") {
            paintLabel(pen, shape);
        } else if (kind === "text") {
            Object.assign(pen, { strokeStyle: "#141a2290", lineWidth: 3 });
            pen.strokeText(text, x, y);
            pen.fillText(text, x, y);
        } else if (kind === "disc") {
            pen.arc(x, y, size, 0, 2 * Math.PI);
            pen.fill();
        } else {
            points.forEach((point) => pen.lineTo(...point));
            pen[kind === "line" ? "stroke" : "fill"]();
        }
    }
}

/** Repaints the overlay canvas, if its shapes or its size have changed. */
export function showShapes(canvas: HTMLCanvasElement, shapes: Shape[], width: number, height: number): void {
    fill(canvas, [shapes, width, height], () => {
        const pen = Object.assign(canvas, { width, height }).getContext("2d");
        if (pen) {
            pen.scale(width / canvas.clientWidth, height / canvas.clientHeight);
            paintShapes(pen, shapes);
        }
        return [];
    });
}

/** Paints the credit in the lower right corner of a picture of the given size. */
export function paintCredit(pen: CanvasRenderingContext2D, credit: string, width: number, height: number): void {
    Object.assign(pen, { font: `11px ${family}`, textAlign: "right", textBaseline: "middle", fillStyle: "#141a22a8" });
    const room = Math.min(pen.measureText(credit).width, width - 16);
    pen.fillRect(width - room - 16, height - 18, room + 16, 18);
    pen.fillStyle = "#fff";
    pen.fillText(credit, width - 8, height - 9, room);
}
