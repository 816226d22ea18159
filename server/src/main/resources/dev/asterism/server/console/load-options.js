// The options of COPY that say how to read a file. Those that an error names come first, to settle it.

import { el, select } from './dom.js';

const YES_NO = [['true', 'Yes'], ['false', 'No']];

/** An option without choices takes text. */
const OPTIONS = [
  { name: 'DATE_ORDER', label: 'Dates', choices: [['DMY', 'Day first'], ['MDY', 'Month first'], ['YMD', 'Year first']] },
  { name: 'DECIMAL_SEPARATOR', label: 'Decimal mark', choices: [['.', 'Point: 1,234.5'], [',', 'Comma: 1.234,5']] },
  { name: 'HEADER', label: 'Has a header', choices: YES_NO },
  { name: 'DELIMITER', label: 'Delimiter' },
  { name: 'SKIP', label: 'Lines to skip above' },
  { name: 'FOOTER', label: 'Lines to skip below' },
  { name: 'ENCODING', label: 'Encoding' },
  { name: 'SHEET', label: 'Sheet' },
  { name: 'NULL_PADDING', label: 'Fill short rows', choices: YES_NO },
  { name: 'EPOCH_UNIT', label: 'Times count', choices: [['s', 'Seconds'], ['ms', 'Milliseconds'], ['us', 'Microseconds'], ['ns', 'Nanoseconds']] },
  { name: 'FORMAT', label: 'Format', choices: [['csv', 'CSV'], ['text', "PostgreSQL's text"], ['json', 'JSON'], ['xlsx', 'Excel'], ['parquet', 'Parquet']] },
  { name: 'QUOTE', label: 'Quote' },
  { name: 'ESCAPE', label: 'Escape' },
  { name: 'COMMENT', label: 'Comments begin with' },
  { name: 'NULL', label: 'Text for NULL' },
  { name: 'ALL_VARCHAR', label: 'Everything as text', choices: YES_NO },
];

/** The fields of the options that are set or that an error's message names, and those of the others. */
export function optionFields(options, message, onChange) {
  const words = new Set(message?.match(/\w+/g));
  const field = ({ name, label, choices }) => {
    const set = (value) => onChange(Object.fromEntries(Object.entries({ ...options, [name]: value }).filter(([, given]) => given !== '')));
    const attributes = { name, 'data-key': name };
    // A text field changes while the focus leaves it, and a redraw must wait until the focus has arrived.
    return el('label', { class: words.has(name) ? 'wanted' : null },
      el('span', {}, label, ' ', el('code', {}, name)),
      choices
        ? select(attributes, [['', words.has(name) ? 'Choose…' : 'Detect'], ...choices], options[name] ?? '', set)
        : el('input', { ...attributes, value: options[name], placeholder: 'Detect', onchange: ({ target }) => setTimeout(set, 0, target.value) }));
  };
  const isUrgent = ({ name }) => words.has(name) || name in options;
  return { urgent: OPTIONS.filter(isUrgent).map(field), others: OPTIONS.filter((option) => !isUrgent(option)).map(field) };
}
