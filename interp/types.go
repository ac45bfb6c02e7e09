package interp

import (
	"github.com/rung/rung/internal/message"
	"github.com/rung/rung/internal/wire"
)

// The parts of a Request and a Response. They are declared where the packages below this one can reach them.
type (
	// Place is a stretch of the program's text, in lines and columns.
	Place = wire.Place
	// Part is a piece of a sentence: words, or code.
	Part = message.Part

	// State is the machine just after a step of a trace.
	State = wire.State
	// Frame is a piece of a State's continuation.
	Frame = wire.Frame
	// Box is something in a State's memory.
	Box = wire.Box
	// BoxKind says what a Box stands for.
	BoxKind = wire.BoxKind
	// Slot is a value in a State.
	Slot = wire.Slot
	// Row is a name with its value, in a Box of the written grain.
	Row = wire.Row
	// Piece is a stretch of a value's text.
	Piece = wire.Piece
	// Reduction is a term of a rewriting.
	Reduction = wire.Reduction
	// Bytes is a part of a Reduction's text.
	Bytes = wire.Bytes
	// Parting is the first place where two runs do different things.
	Parting = wire.Parting

	// Tree is a derivation.
	Tree = wire.Tree
	// Judgement is a node of a Tree.
	Judgement = wire.Judgement
	// Definition is a line of a Tree's legend.
	Definition = wire.Definition

	// Transformation describes an expanded or transformed program.
	Transformation = wire.Transformation
	// Stage is the program after one pass of a Transformation.
	Stage = wire.Stage

	// Staging describes generated or annotated code.
	Staging = wire.Staging
	// Stretch is a part of the source that belongs to one stage.
	Stretch = wire.Stretch
	// Origin links a form of a printed program to its source.
	Origin = wire.Origin
	// Reason says why a form is dynamic.
	Reason = wire.Reason
	// Residual describes a residual program.
	Residual = wire.Residual
	// Note is a remark of the specialiser on a place in the source.
	Note = wire.Note
	// Version is a function of a residual program.
	Version = wire.Version
	// KnownValue is an argument that a Version was made for.
	KnownValue = wire.KnownValue

	// Foreign is an interpreter in another language, for the judge.
	Foreign = wire.Foreign
	// ForeignAnswer is what a Foreign made of one term.
	ForeignAnswer = wire.Answer

	// Names is what an editor can say of the word at a place.
	Names = wire.Names
	// Name is a variable or a constructor.
	Name = wire.Name
	// Edit is a change to the program's text.
	Edit = wire.Edit

	// Lesson is a lesson file, read and checked.
	Lesson = wire.Lesson
	// Problem is a mistake in a lesson file.
	Problem = wire.Problem
	// LessonNode is an element of a Lesson's prose.
	LessonNode = wire.LessonNode
	// ProseKind says what a LessonNode is.
	ProseKind = wire.ProseKind
	// Task is an example or an exercise.
	Task = wire.Task
	// TaskKind says which kind of Task it is.
	TaskKind = wire.TaskKind
	// TaskTest is an expression that tries a student's definitions.
	TaskTest = wire.TaskTest
	// Attempt is a student's answer to a Task.
	Attempt = wire.Attempt
	// Verdict is what came of an Attempt.
	Verdict = wire.Verdict
	// TaskRun is how one program of an Attempt ended.
	TaskRun = wire.TaskRun
	// Submission is a file that a student has handed in.
	Submission = wire.Submission
	// Grade is the marks of a Submission.
	Grade = wire.Grade
	// Mark is how a student did in one exercise.
	Mark = wire.Mark
)
