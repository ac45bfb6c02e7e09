// Completion, help on a name and the jump to its definition. Go knows the language: see wasm/page/internal/editor.
import {
  acceptCompletion,
  autocompletion,
  type Completion,
  type CompletionContext,
  type CompletionResult,
} from "@codemirror/autocomplete";
import type { Extension } from "@codemirror/state";
import { activateHover, closeHoverTooltips, EditorView, hoverTooltip, keymap, type Tooltip } from "@codemirror/view";
import { inStringOrComment } from "./highlight.ts";
import { lineAndColumn, type Place, rangeOf } from "./places.ts";
import { prose } from "./prose.ts";

type Answer<T> = (line: number, column: number, done: (answer: (T & { word: Place }) | null) => void) => void;

/** Each answer is about the word at a line and a column. */
export interface Assistant {
  complete: Answer<{ isWhole: boolean; options: (Completion & { help: string })[] }>;
  describe: Answer<{ dom: HTMLElement }>;
  jump(line: number, column: number): void;
}

function ask<T>(answer: Answer<T>, position: [number, number]): Promise<(T & { word: Place }) | null> {
  return new Promise((done) => answer(...position, done));
}

async function complete(assistant: Assistant, context: CompletionContext): Promise<CompletionResult | null> {
  const { state, pos, explicit } = context;
  if (inStringOrComment(state, pos) || !(explicit || context.matchBefore(/[\p{L}\p{N}_']{2}/u))) return null;
  const answer = await ask(assistant.complete, lineAndColumn(state.doc, pos));
  // After a whole name or keyword, Enter must be a line break.
  if (!answer || (answer.isWhole && !explicit)) return null;
  const options = answer.options.map((option) => ({
    ...option,
    info: option.help ? () => prose(option.help) : undefined,
  }));
  return { from: rangeOf(state.doc, answer.word).from, options };
}

async function describe(assistant: Assistant, view: EditorView, pos: number): Promise<Tooltip | null> {
  const { doc } = view.state;
  const answer = await ask(assistant.describe, lineAndColumn(doc, pos));
  if (!answer || view.state.doc !== doc) return null;
  // A screen reader does not notice a tooltip.
  if (view.state.selection.main.head === pos)
    view.dispatch({ effects: EditorView.announce.of(answer.dom.textContent) });
  const { from, to } = rangeOf(doc, answer.word);
  return { pos: from, end: to, above: true, create: () => ({ dom: answer.dom }) };
}

export function assistance(assistant: Assistant): Extension {
  const jump = (view: EditorView, pos: number) => {
    assistant.jump(...lineAndColumn(view.state.doc, pos));
    return true;
  };
  // CodeMirror drops a hover that is on its way at any update, such as an underline, so F1 fetches its answer first.
  let fetched: Tooltip | null = null;
  const showHelp = (view: EditorView) => {
    const { head } = view.state.selection.main;
    void describe(assistant, view, head).then((tooltip) => {
      if (!tooltip || view.state.selection.main.head !== head) return;
      fetched = tooltip;
      activateHover(view, head, 1, { until: (change) => change.docChanged || !!change.selection });
      fetched = null;
    });
    return true;
  };
  const hideHelp = (view: EditorView) => {
    view.dispatch({ effects: closeHoverTooltips });
    return false;
  };
  return [
    autocompletion({ override: [(context) => complete(assistant, context)], icons: false }),
    hoverTooltip((view, pos) => fetched ?? describe(assistant, view, pos), { hideOnChange: true, hoverTime: 450 }),
    keymap.of([
      { key: "Tab", run: acceptCompletion },
      { key: "F1", run: showHelp },
      { key: "F12", run: (view) => jump(view, view.state.selection.main.head) },
      { key: "Escape", run: hideHelp },
    ]),
    EditorView.domEventHandlers({
      mousedown(event, view) {
        const pos = view.posAtCoords(event);
        return (event.ctrlKey || event.metaKey) && event.button === 0 && pos !== null && jump(view, pos);
      },
    }),
  ];
}
