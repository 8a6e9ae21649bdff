package maps
import "iter"
func All[M ~map[K]V, K, V any](M) iter.Seq2[K, V]
func Keys[M ~map[K]V, K, V any](M) iter.Seq[K]
func Values[M ~map[K]V, K, V any](M) iter.Seq[V]
func Clone[M any](M) M
func Collect[K, V any](iter.Seq2[K, V]) map[K]V
