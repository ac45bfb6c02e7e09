package machine

// heapSlack is the room past heapEnd. It covers any object that dispatch makes, and the fields that it writes blindly.
const heapSlack = (tableWidth+2)*openHeight + 8

// dispatch runs instructions while there is fuel and stack. It returns true at
// one that it has paid for and leaves to execute.
//
// This loop is nearly all of a run's time. It is one function that calls
// nothing, because in WebAssembly a Go call costs as much as an instruction.
func (m *Machine) dispatch() (left bool) {
	in, base, fuel, stack, heap := m.in, m.base, m.fuel, m.stack, m.heap
	for fuel >= int64(in.need) {
		fuel -= int64(in.cost)
		x, y := in.x.read(stack, base), in.y.read(stack, base)
		switch in.op {
		case opMove:
		case opAdd:
			sum := x + y
			if (x|y)&1|(x^sum)&(y^sum)>>63 != 0 {
				goto leave
			}
			stack[base+int(in.dst)], in = sum, in.next
			continue
		case opSub:
			difference := x - y
			if (x|y)&1|(x^y)&(x^difference)>>63 != 0 {
				goto leave
			}
			stack[base+int(in.dst)], in = difference, in.next
			continue
		case opLess:
			if (x|y)&1 != 0 {
				goto leave
			}
			if x < y {
				in = in.next
				continue
			}
			in = in.other
			continue
		case opEqual:
			if x.isPointer() || y.isPointer() {
				// The end of a list is tested so often that a tuple against a constant is worth a case.
				if y.isPointer() || !heap[x.address()].kind().isTuple() {
					goto leave
				}
			}
			if x == y {
				in = in.next
				continue
			}
			in = in.other
			continue
		case opCall:
			z := in.z.read(stack, base)
			stack[base+int(in.endSlot)] = in.end
			frame := base + int(in.field)
			stack[frame], stack[frame+1], stack[frame+2] = x, y, z
			m.depth += int64(in.deepen)
			if base, in = base+int(in.shift), in.other; base > m.stackEnd {
				goto pause
			}
			continue
		case opReturn:
			end := stack[base-1]
			back := &m.labels[end.label()]
			base -= end.size()
			m.depth -= int64(back.deepen)
			stack[base+int(back.dst)], in = x, back.in
			continue
		case opApply:
			if !x.isPointer() || heap[x.address()].kind() != kindClosure {
				goto leave
			}
			z := in.z.read(stack, base)
			stack[base+int(in.endSlot)] = in.end
			base += int(in.shift)
			stack[base], stack[base+1], stack[base+2] = y, x, z
			m.depth += int64(in.deepen)
			m.caller = in.header
			if in = m.labels[heap[x.address()].label()].in; base > m.stackEnd {
				goto pause
			}
			continue
		case opField:
			x = heap[x.address()+int(in.field)]
		case opProject:
			if !x.isPointer() {
				goto leave
			}
			tuple := heap[x.address()]
			if !tuple.kind().isTuple() || tuple.size() <= int(in.header) {
				goto leave
			}
			if x = heap[x.address()+int(in.field)]; tuple.kind() == kindLazyTuple {
				goto force
			}
		case opPair:
			at := m.free
			if at > m.heapEnd {
				goto leave
			}
			heap[at], heap[at+1], heap[at+2], heap[at+3] = in.header, x, y, in.z.read(stack, base)
			m.free, x = at+in.header.size(), pointer(at)
		case opTest:
			if x == trueWord {
				in = in.next
				continue
			}
			if x != falseWord {
				goto leave
			}
			in = in.other
			continue
		case opMul:
			product := x * (y >> 1)
			// Factors of 32 bits cannot overflow; for others, dividing again tells.
			if (x|y)&1 != 0 || ((x+1<<31)|(y+1<<31))>>32 != 0 && y != 0 && (y == small(-1) || product/(y>>1) != x) {
				goto leave
			}
			x = product
		case opDiv:
			if (x|y)&1 != 0 || y == 0 || y == small(-1) {
				goto leave
			}
			x = x / y << 1
		case opMod:
			if (x|y)&1 != 0 || y == 0 {
				goto leave
			}
			x %= y
		case opStore:
			heap[x.address()+int(in.field)], in = y, in.next
			continue
		case opLookup:
			if x = heap[follow(heap, x, in.path).address()+envContent]; x.isPointer() {
				goto force
			}
		case opEnter:
			x = heap[x.address()+1]
			fallthrough
		case opBind:
			at := m.free
			if at > m.heapEnd {
				goto leave
			}
			heap[at], heap[at+envParent], heap[at+envLink] = in.header, x, follow(heap, x, in.path)
			heap[at+envContent], heap[at+envCaller] = y, m.caller
			m.free, x = at+in.header.size(), pointer(at)
		case opShare:
			if x = owner(heap, follow(heap, x, in.path)); x == void {
				goto leave
			}
		case opAssign:
			if x = owner(heap, follow(heap, x, in.path)); x == void {
				goto leave
			}
			heap[x.address()+envContent], in = y, in.next
			continue
		case opPublish:
			if m.free > m.heapEnd {
				goto leave
			}
			link := x.address() + envLink
			for i := range len(in.path) {
				old, at := heap[link].address(), m.free
				*(*[1 + tableWidth]word)(heap[at:]) = [...]word{
					in.header, heap[old+1], heap[old+2], heap[old+3], heap[old+4],
				}
				heap[link], link, m.free = pointer(at), at+int(in.path[i]), at+in.header.size()
			}
			heap[link], in = x, in.next
			continue
		case opKeep:
			// An evaluation that finishes later yields the kept value, which the collector may have put in place of x.
			if x.isPointer() && heap[x.address()].kind() >= kindForced {
				if thunk := heap[x.address()]; thunk.kind() == kindThunk {
					heap[x.address()], heap[x.address()+1] = thunk.withKind(kindForced), y
				}
				x = heap[x.address()+1]
			}
		case opSkip:
			in = in.next
			continue
		default:
			goto leave
		}
		stack[base+int(in.dst)], in = x, in.next
		continue

	force: // x is what a cell or a component holds, which may not be a value yet
		for x.isPointer() && heap[x.address()].kind() >= kindEnvironment {
			switch found := heap[x.address()]; found.kind() {
			case kindEnvironment:
				x = heap[x.address()+envContent]
			case kindForced:
				x = heap[x.address()+1]
			case kindThunk:
				stack[base+int(in.endSlot)] = in.end
				base += int(in.shift)
				stack[base], stack[base+1] = heap[x.address()+1], x
				m.depth += int64(in.deepen)
				in = m.labels[found.label()].in
				if base > m.stackEnd {
					goto pause
				}
				goto entered
			default:
				goto leave
			}
		}
		stack[base+int(in.dst)], in = x, in.next
	entered:
	}
pause:
	m.in, m.base, m.fuel = in, base, fuel
	return false
leave:
	m.in, m.base, m.fuel = in, base, fuel
	return true
}

func follow(heap []word, from word, path string) word {
	for i := range len(path) {
		from = heap[from.address()+int(path[i])]
	}
	return from
}

// owner is the environment that holds the content of env's variable: env itself, unless it shares a cell.
func owner(heap []word, env word) word {
	if content := heap[env.address()+envContent]; content.isPointer() && heap[content.address()].kind() == kindEnvironment {
		return content
	}
	return env
}
