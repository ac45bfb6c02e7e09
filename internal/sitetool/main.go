// Command sitetool is build.sh's helper: it packs the built parts of the page into dist/, gathers
// their licences, prepares the edge worker's module, serves a directory, and lists skipped tests.
package main

import (
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
)

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "sitetool:", err)
		os.Exit(1)
	}
}

func run(args []string) error {
	switch {
	case len(args) == 3 && args[0] == "pack":
		return pack(args[1], args[2])
	case len(args) == 3 && args[0] == "serve":
		return serve(args[1], args[2])
	case len(args) >= 3 && args[0] == "licenses":
		return writeLicenses(args[1], args[2], args[3:])
	case len(args) == 2 && args[0] == "edge":
		return prepareForEdge(args[1])
	case len(args) >= 2 && args[0] == "skips":
		return listSkips(os.Stdout, args[1:])
	}
	return errors.New("usage: pack PARTS OUT | serve DIRECTORY PORT | licenses OUT PACKAGE METAFILE… | edge MODULE | skips REPORT…")
}

// serve takes any free port if the one asked for is in use.
func serve(directory, port string) error {
	listener, err := net.Listen("tcp", "127.0.0.1:"+port)
	if err != nil {
		fmt.Fprintln(os.Stderr, "sitetool: taking another port:", err)
		if listener, err = net.Listen("tcp", "127.0.0.1:0"); err != nil {
			return err
		}
	}
	fmt.Printf("Rung is at http://%s/\n", listener.Addr())
	return http.Serve(listener, http.FileServer(http.Dir(directory)))
}
