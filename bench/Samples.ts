export type Samples = readonly number[];

export function computePercentile(samples: Samples, fraction: number): number {
  const sorted = samples.toSorted((a, b) => a - b);
  const rank = (sorted.length - 1) * fraction;
  const below = sorted[Math.floor(rank)]!;
  return below + (sorted[Math.ceil(rank)]! - below) * (rank % 1);
}

export const computeMedian = (samples: Samples): number => computePercentile(samples, 0.5);

export const computeGeometricMean = (values: Samples): number =>
  Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);

export async function measureMs(action: () => unknown): Promise<number> {
  const start = performance.now();
  await action();
  return performance.now() - start;
}

export async function measureRepeatedly(
  runCount: number,
  action: () => unknown,
): Promise<number[]> {
  const samples: number[] = [];
  for (let count = 0; count < runCount; count++) samples.push(await measureMs(action));
  return samples;
}

/** Runs each measurement once per round, after one uncounted warm-up round. */
export async function measureInterleaved(
  roundCount: number,
  measurements: Readonly<Record<string, () => Promise<number | Samples>>>,
): Promise<Record<string, number[]>> {
  const samples = Object.fromEntries(
    Object.keys(measurements).map((name) => [name, [] as number[]]),
  );
  for (let round = 0; round <= roundCount; round++) {
    for (const [name, measure] of Object.entries(measurements)) {
      const measured = [await measure()].flat();
      if (round > 0) samples[name]!.push(...measured);
    }
  }
  return samples;
}

/** Throws unless `isCorrect`, so that a benchmark never times a wrong result. */
export function assertResult(isCorrect: boolean, expectation: string): void {
  if (!isCorrect) throw new Error(`benchmark check failed: ${expectation}`);
}
