// The CodeMirror editor, as Go drives it from wasm/page/internal/editor.
import { defaultKeymap, history, historyKeymap, isolateHistory } from "@codemirror/commands";
import { bracketMatching } from "@codemirror/language";
import { type Diagnostic, forEachDiagnostic, setDiagnostics } from "@codemirror/lint";
import { openSearchPanel, search, searchKeymap } from "@codemirror/search";
import { Compartment, EditorState, type Extension, StateEffect, StateField } from "@codemirror/state";
import {
  closeHoverTooltips,
  Decoration,
  type DecorationSet,
  EditorView,
  keymap,
  lineNumbers,
  type ViewUpdate,
} from "@codemirror/view";
import { type Assistant, assistance } from "./assist.ts";
import { highlighting, inStringOrComment } from "./highlight.ts";
import { lineAndColumn, type Place, rangeOf } from "./places.ts";
import { prose } from "./prose.ts";
import { wrapping } from "./wrapping.ts";

export interface EditorOptions {
  text: string;
  /** What a screen reader calls the editor. */
  label: string;
  readOnly?: boolean;
  /** No line numbers. */
  compact?: boolean;
}

/** A fix is the name of an action, and the text that it puts at a place. */
type Problem = Place & Pick<Diagnostic, "severity" | "message"> & { fix?: { name: string; at: Place; text: string } };

/** CodeMirror's own English, in the language of the interface. */
let phrases: Record<string, string> = {};

/** Applies the fix of the innermost problem around the cursor, or else of the first that has one. */
function applyFix(view: EditorView): boolean {
  const cursor = view.state.selection.main.head;
  let chosen: Diagnostic | undefined;
  forEachDiagnostic(view.state, (problem, from, to) => {
    if (problem.actions && (!chosen || (from <= cursor && cursor <= to))) chosen = problem;
  });
  chosen?.actions?.[0]?.apply(view, chosen.from, chosen.to);
  return chosen !== undefined;
}

const setMarks = StateEffect.define<{ className: string; ranges: DecorationSet }>();

/** The marked ranges of each CSS class. They move with the text. */
const marks = StateField.define<Map<string, DecorationSet>>({
  create: () => new Map(),
  update(before, transaction) {
    const after = new Map([...before].map(([className, ranges]) => [className, ranges.map(transaction.changes)]));
    for (const effect of transaction.effects) {
      if (effect.is(setMarks)) after.set(effect.value.className, effect.value.ranges);
    }
    return after;
  },
  // As outer decorations, marks are not cut at each token.
  provide: (field) => EditorView.outerDecorations.computeN([field], (state) => [...state.field(field).values()]),
});

/** A typed backslash is a λ, except in a string or a comment. */
const backslashTypesLambda = EditorView.inputHandler.of((view, from, to, text) => {
  if (text !== "\\" || inStringOrComment(view.state, from)) return false;
  view.dispatch({ changes: { from, to, insert: "λ" }, selection: { anchor: from + 1 }, userEvent: "input.type" });
  return true;
});

export class Editor {
  onChange?: () => void;
  onRun?: () => void;
  /** Hears where the pointer or the cursor is; line 0 when the pointer has left. */
  onPoint?: (line: number, column: number) => void;

  readonly #view: EditorView;
  readonly #options: EditorOptions;
  /** What Go may change once the editor is there. */
  readonly #adjustable = new Compartment();
  #assistance: Extension = [];

  constructor(parent: HTMLElement, options: EditorOptions) {
    this.#options = options;
    this.#view = new EditorView({ parent, state: this.#newState(options.text) });
  }

  text(): string {
    return this.#view.state.doc.toString();
  }

  /** Shows another text, and forgets the marks and the history. It is not a change. */
  load(text: string): void {
    this.#view.setState(this.#newState(text));
  }

  /** Changes the whole text, as one step of undo. */
  replace(text: string): void {
    const { doc, selection } = this.#view.state;
    const insert = this.#view.state.toText(text);
    const anchor = Math.min(selection.main.head, insert.length);
    this.#view.dispatch({
      changes: { from: 0, to: doc.length, insert },
      selection: { anchor },
      annotations: isolateHistory.of("full"),
    });
  }

  insert(text: string): void {
    this.#view.dispatch(this.#view.state.replaceSelection(text), { scrollIntoView: true });
    this.#view.focus();
  }

  setLabel(label: string): void {
    this.#options.label = label;
    this.#adjust();
  }

  translate(translated: Record<string, string>): void {
    phrases = translated;
    this.#adjust();
  }

  assist(assistant: Assistant): void {
    this.#assistance = assistance(assistant);
    this.#adjust();
  }

  find(): void {
    openSearchPanel(this.#view);
  }

  /** Replaces what is at a place, as one step of undo, and puts the cursor after the new text. */
  edit(place: Place, text: string): void {
    const { from, to } = rangeOf(this.#view.state.doc, place);
    this.#view.dispatch({
      changes: { from, to, insert: text },
      selection: { anchor: from + text.length },
      scrollIntoView: true,
      annotations: isolateHistory.of("full"),
    });
    this.#view.focus();
  }

  mark(className: string, places: Place[]): void {
    const decoration = Decoration.mark({ class: className });
    const ranges = places
      .map((place) => rangeOf(this.#view.state.doc, place))
      .filter(({ from, to }) => from < to)
      .map(({ from, to }) => decoration.range(from, to));
    this.#view.dispatch({ effects: setMarks.of({ className, ranges: Decoration.set(ranges, true) }) });
  }

  underline(problems: Problem[]): void {
    const { state } = this.#view;
    const diagnostics = problems.map(({ severity, message, fix, ...place }): Diagnostic => {
      // A fix is for the text that was checked.
      const apply = () => fix && this.#view.state.doc === state.doc && this.edit(fix.at, fix.text);
      const actions = fix && [{ name: fix.name, apply }];
      return { ...rangeOf(state.doc, place), severity, message, actions, renderMessage: () => prose(message) };
    });
    this.#view.dispatch(setDiagnostics(state, diagnostics));
  }

  /** Scrolls the editor, and never the page, until the place is in sight. */
  reveal(place: Place): void {
    const { top, bottom } = this.#view.lineBlockAt(rangeOf(this.#view.state.doc, place).from);
    const scroller = this.#view.scrollDOM;
    const padding = this.#view.documentPadding.top;
    if (top < scroller.scrollTop || bottom + padding > scroller.scrollTop + scroller.clientHeight) {
      scroller.scrollTop = top - scroller.clientHeight / 3;
    }
  }

  scrollToLine(line: number): void {
    this.#view.requestMeasure({
      read: (view) => view.lineBlockAt(view.state.doc.line(Math.min(line, view.state.doc.lines)).from).top,
      write: (top, view) => view.scrollDOM.scrollTo({ top: line > 1 ? top + view.documentPadding.top : 0 }),
    });
  }

  goTo(place: Place): void {
    const anchor = rangeOf(this.#view.state.doc, place).from;
    const scroll = EditorView.scrollIntoView(anchor, { yMargin: this.#view.scrollDOM.clientHeight / 3 });
    this.#view.dispatch({ selection: { anchor }, effects: [scroll, closeHoverTooltips] });
    this.#view.focus();
  }

  cursorLine(): number {
    const { doc, selection } = this.#view.state;
    return doc.lineAt(selection.main.head).number;
  }

  destroy(): void {
    this.#view.destroy();
  }

  #adjustments(): Extension {
    const attributes = { "aria-label": this.#options.label, tabindex: "0" };
    return [EditorView.contentAttributes.of(attributes), EditorState.phrases.of(phrases), this.#assistance];
  }

  #adjust(): void {
    this.#view.dispatch({ effects: this.#adjustable.reconfigure(this.#adjustments()) });
  }

  #newState(doc: string): EditorState {
    const key = (name: string, action: () => void) => ({
      key: name,
      run: () => {
        action();
        return true;
      },
    });
    const editing = [
      history(),
      backslashTypesLambda,
      keymap.of([
        key("Mod-Enter", () => this.onRun?.()),
        key("Ctrl-Enter", () => this.onRun?.()),
        key("Alt-p", () => this.insert("π")),
        { key: "Mod-.", run: applyFix },
        ...historyKeymap,
      ]),
    ];
    return EditorState.create({
      doc,
      extensions: [
        this.#options.readOnly ? EditorState.readOnly.of(true) : editing,
        this.#options.compact ? [] : [lineNumbers(), search({ top: true, literal: true }), keymap.of(searchKeymap)],
        this.#adjustable.of(this.#adjustments()),
        keymap.of(defaultKeymap),
        highlighting,
        bracketMatching({ brackets: "()[]⟨⟩" }),
        marks,
        wrapping,
        EditorView.updateListener.of((update) => this.#updated(update)),
        EditorView.domEventObservers({
          mousemove: (event, view) => this.#point(() => view.posAtCoords(event)),
          mouseleave: () => this.#point(() => null),
        }),
      ],
    });
  }

  #updated(update: ViewUpdate): void {
    if (update.docChanged) this.onChange?.();
    else if (update.selectionSet) this.#point(() => update.state.selection.main.head);
  }

  #point(findOffset: () => number | null): void {
    if (!this.onPoint) return;
    const offset = findOffset();
    const [line, column] = offset === null ? [0, 0] : lineAndColumn(this.#view.state.doc, offset);
    this.onPoint(line, column);
  }
}
