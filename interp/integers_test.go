package interp_test

import (
	"fmt"
	"math/big"
	"runtime"
	"testing"

	"github.com/rung/rung/interp"
)

// Each factorial is taken modulo a prime, so that no time goes into printing it.
const modulus = 1_000_003

func rungFactorial(tb testing.TB, n int) string {
	tb.Helper()
	source := fmt.Sprintf("letrec f n a = if n == 0 then a else f (n - 1) (a * n) in f %d 1 %% %d", n, modulus)
	response := interp.Do(tb.Context(), interp.Request{Command: "run", Source: source})
	if response.Error != nil {
		tb.Fatal(response.Error)
	}
	return *response.Value
}

// bigFactorial multiplies in place, in the same order.
func bigFactorial(n int) string {
	product, factor := big.NewInt(1), new(big.Int)
	for ; n > 0; n-- {
		product.Mul(product, factor.SetInt64(int64(n)))
	}
	return product.Mod(product, big.NewInt(modulus)).String()
}

func TestAFactorialReusesTheRoomOfDeadProducts(t *testing.T) {
	const n, allProductsMiB = 30_000, 800
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	got := rungFactorial(t, n)
	runtime.ReadMemStats(&after)
	if allocatedMiB := (after.TotalAlloc - before.TotalAlloc) >> 20; got != bigFactorial(n) || allocatedMiB > allProductsMiB/4 {
		t.Errorf("got %s, and allocated %d MiB", got, allocatedMiB)
	}
}

func BenchmarkFactorial(b *testing.B) {
	const n = 100_000
	b.Run("big", func(b *testing.B) {
		for b.Loop() {
			bigFactorial(n)
		}
	})
	b.Run("rung", func(b *testing.B) {
		for b.Loop() {
			rungFactorial(b, n)
		}
	})
}
