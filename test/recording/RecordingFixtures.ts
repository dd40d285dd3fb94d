import { execFileSync, spawnSync } from "node:child_process";
import { join } from "node:path";
import { hasProgram } from "../support/programs.ts";
import { parseJsonLines, type Sandbox } from "../support/Sandbox.ts";

const python = ["python3", "/usr/bin/python3"].find(
  (program) => spawnSync(program, ["-c", "import PIL"]).status === 0,
);

/** No executable is named `python3-pil`, so `hasProgram` reports the package as missing. */
export const hasPillow = python !== undefined || hasProgram("python3-pil");

export function hasFont(family: string): boolean {
  const { stdout } = spawnSync("fc-list", [family], { encoding: "utf8" });
  return Boolean(stdout) || hasProgram(`the font ${family}`);
}

/** Decodes the image at `path` with Pillow, as an independent decoder. */
export function decodeImage(path: string) {
  const script = join(import.meta.dirname, "decode.py");
  const json = execFileSync(python!, [script, path], { encoding: "utf8", maxBuffer: 2 ** 29 });
  const { format, width, height, frames } = JSON.parse(json);
  const createFrame = ({ rgb, ms }) => {
    const pixels = Buffer.from(rgb, "base64");
    /** `x` and `y` are relative to the first cell's upper left corner. */
    const getPixel = (x: number, y: number) =>
      pixels.readUIntBE(((y + 20) * width + x + 20) * 3, 3);
    const getCellPixels = (col: number, row: number) =>
      Array.from({ length: 200 }, (_, index) =>
        getPixel(col * 10 + (index % 10), row * 20 + Math.floor(index / 10)),
      );
    return { ms, pixels, getPixel, getCellPixels };
  };
  return {
    format,
    width,
    height,
    frames: frames.map(createFrame) as ReturnType<typeof createFrame>[],
  };
}

export function countFrames(path: string): number {
  const script = "import sys, PIL.Image; print(PIL.Image.open(sys.argv[1]).n_frames)";
  return Number(execFileSync(python!, ["-c", script, path]));
}

export const formatCast = (header: object, ...events: unknown[]): string =>
  [{ version: 2, width: 20, height: 4, ...header }, ...events]
    .map((line) => `${JSON.stringify(line)}\n`)
    .join("");

export function readCast(box: Sandbox, name: string) {
  const [header, ...events] = parseJsonLines(box.readFile(name));
  const getEventData = (expectedCode: string): string[] =>
    events.filter(([, code]) => code === expectedCode).map(([, , data]) => data);
  return { header, events, getEventData, output: getEventData("o").join("") };
}

/** Starts `phux rec`, and resolves once the recording has started. */
export async function startRecorder(box: Sandbox, ...args: (string | number)[]) {
  const process = box.startCli("rec", ...args);
  await process.waitForOutput("Ctrl-C stops");
  return process;
}
