package reflect
func TypeAssert[T any](any) (T, bool)
