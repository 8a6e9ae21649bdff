package rand
func N[T any](T) T
