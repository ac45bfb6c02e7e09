package main

import (
	"errors"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/rung/rung/internal/command"
	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/interp"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"rung": main}) }

func TestTranscripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:           "testdata",
		UpdateScripts: os.Getenv("UPDATE") != "",
		Cmds:          map[string]func(*testscript.TestScript, bool, []string){"status": status, "await": await},
	})
}

// status runs a command and checks its exit status: `status 2 rung run nowhere`.
func status(ts *testscript.TestScript, _ bool, args []string) {
	got := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		got = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(got) != args[0] {
		ts.Fatalf("exit status %d, want %s", got, args[0])
	}
}

// await waits until a file holds some text: `await out.txt started`.
func await(ts *testscript.TestScript, _ bool, args []string) {
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(10 * time.Millisecond) {
		if text, _ := os.ReadFile(ts.MkAbs(args[0])); strings.Contains(string(text), args[1]) {
			return
		}
	}
	ts.Fatalf("%s never held %q", args[0], args[1])
}

func TestEveryCommandHasItsFlags(t *testing.T) {
	flags := commandFlags()
	for _, name := range interp.Commands().In(command.CommandLine).Names() {
		if flags[name] == nil {
			t.Errorf("commandFlags lacks %s", name)
		}
		delete(flags, name)
	}
	for name := range flags {
		t.Errorf("interp/commands.go does not put %s on the command line", name)
	}
}

func TestEveryCommandAndFlagHasHelp(t *testing.T) {
	for _, command := range newParser(&terminal{}).Model.Children {
		ids := []string{"cli.command." + command.Name}
		for _, flag := range command.Flags {
			ids = append(ids, "cli.flag."+flag.Name)
		}
		for _, id := range ids {
			if !message.Has(id) {
				t.Errorf("the catalogue lacks %s", id)
			}
		}
	}
}

func TestEachFlagInTheManualExists(t *testing.T) {
	manual, err := os.ReadFile("../../docs/cli.md")
	if err != nil {
		t.Fatal(err)
	}
	anyFlag := regexp.MustCompile(`--[a-z-]+`)
	for _, command := range newParser(&terminal{}).Model.Children {
		row := regexp.MustCompile("\n\\| `" + command.Name + "[` ].*").Find(manual)
		unknown := anyFlag.FindAllString(string(row), -1)
		for _, flag := range command.Flags {
			unknown = slices.DeleteFunc(unknown, func(named string) bool { return named == "--"+flag.Name })
		}
		if len(unknown) > 0 {
			t.Errorf("docs/cli.md gives %s %v, which it does not take", command.Name, unknown)
		}
	}
}

func TestSizes(t *testing.T) {
	const refused = 0
	for text, want := range map[string]mebibytes{
		"64": 64, "64MiB": 64, "64 mb": 64, "1G": 1024, "1.5GiB": 1536, "512k": 1, "2097152B": 2,
		"": refused, "0": refused, "-1": refused, "MiB": refused, "1T": refused, "1GG": refused, "NaN": refused,
	} {
		var got mebibytes
		if err := got.UnmarshalText([]byte(text)); got != want || (err != nil) != (want == refused) {
			t.Errorf("%q: got %d, %v; want %d", text, got, err, want)
		}
	}
}
