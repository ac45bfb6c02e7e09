package wire

// Lesson is a lesson file, read and checked.
type Lesson struct{}

// Attempt is a student's answer to one exercise of a lesson.
type Attempt struct{}
