// Package api answers POST /api/COMMAND with the object that `rung COMMAND --json` prints.
package api

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"slices"
	"strings"

	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/interp"
)

const mostBodyBytes = 256 << 10

// refusal is why a request is not carried out.
type refusal struct {
	status int
	reason message.Message
}

func badRequest(id string, args ...any) *refusal {
	return &refusal{http.StatusBadRequest, message.New(id, args...)}
}

// Handler serves the API, and gives no request more than the allowance.
func Handler(allowance Allowance) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Allow", http.MethodPost)
		request, refused := read(w, r)
		if refused != nil {
			failure := &interp.Error{Kind: "usage", Message: refused.reason.In(message.Match(request.UI))}
			write(w, refused.status, interp.Response{Error: failure})
			return
		}
		response := allowance.answer(r.Context(), request, r.Header)
		write(w, statusOf(response.Error), response)
	})
}

// read returns as much of the request as it could read, so that a refusal is in its language.
func read(w http.ResponseWriter, r *http.Request) (interp.Request, *refusal) {
	if r.Method != http.MethodPost {
		return interp.Request{}, badRequest("edge.method", r.Method)
	}
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, mostBodyBytes))
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return interp.Request{}, &refusal{http.StatusRequestEntityTooLarge, message.New("edge.too-large", mostBodyBytes>>10)}
	}
	if err != nil {
		return interp.Request{}, badRequest("edge.not-json", err)
	}
	request, refused := decode(body)
	request.Command = strings.TrimPrefix(r.URL.Path, "/api/")
	if names := served.Names(); !slices.Contains(names, request.Command) {
		return request, badRequest("edge.command", request.Command, strings.Join(slices.Sorted(slices.Values(names)), ", "))
	}
	return request, refused
}

// decode refuses an option that it does not know: to ignore a misspelt one would be to grade under the wrong semantics.
func decode(body []byte) (interp.Request, *refusal) {
	var options struct {
		interp.Request
		Source *string `json:"source"` // hides the request's own, to tell a missing program from an empty one
	}
	if err := json.Unmarshal(body, new(json.RawMessage)); err != nil {
		return interp.Request{}, badRequest("edge.not-json", err)
	}
	decoder := json.NewDecoder(bytes.NewReader(body))
	decoder.DisallowUnknownFields()
	err := decoder.Decode(&options)
	mistyped, isMistyped := errors.AsType[*json.UnmarshalTypeError](err)
	switch {
	case isMistyped && mistyped.Field != "":
		return options.Request, badRequest("edge.option-type", strings.TrimPrefix(mistyped.Field, "Request."), mistyped.Value)
	case err != nil && !isMistyped:
		return options.Request, badRequest("edge.option", strings.TrimPrefix(err.Error(), "json: unknown field "))
	case options.Source == nil:
		return options.Request, badRequest("edge.no-source")
	}
	options.Request.Source = *options.Source
	return options.Request, nil
}

func statusOf(failure *interp.Error) int {
	switch {
	case failure != nil && failure.Kind == "usage":
		return http.StatusBadRequest
	case failure != nil && failure.Kind == "internal":
		return http.StatusInternalServerError
	}
	return http.StatusOK
}

func write(w http.ResponseWriter, status int, response interp.Response) {
	w.Header().Set("Content-Type", "application/json; charset=utf-8")
	w.Header().Set("X-Content-Type-Options", "nosniff")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(response) // it fails only if the client has gone
}
