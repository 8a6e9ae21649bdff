// The five factors of a flow and their weighted sum.

/** What a walk counts. */
export interface Measures {
  nodeCount: number;
  fileCount: number;
  depth: number;
  securityNodes: number;
  externalCallees: number;
  testedNodes: number;
}

const WEIGHTS = { fileSpread: 0.3, security: 0.25, externalCalls: 0.2, testGap: 0.15, depth: 0.1 };

export type Factors = Record<keyof typeof WEIGHTS, number>;

const NAMES = Object.keys(WEIGHTS) as (keyof Factors)[];

// The nudge keeps an exact half, such as 0.28125, from being rounded down by the error of its sum.
const round = (value: number): number => Math.round(value * 10_000 + 1e-7) / 10_000;

const exactFactors = (flow: Measures): Factors => ({
  fileSpread: Math.min(1, (flow.fileCount - 1) / 4),
  security: flow.securityNodes / flow.nodeCount,
  externalCalls: Math.min(1, flow.externalCallees / 5),
  testGap: 1 - flow.testedNodes / flow.nodeCount,
  depth: Math.min(1, flow.depth / 10),
});

export function factorsOf(flow: Measures): Factors {
  const factors = exactFactors(flow);
  for (const name of NAMES) factors[name] = round(factors[name]);
  return factors;
}

export function criticalityOf(flow: Measures): number {
  const factors = exactFactors(flow);
  return round(NAMES.reduce((sum, name) => sum + WEIGHTS[name] * factors[name], 0));
}
