// Package code is what the machine's compiler writes and its virtual machine
// reads: words, instructions, and the sites that tie them to the program.
package code

// Opcode says what an instruction does. Each comment shows the operands that it
// uses. It goes on at Next unless the comment says otherwise, and "waits" means
// that it may start a frame, whose value comes back to the label in End.
type Opcode uint8

// The instructions that the dispatch loop carries out itself in the usual case.
const (
	OpMove       Opcode = iota // Dst = X
	OpAdd                      // Dst = X + Y
	OpSub                      // Dst = X - Y
	OpLess                     // go to Next if X < Y, else to Other
	OpEqual                    // go to Next if X == Y, else to Other; waits while components are compared
	OpCall                     // enter Other, with the first Words of X, Y and Z in the slots from Field; waits
	OpReturn                   // hand X to the frame below
	OpApply                    // call the function X on Y, from the environment Z and the place Caller; waits
	OpField                    // Dst = X[Field], of any object
	OpProject                  // Dst = X[Field], of a tuple of at least Words words; waits if that is delayed
	OpPair                     // Dst = a new object with Header, and the first few of X, Y and Z
	OpTest                     // go to Next if X is true, and to Other if it is false
	OpMul                      // Dst = X * Y
	OpDiv                      // Dst = X / Y
	OpMod                      // Dst = X % Y
	OpStore                    // X[Field] = Y
	OpLookup                   // Dst = the content of the cell at the end of Path from X; waits if that is delayed
	OpEnter                    // OpBind, on the environment of the closure X
	OpBind                     // Dst = a new environment with Header: X and the content Y, linked to the end of Path
	OpShare                    // Dst = the cell at the end of Path from X or, if there is none, a thunk with Header
	OpAssign                   // the cell at the end of Path from X = Y
	OpPublish                  // enter the environment X at Path in its own table, whose new nodes have Header
	OpKeep                     // keep Y in the thunk X, unless it has a value; Dst = its value
	OpSkip                     // nothing, but for the steps that it carries
	OpMatch                    // go to Cases[the label of X's constructor - Label], with its fields from Dst; else to Other
	OpMatchTuple               // go to Next if X is a tuple of Words words, with its components from Dst; else to Other
	OpSame                     // go to Next if X is the literal Y, else to Other
	OpForce                    // Dst = X; waits if that is delayed
	OpCheck                    // warn unless X was made for the type at Label, or is a number from 1 to Y
	OpCapture                  // call X on a continuation with Header, from the environment Z and the place Caller; waits
	OpRoutine                  // the virtual machine's routine number Field, on X and Y
)

// The instructions that the dispatch loop always leaves to execute.
const (
	OpObject    = iota + OpRoutine + 1 // Dst = a new object with Header and Items
	OpJoin                             // Dst = X ++ Y
	OpPrint                            // print X; Dst = 0
	OpError                            // raise the user's error X
	OpFail                             // raise the error of the site, a name that has no cell
	OpNoMatch                          // raise the error that no arm takes X
	OpPrimitive                        // Dst = the site's primitive, on X and Y
	OpForceAll                         // Dst = X, evaluated all the way down; waits
	OpAbort                            // drop every frame, and end with X
	OpReset                            // enter Other under a delimiter made at Caller, with X as its frame; waits
	OpQuote                            // Dst = code with Header for X, the value of a variable in a bracket
	OpSplice                           // Dst = X, which must be code
	OpLift                             // Dst = code with Header for X, which must be data
	OpRun                              // compile the code X, and enter it; waits
	OpDefine                           // the REPL's definitions = the environment X
)
