// Runs a program on a peer, in a Web Worker as Rung does. Each run parses its text afresh.
// @ts-expect-error Fengari has no type declarations
import { lauxlib, lua, lualib, to_luastring } from "fengari";
import { createContext, parseError, runInContext } from "js-slang";
import { newQuickJSWASMModule, newVariant, RELEASE_SYNC } from "quickjs-emscripten";
import { LuaFactory } from "wasmoon";

const beside = (name: string) => new URL(name, import.meta.url).href;
const quickJS = newQuickJSWASMModule(newVariant(RELEASE_SYNC, { wasmLocation: beside("emscripten-module.wasm") }));
const luaFactory = new LuaFactory(beside("glue.wasm"));

const peers = {
  async quickjs(text: string): Promise<unknown> {
    return (await quickJS).evalCode(text);
  },
  async wasmoon(text: string): Promise<unknown> {
    const engine = await luaFactory.createEngine({ injectObjects: false });
    const result = engine.doStringSync(text);
    engine.global.close();
    return result;
  },
  async fengari(text: string): Promise<unknown> {
    const state = lauxlib.luaL_newstate();
    lauxlib.luaL_requiref(state, to_luastring("coroutine"), lualib.luaopen_coroutine, 1);
    if (lauxlib.luaL_dostring(state, to_luastring(text))) throw new Error(lua.lua_tojsstring(state, -1));
    return lua.lua_tonumber(state, -1);
  },
  async cse(text: string): Promise<unknown> {
    const context = createContext(4);
    const result = await runInContext(text, context, { executionMethod: "cse-machine" });
    if (result.status !== "finished") throw new Error(parseError(context.errors));
    return result.value;
  },
};

export type Peer = keyof typeof peers;

self.onmessage = ({ data }: MessageEvent<{ peer: Peer; text: string }>) => {
  peers[data.peer](data.text).then(
    (value) => self.postMessage({ value: String(value) }),
    (error) => self.postMessage({ error: String(error?.stack ?? error) }),
  );
};
