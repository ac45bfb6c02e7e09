// Reads testdata/cases, whose format is that of interp/internal/teach/cases.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { repository } from "./server.ts";

export interface Claim {
  title: string;
  options: { source: string; lang?: string; scope?: string; strategy?: string };
  value?: string;
  error?: { kind: string; line?: number; column?: number };
  output: string;
}

const under = (scope: string) => ["value", "reference", "name", "need"].map((strategy) => `${scope}/${strategy}`);
const groups: Record<string, string[]> = {
  lexical: under("lexical"),
  dynamic: under("dynamic"),
  "meta/all": under("meta"),
  all: [...under("lexical"), ...under("dynamic")],
};

function readAnswer(text: string): Pick<Claim, "value" | "error" | "output"> {
  const [outcome = "", printed = '""'] = text.split(" after ");
  const output = JSON.parse(printed);
  const [, kind, line, column] = outcome.match(/^error (\w+)(?: at (\d+):(\d+))?$/) ?? [];
  if (!kind) return { value: outcome, output };
  return { error: line ? { kind, line: Number(line), column: Number(column) } : { kind }, output };
}

export function readClaims(file: string): Claim[] {
  const cases = readFileSync(join(repository, "testdata/cases", file), "utf8").split(/^== /m);
  return cases.slice(1).flatMap((text) => {
    const [head = "", ...lines] = text.split("\n=> ");
    const [title, ...program] = head.split("\n");
    const source = program.join("\n");
    return lines.flatMap((line) => {
      const colon = line.indexOf(": ");
      const answer = readAnswer(line.slice(colon + 2).trim());
      const places = line.slice(0, colon).split(" ");
      return places
        .flatMap((place) => groups[place] ?? place)
        .map((place) => {
          const [scope, strategy] = place.split("/");
          const options = strategy && scope !== "meta" ? { source, scope, strategy } : { source, lang: place };
          return { title: `${title}, on ${place}`, options, ...answer };
        });
    });
  });
}
