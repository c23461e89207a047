const DAY = 86_400_000;

/** Milliseconds since 1970 as `toISOString` writes them. A pure package may not name `Date`, which is also the clock. */
export function isoTime(atMs: number): string {
  const whole = Math.max(0, Math.floor(atMs));
  let [year, month, day] = [1970, 1, Math.floor(whole / DAY)];
  while (day >= (isLeap(year) ? 366 : 365)) [day, year] = [day - (isLeap(year) ? 366 : 365), year + 1];
  for (const length of [31, isLeap(year) ? 29 : 28, 31, 30, 31, 30, 31, 31, 30, 31, 30]) {
    if (day < length) break;
    [day, month] = [day - length, month + 1];
  }
  const ms = whole % DAY;
  const time = [ms / 3_600_000, (ms / 60_000) % 60, (ms / 1000) % 60].map((part) => padded(part, 2)).join(":");
  return `${year}-${padded(month, 2)}-${padded(day + 1, 2)}T${time}.${padded(ms % 1000, 3)}Z`;
}

const isLeap = (year: number): boolean => year % 4 === 0 && (year % 100 !== 0 || year % 400 === 0);

const padded = (number: number, width: number): string => String(Math.floor(number)).padStart(width, "0");
