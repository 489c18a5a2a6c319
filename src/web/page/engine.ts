/** Wraps the C++ viewer, which is compiled to WebAssembly. See bridge.cpp for the other side. */

export type Pair = [string, string];
export type Point = [number, number];

export interface Control {
    kind: "button" | "toggle" | "slider" | "choice" | "color" | "text" | "stepper";
    id: string;
    label: string;
    help: string;
    value: string;
    choices: string[];
    position: number;
    steps: number;
    isSetting: boolean;
    typedId: string;
    isChanged: boolean;
}

export interface Group {
    title: string;
    controls: Control[];
}

export interface Shape {
    kind: "line" | "area" | "disc" | "text" | "label";
    points: [Point, ...Point[]];
    color: string;
    size: number;
    text: string;
}

export interface Legend {
    title: string;
    ramp: Pair[];
    swatches: Pair[];
}

export interface PlaceList {
    title: string;
    places: { id: string; name: string; detail: string }[];
}

export interface Description {
    name: string;
    option: string;
    /** This changes whenever the lists of places may have changed. */
    listKey: string;
    conditions: string[];
    moment: string;
    hasShadows: boolean;
    hint: string;
    hasMenus: boolean;
    title: string;
    credit: string;
    groups: Group[];
    facts: Pair[];
    shapes: Shape[];
    bookmark: Pair[];
    instructions: Pair[];
    legend: Legend;
}

export interface Sizes {
    window: Point;
    pixels: Point;
}

/** The types of the arguments and the result of each request to the viewer. */
interface Calls {
    open: [Sizes & { driver: string }, null];
    resize: [Sizes, null];
    pointer: [{ kind: number; id: number; pixel: Point; turns: boolean; time: number }, null];
    wheel: [{ pixel: Point; notches: number }, null];
    key: [{ name: string; down: boolean }, boolean];
    blur: [object, null];
    operate: [{ id: string; value: string }, null];
    slide: [{ id: string; position: number }, null];
    hold: [object, null];
    tick: [{ time: number }, { drew: boolean; busy: boolean }];
    finish: [object, null];
    screenshot: [object, { address: number; width: number; height: number; channels: number }];
    settings: [{ search: string }, Group[]];
    places: [{ search: string }, PlaceList[]];
    site: [object, string];
    describe: [object, Description];
}

export type Call = <Name extends keyof Calls>(name: Name, request: Calls[Name][0]) => Calls[Name][1];

interface Runtime {
    HEAPU8: Uint8Array;
    GL: {
        registerContext(gl: WebGL2RenderingContext, options: object): number;
        makeContextCurrent(handle: number): boolean;
    };
    _sunfield_reserve(size: number): number;
    ccall(name: string, result: "string", types: ["string"], values: [string]): string;
}

interface ProvokingVertex {
    FIRST_VERTEX_CONVENTION_WEBGL: number;
    provokingVertexWEBGL(mode: number): void;
}

declare function sunfieldRuntime(options: { wasmBinary: ArrayBuffer }): Promise<Runtime>;

export interface Engine {
    call: Call;
    bytes(address: number, count: number): Uint8Array;
}

async function unpacked(id: string): Promise<ArrayBuffer> {
    const text = atob(document.getElementById(id)?.textContent ?? "");
    const bytes = new Uint8Array(text.length);
    for (let i = 0; i < text.length; ++i) {
        bytes[i] = text.charCodeAt(i);
    }
    const input = new ReadableStream<BufferSource>({
        start(controller) {
            controller.enqueue(bytes);
            controller.close();
        },
    });
    return new Response(input.pipeThrough(new DecompressionStream("deflate"))).arrayBuffer();
}

function driverOf(gl: WebGL2RenderingContext): string {
    const names = gl.getExtension("WEBGL_debug_renderer_info");
    return String(gl.getParameter(names ? names.UNMASKED_RENDERER_WEBGL : gl.RENDERER));
}

/** Starts a new instance of the WebAssembly viewer, and opens the page's site in it. */
export async function startEngine(gl: WebGL2RenderingContext, sizes: Sizes): Promise<Engine> {
    const [wasmBinary, site] = await Promise.all([unpacked("program"), unpacked("site")]);
    const runtime = await sunfieldRuntime({ wasmBinary });
    runtime.GL.makeContextCurrent(runtime.GL.registerContext(gl, { majorVersion: 2, enableExtensionsByDefault: true }));
    // The renderer sees that this extension is offered, and orders its triangles to suit.
    const provoking = gl.getExtension("WEBGL_provoking_vertex") as ProvokingVertex | null;
    provoking?.provokingVertexWEBGL(provoking.FIRST_VERTEX_CONVENTION_WEBGL);
    const address = runtime._sunfield_reserve(site.byteLength);
    runtime.HEAPU8.set(new Uint8Array(site), address);
    const call: Call = (name, request) => {
        const text = runtime.ccall("sunfield_call", "string", ["string"], [JSON.stringify({ do: name, ...request })]);
        const answer = JSON.parse(text) as { result: never; error?: string };
        if (answer.error !== undefined) {
            throw new Error(answer.error);
        }
        return answer.result;
    };
    call("open", { ...sizes, driver: driverOf(gl) });
    return { call, bytes: (from, count) => runtime.HEAPU8.subarray(from, from + count) };
}
