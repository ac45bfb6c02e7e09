package code

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rung/rung/interp/internal/lang/core"
	"github.com/rung/rung/interp/internal/lang/value"
)

// Disassemble lists the instructions that can be reached from entry, a line each:
// a number, what it does, and the rules of the steps that it takes.
func (m *Image) Disassemble(entry *Instruction) string {
	d := disassembler{Image: m, numbers: map[*Instruction]int{}}
	for d.number(entry); len(d.later) > 0; {
		next := d.later[0]
		d.later = d.later[1:]
		d.number(next)
	}
	var text strings.Builder
	for i, in := range d.order {
		does := d.describe(in)
		if in.goesOn() && d.numbers[in.Next] != i+1 {
			does += fmt.Sprintf("; go to %d", d.numbers[in.Next])
		}
		rules := make([]string, len(in.Steps))
		for j, step := range in.Steps {
			rules[j] = string(step.Rule)
		}
		text.WriteString(strings.TrimRight(fmt.Sprintf("%3d  %-36s  %s", i, does, strings.Join(rules, " ")), " ") + "\n")
	}
	return text.String()
}

type disassembler struct {
	*Image
	numbers map[*Instruction]int
	order   []*Instruction
	later   []*Instruction
}

// goesOn reports whether Next can be reached.
func (in *Instruction) goesOn() bool {
	isTailCall := in.Shift == 0 && (in.Op == OpCall || in.Op == OpApply)
	leaves := slices.Contains([]Opcode{OpMatch, OpNoMatch, OpError, OpFail, OpAbort}, in.Op)
	return in.Next != nil && in.Next.Notes != nil && !leaves && !isTailCall
}

// number takes a straight run of instructions, and leaves for later the branches and the functions that it leads to.
func (d *disassembler) number(in *Instruction) {
	for ; in != nil; in = in.Next {
		if _, seen := d.numbers[in]; seen {
			return
		}
		d.numbers[in], d.order = len(d.order), append(d.order, in)
		d.later = append(append(d.later, in.Cases...), in.Other, d.Labels[in.Header.Label()].In)
		for _, o := range [...]Operand{in.X, in.Y, in.Z} {
			if o.IsConstant() && o.constant.IsPointer() {
				d.later = append(d.later, d.Labels[d.Statics[o.constant.Address()].Label()].In)
			}
		}
		if !in.goesOn() {
			return
		}
	}
}

func (d *disassembler) describe(in *Instruction) string {
	x, y, other := d.operand(in.X), d.operand(in.Y), d.numbers[in.Other]
	gives := func(format string, args ...any) string {
		return fmt.Sprintf("s%d = ", in.Dst) + fmt.Sprintf(format, args...)
	}
	branches := func(test string) string { return fmt.Sprintf("unless %s, go to %d", test, other) }
	calls := func(what string) string {
		if in.Shift == 0 {
			return "tail " + what
		}
		return gives("%s", what)
	}
	switch in.Op {
	case OpMove:
		return gives("%s", x)
	case OpAdd, OpSub, OpMul, OpDiv, OpMod, OpJoin:
		return gives("%s %s %s", x, in.Site.Form.(*core.Binary).Op, y)
	case OpLess:
		return branches(x + " < " + y)
	case OpEqual:
		return branches(x + " == " + y)
	case OpSame:
		return branches(x + " is " + y)
	case OpTest:
		return branches(x)
	case OpCall:
		return calls(fmt.Sprintf("call %d (%s)", other, d.operands([]Operand{in.X, in.Y, in.Z}[:in.Words]...)))
	case OpApply:
		return calls("apply " + x + " " + y)
	case OpReturn:
		return "return " + x
	case OpField:
		return gives("%s[%d]", x, in.Field)
	case OpProject:
		return gives("π%d %s", in.Field, x)
	case OpPair:
		return gives("new %s (%s)", d.object(in.Header), d.operands([]Operand{in.X, in.Y, in.Z}[:in.Header.Size()-1-d.StampWords]...))
	case OpObject:
		return gives("new %s (%s)", d.object(in.Header), d.operands(in.Items...))
	case OpStore:
		return fmt.Sprintf("%s[%d] = %s", x, in.Field, y)
	case OpLookup:
		return gives("lookup %s %v", x, []byte(in.Path))
	case OpEnter:
		return gives("enter %s, %s := %s", x, d.Labels[in.Header.Label()].Site.Variable.Name, y)
	case OpBind:
		return gives("bind %s, %s := %s", x, d.Labels[in.Header.Label()].Site.Variable.Name, y)
	case OpShare:
		return gives("share %s %v", x, []byte(in.Path))
	case OpAssign:
		return fmt.Sprintf("assign %s %v := %s", x, []byte(in.Path), y)
	case OpPublish:
		return fmt.Sprintf("publish %s %v", x, []byte(in.Path))
	case OpKeep:
		return gives("keep %s := %s", x, y)
	case OpSkip:
		return "skip"
	case OpMatch:
		return fmt.Sprintf("s%d… = match %s: %selse %d", in.Dst, x, d.cases(in), other)
	case OpMatchTuple:
		return fmt.Sprintf("s%d… = match %s: %d-tuple, else %d", in.Dst, x, int(in.Words)-1-d.StampWords, other)
	case OpPrimitive:
		return gives("%s (%s)", in.Site.Form.(*core.Primitive).Op, d.operands(in.X, in.Y))
	case OpReset:
		return calls(fmt.Sprintf("reset %d (%s)", other, x))
	case OpCapture:
		return calls(string(in.Site.Rule) + " " + x)
	case OpForce:
		return gives("force %s", x)
	case OpForceAll:
		return gives("force all %s", x)
	case OpQuote:
		return gives("quote %s", x)
	case OpSplice:
		return gives("splice %s", x)
	case OpLift:
		return gives("lift %s", x)
	case OpRun:
		return calls("run " + x)
	case OpCheck:
		return "check " + x
	case OpPrint:
		return gives("print %s", x)
	case OpError:
		return "error " + x
	case OpAbort:
		return "abort " + x
	case OpNoMatch:
		return "no match " + x
	case OpDefine:
		return "define " + x
	case OpFail:
		return "fail"
	case OpRoutine:
	}
	return fmt.Sprintf("routine %d", in.Field)
}

func (d *disassembler) cases(in *Instruction) (text string) {
	for i, target := range in.Cases {
		if target != nil {
			text += fmt.Sprintf("%s %d, ", d.Labels[int(in.Label)+i].Ctor.Name, d.numbers[target])
		}
	}
	return text
}

var kindNames = map[Kind]string{
	KindTuple: "tuple", KindLazyTuple: "tuple", KindClosure: "closure", KindThunk: "thunk", KindCell: "cell", KindCode: "code", KindName: "name",
}

func (d *disassembler) object(header Word) string {
	switch label := d.Labels[header.Label()]; {
	case label.Ctor != nil:
		return label.Ctor.Name
	case label.In != nil:
		return fmt.Sprintf("%s %d", kindNames[header.Kind()], d.numbers[label.In])
	default:
		return kindNames[header.Kind()]
	}
}

func (d *disassembler) operands(operands ...Operand) string {
	texts := make([]string, len(operands))
	for i, o := range operands {
		texts[i] = d.operand(o)
	}
	return strings.Join(texts, ", ")
}

func (d *disassembler) operand(o Operand) string {
	const width = 20
	switch w := o.constant; {
	case !o.IsConstant():
		return fmt.Sprintf("s%d", o.Slot)
	case w == Void:
		return "∅"
	case w.IsPointer():
		return d.object(d.Statics[w.Address()])
	default:
		return value.Brief(d.Constant(w), width)
	}
}
