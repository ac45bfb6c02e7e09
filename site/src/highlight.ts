// Colours Rung's tokens. This only guesses: the engine's lexer decides what a program means.
import {
  HighlightStyle,
  StreamLanguage,
  type StringStream,
  syntaxHighlighting,
  syntaxTree,
} from "@codemirror/language";
import type { EditorState } from "@codemirror/state";
import { tags } from "@lezer/highlight";

const keywords = new Set(
  "let letrec rec and in fun if then else while for to do end case of data deriving not print error abort reset shift callcc lift".split(
    " ",
  ),
);
const constants = new Set(["true", "false", "True", "False", "nil"]);
const name = /^(?![λπ])[\p{L}_](?:(?![λπ])[\p{L}\p{M}\p{N}_'])*/u;

const patterns: [RegExp, string][] = [
  [/^--.*/, "comment"],
  [/^["“”](?:[^"“”\\]|\\.?)*["“”]?/, "string"],
  [/^#lang\s+\w*(?:\s*\/\s*\w*)?/, "meta"],
  [/^(?:::|∷|@)/, "typeName"],
  [/^\|\|/, "operator"],
  [/^(?:\.<|>\.|\.⟨|⟩\.|\.~|\.!|!\.)/, "meta"],
  [/^(?:[λ\\]|[π#]\p{N}*)/u, "keyword"],
  [/^\p{Nd}+/u, "number"],
];

interface State {
  commentDepth: number;
  inQuote: boolean;
}

function blockComment(stream: StringStream, state: State): string {
  do {
    if (stream.match("(*")) state.commentDepth++;
    else if (stream.match("*)")) state.commentDepth--;
    else stream.next();
  } while (state.commentDepth > 0 && !stream.eol());
  return "comment";
}

function token(stream: StringStream, state: State): string | null {
  if (state.commentDepth > 0 || stream.match("(*", false)) return blockComment(stream, state);
  if (stream.eatSpace()) return null;
  if (stream.match(/^(?:\[\||\|\])/)) {
    state.inQuote = stream.current() === "[|";
    return "meta";
  }
  for (const [pattern, style] of patterns) {
    if (stream.match(pattern)) return style;
  }
  if (!stream.match(name)) {
    stream.next();
    return null;
  }
  const word = stream.current();
  if (keywords.has(word)) return "keyword";
  if (constants.has(word)) return "number";
  return /^\p{Lu}/u.test(word) ? "typeName" : null;
}

/** A quote is coloured as any program is, on a tinted ground. */
function tokenInQuote(stream: StringStream, state: State): string | null {
  const wasInQuote = state.inQuote;
  const style = token(stream, state);
  return wasInQuote || state.inQuote ? `${style ?? ""} quote`.trim() : style;
}

export function inStringOrComment(state: EditorState, offset: number): boolean {
  return /string|comment/.test(syntaxTree(state).resolveInner(offset, -1).name);
}

export const highlighting = [
  StreamLanguage.define<State>({
    startState: () => ({ commentDepth: 0, inQuote: false }),
    token: tokenInQuote,
    languageData: { commentTokens: { line: "--" }, wordChars: "'" },
  }),
  syntaxHighlighting(
    HighlightStyle.define([
      { tag: tags.keyword, class: "token-keyword" },
      { tag: tags.number, class: "token-number" },
      { tag: tags.string, class: "token-string" },
      { tag: tags.comment, class: "token-comment" },
      { tag: tags.typeName, class: "token-constructor" },
      { tag: tags.meta, class: "token-stage" },
      { tag: tags.quote, class: "token-quoted" },
    ]),
  ),
];
