package machine

import "github.com/rung/rung/interp/internal/eval/machine/code"

// heapSlack is the room past heapEnd. It covers any object that dispatch makes, and the fields that it writes blindly.
const heapSlack = (code.TableWidth+2)*code.MaxTableHeight + 8

// dispatch runs instructions while there is fuel and stack. It returns true at
// one that it has paid for and leaves to execute.
//
// This loop is nearly all of a run's time. It is one function that calls
// nothing, because in WebAssembly a Go call costs as much as an instruction.
func (m *Machine) dispatch() (left bool) {
	in, base, fuel, stack, heap := m.In, m.Base, m.fuel, m.Stack, m.Heap
	for fuel >= int64(in.Need) {
		fuel -= int64(in.Cost)
		x, y := in.X.Read(stack, base), in.Y.Read(stack, base)
		switch in.Op {
		case code.OpMove:
		case code.OpAdd:
			sum := x + y
			if (x|y)&1|(x^sum)&(y^sum)>>63 != 0 {
				goto leave
			}
			stack[base+int(in.Dst)], in = sum, in.Next
			continue
		case code.OpSub:
			difference := x - y
			if (x|y)&1|(x^y)&(x^difference)>>63 != 0 {
				goto leave
			}
			stack[base+int(in.Dst)], in = difference, in.Next
			continue
		case code.OpLess:
			if (x|y)&1 != 0 {
				goto leave
			}
			if x < y {
				in = in.Next
				continue
			}
			in = in.Other
			continue
		case code.OpEqual:
			if x.IsPointer() || y.IsPointer() {
				// The end of a list is tested so often that a tuple against a constant is worth a case.
				if y.IsPointer() || !heap[x.Address()].Kind().IsCompound() {
					goto leave
				}
			}
			if x == y {
				in = in.Next
				continue
			}
			in = in.Other
			continue
		case code.OpCall:
			z := in.Z.Read(stack, base)
			stack[base+int(in.EndSlot)] = in.End
			frame := base + int(in.Field)
			stack[frame], stack[frame+1], stack[frame+2] = x, y, z
			m.Depth += int64(in.Deepen)
			if base, in = base+int(in.Shift), in.Other; base > m.stackEnd {
				goto pause
			}
			continue
		case code.OpReturn:
			goto handOver
		case code.OpApply:
			if !x.IsPointer() || heap[x.Address()].Kind() != code.KindClosure {
				if !x.IsPointer() || heap[x.Address()].Kind() != code.KindContinuation {
					goto leave
				}
				stack[base+int(in.EndSlot)] = in.End
				base += int(in.Shift)
				m.Depth += int64(in.Deepen)
				goto resume
			}
			z := in.Z.Read(stack, base)
			stack[base+int(in.EndSlot)] = in.End
			base += int(in.Shift)
			stack[base], stack[base+1], stack[base+2] = y, x, z
			m.Depth += int64(in.Deepen)
			if m.called = in.Caller; in.Caller != 0 {
				m.caller = in.Caller
			}
			if in = m.Labels[heap[x.Address()].Label()].In; base > m.stackEnd {
				goto pause
			}
			continue
		case code.OpField:
			x = heap[x.Address()+int(in.Field)]
		case code.OpProject:
			if !x.IsPointer() {
				goto leave
			}
			tuple := heap[x.Address()]
			if !tuple.Kind().IsTuple() || tuple.Size() < int(in.Words) {
				goto leave
			}
			if x = heap[x.Address()+int(in.Field)]; tuple.Kind() == code.KindLazyTuple {
				goto force
			}
		case code.OpPair:
			at := m.free
			if at > m.heapEnd {
				goto leave
			}
			heap[at], heap[at+1], heap[at+2], heap[at+3] = in.Header, x, y, in.Z.Read(stack, base)
			m.free, x = at+in.Header.Size(), code.Pointer(at)
		case code.OpTest:
			if x == code.TrueWord {
				in = in.Next
				continue
			}
			if x != code.FalseWord {
				goto leave
			}
			in = in.Other
			continue
		case code.OpMul:
			product := x * (y >> 1)
			// Factors of 32 bits cannot overflow; for others, dividing again tells.
			if (x|y)&1 != 0 || ((x+1<<31)|(y+1<<31))>>32 != 0 && y != 0 && (y == code.Small(-1) || product/(y>>1) != x) {
				goto leave
			}
			x = product
		case code.OpDiv:
			if (x|y)&1 != 0 || y == 0 || y == code.Small(-1) {
				goto leave
			}
			x = x / y << 1
		case code.OpMod:
			if (x|y)&1 != 0 || y == 0 {
				goto leave
			}
			x %= y
		case code.OpStore:
			heap[x.Address()+int(in.Field)], in = y, in.Next
			continue
		case code.OpLookup:
			if x = heap[Follow(heap, x, in.Path).Address()+code.EnvContent]; x.IsPointer() {
				goto force
			}
		case code.OpEnter:
			x = heap[x.Address()+1]
			fallthrough
		case code.OpBind:
			at := m.free
			if at > m.heapEnd {
				goto leave
			}
			heap[at], heap[at+code.EnvParent], heap[at+code.EnvLink] = in.Header, x, Follow(heap, x, in.Path)
			heap[at+code.EnvContent], heap[at+code.EnvCaller] = y, m.called
			m.free, x = at+in.Header.Size(), code.Pointer(at)
		case code.OpShare:
			if x = Owner(heap, Follow(heap, x, in.Path)); x == code.Void {
				goto leave
			}
		case code.OpAssign:
			if x = Owner(heap, Follow(heap, x, in.Path)); x == code.Void {
				goto leave
			}
			heap[x.Address()+code.EnvContent], in = y, in.Next
			continue
		case code.OpPublish:
			if m.free > m.heapEnd {
				goto leave
			}
			link := x.Address() + code.EnvLink
			for i := range len(in.Path) {
				old, at := heap[link].Address(), m.free
				*(*[1 + code.TableWidth]code.Word)(heap[at:]) = [...]code.Word{
					in.Header, heap[old+1], heap[old+2], heap[old+3], heap[old+4],
				}
				heap[link], link, m.free = code.Pointer(at), at+int(in.Path[i]), at+in.Header.Size()
			}
			heap[link], in = x, in.Next
			continue
		case code.OpKeep:
			// An evaluation that finishes later yields the kept value, which the collector may have put in place of x.
			if x.IsPointer() && heap[x.Address()].Kind() >= code.KindForced {
				if thunk := heap[x.Address()]; thunk.Kind() == code.KindThunk {
					heap[x.Address()], heap[x.Address()+1] = thunk.WithKind(code.KindForced), y
				}
				x = heap[x.Address()+1]
			}
		case code.OpSkip:
			in = in.Next
			continue
		case code.OpMatch:
			header := x // A constructor that has no fields is its own header, with a size of 0.
			if x.IsPointer() {
				header = heap[x.Address()]
			}
			which := uint(header.Label() - int(in.Label))
			if x.IsSmall() || which >= uint(len(in.Cases)) || in.Cases[which] == nil {
				in = in.Other
				continue
			}
			for i, from, to := header.Size()-1, x.Address(), base+int(in.Dst)-1; i > 0; i-- {
				stack[to+i] = heap[from+i]
			}
			in = in.Cases[which]
			continue
		case code.OpMatchTuple:
			if !x.IsPointer() || !heap[x.Address()].Kind().IsTuple() || heap[x.Address()].Size() != int(in.Words) {
				in = in.Other
				continue
			}
			for i, from, to := int(in.Words)-1, x.Address(), base+int(in.Dst)-1; i > 0; i-- {
				stack[to+i] = heap[from+i]
			}
			in = in.Next
			continue
		case code.OpSame:
			if x == y {
				in = in.Next
				continue
			}
			if x.IsPointer() && y.IsLiteral() {
				goto leave
			}
			in = in.Other
			continue
		case code.OpForce:
			goto force
		case code.OpCheck:
			if x.IsPointer() && m.Labels[heap[x.Address()].Label()].Type != in.Label || !x.IsPointer() && (!x.IsSmall() || x <= 0 || x > y) {
				goto leave
			}
			in = in.Next
			continue
		case code.OpCapture:
			bottom := m.delimiter + delimiterWords
			if !x.IsPointer() || !heap[x.Address()].Kind().IsFunction() || m.free+captureWords(stack, bottom, base, in) > m.heapEnd {
				goto leave
			}
			z := in.Z.Read(stack, base)
			stack[base+int(in.EndSlot)] = in.End
			m.Depth += int64(in.Deepen)
			// The continuation comes first, then its frames, the innermost first.
			heap[m.free], y = in.Header, code.Pointer(m.free)
			link, at := m.free+1, m.free+in.Header.Size()
			depth := int(m.Depth) - stack[m.delimiter+delimiterDepth].Number()
			for base += int(in.Shift); base > bottom; {
				end := stack[base-1]
				base -= end.Size()
				heap[at], heap[at+frameDepth] = m.Header(code.KindFrame, frameWords-1+end.Size(), 0), code.Small(depth)
				for i := range end.Size() {
					heap[at+frameWords+i] = stack[base+i]
				}
				heap[link], link = code.Pointer(at), at+frameNext
				at, depth = at+heap[at].Size(), depth-int(m.Labels[end.Label()].Deepen)
			}
			heap[link], m.free = stack[m.delimiter+delimiterRest], at
			if stack[m.delimiter+delimiterRest] = heap[y.Address()+1]; in.Site.Rule == code.RuleShift {
				stack[m.delimiter+delimiterRest], m.Depth = code.Void, int64(stack[m.delimiter+delimiterDepth].Number())
			}
			if heap[x.Address()].Kind() == code.KindContinuation {
				goto resume
			}
			stack[base], stack[base+1], stack[base+2] = y, x, z
			m.caller, m.called = in.Caller, in.Caller
			in = m.Labels[heap[x.Address()].Label()].In
			continue
		case code.OpRoutine:
			switch in.Field {
			case routineResume: // X is the continuation, and Y its argument
				if m.Labels[heap[x.Address()].Label()].Site.Rule == code.RuleShift {
					m.Depth++
					stack[base+DelimiterOuter], stack[base+delimiterDepth] = code.Small(m.delimiter), code.Small(int(m.Depth))
					stack[base+DelimiterValue], m.delimiter = m.Routines.DelimiterEnd, base
				}
				x = heap[x.Address()+1]
				stack[m.delimiter+delimiterRest], base = x, m.delimiter+delimiterWords
				if m.Depth = int64(stack[m.delimiter+delimiterDepth].Number()); x == code.Void {
					break
				}
				if m.Depth += int64(heap[x.Address()+frameDepth].Number()); fuel == 0 {
					break
				}
				base = m.delimiter // The argument is handed to the delimiter at once, unless the run stops after this step.
				fallthrough
			case routineArrive: // X is the frames above the delimiter that are on the heap, and Y the value for them
				if x == code.Void {
					if stack[base+DelimiterOuter].Number() == NoDelimiter {
						goto leave
					}
					in = m.Routines.leave
					continue
				}
				stack[base+delimiterRest], stack[base+DelimiterValue] = heap[x.Address()+frameNext], m.Routines.DelimiterEnd
				base += delimiterWords
				words := heap[x.Address()].Size() - frameWords - m.StampWords
				for i := range words {
					stack[base+i] = heap[x.Address()+frameWords+i]
				}
				base += words
			case routineLeave: // X is the next delimiter, and Y the value
				if x.Number() == NoDelimiter {
					goto leave
				}
				m.delimiter = x.Number()
				m.Depth--
			default:
				goto leave
			}
			if x = y; fuel > 0 && base <= m.stackEnd {
				goto handOver
			}
			stack[base], in = y, m.Routines.HandOver
			goto pause
		case code.OpObject, code.OpJoin, code.OpPrint, code.OpError, code.OpFail, code.OpNoMatch, code.OpPrimitive, code.OpForceAll,
			code.OpAbort, code.OpReset, code.OpQuote, code.OpSplice, code.OpLift, code.OpRun, code.OpDefine:
			goto leave
		}
		stack[base+int(in.Dst)], in = x, in.Next
		continue

	handOver: // x goes to the frame below
		{
			end := stack[base-1]
			back := &m.Labels[end.Label()]
			base -= end.Size()
			m.Depth -= int64(back.Deepen)
			stack[base+int(back.Dst)], in = x, back.In
			continue
		}

	resume: // the continuation x is called on y, in a frame that is new
		stack[base+RoutineLabel], stack[base+ResumeContinuation], stack[base+ResumeArgument] = in.Caller, x, y
		if in.Caller == 0 {
			stack[base+RoutineLabel] = m.caller
		}
		if in = m.Routines.resume; y.IsPointer() && heap[y.Address()].Kind() >= code.KindEnvironment {
			in = m.Routines.forceArgument
		}
		if base > m.stackEnd {
			goto pause
		}
		continue

	force: // x is what a cell or a component holds, which may not be a value yet
		for x.IsPointer() && heap[x.Address()].Kind() >= code.KindEnvironment {
			switch found := heap[x.Address()]; found.Kind() {
			case code.KindEnvironment:
				x = heap[x.Address()+code.EnvContent]
			case code.KindForced:
				x = heap[x.Address()+1]
			case code.KindThunk:
				stack[base+int(in.EndSlot)] = in.End
				base += int(in.Shift)
				stack[base], stack[base+1] = heap[x.Address()+1], x
				m.Depth += int64(in.Deepen)
				in = m.Labels[found.Label()].In
				if base > m.stackEnd {
					goto pause
				}
				goto entered
			default:
				goto leave
			}
		}
		stack[base+int(in.Dst)], in = x, in.Next
	entered:
	}
pause:
	m.In, m.Base, m.fuel = in, base, fuel
	return false
leave:
	m.In, m.Base, m.fuel = in, base, fuel
	return true
}

// Follow is the object at the end of a path from another.
func Follow(heap []code.Word, from code.Word, path string) code.Word {
	for i := range len(path) {
		from = heap[from.Address()+int(path[i])]
	}
	return from
}

// Owner is the environment that holds the content of env's variable: env itself, unless it shares a cell.
func Owner(heap []code.Word, env code.Word) code.Word {
	if content := heap[env.Address()+code.EnvContent]; content.IsPointer() && heap[content.Address()].Kind() == code.KindEnvironment {
		return content
	}
	return env
}
