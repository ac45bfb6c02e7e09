package interp

import "github.com/rung/rung/interp/internal/fault"

// report puts an error into words. It maps nil to nil.
func (j *job) report(raised *fault.Error) *Error {
	if raised == nil {
		return nil
	}
	return &Error{Kind: string(raised.Kind), Message: raised.Message.In(j.language), Hint: raised.Hint.In(j.language)}
}
