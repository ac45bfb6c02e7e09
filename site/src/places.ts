import type { Text } from "@codemirror/state";

/** A stretch of text as the engine counts: from 1, with columns in Unicode characters. */
export interface Place {
  line: number;
  column: number;
  endLine: number;
  endColumn: number;
}

const surrogate = /[\ud800-\udfff]/;

function offsetOf(doc: Text, lineNumber: number, column: number): number {
  if (lineNumber > doc.lines) return doc.length;
  const line = doc.line(Math.max(lineNumber, 1));
  let offset = Math.max(column - 1, 0);
  if (surrogate.test(line.text.slice(0, offset))) offset = [...line.text].slice(0, offset).join("").length;
  return line.from + Math.min(offset, line.length);
}

export function rangeOf(doc: Text, place: Place): { from: number; to: number } {
  const from = offsetOf(doc, place.line, place.column);
  return { from, to: Math.max(from, offsetOf(doc, place.endLine, place.endColumn)) };
}

export function lineAndColumn(doc: Text, offset: number): [number, number] {
  const line = doc.lineAt(offset);
  return [line.number, [...line.text.slice(0, offset - line.from)].length + 1];
}
