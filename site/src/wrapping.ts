// Wraps long lines, with what is carried over indented, so that a program keeps its shape in a narrow pane.
import { Decoration, type DecorationSet, EditorView, ViewPlugin, type ViewUpdate } from "@codemirror/view";

const extraColumns = 2;
const mostColumns = 12;

function hangingIndents(view: EditorView): DecorationSet {
  const lines = view.viewportLineBlocks.map(({ from }) => {
    const spaces = view.state.doc.sliceString(from, from + mostColumns).search(/[^ ]|$/);
    const style = `--hang: ${Math.min(spaces + extraColumns, mostColumns)}ch`;
    return Decoration.line({ attributes: { style } }).range(from);
  });
  return Decoration.set(lines);
}

const hanging = ViewPlugin.define(
  (view) => ({
    indents: hangingIndents(view),
    update(update: ViewUpdate) {
      if (update.docChanged || update.viewportChanged) this.indents = hangingIndents(update.view);
    },
  }),
  { decorations: (plugin) => plugin.indents },
);

export const wrapping = [EditorView.lineWrapping, hanging];
