package unique
type Handle[T any] struct{}
func (*Handle[T]) Value() T
func Make[T any](T) Handle[T]
