package environ

import (
	"maps"
	"math/rand/v2"
	"strconv"
	"testing"
)

func TestLookupAgreesWithAMap(t *testing.T) {
	const names = 150
	type version struct {
		env  *Env[int]
		want map[string]int
	}
	random := rand.New(rand.NewPCG(1, 1))
	versions := []version{{nil, map[string]int{}}}
	for content := range 3000 {
		// Extending one of the last few makes long lists that share their tails.
		from := versions[max(0, len(versions)-1-random.IntN(4))]
		name := strconv.Itoa(random.IntN(names))
		next := version{from.env.Extend(name, content), maps.Clone(from.want)}
		next.want[name] = content
		versions = append(versions, next)
	}
	for _, i := range random.Perm(len(versions)) {
		for n := range names + 1 {
			name := strconv.Itoa(n)
			got, bound := versions[i].env.Lookup(name)
			if want, ok := versions[i].want[name]; got != want || bound != ok {
				t.Fatalf("version %d: Lookup(%s) = %d, %t; want %d, %t", i, name, got, bound, want, ok)
			}
		}
	}
}
