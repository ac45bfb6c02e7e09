package wire

// Transformation is what the commands desugar and transform give to a request that asks for detail.
type Transformation struct {
	// Functions are the names that `only` can choose from. They are there even if a pass then fails.
	Functions []string `json:"functions,omitempty"`
	// Stages has the program after each pass, or else the expansion.
	Stages []Stage `json:"stages,omitempty"`
}

// Stage is a printed program. Its Origins are as in Staging, and lead to the stage before it, or to the source.
type Stage struct {
	Program string   `json:"program"`
	Origins []Origin `json:"origins"`
}
