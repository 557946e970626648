// Summarizes samples, and repeats measurements so that they can be compared.

/** Seconds on a monotonic clock. */
export const getTime = () => performance.now() / 1000;

export const getPercentile = (values, fraction) =>
  values.toSorted((a, b) => a - b)[
    Math.min(values.length - 1, Math.floor(values.length * fraction))
  ];

export const getMedian = (values) => getPercentile(values, 0.5);

export const getMean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

/**
 * Calls each of `measurements` in turn, for `minimumRounds` rounds and then until `seconds` have
 * passed, and returns for each the result with the lowest `key`.
 *
 * A virtual machine returns idle memory to its host, after which a page fault costs several times
 * as much. Whichever side of a comparison runs first pays that, and the other reuses its pages.
 * Such noise only adds time, so the sides alternate and the minimum counts.
 */
export async function measureAlternately(
  measurements,
  { key = "cpu", minimumRounds = 3, seconds = 0 } = {},
) {
  const best = [];
  const deadline = getTime() + seconds;
  for (let round = 0; round < minimumRounds || getTime() < deadline; round++)
    for (const [index, measure] of measurements.entries()) {
      const result = await measure();
      if (round === 0 || result[key] < best[index][key]) best[index] = result;
    }
  return best;
}
