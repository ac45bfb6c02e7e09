package value

// Type is a data declaration. Types and constructors are equal only to themselves.
type Type struct {
	Name         string
	Constructors []*Constructor
	Notation     Notation
	// Quote writes a value of the type as `[| … |]`, if it is a syntax tree. It need not go on
	// past width characters, where 0 is no limit. It is nil for a type that has no such values.
	Quote func(tree Compound, width int) (text string, ok bool)
}

// Notation is how the values of a type are written.
type Notation uint8

// The notations.
const (
	ByConstructor Notation = iota // Node Leaf 1 Leaf
	AsList                        // [1, 2]
	AsEnvironment                 // ∅[x := 1]
	AsMemory                      // ∅[0 := 1]
)

// Constructor is one alternative of a Type.
type Constructor struct {
	Name   string
	Fields int
	// Index is its place among the type's Constructors.
	Index int
	Type  *Type
}

// NewType declares a type that has no constructors yet.
func NewType(name string) *Type { return &Type{Name: name} }

// Add declares a constructor with so many fields.
func (t *Type) Add(name string, fields int) *Constructor {
	c := &Constructor{name, fields, len(t.Constructors), t}
	t.Constructors = append(t.Constructors, c)
	return c
}

// The type of lists, and its constructors.
var (
	List      = &Type{Name: "List", Notation: AsList}
	EmptyList = List.Add("[]", 0)
	Cons      = List.Add("::", 2)
)

// Data is a value that a constructor of meta made. Its components are the fields.
type Data interface {
	Compound
	Maker() *Constructor
}

// Made is the Data that lives on Go's heap.
type Made struct {
	Ctor   *Constructor
	Fields []Value
}

func (*Made) Kind() Kind            { return DataKind }
func (d *Made) Len() int            { return len(d.Fields) }
func (d *Made) At(i int) Value      { return d.Fields[i] }
func (d *Made) Constructor() string { return d.Ctor.Name }
func (d *Made) Maker() *Constructor { return d.Ctor }

// MakerOf is the constructor that made v, or nil if it is no Data.
func MakerOf(v Value) *Constructor {
	if data, ok := v.(Data); ok {
		return data.Maker()
	}
	return nil
}

func isList(v Value) bool { return MakerOf(v) != nil && MakerOf(v).Type == List }
