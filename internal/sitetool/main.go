// Command sitetool is build.sh's helper: it packs the built parts of the page
// into dist/, and serves a directory.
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
	}
	return errors.New("usage: sitetool pack PARTS OUT | sitetool serve DIRECTORY PORT")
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
