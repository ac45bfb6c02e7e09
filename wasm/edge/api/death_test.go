package api

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/rung/rung/interp"
)

func TestOnlyWantOfMemoryIsBlamedOnTheProgram(t *testing.T) {
	for fatalError, want := range map[string]struct {
		status int
		kind   string
	}{"out of memory": {http.StatusOK, "limit"}, "panic": {http.StatusInternalServerError, "internal"}} {
		for _, command := range served.Names() {
			request := httptest.NewRequest(http.MethodPost, "/api/"+command, strings.NewReader(`{"source": "print 1"}`))
			request.Header.Set(deathHeader, fatalError)
			recorder := httptest.NewRecorder()
			Handler(Allowed).ServeHTTP(recorder, request)
			var response interp.Response
			if err := json.Unmarshal(recorder.Body.Bytes(), &response); err != nil || response.Error == nil {
				t.Fatalf("%v in %s", err, recorder.Body)
			}
			got, _ := json.Marshal(response)
			onlyError, _ := json.Marshal(interp.Response{Error: response.Error})
			if recorder.Code != want.status || response.Error.Kind != want.kind || string(got) != string(onlyError) {
				t.Errorf("%s after %q: status %d, %s", command, fatalError, recorder.Code, recorder.Body)
			}
		}
	}
}
