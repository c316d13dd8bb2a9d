// Tables for spreadsheets, as RFC 4180 has them.

export type Cell = string | number | undefined;

/** Without this mark, Excel reads UTF-8 as a local code page. */
const BYTE_ORDER_MARK = '\ufeff';
/** At the start of a cell, and wherever a spreadsheet that splits at semicolons or tabs would start one. */
const FORMULA = /(^|[;\t\r\n])(?=[\s"]*[=+\-@＝＋－＠])/g;
const LIKE_A_NUMBER_OR_DATE = /^\s*\.?\d[\d\s.,:/%e+-]*$/i;

/** An apostrophe before it keeps a spreadsheet from working text out. */
function textCell(text: string): string {
  const inert = LIKE_A_NUMBER_OR_DATE.test(text) ? `'${text}` : text.replace(FORMULA, "$1'");
  return /[",;\t\r\n]/.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert;
}

/** To a millionth of its unit. */
const numberCell = (value = Number.NaN): string => (Number.isFinite(value) ? String(Number(value.toFixed(6))) : '');

export function toCsv(header: string[], rows: Cell[][]): string {
  const line = (cells: Cell[]) => cells.map((cell) => (typeof cell === 'string' ? textCell(cell) : numberCell(cell)));
  return BYTE_ORDER_MARK + [header, ...rows].map((cells) => `${line(cells).join(',')}\r\n`).join('');
}
