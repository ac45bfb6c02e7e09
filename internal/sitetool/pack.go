package main

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"html"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rung/rung/internal/message"
)

// files maps slash-separated paths to contents.
type files map[string][]byte

// build is what the page's start-up is told; see Build in site/src/build.ts.
type build struct {
	Directory   string                                 `json:"directory"`
	EngineBytes int                                    `json:"engineBytes"`
	Worker      string                                 `json:"worker"`
	Messages    map[string]map[message.Language]string `json:"messages"`
	Inline      map[string]string                      `json:"inline,omitempty"`
}

// startMessages are shown before Go runs, or when it cannot.
var startMessages = []string{
	"start.editor", "start.loading", "start.failed", "start.retry",
	"start.unsupported", "start.unreachable", "start.damaged", "start.policy", "start.crashed",
}

// pack replaces the directory out with the site. What index.html loads stands
// in a directory named after the contents, so that two versions can never mix.
func pack(partsDirectory, out string) error {
	parts, err := readFiles(partsDirectory)
	if err != nil {
		return err
	}
	if parts["app/rung.wasm"], err = tighten(parts["app/rung.wasm"]); err != nil {
		return err
	}
	parts["app/lessons.json"] = lessonBundle(parts)
	app, site := parts.under("app/"), parts.under("public/")
	info := build{
		Directory:   "app-" + parts.digest() + "/",
		EngineBytes: len(app["rung.wasm"]),
		Worker:      string(parts["worker.js"]),
		Messages:    translations(startMessages),
	}
	for name, content := range app {
		site[info.Directory+name] = content
	}
	site["index.html"] = hostedPage(parts, info)
	site["rung.html"] = singleFilePage(parts, info)
	release := toJSON(map[string]any{"version": info.Directory, "files": site.hashes()})
	site["service-worker.js"] = fmt.Appendf(nil, "const release = %s;\n%s", release, parts["service-worker.js"])
	return site.replace(out)
}

// lessonBundle holds the course as one file of JSON, since hosts do not serve Markdown as it is:
// IIS refuses it, and Jekyll rewrites any file that starts with settings, as a lesson does.
func lessonBundle(parts files) []byte {
	texts := map[string]string{}
	for name, content := range parts.under("lessons/") {
		texts["lessons/"+name] = string(content)
	}
	return toJSON(texts)
}

func hostedPage(parts files, info build) []byte {
	head := fmt.Sprintf(`<link rel="icon" href="icon.svg">
    <link rel="manifest" href="manifest.json">
    <link rel="preload" href="%[1]srung.wasm" as="fetch" crossorigin>
    <link rel="stylesheet" href="%[1]sstyle.css">`, info.Directory)
	return fillPage(parts, info, head, fmt.Sprintf(`<script src="%sstart.js"></script>`, info.Directory))
}

func singleFilePage(parts files, info build) []byte {
	app := parts.under("app/")
	head := fmt.Sprintf(`<link rel="icon" href="data:image/svg+xml;base64,%s"><style>%s</style>`,
		base64.StdEncoding.EncodeToString(parts["public/icon.svg"]), app["style.css"])
	script := fmt.Sprintf("<script>%s</script>", app["start.js"]) // esbuild has escaped any </script>
	delete(app, "style.css")
	delete(app, "start.js")
	info.Inline = map[string]string{}
	for name, content := range app {
		info.Inline[name] = base64.StdEncoding.EncodeToString(compress(content))
	}
	return fillPage(parts, info, head, script)
}

func fillPage(parts files, info build, head, script string) []byte {
	data := fmt.Sprintf(`<script type="application/json" id="build">%s</script>`, toJSON(info))
	licenses := html.EscapeString(string(parts["public/licenses.txt"]))
	slots := strings.NewReplacer("<!--head-->", head, "<!--licenses-->", licenses, "<!--scripts-->", data+script)
	return []byte(slots.Replace(string(parts["index.html"])))
}

func translations(ids []string) map[string]map[message.Language]string {
	all := map[string]map[message.Language]string{}
	for _, id := range ids {
		all[id] = map[message.Language]string{}
		for _, language := range message.Languages {
			all[id][language] = message.New(id).In(language)
		}
	}
	return all
}

// toJSON escapes <, so that its result is safe in a script element.
func toJSON(plainData any) []byte {
	text, err := json.Marshal(plainData)
	if err != nil {
		panic(err)
	}
	return text
}

// compress writes to memory at a valid level, so it cannot fail.
func compress(content []byte) []byte {
	var packed bytes.Buffer
	writer, _ := gzip.NewWriterLevel(&packed, 7) // higher levels take seconds more for half a per cent
	_, _ = writer.Write(content)
	_ = writer.Close()
	return packed.Bytes()
}

func readFiles(directory string) (files, error) {
	root, all := os.DirFS(directory), files{}
	err := fs.WalkDir(root, ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			all[path], err = fs.ReadFile(root, path)
		}
		return err
	})
	return all, err
}

func (f files) under(prefix string) files {
	inside := files{}
	for path, content := range f {
		if name, ok := strings.CutPrefix(path, prefix); ok {
			inside[name] = content
		}
	}
	return inside
}

func (f files) hashes() map[string]string {
	hashes := map[string]string{}
	for path, content := range f {
		hash := sha256.Sum256(content)
		hashes[path] = base64.StdEncoding.EncodeToString(hash[:])
	}
	return hashes
}

func (f files) digest() string {
	hash := sha256.New()
	for _, path := range slices.Sorted(maps.Keys(f)) {
		fmt.Fprintf(hash, "%s %d\n%s", path, len(f[path]), f[path])
	}
	return fmt.Sprintf("%.6x", hash.Sum(nil))
}

func (f files) replace(directory string) error {
	if err := os.RemoveAll(directory); err != nil {
		return err
	}
	for name, content := range f {
		path := filepath.Join(directory, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			return err
		}
		if err := os.WriteFile(path, content, 0o644); err != nil {
			return err
		}
	}
	return nil
}
