package interp

import (
	"github.com/rung/rung/interp/internal/teach/grade"
	"github.com/rung/rung/interp/internal/teach/lesson"
)

// teachersCopy is a lesson that has passed its check.
type teachersCopy struct {
	source string
	*lesson.Lesson
}

// teachersLesson refuses a lesson with a problem: it could give an answer away, or fail every student.
// A session checks a lesson once, so that a shell can send the files one by one and show each row as it comes.
func (j *job) teachersLesson() *lesson.Lesson {
	if kept := j.session.graded; kept.Lesson != nil && kept.source == j.Source {
		return kept.Lesson
	}
	read := j.checkedLesson()
	if read.IsHandout() {
		panic(usage("grade.is-handout"))
	}
	j.reportOn(read)
	j.response.Lesson, j.session.graded = nil, teachersCopy{j.Source, read}
	return read
}

// handOut writes the students' copy of the lesson in Source.
func (j *job) handOut() {
	read := j.teachersLesson()
	j.response.Program = new(read.Handout())
	j.response.Lesson = read.Describe(j.language)
	j.response.Lesson.Nodes, j.response.Lesson.Tasks = nil, nil
}

// grade marks the Submissions against the lesson in Source.
func (j *job) grade() {
	read := j.teachersLesson()
	if read.Exercises() == nil {
		panic(usage("grade.no-exercises"))
	}
	for _, submission := range j.Submissions {
		j.response.Grades = append(j.response.Grades, grade.Grade(read, submission, j.runForLesson, j.language))
	}
}
