package api

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/rung/rung/interp"
)

// small is an allowance that a test uses up quickly.
var small = Allowance{Steps: 400_000, MemoryMiB: 1, States: 20, Rows: 3, AnswerMiB: 1, Time: time.Hour, AllocatedMiB: 1 << 20}

func send(t *testing.T, allowance Allowance, method, command, body string) (*httptest.ResponseRecorder, interp.Response) {
	t.Helper()
	recorder := httptest.NewRecorder()
	Handler(allowance).ServeHTTP(recorder, httptest.NewRequest(method, "/api/"+command, strings.NewReader(body)))
	var response interp.Response
	if err := json.Unmarshal(recorder.Body.Bytes(), &response); err != nil {
		t.Fatalf("%v in %s", err, recorder.Body)
	}
	return recorder, response
}

// post sends a request that must be accepted.
func post(t *testing.T, allowance Allowance, command, body string) interp.Response {
	t.Helper()
	recorder, response := send(t, allowance, http.MethodPost, command, body)
	if recorder.Code != http.StatusOK {
		t.Fatalf("status %d: %s", recorder.Code, recorder.Body)
	}
	return response
}

func expectLimit(t *testing.T, failure *interp.Error, words string) {
	t.Helper()
	if failure == nil || failure.Kind != "limit" || !strings.Contains(failure.Message, words) || strings.Contains(failure.Hint, "--max") {
		t.Errorf("got %+v, want a limit error with %q", failure, words)
	}
}

func TestEveryCommandAnswersAsTheLibraryDoes(t *testing.T) {
	for _, command := range served.Names() {
		for _, source := range []string{"print 1; let x = 2 in x * 3", "print 1; y", "", "#lang meta\nlet f xs = head xs in 1 + f []"} {
			request := interp.Request{Command: command, Source: source, UI: "es", To: []string{"cps"}}
			body, _ := json.Marshal(request)
			want, _ := json.Marshal(interp.Do(t.Context(), request))
			recorder, _ := send(t, Allowed, http.MethodPost, command, string(body))
			if got := strings.TrimSpace(recorder.Body.String()); recorder.Code != http.StatusOK || got != string(want) {
				t.Errorf("%s %q: status %d\n got %s\nwant %s", command, source, recorder.Code, got, want)
			}
		}
	}
}

func TestABadRequestIsToldItsFault(t *testing.T) {
	const good = `{"source": "1"}`
	for _, c := range []struct{ method, command, body, words string }{
		{"GET", "run", "", "`GET`"},
		{"PUT", "run", good, "`PUT`"},
		{"POST", "walk", good, "`walk`"},
		{"POST", "", good, "no command"},
		{"POST", "repl", good, "`repl`"},
		{"POST", "run", "", "JSON"},
		{"POST", "run", "1 + 2", "JSON"},
		{"POST", "run", good + good, "JSON"},
		{"POST", "run", "[]", "`source`"},
		{"POST", "run", "null", "`source`"},
		{"POST", "run", `{"lang": "lex"}`, "`source`"},
		{"POST", "run", `{"source": 1}`, "`source`"},
		{"POST", "run", `{"source": "1", "maxSteps": 1.5}`, "`maxSteps`"},
		{"POST", "run", `{"source": "1", "stratgy": "name"}`, `"stratgy"`},
		{"POST", "run", `{"source": "1", "stratgy": "name", "ui": "es"}`, "No existe"},
		{"POST", "run", `{"source": "1", "lang": "lisp"}`, "lisp"},
		{"POST", "run", `{"source": "1", "maxSteps": -1}`, "negative"},
		{"POST", "run", `{"source": "1", "maxMemory": -1}`, "negative"},
		{"POST", "compare", `{"source": "1", "with": ["lex", "dyn", "name", "need"]}`, "at most 3"},
	} {
		recorder, response := send(t, small, c.method, c.command, c.body)
		failure := response.Error
		if recorder.Code != http.StatusBadRequest || failure == nil || failure.Kind != "usage" || !strings.Contains(failure.Message, c.words) {
			t.Errorf("%s %s %s: status %d, %v", c.method, c.command, c.body, recorder.Code, failure)
		}
	}
}

func TestTheBodyMayHave256KiB(t *testing.T) {
	const good = `{"source": "1"}`
	for size, want := range map[int]int{256 << 10: http.StatusOK, 256<<10 + 1: http.StatusRequestEntityTooLarge} {
		if recorder, _ := send(t, small, http.MethodPost, "run", good+strings.Repeat(" ", size-len(good))); recorder.Code != want {
			t.Errorf("%d bytes: status %d, want %d", size, recorder.Code, want)
		}
	}
}

func TestARequestCanOnlyLowerTheSteps(t *testing.T) {
	for _, c := range []struct{ command, options, limit string }{
		{"run", ``, "400,000"},
		{"run", `, "maxSteps": 0`, "400,000"},
		{"run", `, "maxSteps": 9000000000000`, "400,000"},
		{"run", `, "maxSteps": 77`, "77"},
		{"run", `, "command": "fmt"`, "400,000"},
		{"stage", `, "maxSteps": 0`, "400,000"},
		{"trace", `, "maxSteps": 0`, "10,000"},
		{"derive", `, "maxSteps": 0`, "200"},
	} {
		response := post(t, small, c.command, `{"source": "while true do 0"`+c.options+`}`)
		expectLimit(t, response.Error, "of "+c.limit+" steps")
	}
	rows := post(t, small, "compare", `{"source": "while true do 0", "maxSteps": 0}`).Results
	if len(rows) != 8 {
		t.Errorf("%d rows", len(rows))
	}
	for _, row := range rows {
		expectLimit(t, row.Error, "of 50,000 steps")
	}
}

func TestARequestCanOnlyLowerTheMemory(t *testing.T) {
	for asked, limit := range map[string]string{"0": "32 MiB", "4000": "32 MiB", "2": "2 MiB"} {
		response := post(t, Allowed, "run", `{"source": "let l = nil in while true do l := [l, l, l, l]", "maxMemory": `+asked+`}`)
		expectLimit(t, response.Error, limit)
	}
}

func TestATraceIsCut(t *testing.T) {
	if states := post(t, small, "trace", `{"source": "for i = 1 to 99 do i", "count": 1000000}`).States; len(states) != small.States {
		t.Errorf("%d states", len(states))
	}
}

func TestALongAnswerIsALimitError(t *testing.T) {
	const long = `let s = \"é\" in for i = 1 to 19 do s := s ++ s; `
	allowance := small
	allowance.MemoryMiB = 1024
	for _, c := range []struct{ command, rest string }{
		{"run", "s"}, {"run", "error (s ++ s)"}, {"run", "while true do print s"}, {"stage", "s"}, {"compare", "print s"},
	} {
		response := post(t, allowance, c.command, `{"with": ["lexmem"], "source": "`+long+c.rest+`"}`)
		expectLimit(t, response.Error, "1 MiB")
		if size := textBytes(response); size > 2*keptOutputBytes {
			t.Errorf("%s %s: the answer still has %d bytes", c.command, c.rest, size)
		}
	}
}

func TestCostlyStepsAreStopped(t *testing.T) {
	const squares = `{"source": "let x = 7 in for i = 1 to 16 do x := x * x; while true do x * x"}`
	noTime, noRoom := small, small
	noTime.Time, noRoom.AllocatedMiB = -1, 1
	for _, allowance := range []Allowance{noTime, noRoom} {
		expectLimit(t, post(t, allowance, "run", squares).Error, "more work")
	}
}
