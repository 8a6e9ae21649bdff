package unsafe
func Slice[T any](*T, any) []T
func SliceData[T any]([]T) *T
