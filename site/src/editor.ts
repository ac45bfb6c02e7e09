// The CodeMirror editor, as Go drives it from wasm/page/internal/editor.
import { defaultKeymap, history, historyKeymap, isolateHistory } from "@codemirror/commands";
import { bracketMatching, syntaxTree } from "@codemirror/language";
import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import { Compartment, EditorState, type Extension, StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, keymap, lineNumbers, type ViewUpdate } from "@codemirror/view";
import { highlighting } from "./highlight.ts";
import { lineAndColumn, type Place, rangeOf } from "./places.ts";

export interface EditorOptions {
  text: string;
  /** What a screen reader calls the editor. */
  label: string;
  readOnly?: boolean;
  /** No line numbers. */
  compact?: boolean;
}

type Problem = Place & Pick<Diagnostic, "severity" | "message">;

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
  if (text !== "\\" || /string|comment/.test(syntaxTree(view.state).resolveInner(from, -1).name)) return false;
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
  readonly #label = new Compartment();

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
    this.#view.dispatch({ effects: this.#label.reconfigure(this.#attributes()) });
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
    const diagnostics = problems.map((p) => ({ ...rangeOf(state.doc, p), severity: p.severity, message: p.message }));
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

  goTo(place: Place): void {
    this.#view.dispatch({ selection: { anchor: rangeOf(this.#view.state.doc, place).from }, scrollIntoView: true });
    this.#view.focus();
  }

  cursorLine(): number {
    const { doc, selection } = this.#view.state;
    return doc.lineAt(selection.main.head).number;
  }

  destroy(): void {
    this.#view.destroy();
  }

  #attributes(): Extension {
    return EditorView.contentAttributes.of({ "aria-label": this.#options.label, tabindex: "0" });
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
        ...historyKeymap,
      ]),
    ];
    return EditorState.create({
      doc,
      extensions: [
        this.#options.readOnly ? EditorState.readOnly.of(true) : editing,
        this.#options.compact ? [] : lineNumbers(),
        this.#label.of(this.#attributes()),
        keymap.of(defaultKeymap),
        highlighting,
        bracketMatching({ brackets: "()[]⟨⟩" }),
        marks,
        EditorView.lineWrapping,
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
