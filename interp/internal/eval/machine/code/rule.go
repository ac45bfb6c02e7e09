package code

// Rule names what a step does.
type Rule string

// The rules. Moving into a form, and handing a value to the form that waits, are not steps.
const (
	RuleStart    Rule = "start"
	RuleConstant Rule = "constant"
	RuleLookup   Rule = "lookup"
	RuleFunction Rule = "function"
	RuleCall     Rule = "call"
	RuleLet      Rule = "let"
	RuleLetRec   Rule = "letrec"
	RuleAssign   Rule = "assign"
	RuleSequence Rule = "sequence"
	RuleIf       Rule = "if"
	RuleWhile    Rule = "while"
	RuleOperator Rule = "operator"
	RuleTuple    Rule = "tuple"
	RuleProject  Rule = "project"
	RulePrint    Rule = "print"
	RuleEnd      Rule = "end"
	RuleError    Rule = "error"

	RuleForce     Rule = "force"     // a lookup or a projection that finds a delayed expression
	RuleKeep      Rule = "keep"      // a thunk keeps its first value
	RuleComponent Rule = "component" // one component of a tuple that is evaluated all the way down
	RuleCompare   Rule = "compare"   // one pair of components of ==

	RuleConstruct Rule = "construct"
	RuleMatch     Rule = "match"     // an arm takes the subject
	RulePass      Rule = "pass"      // an arm is passed over
	RuleLook      Rule = "look"      // a pattern looks at a part that may be delayed
	RuleLibrary   Rule = "library"   // a name is found in the library
	RulePrimitive Rule = "primitive" // the library does what Rung cannot

	RuleAbort  Rule = "abort"
	RuleReset  Rule = "reset"
	RuleLeave  Rule = "leave" // a value passes a delimiter
	RuleShift  Rule = "shift"
	RuleCallcc Rule = "callcc"
	RuleResume Rule = "resume" // a call of a continuation

	RuleBuild  Rule = "build"  // a form in a bracket becomes code
	RuleRename Rule = "rename" // a binder in a bracket gets a fresh name
	RuleSplice Rule = "splice"
	RuleLift   Rule = "lift"
	RuleRun    Rule = "run"
)
