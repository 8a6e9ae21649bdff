package iter
type Seq[V any] func(func(V) bool)
type Seq2[K, V any] func(func(K, V) bool)
func Pull[V any](Seq[V]) (func() (V, bool), func())
func Pull2[K, V any](Seq2[K, V]) (func() (K, V, bool), func())
