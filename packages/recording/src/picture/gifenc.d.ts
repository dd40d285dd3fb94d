// Types for the subset of gifenc that phux uses. The package includes none.
declare module "gifenc" {
  type Palette = number[][];
  interface FrameOptions {
    palette: Palette;
    first: boolean;
    delay: number;
    dispose: number;
    transparent: boolean;
    colorDepth: number;
  }
  export function GIFEncoder(options: { auto: false }): {
    writeHeader(): void;
    writeFrame(pixels: Uint8Array, width: number, height: number, options: FrameOptions): void;
    bytes(): Uint8Array<ArrayBuffer>;
  };
  export function quantize(
    rgba: Uint8Array,
    maxColors: number,
    options: { format: "rgb444" },
  ): Palette;
  export function nearestColorIndex(palette: Palette, color: number[]): number;
}
