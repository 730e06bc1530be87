import { cpus } from 'node:os';

export function summary(times, goal) {
  const sorted = times.toSorted((a, b) => a - b);
  const at = (share) => Math.round(sorted[Math.ceil(share * sorted.length) - 1]);
  return { 'median (ms)': at(0.5), '95th (ms)': at(0.95), ...(goal && { 'goal (ms)': goal }) };
}

export function report(program, results) {
  console.log(`${program}, ${cpus().length} cores (${cpus()[0].model}), software rendering`);
  console.table(results);
}
