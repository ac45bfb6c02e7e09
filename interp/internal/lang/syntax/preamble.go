package syntax

// Preamble is what code that was made from a program needs in front, to be a program itself. On
// meta, that is the rung and the data declarations. Elsewhere constructors are sugar, and it is empty.
func Preamble(program *Program) string {
	if !program.Meta {
		return ""
	}
	p := printer{meta: true}
	p.write("#lang meta")
	for _, declared := range program.Types {
		p.newLine(0, noOffset)
		p.data(declared)
	}
	return string(p.out) + "\n"
}
