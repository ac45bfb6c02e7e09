package interp

// reading is what a job has read of its program so far, which its errors refer to.
type reading struct{}
