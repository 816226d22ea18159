// Writes counts, sizes and times for people.

export const count = (number) => Number(number).toLocaleString('en');

export const counted = (number, noun) => `${count(number)} ${noun}${Number(number) === 1 ? '' : 's'}`;

export const compact = (number) => Number(number).toLocaleString('en', { notation: 'compact' });

export function duration(millis) {
  if (millis < 1000) {
    return `${millis.toFixed(millis < 10 ? 1 : 0)} ms`;
  }
  return millis < 120_000 ? `${(millis / 1000).toFixed(1)} s` : `${Math.round(millis / 60_000)} min`;
}

export function size(bytes) {
  const power = Math.min(4, Math.floor(Math.log10(Math.max(1, bytes)) / 3));
  return `${(bytes / 1000 ** power).toFixed(power ? 1 : 0)} ${['B', 'kB', 'MB', 'GB', 'TB'][power]}`;
}

/** A number's text with its thousands marked. Only a long fraction is rounded: the text never becomes a double. */
export function amount(text) {
  if (!Number.isFinite(Number(text))) {
    return text;
  }
  const places = /^-?\d+\.(\d{1,4})$/.exec(text)?.[1].length;
  const digits = places
    ? { minimumFractionDigits: places, maximumFractionDigits: places }
    : { maximumFractionDigits: 2, maximumSignificantDigits: 4, roundingPriority: 'morePrecision' };
  return new Intl.NumberFormat('en', digits).format(text);
}
