package slices
import "iter"
func Clip[S any](S, ...any) S
func Clone[S any](S, ...any) S
func Compact[S any](S, ...any) S
func CompactFunc[S any](S, ...any) S
func Delete[S any](S, ...any) S
func DeleteFunc[S any](S, ...any) S
func Grow[S any](S, ...any) S
func Insert[S any](S, ...any) S
func Repeat[S any](S, ...any) S
func Replace[S any](S, ...any) S
func Max[S ~[]E, E any](S, ...any) E
func MaxFunc[S ~[]E, E any](S, ...any) E
func Min[S ~[]E, E any](S, ...any) E
func MinFunc[S ~[]E, E any](S, ...any) E
func All[S ~[]E, E any](S) iter.Seq2[int, E]
func Backward[S ~[]E, E any](S) iter.Seq2[int, E]
func Collect[E any](iter.Seq[E], ...any) []E
func Sorted[E any](iter.Seq[E], ...any) []E
func SortedFunc[E any](iter.Seq[E], ...any) []E
func SortedStableFunc[E any](iter.Seq[E], ...any) []E
func Values[S ~[]E, E any](S) iter.Seq[E]
func AppendSeq[S any](S, any) S
func Chunk[S any](S, int) iter.Seq[S]
func Concat[S any](...S) S
