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

/** The draft that this tab had, or else the one that any tab had last. */
export const lastDraft =
  attempt(() => sessionStorage.getItem("rung:current") ?? localStorage.getItem("rung:current")) ?? "";
/** The draft that holds what is typed before Go runs, in case it never does. */
export const earlyDraft = `early-${Math.random().toString(36).slice(2)}`;

export function firstText(): string {
  if (linkParameter("z") !== undefined) return "";
  return linkParameter("code") ?? String(stored(`rung:draft:${lastDraft}`)?.text ?? "");
}

export function keepEarlyTyping(text: string): void {
  attempt(() => {
    const draft = { ...stored(`rung:draft:${lastDraft}`), version: 1, text, saved: Date.now() };
    localStorage.setItem(`rung:draft:${earlyDraft}`, JSON.stringify(draft));
    localStorage.setItem("rung:current", earlyDraft);
    sessionStorage.setItem("rung:current", earlyDraft);
  });
}
