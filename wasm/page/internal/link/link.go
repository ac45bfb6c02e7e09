// Package link reads and writes the part of the page's address after the #.
//
// A plain link is name=value pairs joined by &, percent-encoded; a + is a plus.
// A packed link is z=VERSION.DATA, and may have plain pairs beside it. In
// version 1, DATA is a plain link compressed with zlib, in URL-safe base64.
// Its checksum is what shows that a link was cut or changed on its way.
package link

import (
	"bytes"
	"compress/zlib"
	"encoding/base64"
	"errors"
	"io"
	"maps"
	"net/url"
	"slices"
	"strings"
	"unicode/utf8"
)

// Params are a link's parameters.
type Params map[string]string

// MaxMiB is the size limit of one parameter: that of a program's text.
const MaxMiB = 4

const (
	version       = "1"
	maxValueBytes = MaxMiB << 20
	// Percent-encoding may triple a program; the rest is for the other parameters.
	maxUnpackedBytes = 3*maxValueBytes + 1<<16
	maxParams        = 100
)

// The ways in which a link can be wrong.
var (
	ErrDamaged  = errors.New("the link is truncated or damaged")
	ErrTooLarge = errors.New("the link holds more than the size limit")
	ErrNewer    = errors.New("the link is of a later format")
)

// Encode writes a plain link, without the #. It leaves out empty parameters, except code.
func (p Params) Encode() string {
	var pairs []string
	for _, name := range slices.Sorted(maps.Keys(p)) {
		if p[name] != "" || name == "code" {
			pairs = append(pairs, escape(name)+"="+escape(p[name]))
		}
	}
	return strings.Join(pairs, "&")
}

func escape(text string) string { return strings.ReplaceAll(url.QueryEscape(text), "+", "%20") }

// Pack writes a packed link, without the #.
func (p Params) Pack() string { return pack(p.Encode()) }

func pack(plain string) string {
	var packed bytes.Buffer
	writer := zlib.NewWriter(&packed)
	_, _ = io.WriteString(writer, plain) // writing to memory cannot fail
	_ = writer.Close()
	return "z=" + version + "." + base64.RawURLEncoding.EncodeToString(packed.Bytes())
}

// IsPacked reports whether a link has a packed part.
func IsPacked(fragment string) bool { return strings.Contains("&"+fragment, "&z=") }

// Decode reads a link of either form, without its #. Plain pairs override packed ones.
func Decode(fragment string) (Params, error) {
	outer, err := decodePlain(fragment)
	packed, isPacked := outer["z"]
	if err != nil || !isPacked {
		return outer, err
	}
	plain, err := unpack(packed)
	if err != nil {
		return nil, err
	}
	params, err := decodePlain(plain)
	if err != nil {
		return nil, err
	}
	maps.Copy(params, outer)
	delete(params, "z")
	return params, nil
}

func decodePlain(fragment string) (Params, error) {
	params := Params{}
	for pair := range strings.SplitSeq(fragment, "&") {
		if pair == "" {
			continue
		}
		encodedName, encodedValue, _ := strings.Cut(pair, "=")
		name, nameOK := unescape(encodedName)
		value, valueOK := unescape(encodedValue)
		if !nameOK || !valueOK {
			return nil, ErrDamaged
		}
		if params[name] = value; len(value) > maxValueBytes || len(params) > maxParams {
			return nil, ErrTooLarge
		}
	}
	return params, nil
}

func unescape(encoded string) (string, bool) {
	text, err := url.PathUnescape(encoded)
	return text, err == nil && utf8.ValidString(text)
}

func unpack(packed string) (string, error) {
	format, data, hasVersion := strings.Cut(packed, ".")
	if !hasVersion || format == "" || strings.Trim(format, "0123456789") != "" {
		return "", ErrDamaged
	}
	if format != version {
		return "", ErrNewer
	}
	reader, err := zlib.NewReader(base64.NewDecoder(base64.RawURLEncoding, strings.NewReader(data)))
	if err != nil {
		return "", ErrDamaged
	}
	plain, err := io.ReadAll(io.LimitReader(reader, maxUnpackedBytes+1))
	switch {
	case len(plain) > maxUnpackedBytes:
		return "", ErrTooLarge
	case err != nil:
		return "", ErrDamaged
	}
	return string(plain), nil
}
