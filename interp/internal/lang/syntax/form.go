package syntax

// Form says what a Node is, and so what its Text and its Parts are.
type Form uint8

// The forms. A pattern is made of the forms that build what it takes apart: literals,
// Name, Tuple, List, Cons and Construct, and of Unit. A binder is a pattern.
const (
	Integer   Form = iota // Text is the digits, after a "-" if it is negative
	Boolean               // Text is "true" or "false"
	String                // Text is the content
	Nil                   //
	Unit                  // `()` in a pattern, which takes anything; in an expression it is Nil
	Name                  // Text
	Tuple                 // items; Text is the opening bracket
	List                  // items
	Construct             // at most as many arguments as Ctor has fields
	Lambda                // binders, body
	Apply                 // function, argument
	Let                   // Binding, body
	LetRec                // Bindings, body; see Functions
	Binding               // binder, parameters, right-hand side
	Assign                // value; Text is the variable
	Sequence              // first, second
	If                    // condition, branch, and perhaps another
	Case                  // subject, Arms
	Arm                   // pattern, body
	While                 // condition, body
	For                   // Name, from, limit, body
	Binary                // left, right; Op
	And                   // left, right
	Or                    // left, right
	Cons                  // head, tail
	Append                // left, right
	Negate                // operand, as for all that follow
	Project               // Text is the index
	Not
	Print
	Error
	Abort
	Reset
	Shift
	Callcc
	Lift
	Bracket
	Escape
	Run
	Quote
	Rest // no parts: it stands for the body that a definition at the prompt leaves out
	formCount
)

// traits are what the parser, the printer and the messages need to know of a form.
type traits struct {
	sign  string // the keyword or symbol by which a message names it
	level level
	// word says that it is its sign and one operand.
	word bool
	// staysBroken says that fmt keeps it on several lines if it was written so.
	staysBroken bool
}

var forms = [formCount]traits{
	Integer:   {level: atomLevel},
	Boolean:   {level: atomLevel},
	String:    {level: atomLevel},
	Nil:       {sign: "nil", level: atomLevel},
	Unit:      {sign: "()", level: atomLevel},
	Name:      {level: atomLevel},
	Tuple:     {level: atomLevel},
	List:      {sign: "[ ]", level: atomLevel},
	Construct: {level: applicationLevel},
	Lambda:    {sign: "λ", level: unaryLevel},
	Apply:     {level: applicationLevel},
	Let:       {sign: "let", level: unaryLevel, staysBroken: true},
	LetRec:    {sign: "letrec", level: unaryLevel, staysBroken: true},
	Binding:   {sign: "=", level: sequenceLevel},
	Assign:    {sign: ":=", level: statementLevel},
	Sequence:  {sign: ";", level: sequenceLevel, staysBroken: true},
	If:        {sign: "if", level: unaryLevel, staysBroken: true},
	Case:      {sign: "case", level: unaryLevel, staysBroken: true},
	Arm:       {sign: "->", level: sequenceLevel},
	While:     {sign: "while", level: unaryLevel, staysBroken: true},
	For:       {sign: "for", level: unaryLevel, staysBroken: true},
	Binary:    {level: comparisonLevel}, // the loosest; each operator has its own
	And:       {sign: "&&", level: andLevel},
	Or:        {sign: "||", level: orLevel},
	Cons:      {sign: "::", level: listLevel},
	Append:    {sign: "@", level: listLevel},
	Negate:    {sign: "-", level: unaryLevel},
	Project:   {sign: "π", level: atomLevel},
	Not:       {sign: "not", level: atomLevel, word: true},
	Print:     {sign: "print", level: atomLevel, word: true},
	Error:     {sign: "error", level: atomLevel, word: true},
	Abort:     {sign: "abort", level: atomLevel, word: true},
	Reset:     {sign: "reset", level: atomLevel, word: true},
	Shift:     {sign: "shift", level: atomLevel, word: true},
	Callcc:    {sign: "callcc", level: atomLevel, word: true},
	Lift:      {sign: "lift", level: atomLevel, word: true},
	Bracket:   {sign: ".< >.", level: atomLevel},
	Escape:    {sign: ".~", level: atomLevel},
	Run:       {sign: ".!", level: atomLevel},
	Quote:     {sign: "[| |]", level: atomLevel},
	Rest:      {level: atomLevel},
}

// Keyword is the word that starts a form such as `print e`, or "".
func (f Form) Keyword() string {
	if forms[f].word {
		return forms[f].sign
	}
	return ""
}

// Sign is the keyword or symbol that shows n's form, or "" for a form with none, such as a call.
func (n *Node) Sign() string {
	if n.Form == Binary {
		return n.Op.String()
	}
	return forms[n.Form].sign
}

func (n *Node) level() level {
	switch {
	case n.Form == Binary:
		return levelOf(n.Op)
	case n.isNegative():
		return unaryLevel
	case n.Form == Construct && len(n.Parts) == 0:
		return atomLevel
	}
	return forms[n.Form].level
}
