// What must happen before Go runs: the user's settings and last draft are shown, and typing is kept.
// The stored formats are those of wasm/page/internal/store.
import { build } from "./build.ts";

/** Storage may be forbidden, full or damaged. Go says so once it runs. */
function attempt<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

function stored(key: string): Record<string, unknown> | undefined {
  return attempt(() => JSON.parse(localStorage.getItem(key) ?? "")) ?? undefined;
}

function linkParameter(name: string): string | undefined {
  const found = location.hash.split(/[#&]/).find((part) => part.startsWith(`${name}=`));
  return found && attempt(() => decodeURIComponent(found.slice(name.length + 1)));
}

export function applySettings(): void {
  const settings = stored("rung:settings");
  const root = document.documentElement;
  const known = Object.keys(build.messages["start.loading"] ?? {});
  const wanted = [linkParameter("ui"), settings?.ui, ...navigator.languages];
  root.lang = wanted.map((tag) => String(tag).toLowerCase().split("-")[0] ?? "").find((l) => known.includes(l)) ?? "en";
  root.dataset.theme = String(settings?.theme ?? "");
  root.toggleAttribute("data-projector", settings?.projector === true);
  root.toggleAttribute("data-embed", linkParameter("embed") === "1");
}

export function say(id: string, argument = ""): string {
  return (build.messages[id]?.[document.documentElement.lang] ?? id).replace("{1}", () => argument);
}

const embedded = linkParameter("embed") === "1";
const packed = linkParameter("z") !== undefined;
const framed = window !== window.top;
const shownKey = "rung:shown";

/** Makes this entry of the history show a draft, whatever its address; see wasm/page/internal/app/history.go. */
function remember(draft: string): void {
  attempt(() => history.replaceState({ draft }, ""));
  if (!framed) attempt(() => sessionStorage.setItem(shownKey, draft));
}

/** The draft of this entry of the history, or else the one that any tab had last. */
function findLastDraft(): string {
  // A reload can overtake a change of the history, and bring back a link that has just become a draft.
  const [navigation] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  const shown = framed ? null : attempt(() => sessionStorage.getItem(shownKey));
  if (shown && navigation?.type === "reload") remember(shown);
  else if (shown) attempt(() => sessionStorage.removeItem(shownKey));
  if (history.state?.draft) return String(history.state.draft);
  if (history.state?.unsaved || embedded) return "";
  return attempt(() => localStorage.getItem("rung:current")) ?? "";
}

export const lastDraft = findLastDraft();
/** The draft that holds what is typed before Go runs, in case it never does. */
export const earlyDraft = `early-${Math.random().toString(36).slice(2)}`;

/** The program to show until Go runs, as a draft is stored. */
function findFirstProgram(): Record<string, unknown> | undefined {
  if (packed) return undefined;
  const draft = stored(`rung:draft:${lastDraft}`);
  const [text, name, lang, scope, strategy] = ["code", "title", "lang", "scope", "strategy"].map(linkParameter);
  return text === undefined || (draft && history.state?.draft) ? draft : { text, name, lang, scope, strategy };
}

const firstProgram = findFirstProgram();

export function firstText(): string {
  return String(firstProgram?.text ?? "");
}

export function keepEarlyTyping(text: string): void {
  attempt(() => {
    const draft = { ...firstProgram, version: 1, text, saved: Date.now() };
    localStorage.setItem(`rung:draft:${earlyDraft}`, JSON.stringify(draft));
    if (!embedded) localStorage.setItem("rung:current", earlyDraft);
    if (!packed) remember(earlyDraft);
  });
}
