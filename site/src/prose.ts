/** Shows a sentence of the engine, with what it has in backticks as code. */
export function prose(sentence: string): HTMLElement {
  const element = document.createElement("span");
  const parts = sentence.split("`");
  for (const [index, text] of (parts.length % 2 === 1 ? parts : [sentence]).entries()) {
    element.append(index % 2 === 0 ? text : Object.assign(document.createElement("code"), { textContent: text }));
  }
  return element;
}
