import { paintCaptions } from "./captions";
import { make } from "./dom";
import type { Engine } from "./engine";
import { paintCredit, paintShapes } from "./paint";

function download(name: string, content: Blob): void {
    const link = make("a", { download: name, href: URL.createObjectURL(content) });
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60000);
}

export function saveSite({ call }: Engine): void {
    download(`${call("describe", {}).name}-view.toml`, new Blob([call("site", {})], { type: "application/toml" }));
}

/** Saves a screenshot of the picture, with its overlay, title, time, legend and credit. */
export function savePicture({ call, bytes }: Engine, shown: HTMLElement): void {
    const { address, width, height, channels } = call("screenshot", {});
    const source = bytes(address, width * height * channels);
    const image = new ImageData(width, height);
    for (let i = 0; i < image.data.length; ++i) {
        image.data[i] = i % 4 === 3 ? 255 : (source[(i >> 2) * channels + Math.min(i % 4, channels - 1)] ?? 0);
    }
    const canvas = make("canvas", { width, height });
    const pen = canvas.getContext("2d") as CanvasRenderingContext2D;
    const view = call("describe", {});
    const { name, shapes, credit } = view;
    pen.putImageData(image, 0, 0);
    pen.scale(width / shown.clientWidth, height / shown.clientHeight);
    paintShapes(pen, shapes);
    paintCaptions(pen, view, shown.clientWidth, shown.clientHeight);
    if (credit) {
        paintCredit(pen, credit, shown.clientWidth, shown.clientHeight);
    }
    canvas.toBlob((png) => png && download(`${name}.png`, png));
}
