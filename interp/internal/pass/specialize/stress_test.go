package specialize_test

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// The programs here aim at the specialiser's weak points: every kind of value
// is assigned, captured, accumulated and returned, under known and unknown tests.

// kind is the type of an expression, and its letter in a template.
type kind byte

const (
	integer  kind = 'I'
	boolean  kind = 'B'
	function kind = 'F' // from an integer to an integer
	pair     kind = 'P' // of an integer and a function
	list     kind = 'L' // of integers: nil, or a head and a tail

	// These are for meta only.
	data        kind = 'D'
	sequence    kind = 'S' // a list of meta, of integers
	environment kind = 'E'
	memory      kind = 'M'
	reference   kind = 'R' // to an integer
)

var (
	kinds     = []kind{integer, integer, integer, boolean, function, function, pair, list}
	metaKinds = append([]kind{integer, data, data, sequence, sequence, environment, memory, reference}, kinds...)
)

// In a template, $I is an integer expression, and likewise for each kind; $T is
// of the template's own kind, and $U of another, the same throughout. %I1 binds the
// new name 1 to that kind from there on, and @1 is that name; ^ ends their scope.
// #I is a variable in scope.
var (
	leaves = map[kind][]string{
		integer: {"0", "1", "2", "3", "n", "m"}, boolean: {"true", "false", "n < 2", "m == 1"},
		function: {"f", "λx. x", "λx. x + 1"}, pair: {"[1, f]", "[n, λx. x]"}, list: {"nil", "[1, [2, nil]]", "[m, nil]"},
		data: {"Leaf", "One n", "One 1", "Two Leaf (One 2)", "Fn f", "d"}, sequence: {"‹›", "‹1, 2›", "‹m, 1›", "range 1 n"},
		environment: {`extendEnv emptyEnv "a" 1`, `extendEnv (extendEnv emptyEnv "a" n) "b" 2`},
		memory:      {"store emptyMemory 0 1", "store (store emptyMemory 1 m) 0 2"}, reference: {"ref 0", "ref n"},
	}
	templates = map[kind][]string{
		integer: {
			"$I + $I", "$I - $I", "$I * 2", "$I % 3", "7 / $I", "$F $I", "$F $I", "f $I", "h $F", "π1 $P", "print $I", "#I := $I",
			"reset $I", "reset ($I + $I)", "reset ($U; $I)", "reset (1 + shift (λ%F1. $I))", "reset (callcc (λ%F1. $I)^ + $I)",
			"shift (λ%F1. $I)", "shift (λ%F1. @1 $I + @1 $I)", "callcc (λ%F1. $I)", "shift (λk. #F := k; $I)", "callcc (λk. #F := k; $I)",
			"let @1 = $L in if @1 == nil then $I else π1 @1", "shift h",
		},
		boolean:  {"$I < $I", "$I == $I", "$I != 0", "$B && $B", "$B || $B", "not $B", "$L == $L", `$I ++ "" == "1"`},
		function: {"λ%I1. $I", "λ%I1. $I", "π2 $P", "(λ%U1. λ%I2. $I)^ $U", "let @1 = $I in λx. @1 := @1 + x; @1", "reset (shift (λk. k) + $I)"},
		pair:     {"[$I, $F]"},
		list:     {"[$I, $L]", "let @1 = $L in if @1 == nil then nil else π2 @1"},
	}
	ofAnyKind = []string{
		"if $B then $T else $T", "if $B then $T else $T", "let @1 = $U in %U1; $T", "let @1 = $U in %U1; $T", "(λ%U1. $T)^ #U",
		"$U; $T", "#U := $U; $T", "#T := $T; #T", "if $B then #U := $U; $T", "if $B then (#U := $U; #I := $I); $T", "print $U; $T",
		"for i = 1 to $I % 4 do #U := $U; $T", "let @1 = $T in %T1; for i = 1 to $I % 4 do (let @2 = i in %I2; @1 := $T)^; @1",
		"let @1 = $I % 4 in while @1 > 0 && $B do (@1 := @1 - 1; $U); $T",
		"let @1 = true in let @2 = 0 in while @1 do (@2 := @2 + 1; @1 := @2 < $I % 3; $U); $T",
		"letrec @1 i = if i <= 0 then $T else (let @2 = @1 (i - 1) in %T2; $T)^ in @1 ($I % 4)",
		"letrec @1 i %T2 = if i <= 0 then @2 else @1 (i - 1) $T^ in @1 ($I % 4) #T",
		"letrec @1 %U2 i = if i >= n then $T else (@2 := $U; @1 @2 (i + 1)) in @1 #U 0",
		"letrec @1 i %U3 = if i <= 0 then $T else @2 (i - 1) $U and @2 i @3 = if $B then @1 i $U else @1 (i - 1) @3 in @1 (n % 4) #U",
		"letrec @1 i = if i <= 0 then $I else $I + @1 (i - 1) in %F1; $T",
		"letrec @1 = $U and @2 x = (%U1; $I) in %F2; $T",
		"letrec @1 l %T2 = if l == nil then @2 else (let @3 = π1 l in %I3; @1 (π2 l) $T) in @1 [n, [2, #L]] #T",
		"letrec @1 i k = if i <= 0 then k $T else @1 (i - 1) (λ%T2. k $T)^ in @1 (m % 3) (λx. x)",
	}
	// Here ‹ and › are the brackets of a list, since [ and ] are a tuple's.
	metaTemplates = map[kind][]string{
		integer: {
			"sum $S", "length $S", "head ($S @ ‹1›)", "nth $S ($I % 2)", "foldl (λ%I1. λ%I2. $I)^ $I $S", "max $I $I", "get $R", "get #R", "set #R $I",
			`lookupEnv $E "a"`, `lookupEnv #E "a"`, `lookupEnv $E (if $B then "a" else "b")`, "dereference $M 0", "dereference $M ($I % 2)",
			"allocate $M", "toInt (show $I)", "length (chars (show $U))", "case lookup $I (zip $S $S) of Just %I1 -> $I | ^Nothing -> $I",
		},
		boolean:     {"$D == Leaf", "#D == One 1", "#S != ‹›", "#I == 1", "#I != 2", "null #S", "elem $I $S", "any (λ%I1. $B)^ $S", "$E == $E", "$M == $M", "#R == #R"},
		function:    {"max $I", "abs", "λx. set #R x; x"},
		data:        {"One $I", "Two $D $D", "Two #D #D", "Fn $F"},
		sequence:    {"$I :: $S", "$S @ $S", "map $F $S", "filter (λ%I1. $B)^ $S", "reverse $S", "take $I $S", "tail (1 :: $S)"},
		environment: {`extendEnv $E "a" $I`, `extendEnv #E "a" $I`, `extendEnv #E "b" $I`, `extendEnv $E ("k" ++ $I) $I`},
		memory:      {"store $M 0 $I", "store #M 0 $I", "store #M ($I % 3) $I", "let @1 = $M in store @1 (allocate @1) $I"},
		reference:   {"ref $I"},
	}
	metaOfAnyKind = []string{
		"dynamic $T", "case #D of Leaf -> $T | One %I1 -> $T | ^Two %D2 %D3 -> $T | ^Fn %F4 -> $T", "case #D of One 1 -> $T | Two (One %I1) _ -> $T | ^_ -> $T",
		"case (#D, #D) of (Leaf, _) -> $T | (One %I1, One %I2) -> $T | ^(_, %D3) -> $T", "case #S of ‹› -> $T | %I1 :: %S2 -> $T",
		"case ($B, #I) of (true, 0) -> $T | (_, 1) -> $T | (false, %I1) -> $T | ^_ -> $T", "let (%I1, %F2) = #P in $T", "let One %I1 = #D in $T",
		"letrec @1 ‹› %T2 = @2 and @1 (%I3 :: @4) @2 = @1 @4 $T^ in @1 $S #T",
	}
	mistakes = []string{"nowhere", "nowhere := $I", "error $I", "abort $U", "π3 $P", "$I $I", "$U", "if $I then $T else $T", "$F == $F", "(λw. w w) (λw. w w)"}
)

// The unknown functions share a counter and a saved function, and misbehave in every way.
const argumentsPrelude = "let count = 0 in let saved = λx. x in let again = 2 in "

var (
	firstOrder = []string{
		"λx. x + 1", "λx. print x; x", "λx. count := count + 1; print count; count", "λx. if x == 1 then abort 77 else x",
		"λx. shift (λk. k x + k (x + 1))", "λx. shift (λk. 50)", "λx. shift (λk. saved := k; k x)", "λx. callcc (λk. saved := k; x)",
		"λx. if again > 0 then (again := again - 1; saved x) else callcc (λk. saved := k; x)",
		"λx. count := count + 1; if count % 2 == 1 then shift (λk. saved := k; k x) else if count < 6 then saved 5 else x",
	}
	higherOrder = []string{
		"λg. g 1", "λg. g 1 + g 2", "λg. 3", "λg. let old = saved in saved := g; old 1", "λg. reset (g 0) + reset (g 1)",
		"λg. shift (λk. k (g 1) + k (g 2))", "λg. saved := g; print 9; 0",
	}
)

type variable struct {
	name string
	kind kind
}

type stressor struct {
	random *rand.Rand
	names  int
	onMeta bool
}

func oneOf[T any](g *stressor, choices []T) T { return choices[g.random.IntN(len(choices))] }

// stressProgram is a function of two integers and two functions, and some programs that apply the □ in them to those.
func stressProgram(seed uint64, onMeta bool) (program string, callers []string) {
	g := &stressor{random: rand.New(rand.NewPCG(seed, 1)), onMeta: onMeta}
	scope := []variable{{"a", integer}, {"g", function}, {"m", integer}}
	result := g.anyKind()
	body := g.expr(result, scope, 6+g.random.IntN(50))
	if result == integer && g.random.IntN(2) == 0 {
		body = "reset " + body
	}
	program = "λn. λm. λf. λh. let a = 1 in let g = λx. x * 2 in " + body
	if onMeta {
		program = strings.Replace(program, "let a", "let d = dynamic (if n == 0 then Leaf else if n == 1 then One m else Two (One m) Leaf) in let a", 1)
		program = "#lang meta\ndata T = Leaf | One n | Two a b | Fn f\n" + strings.NewReplacer("[", "⟨", "]", "⟩", "‹", "[", "›", "]").Replace(program)
	}
	observe := map[kind]string{function: "[r 1, r 2]", pair: "[π1 r, π2 r 1]"}[result]
	for range 2 {
		callers = append(callers, fmt.Sprintf("%slet r = reset (□ %d %d (%s) (%s)) in print [r, count]; print (reset (saved 1)); %s",
			argumentsPrelude, g.random.IntN(4), g.random.IntN(4), oneOf(g, firstOrder), oneOf(g, higherOrder), observe))
	}
	return program, callers
}

func (g *stressor) anyKind() kind {
	if g.onMeta {
		return oneOf(g, metaKinds)
	}
	return oneOf(g, kinds)
}

func (g *stressor) expr(k kind, scope []variable, size int) string {
	var template string
	switch roll := g.random.IntN(100); {
	case size <= 1 && roll < 60:
		return cmp.Or(g.variable(k, scope), "("+oneOf(g, leaves[k])+")")
	case size <= 1:
		return "(" + oneOf(g, leaves[k]) + ")"
	case roll < 2:
		template = oneOf(g, mistakes)
	case g.onMeta && roll < 20:
		template = oneOf(g, metaOfAnyKind)
	case roll < 50:
		template = oneOf(g, ofAnyKind)
	case g.onMeta && metaTemplates[k] != nil && (roll < 75 || templates[k] == nil):
		template = oneOf(g, metaTemplates[k])
	default:
		template = oneOf(g, templates[k])
	}
	return "(" + g.fill(template, k, scope, size-1) + ")"
}

// variable is one of the innermost of its kind, or "" if there is none.
func (g *stressor) variable(k kind, scope []variable) string {
	candidates := slices.DeleteFunc(slices.Clone(scope), func(v variable) bool { return v.kind != k })
	if len(candidates) == 0 {
		return ""
	}
	return oneOf(g, candidates[max(0, len(candidates)-3):]).name
}

func (g *stressor) fill(template string, own kind, scope []variable, size int) string {
	other := g.anyKind()
	kindOf := func(letter byte) kind {
		return cmp.Or(map[byte]kind{'T': own, 'U': other}[letter], kind(letter))
	}
	g.names++
	prefix, outer, share := fmt.Sprintf("v%d_", g.names), scope, size/max(1, strings.Count(template, "$"))
	var declarations, text strings.Builder
	for i := 0; i < len(template); i++ {
		switch rest := template[i:]; {
		case rest[0] == '$':
			text.WriteString(g.expr(kindOf(rest[1]), scope, share/2+g.random.IntN(share+1)))
			i++
		case rest[0] == '#':
			k := kindOf(rest[1])
			name := g.variable(k, outer)
			if name == "" {
				name = prefix + string(rune(k))
				fmt.Fprintf(&declarations, "let %s = %s in ", name, g.expr(k, outer, 1))
				outer = append(slices.Clip(outer), variable{name, k})
				scope = append(slices.Clip(scope), variable{name, k})
			}
			text.WriteString(name)
			i++
		case rest[0] == '%' && rest[1] != ' ':
			scope = append(slices.Clip(scope), variable{prefix + rest[2:3], kindOf(rest[1])})
			text.WriteString(prefix + rest[2:3])
			i += 2
		case rest[0] == '^':
			scope = outer
		case rest[0] == '@' && rest[1] != ' ':
			text.WriteString(prefix)
		default:
			text.WriteByte(rest[0])
		}
	}
	return declarations.String() + text.String()
}
