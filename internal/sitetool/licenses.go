package main

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// components maps the name of each piece of software in the site to its folder.
type components map[string]string

// writeLicenses gathers the notices of all that is linked into a Go package or bundled by esbuild, as its metafiles tell.
func writeLicenses(out, goPackage string, metafiles []string) error {
	all, err := goComponents(goPackage)
	if err != nil {
		return err
	}
	for _, metafile := range metafiles {
		if err := all.addBundled(metafile); err != nil {
			return err
		}
	}
	text, err := all.notices()
	if err != nil {
		return err
	}
	return os.WriteFile(out, []byte(text), 0o644)
}

func goComponents(goPackage string) (components, error) {
	const format = "{{with .Module}}{{.Path}} {{.Version}}\t{{.Dir}}{{else}}Go\t{{.Root}}{{end}}"
	list := exec.Command("go", "list", "-deps", "-f", format, goPackage)
	list.Env, list.Stderr = append(os.Environ(), "GOOS=js", "GOARCH=wasm"), os.Stderr
	lines, err := list.Output()
	all := components{}
	for line := range strings.Lines(string(lines)) {
		name, folder, _ := strings.Cut(strings.TrimSpace(line), "\t")
		all[strings.TrimSpace(name)] = folder
	}
	// Homebrew and Debian move Go's licence out of its root. The Go Authors' own modules have the same one.
	if text, _ := noticeIn(all["Go"]); text == "" {
		for name, folder := range all {
			if strings.HasPrefix(name, "golang.org/x/") {
				all["Go"] = folder
			}
		}
	}
	return all, err
}

var npmFolder = regexp.MustCompile(`^.*node_modules/(@[^/]+/)?[^/]+`)

func (c components) addBundled(metafile string) error {
	var bundle struct{ Inputs map[string]any }
	if err := readJSON(metafile, &bundle); err != nil {
		return err
	}
	for input := range bundle.Inputs {
		if folder := npmFolder.FindString(input); folder != "" {
			var npm struct{ Name, Version string }
			if err := readJSON(filepath.Join(folder, "package.json"), &npm); err != nil {
				return err
			}
			c[npm.Name+" "+npm.Version] = folder
		}
	}
	return nil
}

func readJSON(path string, into any) error {
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	return json.Unmarshal(text, into)
}

// notices writes each distinct notice once, under the names of all that have it.
func (c components) notices() (string, error) {
	var texts []string
	holders := map[string][]string{}
	for _, name := range slices.Sorted(maps.Keys(c)) {
		text, err := noticeIn(c[name])
		if err != nil {
			return "", err
		}
		if text == "" {
			return "", fmt.Errorf("%s has no licence file in %s, so it cannot be shipped", name, c[name])
		}
		if holders[text] == nil {
			texts = append(texts, text)
		}
		holders[text] = append(holders[text], name)
	}
	var out strings.Builder
	for _, text := range texts {
		fmt.Fprintf(&out, "== %s\n\n%s", strings.Join(holders[text], "\n== "), text)
	}
	return out.String(), nil
}

var noticeFile = regexp.MustCompile(`(?i)^(licen[cs]e|copying|notice)([-_][a-z0-9.-]+)?(\.md|\.txt)?$`)

func noticeIn(folder string) (string, error) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return "", err
	}
	var all strings.Builder
	for _, entry := range entries {
		if noticeFile.MatchString(entry.Name()) && !entry.IsDir() && filepath.Ext(entry.Name()) != ".go" {
			text, err := os.ReadFile(filepath.Join(folder, entry.Name()))
			if err != nil {
				return "", err
			}
			all.WriteString(strings.TrimSpace(string(text)) + "\n\n")
		}
	}
	return all.String(), nil
}
