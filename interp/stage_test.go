package interp_test

import "testing"

func TestStagingCases(t *testing.T) { runCases(t, "staging.txt", "letins.txt") }
