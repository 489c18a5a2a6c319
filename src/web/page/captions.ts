/** Paints on a screenshot what the page shows in its panels: the title, the time and the legend. */
import type { Description, Legend } from "./engine";
import { family } from "./paint";

type Pen = CanvasRenderingContext2D;

const margin = 12;
const padding = 10;

/** One line of a box. It paints itself with its top left corner at the origin. */
interface Line {
    width: number;
    height: number;
    paint(): void;
}

/** Breaks a text into lines that fit `room`, between words where it can. */
function textLines(pen: Pen, text: string, size: number, isBold: boolean, room: number, indent = 0): Line[] {
    const font = `${isBold ? 600 : 400} ${size}px ${family}`;
    pen.font = font;
    const rows = [""];
    for (const word of text.split(/(?<=\s)/)) {
        for (const piece of pen.measureText(word).width > room ? Array.from(word) : [word]) {
            const last = rows.pop() ?? "";
            rows.push(
                ...(last && pen.measureText((last + piece).trimEnd()).width > room ? [last, piece] : [last + piece]),
            );
        }
    }
    return rows.filter(Boolean).map((row) => ({
        width: indent + pen.measureText(row.trimEnd()).width,
        height: 1.4 * size,
        paint() {
            Object.assign(pen, { font, fillStyle: isBold ? "#fff" : "#d5dbe3", textAlign: "left" });
            pen.fillText(row, indent, 0.7 * size);
        },
    }));
}

function rampLine(pen: Pen, { ramp }: Legend, width: number): Line {
    return {
        width,
        height: 36,
        paint() {
            ramp.forEach(([color, text], i) => {
                const isEnd = i === ramp.length - 1;
                pen.fillStyle = color;
                pen.fillRect((i * width) / ramp.length, 5, width / ramp.length + 0.5, 12);
                Object.assign(pen, {
                    font: `11px ${family}`,
                    fillStyle: "#d5dbe3",
                    textAlign: i === 0 ? "left" : isEnd ? "right" : "center",
                });
                pen.fillText(text, (i * width) / (ramp.length - 1), 27);
            });
        },
    };
}

function legendLines(pen: Pen, legend: Legend): Line[] {
    const width = 220;
    const swatches = legend.swatches.flatMap(([color, text]) =>
        textLines(pen, text, 13, false, width - 20, 20).map((line, i) => ({
            ...line,
            paint() {
                line.paint();
                pen.fillStyle = color;
                pen.fillRect(0, 3, i === 0 ? 12 : 0, 12);
            },
        })),
    );
    return [
        ...textLines(pen, legend.title, 13, true, width),
        ...(legend.ramp.length > 0 ? [rampLine(pen, legend, width)] : []),
        ...swatches,
    ];
}

/** Paints the lines in a box at the left. `place` gives the box's top from its height. */
function paintBox(pen: Pen, lines: Line[], place: (height: number) => number): void {
    const height = lines.reduce((sum, line) => sum + line.height, 2 * padding);
    pen.save();
    pen.translate(margin, place(height));
    pen.beginPath();
    pen.roundRect(0, 0, Math.max(...lines.map((line) => line.width)) + 2 * padding, height, 10);
    Object.assign(pen, { fillStyle: "#141a22d8", textBaseline: "middle" });
    pen.fill();
    pen.translate(padding, padding);
    for (const line of lines) {
        line.paint();
        pen.translate(0, line.height);
    }
    pen.restore();
}

export function paintCaptions(pen: Pen, view: Description, width: number, height: number): void {
    const room = Math.min(width - 2 * (margin + padding), 460);
    const hasColours = view.conditions.length > 0 && view.legend.title !== "";
    const moment = !hasColours ? view.moment : view.hasShadows && view.moment ? `Shadows on ${view.moment}` : "";
    const title = view.option ? `${view.title}: ${view.option}` : view.title;
    const notes = [...(hasColours ? view.conditions : []), moment].flatMap((note) =>
        textLines(pen, note, 13, false, room),
    );
    paintBox(pen, [...textLines(pen, title, 18, true, room), ...notes], (own) => height - own - 2 * margin);
    if (view.legend.title) {
        paintBox(pen, legendLines(pen, view.legend), () => margin);
    }
}
