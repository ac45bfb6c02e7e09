package main

import (
	"errors"
	"math"
	"strconv"
	"strings"

	"github.com/rung/rung/interp"
)

// commandFlags has the flags of each command that interp/commands.go puts on the command line.
// What each command and flag does is in the catalogue, as cli.txt.
func commandFlags() map[string]runner {
	return map[string]runner{
		"run":         &runCommand{},
		"compare":     &compareCommand{},
		"trace":       &traceCommand{},
		"derive":      &deriveCommand{},
		"reduce":      &reduceCommand{},
		"desugar":     &desugarCommand{},
		"transform":   &transformCommand{},
		"fmt":         &fmtCommand{},
		"stage":       &stageCommand{},
		"annotate":    &annotateCommand{},
		"specialize":  &specializeCommand{},
		"judge":       &judgeCommand{},
		"distinguish": &distinguishCommand{},
		"check":       &checkCommand{},
		"handout":     &handoutCommand{},
		"grade":       &gradeCommand{},
		"repl":        &replCommand{},
	}
}

// input is what every command that reads a program takes.
type input struct {
	File       string  `arg:"" optional:""`
	Expression *string `short:"e" placeholder:"TEXT"`
	From       string  `placeholder:"haskell|ocaml"`
	JSON       bool    `name:"json"`
}

type semantics struct {
	Lang     string `placeholder:"RUNG"`
	Scope    string `placeholder:"lexical|dynamic"`
	Strategy string `placeholder:"value|reference|name|need"`
}

func (s semantics) fill(request *interp.Request) {
	request.Lang, request.Scope, request.Strategy = s.Lang, s.Scope, s.Strategy
}

type limits struct {
	MaxSteps  *int64    `placeholder:"N"`
	MaxMemory mebibytes `placeholder:"SIZE"`
}

func (l limits) fill(request *interp.Request) {
	request.MaxSteps, request.MaxMemory = l.MaxSteps, int64(l.MaxMemory)
}

// flags is a group of flags that several commands take.
type flags interface{ fill(*interp.Request) }

func with(request interp.Request, groups ...flags) interp.Request {
	for _, group := range groups {
		group.fill(&request)
	}
	return request
}

// mebibytes is a size such as 64, 64MiB or 1.5G, rounded up.
type mebibytes int64

func (m *mebibytes) UnmarshalText(text []byte) error {
	size := strings.ToUpper(string(text))
	digits := strings.TrimRight(size, "KMGIB ")
	units := map[string]float64{
		"": 1, "B": 1.0 / (1 << 20), "K": 1.0 / 1024, "KB": 1.0 / 1024, "KIB": 1.0 / 1024,
		"M": 1, "MB": 1, "MIB": 1, "G": 1024, "GB": 1024, "GIB": 1024,
	}
	number, err := strconv.ParseFloat(digits, 64)
	amount := math.Ceil(number * units[strings.TrimSpace(size[len(digits):])])
	if err != nil || math.IsNaN(amount) || amount <= 0 {
		return errors.New("expected a size such as 64, 64MiB or 1G but got " + strconv.Quote(string(text)))
	}
	*m = mebibytes(min(amount, math.MaxInt32))
	return nil
}
