package main

import (
	"encoding/xml"
	"fmt"
	"io"
	"os"
)

// listSkips writes a line for each skipped test in JUnit reports, which gotestsum and Playwright both write.
func listSkips(out io.Writer, reports []string) error {
	for _, path := range reports {
		var report struct {
			Tests []struct {
				Where   string    `xml:"classname,attr"`
				Name    string    `xml:"name,attr"`
				Skipped *struct{} `xml:"skipped"`
			} `xml:"testsuite>testcase"`
		}
		text, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		if err := xml.Unmarshal(text, &report); err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
		if len(report.Tests) == 0 {
			return fmt.Errorf("%s lists no test", path)
		}
		for _, test := range report.Tests {
			if test.Skipped != nil {
				fmt.Fprintf(out, "%s: %s\n", test.Where, test.Name)
			}
		}
	}
	return nil
}
